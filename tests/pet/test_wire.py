from random import Random
from socket import SHUT_RDWR

import pytest
from Xlib import X
from Xlib.error import ConnectionClosedError

from pomelo_assistant.desktop.geometry import Rect
from pomelo_assistant.desktop.x11 import Screen
from pomelo_assistant.pet.drawing import wire


@pytest.mark.parametrize(("depth", "stride", "strips"), [(32, 512 * 4, 5), (1, 512 // 8, 1)])
def test_a_picture_arrives_whole_and_in_its_place(bare_screen, depth, stride, strips):
    image = Random(1).randbytes(stride * 600)
    pixmap = bare_screen.root.create_pixmap(544, 607, depth)
    place = Rect.sized(32, 7, 512, 600)
    requests = list(wire.put_image(pixmap.id, pixmap.create_gc().id, place, depth, image))
    assert len(requests) == strips
    wire.send(bare_screen.display, requests)
    assert pixmap.get_image(32, 7, 512, 600, X.ZPixmap, 0xFFFFFFFF).data == image


def test_replies_are_still_found_when_the_count_of_requests_wraps(bare_screen):
    window = bare_screen.root.create_window(0, 0, 10, 10, 0, X.CopyFromParent)
    for x in (1, 2, 3):
        wire.send(bare_screen.display, [wire.move(window.id, x, 5)] * 30_000)
        assert window.get_geometry().x == x


def test_a_lost_server_is_reported_as_python_xlib_does(bare_screen):
    display = Screen().display
    display.display.socket.shutdown(SHUT_RDWR)
    with pytest.raises(ConnectionClosedError):
        wire.send(display, [wire.clear(bare_screen.root.id)])
