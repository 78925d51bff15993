"""Agents as the bridge meets them: real websockets clients and servers, and MCP by hand."""

import asyncio
import json
import queue
import subprocess
import threading
from contextlib import suppress
from itertools import count

import pytest
import websockets

from pomelo_assistant import places
from support.processes import COMMAND, wait_for

IS_OLD = int(websockets.__version__.partition(".")[0]) < 14


def address():
    """What the pet has published, once it listens."""

    def published():
        with suppress(FileNotFoundError):
            return json.loads(places.companion_address().read_text())

    return wait_for(published)


class Peer:
    """The agent's end of a WebSocket."""

    def __init__(self, run, connection):
        self._run = run
        self.connection = connection
        self._ids = count(1)
        self.heard = []

    def send_raw(self, data):
        self._run(self.connection.send(data))

    def send(self, kind, payload):
        """Returns the result."""
        id = next(self._ids)
        self.send_raw(json.dumps({"type": kind, "id": id, "payload": payload}))
        while (message := self._receive()).get("id") != id:
            self.heard.append(message)
        return message["payload"]

    def act(self, action, **params):
        return self.send("action", {"action": action, "params": params})

    def next(self, kind, where=lambda _payload: True):
        while True:
            message = self.heard.pop(0) if self.heard else self._receive()
            if message["type"] == kind and where(message["payload"]):
                return message["payload"]

    def close(self):
        self._run(self.connection.close())

    def close_code(self):
        self._run(self.connection.wait_closed())
        return self.connection.close_code

    def _receive(self):
        return json.loads(self._run(self.connection.recv()))


class Network:
    """Runs websockets on a thread, for tests that read from top to bottom."""

    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._opened = []
        self._visitors = queue.Queue()

    def run(self, step):
        async def bounded():
            async with asyncio.timeout(20):
                return await (step() if callable(step) else step)

        return asyncio.run_coroutine_threadsafe(bounded(), self._loop).result()

    def connect(self, **options):
        published = address()
        name = "extra_headers" if IS_OLD else "additional_headers"
        options[name] = {"Authorization": f"Bearer {published['token']}"}
        if not IS_OLD:
            options["proxy"] = None
        connection = self.run(lambda: websockets.connect(published["url"], **options))
        self._opened.append(connection.transport.abort)
        return Peer(self.run, connection)

    def serve(self, port=0, **options):
        """Starts an agent that Pomi can connect out to, and returns its port."""

        async def welcome(connection):
            peer = Peer(self.run, connection)
            peer.headers = connection.request_headers if IS_OLD else connection.request.headers
            self._opened.append(abort := connection.transport.abort)
            self._visitors.put(peer)
            await connection.wait_closed()
            self._opened.remove(abort)

        server = self.run(lambda: websockets.serve(welcome, "127.0.0.1", port, **options))
        self._opened.append(server.close)
        return next(iter(server.sockets)).getsockname()[1]

    def visitor(self):
        return self._visitors.get(timeout=20)

    @property
    def was_visited(self):
        return not self._visitors.empty()

    def stop(self):
        async def end_all():
            for end in self._opened:
                end()
            if others := asyncio.all_tasks() - {asyncio.current_task()}:
                await asyncio.wait(others, timeout=1)

        self.run(end_all)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()


@pytest.fixture
def network():
    network = Network()
    yield network
    network.stop()


class RawMcp:
    """`--mcp` line by line, for what the SDK would never send."""

    def __init__(self, process):
        self.process = process
        self._ids = count(1)

    def write(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def read(self):
        return json.loads(self.process.stdout.readline())

    def begin(self, method, **params):
        request = {"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}
        self.write(json.dumps(request).encode())
        return request["id"]

    def request(self, method, **params):
        id, reply = self.begin(method, **params), self.read()
        assert reply["id"] == id
        return reply

    def call(self, name, **arguments):
        return self.request("tools/call", name=name, arguments=arguments)["result"]

    def events(self, *names, timeout_ms=20_000):
        result = self.call("wait_for_event", events=names or None, timeout_ms=timeout_ms)
        return result["structuredContent"]["events"]


@pytest.fixture
def raw_mcp(start):
    return RawMcp(start(COMMAND, "--mcp", stdin=subprocess.PIPE, stdout=subprocess.PIPE))
