"""The loopback port, which serves WebSocket, MCP or both, and the file that says where it is."""

import asyncio
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pomelo_assistant import places
from pomelo_assistant.bridge import access
from pomelo_assistant.bridge.http import Http, Refusal, Request
from pomelo_assistant.bridge.stream import Stream
from pomelo_assistant.bridge.websocket import WebSocket
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.storage import replace_file

HOST = "127.0.0.1"
MCP_PATH = "/mcp"
FIRST_REQUEST_SECONDS = 10
NEXT_REQUEST_SECONDS = 300


class Seats:
    def __init__(self, count: int) -> None:
        self._count = self._free = count

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._free:
            raise Refusal(503, _("There are {count} clients already.").format(count=self._count))
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1


class Port:
    def __init__(self, number: int, websocket: bool, mcp: bool) -> None:
        self._number = number
        self._websocket = websocket
        self._mcp = None
        if mcp:
            from pomelo_assistant.bridge.mcp.endpoint import Endpoint

            self._mcp = Endpoint()
        self._token = access.own_token()
        self._serving: set[asyncio.Task[None]] = set()
        self._connections = Seats(256)
        self._websockets = Seats(40)  # with MCP's sessions, this leaves room on the pet's socket

    async def open(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            self._server = await loop.create_server(
                lambda: Stream(self._welcome), HOST, self._number
            )
        except OSError as error:
            cause = os.strerror(error.errno or 0)  # asyncio's own text repeats the address
            message = _("I can't listen on port {port}: {cause}")
            raise Failure(message.format(port=self._number, cause=cause)) from error
        origin = f"{HOST}:{self._server.sockets[0].getsockname()[1]}"
        address = {
            "url": f"ws://{origin}/" if self._websocket else None,
            "mcp_url": f"http://{origin}{MCP_PATH}" if self._mcp else None,
            "token": self._token,
        }
        places.companion_address().unlink(missing_ok=True)  # or its mode would be kept
        replace_file(places.companion_address(), json.dumps(address).encode() + b"\n")

    def _welcome(self, stream: Stream) -> None:
        self._serving.add(task := asyncio.create_task(self._serve(Http(stream))))
        task.add_done_callback(self._serving.remove)
        task.add_done_callback(lambda _task: stream.close())

    async def _serve(self, http: Http) -> None:
        try:
            with suppress(TimeoutError), self._connections.taken():
                await self._converse(http)
        except Refusal as refusal:
            http.refuse(refusal)
        await http.stream.linger()

    async def _converse(self, http: Http) -> None:
        patience = FIRST_REQUEST_SECONDS
        while True:
            request = await http.request(patience)
            if request is None:
                return None
            access.admit(request.headers, self._token)
            if self._websocket and request.headers.get("upgrade", "").lower() == "websocket":
                return await self._upgrade(http, request)
            if not self._mcp or request.path.rstrip("/") != MCP_PATH:
                message = _(
                    "Nothing is served here. See companion.websocket and companion.mcp_http."
                )
                raise Refusal(404, message)
            await self._mcp.answer(http, request)
            await http.stream.drain()
            patience = NEXT_REQUEST_SECONDS

    async def _upgrade(self, http: Http, request: Request) -> None:
        with self._websockets.taken(), suppress(Failure):
            if websocket := WebSocket.accept(http.stream, request.headers):
                await websocket.relay({"name": "WebSocket"})
