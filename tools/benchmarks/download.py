"""Downloading, checking and installing a file from loopback, beside `curl` then `sha256sum`."""

import hashlib
import os
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from _timing import race, report

# The command itself, on a table of one loopback file. It ends by printing its peak memory.
OURS = """
import pathlib, sys
from pomelo_assistant import cli
from pomelo_assistant.downloads import pins
pins.TABLE = pathlib.Path(sys.argv[1])
assert cli.main(["--download", "model", "--yes"]) == 0
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def serve(path):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", str(path.stat().st_size))
            self.end_headers()
            with path.open("rb") as file:
                self.connection.sendfile(file)

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/model.gguf"


def compare(scratch, megabytes):
    block, digest = os.urandom(10**6), hashlib.sha256()
    with (scratch / "source").open("wb") as source:
        for _ in range(megabytes):
            source.write(block)
            digest.update(block)
        os.fsync(source.fileno())
    url, sha256, table = serve(scratch / "source"), digest.hexdigest(), scratch / "pins.toml"
    table.write_text(
        '[[part]]\nname = "model"\nentry = "model.gguf"\n[[part.file]]\n'
        f'url = "{url}"\nsize = {megabytes * 10**6}\nsha256 = "{sha256}"\n'
    )
    peaks = []

    def run(*command, home):
        environment = {"PATH": os.environ["PATH"], "HOME": home}  # no proxy and no mirror
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    # Each run deletes its copy, or the next would wait for the disk to write that one too.
    def ours():
        with tempfile.TemporaryDirectory(dir=scratch) as home:
            peaks.append(int(run(sys.executable, "-c", OURS, table, home=home).split()[-1]))

    def peer():
        with tempfile.TemporaryDirectory(dir=scratch) as home:
            run("curl", "-fsS", "-o", f"{home}/copy", url, home=home)
            assert run("sha256sum", f"{home}/copy", home=home).startswith(sha256.encode())

    times = race({"ours": ours, "peer": peer}, rounds=3)
    what = f"{megabytes} MB, in {max(peaks) / 1024:.0f} MiB of memory"
    report(what, times["ours"], "curl, then sha256sum", times["peer"], 1)


for size in (100, 1000):
    with tempfile.TemporaryDirectory() as folder:
        compare(Path(folder), size)
