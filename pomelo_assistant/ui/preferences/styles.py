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
from pomelo_assistant.ui.preferences.rows import Save, column
from pomelo_assistant.ui.widgets import Widget, named, styled

SIZE = 82
COLUMNS = 3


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
        return column(self.control, self._problem)

    def show(self, value: int) -> None:
        super().show(value)
        self.control.queue_draw()

    def _draw(self, picture: Widget, context: Widget, style: int) -> None:
        scale = picture.get_scale_factor()
        desktop = self._state()
        skin = chosen_skin(desktop.get("dark", False), desktop.get("accent", ""), style)
        frame = _thumbnail(skin, self.buttons[style].get_active(), SIZE * scale)
        context.scale(1 / scale, 1 / scale)  # in the screen's own pixels, so that it stays sharp
        left = (picture.get_allocated_width() * scale - frame.width) // 2
        context.set_source_surface(as_surface(frame), left, 0)
        context.paint()


@lru_cache(maxsize=12)
def _thumbnail(skin: Skin, chosen: bool, size: int) -> Frame:
    return _painter().paint(ANIMATIONS["wave" if chosen else "idle"].portrait, skin, size)


@cache
def _painter() -> Painter:
    return Painter(load_robot())
