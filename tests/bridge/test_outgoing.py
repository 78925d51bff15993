"""Connecting out, to servers of the test's own on this machine."""

import json
import socket
import ssl
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.pet import configure
from support.processes import pomi, wait_for

from pomelo_assistant import places
from pomelo_assistant.bridge.address import checked
from pomelo_assistant.failure import Failure

AFAR = "127.1"  # the resolver takes it for 127.0.0.1, and Pomi for some machine's name
TOKEN = "s3cret-t0ken"


@pytest.fixture
def certified(tmp_path, monkeypatch):
    """A server's TLS settings, with a certificate for `name` that Pomi may be told to trust."""

    def certified(name, trusted):
        key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
        names = ["-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name}"]
        files = ["-keyout", key, "-out", certificate]
        subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        return context

    return certified


def test_it_connects_with_its_token_and_comes_back(start_pet, network):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        configure(companion_url=f"ws://127.0.0.1:{port}/pomi", companion_token=TOKEN)
        places.settings_file().chmod(0o644)
        pet = start_pet()
        wait_for(lambda: "Connection refused" in pet.log.read_text())
    network.serve(port)
    for _visit in range(2):
        agent = network.visitor()
        assert agent.headers["Authorization"] == f"Bearer {TOKEN}"
        assert agent.next("sensor")["screen_size"] and agent.act("get_state")["ok"]
        assert not agent.act("attend", state="listening")["ok"]
        agent.close()
    assert not places.companion_address().exists()
    assert places.settings_file().stat().st_mode & 0o777 == 0o600
    assert TOKEN not in pet.log.read_text() + pomi("--doctor").stdout


def test_titles_go_to_another_machine_only_if_allowed(start_pet, network, certified, titled_window):
    titled_window("Diary")
    port = network.serve(ssl=certified(AFAR, trusted=True))
    start_pet(companion_url=f"wss://{AFAR}:{port}/")
    network.visitor().close()
    agent = network.visitor()
    assert agent.send("hello", {"withhold_private": False, "events": ["sensor"]})["ok"]
    results = [agent.act(name) for name in ("get_sensors", "get_state")]
    assert results[0]["sensors"]["active_window"]["title"] is None
    assert len(agent.heard) >= 2 and "Diary" not in json.dumps([agent.heard, results])
    spelling = {"rules": [{"if": "window_is 'Di'", "then": "quiet_mode"}]}
    assert "companion.send_titles" in agent.act("patch_script", patch=spelling)["error"]

    configure(companion_send_titles=1)
    assert agent.close_code() == 1001
    assert network.visitor().next("sensor")["active_window"]["title"] == "Diary"


def test_an_agent_on_another_machine_opens_no_local_page(
    start_pet, network, certified, monkeypatch
):
    port = network.serve(ssl=certified(AFAR, trusted=True))
    monkeypatch.setenv("XDG_DATA_DIRS", "/usr/share")  # for WebKit
    pet = start_pet(companion_url=f"wss://{AFAR}:{port}/", companion_send_titles=1)
    wait_for(lambda: pet.shown)
    refusal = network.visitor().act("open_webview", url=f"http://127.0.0.1:{port}/")
    assert "another machine" in refusal["error"]


@pytest.mark.parametrize(("name", "trusted"), [(AFAR, False), ("other.test", True)])
def test_a_doubtful_certificate_gets_no_token(start_pet, network, certified, name, trusted):
    port = network.serve(ssl=certified(name, trusted))
    pet = start_pet(companion_url=f"wss://{AFAR}:{port}/", companion_token=TOKEN)
    wait_for(lambda: "certificate isn't trusted" in pet.log.read_text())
    assert not network.was_visited


def test_a_redirect_is_not_followed_and_other_answers_are_named(start_pet, network):
    elsewhere = f"Location: ws://127.0.0.1:{network.serve()}/"
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(20)
        url = f"ws://127.0.0.1:{server.getsockname()[1]}/"
        pet = start_pet(companion_url=url, companion_token=TOKEN)
        for answer, cause in (
            (f"HTTP/1.1 302 Found\r\n{elsewhere}\r\nContent-Length: 0\r\n\r\n", "HTTP 302"),
            ("SSH-2.0-Something\r\n", "isn't a WebSocket server"),
            ("HTTP/1.1 401 Unauthorized\r\n\r\nNo.", "HTTP 401"),
        ):
            with server.accept()[0] as connection:
                connection.recv(4096)
                connection.sendall(answer.encode())
            wait_for(lambda cause=cause: cause in pet.log.read_text())
    assert not network.was_visited


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("ws://example.org/", "wss://"),
        ("ws://127.0.0.1.example.org/", "wss://"),
        ("ws://192.168.1.2/", "wss://"),
        ("ws://127.0.0.1:x@example.org/", "password"),
        ("https://example.org/", "looks like"),
        ("wss://example.org:99999/", "looks like"),
        ("wss://a..b/", "looks like"),
        ("wss://example.org/a b", "looks like"),
    ],
)
def test_an_unsafe_or_mistaken_address_is_refused(url, cause):
    with pytest.raises(Failure, match=cause):
        checked(url)


@pytest.mark.parametrize("url", ["ws://localhost:1", "WS://[::1]:1/", "wss://例子.tw/小柚?a=1"])
def test_a_good_address_is_taken(url):
    assert checked(url).host


@given(st.sampled_from(["ws://", "wss://", ""]), st.text("127.0:@/[]#?\\ax柚", max_size=20))
def test_any_address_is_refused_or_safe(scheme, rest):
    try:
        address = checked(scheme + rest)
    except Failure:
        return
    assert address.secure or address.host.startswith(("127.", "::"))
