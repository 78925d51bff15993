"""A line to a D-Bus bus, which is made again if the bus goes away and comes back."""

from collections.abc import Callable

from pomelo_assistant.companion.back_off import BackOff
from pomelo_assistant.desktop.bus import Absent, Bus
from pomelo_assistant.desktop.listener import Listener
from pomelo_assistant.pet.clock import Track
from pomelo_assistant.pet.loop import Loop

_reached: set[Bus] = set()  # a desktop that never had a bus isn't worth waking up for


class BusLine:
    def __init__(
        self,
        loop: Loop,
        bus: Bus,
        *followers: Callable[[Listener], None],
        lost: Callable[[], None] = lambda: None,
    ) -> None:
        """The followers are given each new connection, to say what they want to hear."""
        self._loop = loop
        self._bus = bus
        self._followers = followers
        self._lost = lost
        self._listener: Listener | None = None
        self._back_off = BackOff()
        self._retry = Track(loop.clock)
        self._connect()

    def close(self) -> None:
        self._retry.stop()
        if self._listener:
            self._loop.selector.unregister(self._listener)
            self._listener.close()
            self._listener = None

    def _connect(self) -> None:
        self._tried_at = self._loop.clock.now
        try:
            self._listener = listener = Listener(self._bus)
            _reached.add(self._bus)
            self._loop.watch(listener, self._drain)
            for follow in self._followers:
                follow(listener)
        except (Absent, OSError):
            self._try_later()

    def _drain(self) -> None:
        try:
            if self._listener:
                self._listener.drain()
        except OSError:
            self._try_later()
            self._lost()

    def _try_later(self) -> None:
        self.close()
        if self._bus in _reached:
            lasted = self._loop.clock.now - self._tried_at
            self._retry.after(self._back_off.after(lasted), self._connect)
