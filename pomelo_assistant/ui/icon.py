"""Pomi's face, for title bars and task lists."""

from gi.repository import Gdk

from pomelo_assistant.avatar.figure import load_robot
from pomelo_assistant.avatar.painter import Painter
from pomelo_assistant.avatar.portrait import as_surface
from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.avatar.skins import make_skin
from pomelo_assistant.ui.widgets import Widget


def give_icon(window: Widget) -> None:
    frame = Painter(load_robot()).paint(Pose(), make_skin(0, False, ""), 72)
    left, top, width, _height = frame.bounds
    window.set_icon(Gdk.pixbuf_get_from_surface(as_surface(frame), left, top, width, width))
