"""The desktop's own dialog for choosing files."""

from collections.abc import Callable

from gi.repository import Gtk

from pomelo_assistant.i18n import _
from pomelo_assistant.ui.widgets import Widget


def choose_files(
    near: Widget,
    title: str,
    chosen: Callable[[list[str]], None],
    suffix: str = "",
    several: bool = False,
) -> None:
    """Returns at once. `chosen` gets no paths if the user cancels."""
    chooser = Gtk.FileChooserNative(
        title=title,
        transient_for=near.get_toplevel(),
        modal=True,
        select_multiple=several,
        accept_label=_("Choose"),
        cancel_label=_("Cancel"),
    )
    if suffix:
        in_any_case = "".join(f"[{letter}{letter.upper()}]" for letter in suffix)
        for name, pattern in ((f"*.{suffix}", f"*.{in_any_case}"), (_("All files"), "*")):
            kind = Gtk.FileFilter()
            kind.set_name(name)
            kind.add_pattern(pattern)
            chooser.add_filter(kind)

    def answered(_chooser: Widget, response: int) -> None:
        paths = chooser.get_filenames() if response == Gtk.ResponseType.ACCEPT else []
        near.chooser = None
        chosen(paths)

    near.chooser = chooser  # GTK keeps no reference to it
    chooser.connect("response", answered)
    chooser.show()
