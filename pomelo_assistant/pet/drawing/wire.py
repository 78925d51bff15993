"""The four X requests of a frame, packed by hand: python-xlib's way doubles a walk's cost."""

import struct
from typing import Any

from Xlib import X
from Xlib.ext import shape

CHANGE_ATTRIBUTES, CONFIGURE, CLEAR_AREA, SHAPE_MASK = 2, 12, 61, 2


def move(window: int, x: int, y: int) -> bytes:
    return struct.pack("=BxHIHxxii", CONFIGURE, 5, window, X.CWX | X.CWY, x, y)


def set_background(window: int, pixmap: int) -> bytes:
    return struct.pack("=BxHIII", CHANGE_ATTRIBUTES, 4, window, X.CWBackPixmap, pixmap)


def set_outline(extension: int, window: int, kind: int, x: int, y: int, mask: int) -> bytes:
    return struct.pack(
        "=BBHBBxxIhhI", extension, SHAPE_MASK, 5, shape.SO.Set, kind, window, x, y, mask
    )


def clear(window: int) -> bytes:
    return struct.pack("=BxHI8x", CLEAR_AREA, 4, window)


class Packed:
    """Goes in python-xlib's queue like one of its own requests."""

    def __init__(self, display: Any, binary: bytes) -> None:
        self._binary = binary
        display.display.send_request(self, False)

    def _set_error(self, _error: object) -> bool:
        return False  # so the connection's own handler reports it
