"""D-Bus calls with a time limit. Built on jeepney, which is light enough for the pet."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from pomelo_assistant import places
from pomelo_assistant.desktop.commands import SECONDS, Failed, no_answer
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

Bus = Literal["SESSION", "SYSTEM"]

PROPERTIES = "org.freedesktop.DBus.Properties"
NOBODY_THERE = ("ServiceUnknown", "NameHasNoOwner", "NoReply")  # the last: it quit meanwhile
NOTHING_THERE = ("UnknownObject", "UnknownInterface", "UnknownMethod")  # as it starts or quits
NOT_ALLOWED = ("AccessDenied", "PermissionDenied", "InteractiveAuthorizationRequired")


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

    @property
    def name(self) -> str:
        """As people know it: NetworkManager, or mpv."""
        short = re.sub(
            r"^org\.(freedesktop\.|mpris\.MediaPlayer2\.)?|\.instance.*", "", self.service
        )
        return short.replace("login1", "logind")

    def call(self, method: str, signature: str = "", *arguments: object) -> tuple[Any, ...]:
        from jeepney import DBusAddress, MessageType, new_method_call

        address = DBusAddress(self.path, self.service, self.interface)
        message = new_method_call(address, method, signature or None, arguments)
        try:
            with connected(self.bus) as connection:
                reply = connection.send_and_get_reply(message, timeout=self.seconds)
        except TimeoutError:
            raise no_answer(self.name, self.seconds) from None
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
        if error in NOBODY_THERE or (error in NOTHING_THERE and self.interface == PROPERTIES):
            return self._absent()
        if error in NOT_ALLOWED:
            message = _("{service} doesn't allow that from this login, which may be a remote one.")
            return Failure(message.format(service=self.name))
        return Failed(self.name, str(reply.body[0]) if reply.body and reply.body[0] else error)

    def _absent(self) -> Absent:
        message = _("{service} isn't running.")
        if self.package:
            message = _("{service} isn't running. It comes with the package {package}.")
        return Absent(message.format(service=self.name, package=self.package))


def plain(variants: dict[str, tuple[str, Any]]) -> dict[str, Any]:
    """An `a{sv}` without its signatures."""
    return {name: value for name, (_signature, value) in variants.items()}


def services(bus: Bus, startable: bool = False) -> list[str]:
    """The names that have an owner now or, with `startable`, would get one when called."""
    daemon = Remote(bus, "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")
    running: list[str] = daemon.call("ListNames")[0]
    return running + daemon.call("ListActivatableNames")[0] if startable else running


@contextmanager
def connected(bus: Bus) -> Iterator[Any]:
    """A jeepney blocking connection."""
    from jeepney.io.blocking import open_dbus_connection

    address: str = bus
    if bus == "SESSION":  # a login over SSH has the user's bus, but not always the variable
        address = os.environ.get("DBUS_SESSION_BUS_ADDRESS") or f"unix:path={places.runtime()}/bus"
    try:
        connection = open_dbus_connection(address, auth_timeout=SECONDS)
    except (OSError, ValueError, RuntimeError) as cause:
        message = _("I can't reach the system's services, as D-Bus isn't running.")
        if bus == "SESSION":
            message = _("I can't reach your desktop's services (D-Bus) from here.")
        raise Absent(message) from cause
    with connection:
        yield connection
