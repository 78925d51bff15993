import base64
import ssl
import subprocess
import threading
import time
import tracemalloc

import pytest
from support.downloads import (
    MODEL,
    Host,
    answer,
    cut,
    honest,
    loopback_pins,  # noqa: F401
    pin,
    repin,
    stall,
    wrong_bytes,
)
from support.processes import wait_for

from pomelo_assistant import settings
from pomelo_assistant.downloads import install, pins, sources, store, web
from pomelo_assistant.downloads.draft import BLOCK
from pomelo_assistant.downloads.progress import Cancelled, Progress
from pomelo_assistant.failure import Failure

NAME = "qwen3-vl-2b"
LOGIN = answer(200, b"<html>Sign in</html>", Content_Type="text/html; charset=utf-8")


class Patient(Progress):
    """Notes the pauses instead of taking them."""

    def __init__(self):
        super().__init__(len(MODEL))
        self.pauses = []

    def pause(self, seconds, note):
        self.pauses.append(seconds)


def download(progress=None):
    install.download(pins.parts()[NAME], progress or Patient())
    assert store.installed(NAME).read_bytes() == MODEL


def refused(cause, progress=None):
    with pytest.raises(Failure, match=cause) as failure:
        download(progress)
    assert store.installed(NAME) is None
    return str(failure.value)


def draft():
    part = pins.parts()[NAME]
    return store.draft_path(part, part.files[0])


def begin_with(content):
    draft().parent.mkdir(parents=True)
    draft().write_bytes(content)


def ranges(host):
    return [asked for _path, asked in host.asked]


def endless(status, **headers):
    def flood(request):
        request.reply(status, **headers)
        while True:
            request.wfile.write(bytes(2**20))

    return flood


@pytest.fixture
def mirror():
    with Host() as mirror:
        settings.MIRROR.set(mirror.origin + "/")
        yield mirror


def test_resumes_after_more_cuts_than_there_are_retries(host):
    host.usually = cut(2 * BLOCK)
    download()
    assert ranges(host) == [None, *(f"bytes={n * 2 * BLOCK}-" for n in range(1, 6))]


def test_resumes_after_a_stall(host, monkeypatch):
    monkeypatch.setattr(web, "TIMEOUT", 1)
    host.script = [stall(BLOCK)]
    download()
    assert ranges(host) == [None, f"bytes={BLOCK}-"]


def test_a_host_that_ignores_range(host):
    begin_with(MODEL[:700_001])
    host.usually = answer(200, MODEL, Content_Length=len(MODEL))
    download()
    assert ranges(host) == ["bytes=700001-"]


def test_a_host_that_ignores_range_and_always_cuts_is_given_up_on(host):
    begin_with(MODEL[:700_001])
    host.usually = answer(200, MODEL[:BLOCK], Content_Length=len(MODEL))
    refused("the connection failed")
    assert draft().read_bytes() == MODEL[:700_001]


@pytest.mark.parametrize(
    ("misbehave", "cause"),
    [
        (LOGIN, "need a login"),
        (answer(511), "need a login"),
        (answer(404), "error 404"),
        (answer(403), "error 403"),
        (answer(200, MODEL + b"x", Content_Length=len(MODEL) + 1), "wrong size"),
        (endless(200), "wrong size"),
        (answer(206, MODEL[2000:], Content_Range="bytes 2000-2999999/3000000"), "wrong size"),
        (answer(206, b"x"), "wrong size"),
        (answer(429, Retry_After=86400), "too busy"),
        (answer(302, Location="ftp://127.0.0.1/model.gguf"), "can't be used"),
    ],
)
def test_a_hopeless_answer_is_named_at_once_and_costs_nothing(host, misbehave, cause):
    begin_with(MODEL[:1000])
    host.usually = misbehave
    refused(cause)
    assert len(host.asked) == 1
    assert draft().read_bytes() == MODEL[:1000]


def test_wrong_bytes_are_thrown_away(host):
    host.usually = wrong_bytes
    refused("SHA256")
    assert len(host.asked) == 1
    assert draft().read_bytes() == b""


def test_wrong_bytes_with_cuts_come_to_an_end(host):
    host.files["/repo/model.gguf"] = MODEL[::-1]
    host.usually = cut(8 * BLOCK)
    refused("SHA256")
    assert len(host.asked) == 4


@pytest.mark.parametrize("length", [5000, len(MODEL), len(MODEL) + 1])
def test_a_draft_spoilt_by_a_power_cut_starts_again(host, length):
    begin_with(bytes(length))
    download()
    assert ranges(host)[-1] is None


def test_a_whole_draft_needs_no_request(host):
    begin_with(MODEL)
    download()
    assert host.asked == []


def test_backs_off_and_then_names_the_cause(host):
    host.usually = answer(502)
    progress = Patient()
    refused(rf"model.gguf .* 127.0.0.1:{host.server_port}: .* 502", progress)
    assert progress.pauses == [0.01, 0.02, 0.03]


@pytest.mark.parametrize(
    "busy",
    [
        answer(429, RateLimit='"resolvers";r=0;t=170'),
        answer(429, Retry_After=170),
        answer(503, Retry_After=170),
    ],
)
def test_waits_as_long_as_a_rate_limit_asks(host, busy):
    host.script = [busy]
    download(progress := Patient())
    assert progress.pauses == [170]


