"""The bridge's process, which runs only while a setting asks for WebSocket or MCP over HTTP."""

import os
import signal
from contextlib import suppress

from pomelo_assistant import places, settings
from pomelo_assistant.companion import signpost
from pomelo_assistant.companion.back_off import BackOff
from pomelo_assistant.own_command import INPUT, OWN_COMMAND
from pomelo_assistant.pet.children.processes import Child, Children
from pomelo_assistant.pet.clock import Clock, Track

SWITCHES = (settings.WEBSOCKET, settings.MCP_HTTP, settings.AGENT_URL)
DETAILS = (settings.PORT, settings.AGENT_TOKEN, settings.SEND_TITLES)


class BridgeLink:
    def __init__(self, children: Children, clock: Clock, is_first_pet: bool) -> None:
        """A user's pet on a second display has no bridge, as there is one address to find it at."""
        self._children = children
        self._clock = clock
        self._is_first_pet = is_first_pet
        self._wanted: list[object] = []
        self._child: Child | None = None
        self._lifeline = -1  # its standard input, which ends when we do
        self._started = 0.0
        self._back_off = BackOff()
        self._restart = Track(clock)
        if is_first_pet:
            signpost.put_up()
            _withdraw_address()

    def follow_settings(self) -> None:
        settings.AGENT_TOKEN.protect()
        is_on = self._is_first_pet and any(switch.get() for switch in SWITCHES)
        wanted: list[object] = [setting.get() for setting in (*SWITCHES, *DETAILS) if is_on]
        if wanted != self._wanted:
            self._wanted, self._back_off = wanted, BackOff()
            if self._child:
                self._child.signal(signal.SIGTERM)
                self._started = 0  # so that the next one starts at once
            else:
                self._start()

    def _start(self) -> None:
        if self._wanted and not self._child:
            reader, self._lifeline = os.pipe()
            command = [*OWN_COMMAND, "--bridge"]
            self._child = self._children.start(command, {INPUT: reader}, self._ended)
            self._started = self._clock.now
            os.close(reader)

    def _ended(self, _child: Child) -> None:
        self._child = None
        os.close(self._lifeline)
        _withdraw_address()
        pause = self._back_off.after(self._clock.now - self._started) if self._started else 0
        self._restart.after(pause, self._start)


def _withdraw_address() -> None:
    """Which a killed bridge leaves behind."""
    with suppress(OSError):
        places.companion_address().unlink()
