"""The chosen avatar with its picture and credits. A file is saved as the choice once it loads."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from gi.repository import Gtk

from pomelo_assistant import settings
from pomelo_assistant.avatar.painter import HEIGHT, WIDTH, Frame
from pomelo_assistant.avatar.portrait import painter_of
from pomelo_assistant.avatar.poses import ANIMATIONS, Pose
from pomelo_assistant.avatar.skins import Skin
from pomelo_assistant.avatar.vrm import cache
from pomelo_assistant.avatar.vrm.credits import credit_lines
from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _, language
from pomelo_assistant.settings_file import excerpt
from pomelo_assistant.ui.preferences.choosing import choose_files
from pomelo_assistant.ui.preferences.rows import Row, Save, button, column, label, line, say
from pomelo_assistant.ui.preferences.styles import robot_painter, show_frame, skin_now
from pomelo_assistant.ui.widgets import Widget, markup, named
from pomelo_assistant.ui.worker import Worker, on_main_thread

SIZE = 150

loader = lru_cache(Worker)  # started by the first file


class Preview(NamedTuple):
    name: str
    lines: list[str]
    paint: Callable[[Pose, Skin, int], Frame]


class AvatarRow(Row[str]):
    def __init__(self, save: Save, state: Callable[[], Payload]) -> None:
        self._state = state
        self._value: str | None = None  # of the setting, when it was last looked at
        self._turn = 0  # Only the latest load counts.
        super().__init__(settings.AVATAR, save)
        self._present(_preview("", 0))

    def make_control(self) -> Widget:
        return button(_("Choose a file…"), self._browse, "pomi-suggested")

    def lay_out(self) -> Widget:
        self._picture = Gtk.DrawingArea(
            width_request=round(SIZE * WIDTH), height_request=round(SIZE * HEIGHT), valign="start"
        )
        self._picture.connect("draw", self._draw)
        self._name, self._credits = label("", "pomi-heading"), label("", "pomi-detail")
        self._name.set_margin_top(12)
        self._credits.set_properties(visible=True, selectable=True, can_focus=False)
        self._progress, self._failure = label("", "pomi-detail"), label("", "pomi-problem")
        self._back = button(_("Back to the robot"), self._to_robot)
        self._back.set_no_show_all(True)
        self._spinner = Gtk.Spinner()
        buttons = line(self.control, self._back, self._spinner, spacing=8, margin_top=8)
        notes = self._progress, self._failure, self._problem
        words = column(self._name, self._credits, buttons, *notes, spacing=4, valign="center")
        return line(self._picture, words, spacing=16)

    def show(self, value: str) -> None:
        self._back.set_visible(bool(value))
        if value != self._value:
            self._value = value
            self._load(value, self._present)

    def _browse(self) -> None:
        def chosen(paths: list[str]) -> None:
            for path in paths:
                self._load(path, partial(self._adopt, path))

        choose_files(self.widget, self.title, chosen, "vrm")

    def _to_robot(self) -> None:
        self.control.grab_focus()  # as this button is about to go
        self.changed("")

    def _load(self, path: str, then: Callable[[Preview], None]) -> None:
        self._turn += 1
        turn = self._turn

        def finish(preview: Preview | None, failure: str = "") -> None:
            if turn == self._turn:
                self._report(failure=failure)
                if preview:
                    then(preview)

        def work(size: int) -> None:
            try:
                on_main_thread(finish, _preview(path, size))
            except Failure as failure:
                on_main_thread(finish, None, str(failure))

        if path:
            self._report(progress=_("Loading {file}…").format(file=excerpt(Path(path).name)))
            loader().add(partial(work, settings.SIZE.get()))  # The pet then finds it in the cache.
        else:
            finish(_preview("", 0))

    def _report(self, progress: str = "", failure: str = "") -> None:
        say(self._progress, progress)
        say(self._failure, failure)
        self._spinner.set_property("active", bool(progress))

    def _adopt(self, path: str, _loaded: Preview) -> None:
        self._value = None  # The same file may have been chosen again because it has changed.
        self.changed(path)

    def _present(self, preview: Preview) -> None:
        self._preview = preview
        say(self._name, preview.name)
        self._credits.set_markup(markup("\n".join(preview.lines), language()))
        named(self._picture, self._name.get_text()).queue_draw()

    def _draw(self, picture: Widget, context: Widget) -> None:
        pose, size = ANIMATIONS["wave"].portrait, SIZE * picture.get_scale_factor()
        show_frame(picture, context, self._preview.paint(pose, skin_now(self._state()), size))


def _preview(path: str, size: int) -> Preview:
    if not path:
        invitation = _("I can also be a character of your own, from a VRM file.")
        return Preview(_(settings.AVATAR.names[""]), [invitation], robot_painter().paint)
    about = cache.avatar(size).load(path).about
    name = about["name"] or excerpt(Path(path).stem)
    return Preview(name, credit_lines(about), painter_of(path, size).paint)
