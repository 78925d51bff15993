"""Loopback hosts that misbehave on request, and a pins table that names only them."""

import hashlib
import io
import os
import random
import sys
import tarfile
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from pomelo_assistant.downloads import fetch, pins

MODEL = random.Random(1).randbytes(3_000_000)
VOICE = random.Random(2).randbytes(200_000)


def tar(*members):
    """A member is (name, content), or (name, tar type, link target)."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, *rest in members:
            member = tarfile.TarInfo(name)
            if len(rest) == 1:
                member.size, member.mode = len(rest[0]), 0o6777 if b"#!" in rest[0] else 0o666
                archive.addfile(member, io.BytesIO(rest[0]))
            else:
                member.type, member.linkname = rest
                archive.addfile(member)
    return buffer.getvalue()


ENGINE = tar(
    ("llama-b1/llama-server", b"#!/bin/sh\necho serving\n"),
    ("llama-b1/libllama.so", tarfile.SYMTYPE, "libllama.so.0"),
    ("llama-b1/libllama.so.0", b"library"),
)
FILES = {
    "/b1/llama.tar.gz": ENGINE,
    "/b1/llama-riscv.tar.gz": tar(("llama-b1/llama-server", b"other")),
    "/repo/model.gguf": MODEL,
    "/voices/zh.onnx": VOICE,
    "/voices/zh.onnx.json": b"{}",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.asked.append((self.path, self.headers["Range"]))
        self.content = host.files.get(urlsplit(self.path).path)
        with suppress(ConnectionError):
            (host.script.pop(0) if host.script else host.usually)(self)

    do_HEAD = do_GET

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def honest(request, limit=None):
    if request.content is None:
        return request.reply(404)
    size = len(request.content)
    start = int((request.headers["Range"] or "bytes=0-")[6:-1])
    span = {"Content_Range": f"bytes {start}-{size - 1}/{size}"} if start else {}
    body = request.content[start:][:limit]
    return request.reply(206 if start else 200, body, Content_Length=size - start, **span)


def cut(after):
    return lambda request: honest(request, after)


def stall(after):
    """Falls silent until the host's `release` is set."""

    def answer(request):
        honest(request, after)
        request.server.release.wait(60)

    return answer


def slow(request):
    honest(request, 0)
    for start in range(0, len(request.content), 100_000):
        request.wfile.write(request.content[start : start + 100_000])
        time.sleep(0.04)


def answer(status, body=b"", **headers):
    return lambda request: request.reply(status, body, **headers)


def wrong_bytes(request):
    request.content = request.content[::-1]
    honest(request)


class Host(ThreadingHTTPServer):
    """Answers by `script`, a request at a time, and then as it `usually` does."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.files, self.asked, self.script, self.usually = dict(FILES), [], [], honest
        self.release = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        self.release.set()
        self.shutdown()
        self.server_close()


def pin(host, name, entry, *paths, **fields):
    lines = ["[[part]]", f'name = "{name}"', f'entry = "{entry}"']
    lines += [f'{key} = "{value}"' for key, value in fields.items()]
    for path in paths:
        content = host.files[path]
        lines += ["[[part.file]]", f'url = "{host.origin}{path}"', f"size = {len(content)}"]
        lines += [f'sha256 = "{hashlib.sha256(content).hexdigest()}"']
    return "\n".join(lines) + "\n\n"


def repin(text):
    pins.TABLE.write_text(text)
    pins.read.cache_clear()


@pytest.fixture(autouse=True, name="host")
def loopback_pins(tmp_path, monkeypatch):
    """Automatic wherever it is imported, so that no test there can reach a real host."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name == "HF_ENDPOINT":
            monkeypatch.delenv(name)
    monkeypatch.setattr(pins, "TABLE", tmp_path / "pins.toml")
    monkeypatch.setattr(fetch, "PAUSES", (0.01, 0.02, 0.03))
    engine, voice = "llama-b1/llama-server", ("/voices/zh.onnx", "/voices/zh.onnx.json")
    with Host() as host:
        repin(
            pin(host, "llama.cpp", engine, "/b1/llama.tar.gz", glibc="2.17")
            + pin(host, "llama.cpp-vulkan", engine, "/b1/llama-riscv.tar.gz", architecture="riscv")
            + pin(host, "qwen3-vl-2b", "model.gguf", "/repo/model.gguf")
            + pin(host, "voice-zh", "zh.onnx", *voice, shelf="voice", licence="unknown")
        )
        yield host


def command(*arguments, prelude=""):
    """The real command line, on the test's table."""
    program = f"""
import pathlib, sys
from pomelo_assistant import cli
from pomelo_assistant.downloads import install, pins
pins.TABLE = pathlib.Path({str(pins.TABLE)!r})
{prelude}
sys.exit(cli.main(sys.argv[1:]))
"""
    return [sys.executable, "-c", program, *map(str, arguments)]
