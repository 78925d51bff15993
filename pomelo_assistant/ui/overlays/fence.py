"""Keeps a distant agent's page from this computer and its local network.

The page's only way out is this SOCKS5 proxy. It resolves each name itself and connects to the
address that it has checked, so no redirect, script or changed DNS answer gets round it.
"""

import hmac
import secrets
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

Address = IPv4Address | IPv6Address

NAT64 = ip_network("64:ff9b::/96")
NEIGHBOURHOOD = {4: 24, 6: 56}  # bits that a household's public addresses share
PATIENCE = 15  # seconds
VERSION, PASSWORD, CONNECT = 5, 2, 1
IPV4, IPV6 = 1, 4  # or else a name
SUCCEEDED, NOT_ALLOWED, UNREACHABLE = 0, 2, 4


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(inner)
        if address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def are_neighbours(one: Address, other: Address) -> bool:
    return other in ip_network((one, NEIGHBOURHOOD[one.version]), strict=False)


def may_reach(host: str) -> bool:
    """With IPv6, this computer and those beside it have public addresses too."""
    address = ip_address(host)
    if not is_public(address):
        return False
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    with socket.socket(family, socket.SOCK_DGRAM) as route:
        route.connect((host, 9))  # which sends nothing, and picks our own address
        return not are_neighbours(address, ip_address(route.getsockname()[0]))


class Fence(ThreadingTCPServer):
    """It lasts as long as the panel's process. The password keeps other users from using it."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Passage)
        self.password = secrets.token_hex()
        self.refusals = 0
        self.uri = f"socks5://pomi:{self.password}@127.0.0.1:{self.server_address[1]}"
        Thread(target=self.serve_forever, args=(None,), daemon=True).start()


class Passage(BaseRequestHandler):
    server: Fence

    def handle(self) -> None:
        with suppress(OSError, ValueError):
            self.request.settimeout(PATIENCE)
            if self._admit() and (far := self._connect(*self._destination())):
                with far:
                    for end in (self.request, far):
                        end.settimeout(None)
                    back = Thread(target=_pour, args=(far, self.request), daemon=True)
                    back.start()
                    _pour(self.request, far)
                    back.join()

    def _admit(self) -> bool:
        self._read(1)
        self._counted()  # the ways in which it could log in
        self.request.sendall(bytes([VERSION, PASSWORD]))
        self._read(1)
        _user, password = self._counted(), self._counted()
        is_ours = hmac.compare_digest(password, self.server.password.encode())
        self.request.sendall(bytes([1, not is_ours]))
        return is_ours

    def _destination(self) -> tuple[str, int]:
        _version, command, _unused, kind = self._read(4)
        if command != CONNECT:
            raise ConnectionError
        if kind in (IPV4, IPV6):
            host = str(ip_address(self._read(4 if kind == IPV4 else 16)))
        else:
            host = self._counted().decode()
        return host, int.from_bytes(self._read(2))

    def _connect(self, host: str, port: int) -> socket.socket | None:
        outcome, far, found = UNREACHABLE, None, []
        with suppress(OSError):
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        for address in (str(entry[4][0]) for entry in found):
            with suppress(OSError):
                if may_reach(address):
                    outcome, far = SUCCEEDED, socket.create_connection((address, port), PATIENCE)
                    break
                outcome = NOT_ALLOWED
        self.server.refusals += outcome == NOT_ALLOWED
        self.request.sendall(bytes([VERSION, outcome, 0, IPV4]) + bytes(6))
        return far

    def _counted(self) -> bytes:
        return self._read(self._read(1)[0])

    def _read(self, count: int) -> bytes:
        data = b""
        while len(data) < count:
            if not (more := self.request.recv(count - len(data))):
                raise ConnectionError
            data += more
        return data


def _pour(source: socket.socket, sink: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
