"""The X requests of a frame, packed and sent by hand.

python-xlib's way doubles a walk's cost, and copies each picture six times.
"""

import struct
from collections.abc import Iterator, Sequence
from select import select
from typing import Any

from Xlib import X
from Xlib.error import ConnectionClosedError
from Xlib.ext import shape

from pomelo_assistant.desktop.geometry import Rect

CHANGE_ATTRIBUTES, CONFIGURE, CLEAR_AREA, PUT_IMAGE, SHAPE_MASK = 2, 12, 61, 72, 2
LARGEST_IMAGE = 262_000  # bytes in one request, as python-xlib has no BIG-REQUESTS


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


def put_image(pixmap: int, brush: int, place: Rect, depth: int, image: bytes) -> Iterator[bytes]:
    """A request for each strip. The rows of `image` are padded to 32 bits."""
    stride = len(image) // place.height
    rows = LARGEST_IMAGE // stride
    for top in range(0, place.height, rows):
        strip = memoryview(image)[top * stride : (top + rows) * stride]
        yield (
            struct.pack(
                "=BBHIIHHhhxBxx",
                *(PUT_IMAGE, X.ZPixmap, 6 + len(strip) // 4, pixmap, brush),
                *(place.width, len(strip) // stride, place.left, place.top + top, depth),
            )
            + strip
        )


def send(display: Any, requests: Sequence[bytes]) -> None:
    """At once, after whatever python-xlib has waiting."""
    connection = display.display
    connection.check_for_error()
    while connection.request_queue or connection.data_send:
        select([], [connection], [])
        connection.flush()
    # It finds the request that a reply belongs to by counting them.
    connection.request_serial = (connection.request_serial + len(requests)) % 65536
    try:
        connection.socket.sendall(b"".join(requests))
    except OSError as cause:
        raise ConnectionClosedError("server") from cause
