"""A lasting D-Bus connection for an event loop: signals and replies arrive as callbacks."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from jeepney import DBusAddress, HeaderFields, MatchRule, MessageType, message_bus, new_method_call
from jeepney.bus_messages import Monitoring

from pomelo_assistant.desktop.bus import Bus, Remote, connected

Callback = Callable[..., None]  # takes the message's values


class Listener:
    def __init__(self, bus: Bus) -> None:
        self._lifetime = ExitStack()
        self._connection = self._lifetime.enter_context(connected(bus))
        self._signals: list[tuple[Any, Callback]] = []
        self._replies: dict[int, Callback] = {}

    def fileno(self) -> int:
        return int(self._connection.sock.fileno())

    def close(self) -> None:
        self._lifetime.close()

    def on(self, interface: str, signal: str, callback: Callback, path: str | None = None) -> None:
        rule = MatchRule(type="signal", interface=interface, member=signal, path=path)
        self._signals.append((rule, callback))
        self._connection.send(message_bus.AddMatch(rule))

    def overhear(self, rule: MatchRule, callback: Callback) -> None:
        """Calls between other programs. After this, the connection can do nothing else."""
        self._signals.append((rule, callback))
        self._connection.send(Monitoring().BecomeMonitor([rule.serialise()]))

    def ask(
        self, remote: Remote, method: str, signature: str, values: tuple[Any, ...], then: Callback
    ) -> None:
        """`then` is not called if the service is missing or refuses."""
        address = DBusAddress(remote.path, remote.service, remote.interface)
        serial = next(self._connection.outgoing_serial)
        self._replies[serial] = then
        self._connection.send(new_method_call(address, method, signature, values), serial=serial)

    def drain(self) -> None:
        """Raises OSError once the bus has gone."""
        with suppress(TimeoutError):
            while True:
                self._dispatch(self._connection.receive(timeout=0))

    def _dispatch(self, message: Any) -> None:
        then = self._replies.pop(message.header.fields.get(HeaderFields.reply_serial), None)
        if then and message.header.message_type is MessageType.method_return:
            then(*message.body)
        for rule, callback in self._signals:
            if rule.matches(message):
                callback(*message.body)