@pytest.mark.parametrize("expired", [403, 618])
def test_an_expired_signed_address_is_renewed_at_the_original(host, expired):
    with Host() as cdn:
        host.usually = answer(302, Location=f"{cdn.origin}/repo/model.gguf?signed")
        cdn.script = [cut(BLOCK), answer(expired)]
        download()
    assert ranges(host) == ranges(cdn) == [None, f"bytes={BLOCK}-", f"bytes={BLOCK}-"]


def test_follows_a_relative_redirect_without_reading_its_body(host):
    host.files["/cache/1"] = MODEL
    host.script = [endless(307, Location="/cache/1")]
    download()
    assert host.asked[-1][0] == "/cache/1"


def test_a_redirect_loop(host):
    host.usually = answer(302, Location="/again")
    refused("redirects without end")


def test_the_mirror_comes_first(host, mirror):
    mirror.script = [cut(BLOCK)]
    download()
    assert (len(mirror.asked), host.asked) == (2, [])


@pytest.mark.parametrize("misbehave", [answer(403), answer(500), LOGIN, wrong_bytes, endless(200)])
def test_a_bad_mirror_gives_way_to_the_origin(host, mirror, misbehave):
    mirror.usually = misbehave
    download()
    assert (ranges(mirror), ranges(host)) == ([None], [None])


def test_each_source_has_its_cause_and_no_password_is_shown(host, mirror):
    settings.MIRROR.set(mirror.origin.replace("//", "//me:secret@"))
    mirror.usually, host.usually = answer(403), answer(404)
    assert "secret" not in refused(f"{mirror.server_port}: .*403; .*{host.server_port}: .*404")


def test_a_login_goes_only_to_the_mirror_that_it_is_for(host, mirror, home):
    (home / ".netrc").write_text("default login mail password private\n")
    logins = []

    def noting(then):
        return lambda request: (logins.append(request.headers["Authorization"]), then(request))

    settings.MIRROR.set(mirror.origin.replace("//", "//me:secret@"))
    mirror.script = [noting(answer(302, Location=to)) for to in ("/moved", f"{host.origin}/gone")]
    host.usually = noting(honest)
    download()
    own = "Basic " + base64.b64encode(b"me:secret").decode()
    assert logins == [own, own, None, None]


def test_hf_endpoint_serves_only_the_hubs_files(host, monkeypatch):
    with Host() as endpoint:
        monkeypatch.setenv("HF_ENDPOINT", endpoint.origin)
        monkeypatch.setattr(sources, "HUB", f"{host.origin}/repo/")
        download()
        install.download(pins.parts()["llama.cpp"], Patient())
    assert endpoint.asked == [("/repo/model.gguf", None)]
    assert host.asked == [("/b1/llama.tar.gz", None)]


def test_a_mirror_may_be_a_bare_host():
    settings.MIRROR.set("127.0.0.1:1")
    assert sources.addresses("http://127.0.0.1:2/a/b")[0] == "https://127.0.0.1:1/a/b"


@pytest.mark.parametrize("text", ["file:///mirror", "http://[", "two words", "http://127.0.0.1:x"])
def test_a_mirror_that_is_no_address_is_named(host, text):
    settings.MIRROR.set(text)
    refused("assistant.mirror should be")
    assert host.asked == []


def test_goes_through_the_proxy_unless_exempt(host, monkeypatch):
    with Host() as proxy:
        monkeypatch.setenv("http_proxy", proxy.origin)
        download()
        assert (proxy.asked, host.asked) == ([(f"{host.origin}/repo/model.gguf", None)], [])
    install.remove(pins.parts()[NAME])
    refused("the proxy")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    download()


def test_https_needs_a_trusted_certificate(tmp_path, monkeypatch):
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out certificate"
    openssl = ["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(openssl, cwd=tmp_path, capture_output=True, check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    with Host(tls) as secure:
        repin(pin(secure, NAME, "model.gguf", "/repo/model.gguf"))
        refused("secure connection")
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "certificate"))
        secure.script = [cut(BLOCK)]
        download()
    assert ranges(secure) == [None, f"bytes={BLOCK}-"]


@pytest.mark.parametrize("hold_up", [stall(BLOCK), answer(429, Retry_After=300)])
def test_cancelling_waits_for_no_host(host, hold_up):
    host.script = [hold_up]
    progress = Progress(len(MODEL))
    threading.Thread(target=lambda: (wait_for(lambda: host.asked), progress.cancel())).start()
    began = time.monotonic()
    with pytest.raises(Cancelled):
        download(progress)
    assert time.monotonic() - began < web.TIMEOUT / 2
    download()


def test_memory_does_not_grow_with_the_file(host):
    host.files["/big"] = bytes(64_000_000)
    host.usually = answer(200, host.files["/big"])
    repin(pin(host, "big", "big", "/big"))
    tracemalloc.start()
    install.download(pins.parts()["big"], Patient())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert store.installed("big").stat().st_size == 64_000_000
    assert peak < 10_000_000


def test_progress_spans_a_parts_files_and_counts_only_new_bytes_as_received(host):
    part = pins.parts()["voice-zh"]
    host.script, host.usually = [honest], answer(404)
    with pytest.raises(Failure):
        install.download(part, Patient())
    host.usually = honest
    install.download(part, progress := Progress(part.size))
    assert (progress.done, progress.received) == (part.size, 2)
