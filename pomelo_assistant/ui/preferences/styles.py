"""The six styles, drawn by the renderer as Pomi would look now. The chosen one smiles."""

from collections.abc import Callable
from functools import cache, lru_cache

from gi.repository import Gtk

from pomelo_assistant import settings
from pomelo_assistant.avatar.figure import load_robot
from pomelo_assistant.avatar.painter import HEIGHT, Frame, Painter
from pomelo_assistant.avatar.portrait import as_surface
from pomelo_assistant.avatar.poses import ANIMATIONS
from pomelo_assistant.avatar.skins import Skin, chosen_skin
from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.i18n import _
from pomelo_assistant.ui.preferences.controls import RadioRow
from pomelo_assistant.ui.preferences.rows import Save, column, label, say
from pomelo_assistant.ui.widgets import Widget, named, styled

SIZE = 82
COLUMNS = 3
NO_STYLE = -1


class StyleRow(RadioRow[int]):
    def __init__(self, save: Save, state: Callable[[], Payload]) -> None:
        self._state = state
        super().__init__(settings.STYLE, save)

    def make_control(self) -> Widget:
        grid = Gtk.Grid(column_homogeneous=True, column_spacing=6, row_spacing=6)
        for style, radio in enumerate(self.make_buttons(settings.STYLE.names)):
            picture = Gtk.DrawingArea(width_request=SIZE + 24, height_request=round(SIZE * HEIGHT))
            picture.connect("draw", self._draw, style)
            radio.add(column(picture, Gtk.Label(label=_(settings.STYLE.names[style]))))
            grid.attach(radio, style % COLUMNS, style // COLUMNS, 1, 1)
        return styled(named(grid, self.title), "pomi-styles")

    def lay_out(self) -> Widget:
        self._note = label("", "pomi-detail")
        return column(self.control, self._note, self._problem)

    def show(self, value: int) -> None:
        replaced = settings.AVATAR.is_set()
        super().show(NO_STYLE if replaced else value)
        note = _("Your avatar is in use. Choosing a style brings the robot back.")
        say(self._note, note if replaced else "")
        self.control.queue_draw()

    def changed(self, value: int) -> None:
        if not self._showing and settings.AVATAR.is_set():
            self._save(settings.STYLE, value)
            self._save(settings.AVATAR, "")
        else:
            super().changed(value)

    def _draw(self, picture: Widget, context: Widget, style: int) -> None:
        skin, chosen = skin_now(self._state(), style), self.buttons[style].get_active()
        show_frame(picture, context, _thumbnail(skin, chosen, SIZE * picture.get_scale_factor()))


def skin_now(desktop: Payload, style: int | None = None) -> Skin:
    return chosen_skin(desktop.get("dark", False), desktop.get("accent", ""), style)


def show_frame(picture: Widget, context: Widget, frame: Frame) -> None:
    """Centred, and in the screen's own pixels, so that it stays sharp."""
    scale = picture.get_scale_factor()
    context.scale(1 / scale, 1 / scale)
    left = (picture.get_allocated_width() * scale - frame.width) // 2
    context.set_source_surface(as_surface(frame), left, 0)
    context.paint()


@lru_cache(maxsize=12)
def _thumbnail(skin: Skin, chosen: bool, size: int) -> Frame:
    return robot_painter().paint(ANIMATIONS["wave" if chosen else "idle"].portrait, skin, size)


@cache
def robot_painter() -> Painter:
    return Painter(load_robot())
