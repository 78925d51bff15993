"""The port and the bridge's life."""

import http.client
import os
import signal
import socket
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from support.agents import address
from support.pet import configure
from support.processes import pomi, wait_for

from pomelo_assistant import places, settings
from pomelo_assistant.bridge import access
from pomelo_assistant.companion.back_off import BackOff

UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}
PING = b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}'


def port():
    return urlsplit(address()["url"] or address()["mcp_url"]).port


def statuses(**headers):
    """Of a WebSocket handshake and of an MCP request. None leaves a header out."""
    headers = {"Authorization": f"Bearer {address()['token']}"} | headers
    headers = {name: value for name, value in headers.items() if value is not None}
    found = []
    for request in (("GET", "/", None, UPGRADE | headers), ("POST", "/mcp", PING, headers)):
        connection = http.client.HTTPConnection("127.0.0.1", port(), timeout=20)
        connection.request(*request)
        found.append(connection.getresponse().status)
        connection.close()
    return found


def command_of(process):
    try:
        return Path(f"/proc/{process}/cmdline").read_bytes()
    except OSError:
        return b""


def bridges(pet):
    return [child for child in pet.children if b"--bridge" in command_of(child)]


def listening(process):
    """The addresses of its listening TCP sockets, as the kernel spells them."""
    own = set()
    for descriptor in Path(f"/proc/{process}/fd").iterdir():
        with suppress(FileNotFoundError):  # closed meanwhile
            own.add(str(descriptor.readlink()))
    tables = Path(f"/proc/{process}/net").glob("tcp*")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()]
    return [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own]


def test_the_port_is_open_only_while_a_setting_asks(start_pet):
    pet = start_pet()
    assert pet.state and not bridges(pet) and not listening(pet.process.pid)
    assert not places.companion_address().exists()

    configure(companion_websocket=1)
    assert address()["mcp_url"] is None and statuses() == [101, 404]
    assert places.companion_address().stat().st_mode & 0o777 == 0o600
    assert listening(*bridges(pet)) == [f"0100007F:{port():04X}"]
    token = address()["token"]

    configure(companion_mcp_http=1, companion_websocket=0)
    wait_for(lambda: address()["url"] is None)
    assert statuses() == [404, 200] and address()["token"] == token
    report = pomi("--doctor").stdout
    assert address()["mcp_url"] in report and token not in report + pet.log.read_text()

    configure(companion_mcp_http=0)
    wait_for(lambda: not bridges(pet))
    assert not places.companion_address().exists()


def test_only_a_local_program_with_the_token_gets_in(open_pet):
    token = address()["token"]
    assert statuses() == statuses(Host="localhost:1", Authorization=f"bearer {token}") == [101, 200]
    for wrong in (None, "", "Bearer", f"Bearer {token[:-1]}", f"Basic {token}", "Bearer é"):
        assert statuses(Authorization=wrong) == [401, 401]
    for origin in ("https://example.org", "null", "", f"http://127.0.0.1:{port()}"):
        assert statuses(Origin=origin) == [403, 403]
    for host in ("example.org", "127.0.0.1.example.org", "localhost@example.org"):
        assert statuses(Host=host) == [403, 403]
    assert statuses(**{"Sec-WebSocket-Key": "short"})[0] == 400
    for junk in (b"\x16\x03\x01 not HTTP\r\n\r\n", b"GET / HTTP/1.1\r\nX: " + b"x" * 200_000):
        with socket.create_connection(("127.0.0.1", port()), timeout=20) as connection:
            connection.sendall(junk)
            assert connection.recv(100).startswith(b"HTTP/1.1 4")


def test_a_crashed_bridge_comes_back_and_none_outlives_the_pet(open_pet, start_pet, network):
    [crashed] = bridges(open_pet)
    os.kill(crashed, signal.SIGKILL)
    [bridge] = wait_for(lambda: set(bridges(open_pet)) - {crashed})
    assert network.connect().act("get_state")["ok"]

    open_pet.process.kill()
    wait_for(lambda: not command_of(bridge))
    assert not places.companion_address().exists()

    pet = start_pet()
    agent, [bridge] = network.connect(), bridges(pet)
    agent.next("sensor")
    pet.process.terminate()
    pet.process.wait()
    assert not command_of(bridge) and not places.companion_address().exists()
    assert agent.close_code() == 1001


def test_a_port_that_is_taken_is_reported_and_tried_again(start_pet):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        pet = start_pet(companion_websocket=1, companion_port=taken)
        wait_for(lambda: f"port {taken}: Address already in use" in pet.log.read_text())
        assert "already in use" in pomi("--doctor").stdout
        assert not places.companion_address().exists()
    assert port() == taken
    assert pet.log.read_text().count("already in use") == 1


def test_a_token_that_others_could_read_is_replaced():
    first, file = access.own_token(), places.state() / "companion-token"
    assert access.own_token() == first
    file.chmod(0o644)
    assert access.own_token() != first and file.stat().st_mode & 0o777 == 0o600


def test_saving_an_agents_token_hides_the_settings_file():
    configure(assistant_city="Taipei")
    places.settings_file().chmod(0o644)
    settings.AGENT_TOKEN.protect()
    assert places.settings_file().stat().st_mode & 0o777 == 0o644
    settings.AGENT_TOKEN.set("secret")
    assert places.settings_file().stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("lasted", "pause"), [(0, 30), (60, 0.5)])
def test_pauses_double_until_an_attempt_lasts(lasted, pause):
    back_off = BackOff()
    assert [back_off.after(0) for _ in range(7)] == [0.5, 1, 2, 4, 8, 16, 30]
    assert back_off.after(lasted) == pause
