"""The monitors, the part of each that panels leave free, and the desktop's scale."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from pomelo_assistant.desktop.geometry import Rect
from pomelo_assistant.desktop.x11 import Screen


class Monitor(NamedTuple):
    whole: Rect
    free: Rect


def monitors(screen: Screen) -> list[Monitor]:
    """The primary one first."""
    size = screen.root.get_geometry()
    root = Rect.sized(0, 0, size.width, size.height)
    wholes = list(_outputs(screen, root)) or [root]
    # `_NET_WORKAREA` is one rectangle for all monitors, so it is right only for a single one.
    announced = _areas(screen, "_GTK_WORKAREAS_D0")
    if not announced and len(wholes) == 1:
        announced = _areas(screen, "_NET_WORKAREA")[:1]
    panels = [] if announced else list(_panels(screen, root))
    return [
        Monitor(whole, next(filter(None, map(whole.overlap, announced)), _without(whole, panels)))
        for whole in wholes
    ]


def scale(screen: Screen) -> float:
    found = re.search(
        r"^Xft\.dpi:\s*(\d+(\.\d+)?)", screen.text(screen.root, "RESOURCE_MANAGER"), re.M
    )
    for_gtk = os.environ.get("GDK_SCALE", "")
    return min(
        max(float(found[1]) / 96 if found else 1, int(for_gtk) if for_gtk.isdecimal() else 1, 1), 4
    )


def _outputs(screen: Screen, root: Rect) -> Iterator[Rect]:
    """A RandR server answers Xinerama's question too, so this serves both kinds."""
    if screen.display.has_extension("XINERAMA"):
        for output in screen.display.xinerama_query_screens().screens:
            if shown := root.overlap(Rect.sized(output.x, output.y, output.width, output.height)):
                yield shown


def _areas(screen: Screen, name: str) -> list[Rect]:
    numbers = screen.numbers(screen.root, name)
    return [Rect.sized(*numbers[at : at + 4]) for at in range(0, len(numbers) - 3, 4)]


def _panels(screen: Screen, root: Rect) -> Iterator[tuple[str, Rect]]:
    """Each strip that a window reserves, with the side that it is on."""
    for window in map(screen.window, screen.numbers(screen.root, "_NET_CLIENT_LIST")):
        strut = screen.numbers(window, "_NET_WM_STRUT_PARTIAL")
        if len(strut) != 12:
            whole_sides = [0, root.bottom] * 2 + [0, root.right] * 2
            strut = screen.numbers(window, "_NET_WM_STRUT") + whole_sides
        if len(strut) == 12:
            left, right, top, bottom = strut[:4]
            yield "left", Rect(0, strut[4], left, strut[5])
            yield "right", Rect(root.right - right, strut[6], root.right, strut[7])
            yield "top", Rect(strut[8], 0, strut[9], top)
            yield "bottom", Rect(strut[10], root.bottom - bottom, strut[11], root.bottom)


def _without(whole: Rect, panels: list[tuple[str, Rect]]) -> Rect:
    free = whole
    inner_edge = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}
    for side, strip in panels:
        if taken := free.overlap(strip):
            rest = free._replace(**{side: getattr(taken, inner_edge[side])})
            # A strip counts from the screen's edge, so it may cross a monitor that has no panel.
            free = free.overlap(rest) or free
    return free
