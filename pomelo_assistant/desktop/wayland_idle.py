"""How long the user has been idle under Wayland, where X hears only of its own programs' input."""

import os
import socket
import struct
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Any

from pomelo_assistant import places
from pomelo_assistant.desktop.bus import Absent, connected

PATIENCE = 0.5  # seconds, for the compositor to answer
NOTICED_AFTER = 1  # second without input

# The objects that we make, and the requests and events that we use of each.
DISPLAY, REGISTRY, SYNC, SEAT, NOTIFIER, NOTIFICATION = range(1, 7)
SYNC_REQUEST, GET_REGISTRY = 0, 1
BIND = GLOBAL = IDLED = 0
STANDARD, KDE = "ext_idle_notifier_v1", "org_kde_kwin_idle"


class CompositorIdle:
    """By ext-idle-notify (labwc, KWin, sway), or the KDE protocol that came before it.

    Raises OSError without either. Idleness from before it was made isn't counted.
    """

    def __init__(self) -> None:
        self._socket = socket.socket(socket.AF_UNIX)
        self._unread = b""
        self._since: float | None = None
        self._lost = False
        try:
            self._socket.settimeout(PATIENCE)
            self._socket.connect(str(places.runtime() / os.getenv("WAYLAND_DISPLAY", "wayland-0")))
            self._subscribe(self._globals())
        except OSError:
            self._socket.close()
            raise

    def fileno(self) -> int:
        return self._socket.fileno()

    def seconds(self) -> float | None:
        if self._lost:
            return None
        return 0 if self._since is None else time.monotonic() - self._since

    def drain(self) -> None:
        """Raises OSError once the compositor has gone."""
        for sender, event, _body in self._receive():
            if sender == NOTIFICATION:
                self._since = time.monotonic() - NOTICED_AFTER if event == IDLED else None

    def _globals(self) -> dict[str, tuple[int, int]]:
        """The number and version of each interface on offer."""
        self._send(DISPLAY, GET_REGISTRY, REGISTRY)
        self._send(DISPLAY, SYNC_REQUEST, SYNC)
        offered: dict[str, tuple[int, int]] = {}
        while True:
            for sender, event, body in self._receive():
                if sender == SYNC:
                    return offered
                if (sender, event) == (REGISTRY, GLOBAL):
                    number, length = struct.unpack_from("=II", body)
                    version = struct.unpack("=I", body[-4:])[0]
                    offered.setdefault(body[8 : 7 + length].decode(), (number, version))

    def _subscribe(self, offered: dict[str, tuple[int, int]]) -> None:
        protocol = STANDARD if STANDARD in offered else KDE
        if not {protocol, "wl_seat"} <= offered.keys():
            raise OSError("no idle protocol")
        version, timeout = min(offered[protocol][1], 2), 1000 * NOTICED_AFTER
        self._send(REGISTRY, BIND, offered["wl_seat"][0], "wl_seat", 1, SEAT)
        self._send(REGISTRY, BIND, offered[protocol][0], protocol, version, NOTIFIER)
        if protocol == KDE:
            self._send(NOTIFIER, 0, NOTIFICATION, SEAT, timeout)
        else:  # request 2, new in version 2, isn't held back by a film that keeps the screen on
            self._send(NOTIFIER, version, NOTIFICATION, timeout, SEAT)

    def _send(self, receiver: int, request: int, *arguments: int | str) -> None:
        body = b"".join(
            struct.pack("=I", argument)
            if isinstance(argument, int)
            else struct.pack(
                f"=I{len(argument) // 4 * 4 + 4}s", len(argument) + 1, argument.encode()
            )
            for argument in arguments
        )
        self._socket.sendall(struct.pack("=II", receiver, (len(body) + 8) << 16 | request) + body)

    def _receive(self) -> Iterator[tuple[int, int, bytes]]:
        self._lost = True
        if not (data := self._socket.recv(65536)):
            raise ConnectionResetError
        self._lost = False
        self._unread += data
        while len(self._unread) >= 8:
            sender, word = struct.unpack_from("=II", self._unread)
            if len(self._unread) < (size := word >> 16):
                return
            body, self._unread = self._unread[8:size], self._unread[size:]
            yield sender, word & 0xFFFF, body


class MutterIdle:
    """GNOME has neither protocol, and answers on D-Bus."""

    def __init__(self) -> None:
        self._lifetime = ExitStack()
        self._connection: Any = None
        with suppress(Absent):
            self._connection = self._lifetime.enter_context(connected("SESSION"))

    def seconds(self) -> float | None:
        from jeepney import DBusAddress, MessageType, new_method_call

        service = "org.gnome.Mutter.IdleMonitor"
        monitor = DBusAddress("/org/gnome/Mutter/IdleMonitor/Core", service, service)
        with suppress(OSError):  # which a timeout is too
            if self._connection:
                question = new_method_call(monitor, "GetIdletime")
                reply = self._connection.send_and_get_reply(question, timeout=PATIENCE)
                if reply.header.message_type is MessageType.method_return:
                    return float(reply.body[0] / 1000)
        return None
