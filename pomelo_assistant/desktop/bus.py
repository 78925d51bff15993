"""D-Bus calls with a time limit. Built on jeepney, which is light enough for the pet."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from pomelo_assistant import places
from pomelo_assistant.desktop.commands import SECONDS, no_answer
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

Bus = Literal["SESSION", "SYSTEM"]

PROPERTIES = "org.freedesktop.DBus.Properties"
NOBODY_THERE = ("ServiceUnknown", "NameHasNoOwner", "NoReply")  # the last: it quit meanwhile


class Absent(Failure):
    """There is no such bus, or no such service on it."""


class Remote(NamedTuple):
    """One interface of one object of a service. Every call makes its own connection."""

    bus: Bus
    service: str
    path: str
    interface: str
    package: str = ""  # what to install if the service is absent
    seconds: float = SECONDS

    def call(self, method: str, signature: str = "", *arguments: object) -> tuple[Any, ...]:
        from jeepney import DBusAddress, MessageType, new_method_call

        address = DBusAddress(self.path, self.service, self.interface)
        message = new_method_call(address, method, signature or None, arguments)
        try:
            with connected(self.bus) as connection:
                reply = connection.send_and_get_reply(message, timeout=self.seconds)
        except TimeoutError:
            raise no_answer(self.service, self.seconds) from None
        except Absent:
            if self.package:
                raise self._absent() from None
            raise
        if reply.header.message_type is MessageType.error:
            raise self._failure(reply)
        return tuple(reply.body)

    def emit(self, signal: str, signature: str, *arguments: object) -> None:
        from jeepney import DBusAddress, new_signal

        address = DBusAddress(self.path, interface=self.interface)
        with connected(self.bus) as connection:
            connection.send(new_signal(address, signal, signature, arguments))

    def get(self, name: str) -> Any:
        return self._replace(interface=PROPERTIES).call("Get", "ss", self.interface, name)[0][1]

    def get_all(self) -> dict[str, Any]:
        return plain(self._replace(interface=PROPERTIES).call("GetAll", "s", self.interface)[0])

    def set(self, name: str, signature: str, value: object) -> None:
        properties = self._replace(interface=PROPERTIES)
        properties.call("Set", "ssv", self.interface, name, (signature, value))

    def _failure(self, reply: Any) -> Failure:
        from jeepney import HeaderFields

        error = reply.header.fields[HeaderFields.error_name].rpartition(".")[2]
        if error in NOBODY_THERE:
            return self._absent()
        cause = reply.body[0] if reply.body and reply.body[0] else error
        return Failure(_("{program} failed: {cause}").format(program=self.service, cause=cause))

    def _absent(self) -> Absent:
        message = _("{service} isn't running.")
        if self.package:
            message = _("{service} isn't running. It comes with the package {package}.")
        return Absent(message.format(service=self.service, package=self.package))


def plain(variants: dict[str, tuple[str, Any]]) -> dict[str, Any]:
    """An `a{sv}` without its signatures."""
    return {name: value for name, (_signature, value) in variants.items()}


def services(bus: Bus) -> list[str]:
    """The names that have an owner now."""
    daemon = Remote(bus, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")
    return list(daemon.call("ListNames")[0])


@contextmanager
def connected(bus: Bus) -> Iterator[Any]:
    """A jeepney blocking connection."""
    from jeepney.io.blocking import open_dbus_connection

    address: str = bus
    if bus == "SESSION":  # a login over SSH has the user's bus, but not always the variable
        address = os.environ.get("DBUS_SESSION_BUS_ADDRESS") or f"unix:path={places.runtime()}/bus"
    try:
        connection = open_dbus_connection(address)
    except (OSError, ValueError, RuntimeError) as cause:
        raise Absent(_("I can't reach the {bus} D-Bus.").format(bus=bus.lower())) from cause
    with connection:
        yield connection
