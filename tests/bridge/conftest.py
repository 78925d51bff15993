import pytest
from support.agents import address, network, raw_mcp
from support.processes import wait_for

from pomelo_assistant.desktop.geometry import Rect

__all__ = ["network", "raw_mcp"]


@pytest.fixture
def open_pet(screen, start_pet):
    """A pet that listens for both WebSocket and MCP."""
    pet = start_pet(companion_websocket=1, companion_mcp_http=1)
    wait_for(lambda: pet.shown)
    address()
    return pet


@pytest.fixture
def titled_window(screen, other_window):
    """Opens a window, which gets the focus."""

    def titled_window(title):
        window = other_window(Rect.sized(20, 20, 300, 200))
        name, kind = screen.atom("_NET_WM_NAME"), screen.atom("UTF8_STRING")
        window.change_property(name, kind, 8, title.encode())
        screen.display.sync()
        return window

    return titled_window
