"""A list of downloadable parts, for the settings window and the first-run offer to embed."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar

from gi.repository import GLib, GObject, Gtk, Pango

from pomelo_assistant.downloads import install, pins, store, wording
from pomelo_assistant.downloads.pins import Part
from pomelo_assistant.downloads.progress import Cancelled, Progress
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

REDRAW_MS = 250
# Colours are mixed from the text's own: the theme's red and grey are hard to read in the dark.
STYLE = b"""
.status { font-size: 92%; font-feature-settings: "tnum"; opacity: 0.75; }
.trouble { font-size: 92%; color: mix(currentColor, #ff3b30, 0.6); }
trough, progress { min-height: 6px; border: none; border-radius: 3px; margin: 0; }
trough { background: alpha(currentColor, 0.15); }
progress { background: mix(@theme_selected_bg_color, @theme_fg_color, 0.15); }
"""


class DownloadsPanel(Gtk.Box):  # type: ignore[misc]
    """Emits "finished" when no download is left running, with whether all were installed."""

    __gsignals__: ClassVar[dict[str, Any]] = {
        "finished": (GObject.SignalFlags.RUN_LAST, None, (bool,))
    }

    def __init__(self, names: Sequence[str] | None = None) -> None:
        super().__init__(orientation=Gtk.Orientation.VERTICAL)
        self.rows: dict[str, PartRow] = {}
        self._button_widths = Gtk.SizeGroup(mode=Gtk.SizeGroupMode.HORIZONTAL)
        self._succeeded = True
        for part in pins.named(pins.parts() if names is None else names):
            self._row(part)
        self.connect("map", lambda _panel: self._refresh())
        self.connect("destroy", lambda _panel: self._abandon())

    @property
    def busy(self) -> bool:
        return any(row.progress for row in self.rows.values())

    def start(self, names: Sequence[str]) -> None:
        """Downloads these in order. The user has seen their size and agreed."""
        rows = [row for row in map(self._row, pins.named(names)) if not row.progress]
        if not self.busy:
            self._succeeded = True
            GLib.timeout_add(REDRAW_MS, self._tick)
        jobs = [(row, row.begin()) for row in rows]
        if jobs:
            threading.Thread(target=self._work, args=[jobs], daemon=True).start()
        elif not self.busy:
            GLib.idle_add(self.emit, "finished", True)

    def _row(self, part: Part) -> "PartRow":
        if part.name not in self.rows:
            if self.rows:
                self.add(Gtk.Separator(visible=True))
            row = self.rows[part.name] = PartRow(part, partial(self._act, part))
            for button in (row.discard, row.action):
                self._button_widths.add_widget(button)
            self.add(row)
        return self.rows[part.name]

    def _act(self, part: Part) -> None:
        row = self.rows[part.name]
        if row.progress:
            row.progress.cancel()
            self._ended(row, row.progress, "")
        elif row.offers_removal:  # as shown, whatever another process has done since
            row.remove_part()
        else:
            self.start([part.name])

    def _work(self, jobs: Sequence[tuple["PartRow", Progress]]) -> None:
        """Off the GTK thread. All are checked first: a model is no use if its engine can't run."""
        for row, progress in jobs:
            # Whatever stops this stops the check or the download too, and is shown then.
            _trouble(partial(install.adopt, row.part, progress))
        obstacle = _trouble(partial(install.check, [row.part for row, _progress in jobs]))
        for number, (row, progress) in enumerate(jobs):
            if obstacle:
                trouble = "" if number else obstacle  # said once, not on every row
            else:
                trouble = _trouble(partial(install.download, row.part, progress))
            GLib.idle_add(self._ended, row, progress, trouble)

    def _ended(self, row: "PartRow", progress: Progress, trouble: str) -> None:
        if row.progress is progress:
            row.rest(trouble)
            self._succeeded &= bool(store.installed(row.part.name))
            if not self.busy:
                self.emit("finished", self._succeeded)
        elif row.get_parent():  # cancelled, though perhaps too late
            row.refresh()

    def _tick(self) -> bool:
        for row in self.rows.values():
            if row.progress:
                row.refresh()
        return self.busy

    def _refresh(self) -> None:
        for row in self.rows.values():
            row.refresh()

    def _abandon(self) -> None:
        for row in self.rows.values():
            if row.progress:
                row.progress.cancel()
                row.progress = None
        self.rows.clear()


class PartRow(Gtk.Box):  # type: ignore[misc]
    """One button downloads, cancels or removes, so the keyboard's focus stays where it is."""

    def __init__(self, part: Part, act: Callable[[], None]) -> None:
        super().__init__(spacing=8, margin_top=10, margin_bottom=10)
        self.part = part
        self.progress: Progress | None = None
        self.offers_removal = False
        self._title = wording.title(part.name)

        self.status = _label("status")
        self.trouble = _label("trouble")
        self.bar = Gtk.ProgressBar(margin_top=3, margin_bottom=3, no_show_all=True)
        self.bar.get_accessible().set_name(self._title)
        _style(self.status, self.trouble, self.bar)
        heading = _label("name")
        heading.set_text(self._title)
        text = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=2, hexpand=True, margin_end=8)
        text.set_valign(Gtk.Align.CENTER)
        for widget in (heading, self.bar, self.status, self.trouble):
            text.add(widget)

        self.action = Gtk.Button(valign=Gtk.Align.CENTER, width_request=84)
        self.action.connect("clicked", lambda _button: act())
        self.discard = Gtk.Button(valign=Gtk.Align.CENTER, no_show_all=True)
        self.discard.connect("clicked", lambda _button: self.remove_part())
        for widget in (text, self.discard, self.action):
            self.add(widget)
        self.show_all()
        self.trouble.set_no_show_all(True)
        self.rest("")

    def begin(self) -> Progress:
        self.progress = Progress(self.part.size)
        self.progress.done = self.part.size - store.remaining(self.part)
        self.progress.note = _("Waiting…")
        self.trouble.hide()
        self.refresh()
        return self.progress

    def rest(self, trouble: str) -> None:
        self.progress = None
        self.trouble.set_text(trouble)
        self.trouble.set_visible(bool(trouble))
        self.refresh()

    def refresh(self) -> None:
        part, progress = self.part, self.progress
        licence = wording.licence_text(part.licence)
        is_installed = bool(store.installed(part.name))
        self.offers_removal = is_installed
        present = part.size - store.remaining(part)
        if progress:
            self.bar.set_fraction(progress.done / progress.total)
            self.status.set_text(wording.progress_text(progress))
            self._name(self.action, _("Cancel"))
        else:
            state = wording.state_text(part.size, present, is_installed)
            self.status.set_text(wording.line(wording.size_text(part.size), state, licence))
            resting = _("Resume") if present else _("Download")
            self._name(self.action, _("Remove") if is_installed else resting)
        self._name(self.discard, _("Remove"))
        self.discard.set_visible(bool(present) and not progress and not is_installed)
        self.bar.set_visible(bool(progress))

    def remove_part(self) -> None:
        """Asks first: getting a part back may take an hour."""
        question = Gtk.MessageDialog(
            transient_for=self.get_toplevel(),
            modal=True,
            destroy_with_parent=True,
            text=_("Remove “{title}”?").format(title=self._title),
            secondary_text=_("To use it again, you would have to download {size}.").format(
                size=wording.size_text(self.part.size)
            ),
        )
        question.add_button(_("Cancel"), Gtk.ResponseType.CANCEL)
        remove = question.add_button(_("Remove"), Gtk.ResponseType.ACCEPT)
        remove.get_style_context().add_class("destructive-action")
        question.set_default_response(Gtk.ResponseType.CANCEL)
        question.connect("response", self._answered)
        question.show()

    def _answered(self, question: Gtk.Dialog, response: int) -> None:
        def remove() -> None:
            GLib.idle_add(self._removed, _trouble(partial(install.remove, self.part)))

        question.destroy()
        if response == Gtk.ResponseType.ACCEPT:
            threading.Thread(target=remove).start()

    def _removed(self, trouble: str) -> None:
        if self.get_parent() and not self.progress:
            self.rest(trouble)
            self.action.grab_focus()

    def _name(self, button: Gtk.Button, verb: str) -> None:
        if button.get_label() != verb:
            button.set_label(verb)
            name = _("{action}: {title}").format(action=verb, title=self._title)
            button.get_accessible().set_name(name)


def _label(style: str) -> Gtk.Label:
    label = Gtk.Label(xalign=0, wrap=True, wrap_mode=Pango.WrapMode.WORD_CHAR, max_width_chars=44)
    label.get_style_context().add_class(style)
    return label


def _style(*widgets: Gtk.Widget) -> None:
    sheet = Gtk.CssProvider()
    sheet.load_from_data(STYLE)
    for widget in widgets:
        widget.get_style_context().add_provider(sheet, Gtk.STYLE_PROVIDER_PRIORITY_APPLICATION)


def _trouble(work: Callable[[], object]) -> str:
    """Why the work failed; empty if it was done or cancelled."""
    try:
        work()
    except (Failure, OSError) as failure:
        return str(failure)
    except Cancelled:
        pass
    return ""
