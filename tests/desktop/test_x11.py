import os
import signal

import pytest

from pomelo_assistant.desktop import x11
from pomelo_assistant.failure import Failure
from pomelo_assistant.peers import peer_process


def test_a_frozen_server_is_given_up_on(bare_screen, monkeypatch):
    monkeypatch.setattr(x11, "CONNECT_SECONDS", 0.3)
    server = peer_process(bare_screen.display.display.socket)
    os.kill(server, signal.SIGSTOP)
    try:
        with pytest.raises(Failure, match="can't reach the display"):
            x11.Screen()
    finally:
        os.kill(server, signal.SIGCONT)
