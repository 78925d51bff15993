"""MCP's Streamable HTTP: each POST is one message, and its answer is plain JSON."""

import asyncio
import secrets

from pomelo_assistant.bridge.http import Http, Refusal, Request
from pomelo_assistant.bridge.mcp import rpc
from pomelo_assistant.bridge.mcp.session import Answering, Session, is_wait
from pomelo_assistant.bridge.stream import until_first
from pomelo_assistant.companion.messages import Payload

MOST_SESSIONS = 16
IDLE_SECONDS = 300  # HTTP doesn't say when a client has gone, so the pet is told after this long
SESSION = "mcp-session-id"


class Endpoint:
    def __init__(self) -> None:
        self._sessions: dict[str, Session] = {}  # the one that was used last comes last
        self._idle: dict[Session, asyncio.TimerHandle] = {}

    async def answer(self, http: Http, request: Request) -> None:
        body, headers = await http.body(), request.headers
        if SESSION in headers and headers[SESSION] not in self._sessions:
            raise Refusal(404, "That session has ended. Send initialize again.")
        if request.method == "POST":
            await self._post(http, headers, body)
        elif request.method == "DELETE" and SESSION in headers:
            self._end(headers[SESSION])
            http.respond(200, {})
        else:
            raise Refusal(405, "MCP messages are sent with POST.", {"Allow": "POST, DELETE"})

    async def _post(self, http: Http, headers: dict[str, str], body: bytes) -> None:
        message = None
        try:
            message = rpc.parse(body)
            _check_headers(headers, message)
        except rpc.RpcError as error:
            _respond(http, 400, error.reply(message.id if message else None), {})
        else:
            await self._deliver(http, headers, message)

    async def _deliver(self, http: Http, headers: dict[str, str], message: rpc.Request) -> None:
        if message.method == "initialize":
            key = secrets.token_urlsafe()
        else:  # a client with no session is known by its name
            key = headers.get(SESSION) or f"client {message.client_name}"
        session = self._use(key)
        reply = None
        if message.id is not None and not is_wait(message):
            reply = await session.reply(message)
        elif waiting := session.hear(message):
            reply = await _unless_hung_up(http, waiting)
        if self._sessions.get(key) is session:
            self._rest_later(session)
        else:  # it was ended meanwhile
            _rest(session)
        if reply is None:
            http.respond(202, {})
        else:
            opened = {SESSION: key} if message.method == "initialize" else {}
            _respond(http, _status(message, reply), reply, opened)

    def _use(self, key: str) -> Session:
        if key not in self._sessions and len(self._sessions) == MOST_SESSIONS:
            self._end(min(self._sessions, key=lambda old: bool(self._sessions[old].unanswered)))
        session = self._sessions.pop(key) if key in self._sessions else Session()
        self._sessions[key] = session
        return session

    def _rest_later(self, session: Session) -> None:
        if session in self._idle:
            self._idle[session].cancel()
        self._idle[session] = asyncio.get_running_loop().call_later(IDLE_SECONDS, _rest, session)

    def _end(self, key: str) -> None:
        session = self._sessions.pop(key)
        if timer := self._idle.pop(session, None):
            timer.cancel()
        session.end_waits()
        session.link.close()


def _rest(session: Session) -> None:
    if not session.unanswered:
        session.link.close()


async def _unless_hung_up(http: Http, waiting: Answering) -> Payload | None:
    """None if it was cancelled, which hanging up also does."""
    try:
        await until_first(asyncio.wait([waiting]), http.hung_up())
    finally:
        waiting.cancel()
    await asyncio.wait([waiting])
    return None if waiting.cancelled() else waiting.result()


def _check_headers(headers: dict[str, str], message: rpc.Request) -> None:
    version = headers.get("mcp-protocol-version")
    if message.version is not None:
        expected = {"mcp-protocol-version": message.version, "mcp-method": message.method}
        if message.method == "tools/call":
            expected["mcp-name"] = message.params.get("name")
        for name, value in expected.items():
            if headers.get(name) != value:
                raise rpc.RpcError(rpc.HEADER_MISMATCH, f"The {name} header differs from the body.")
    elif version in rpc.STATELESS:
        if message.id is not None:
            raise rpc.RpcError(rpc.INVALID_PARAMS, f"_meta lacks {rpc.META}protocolVersion.")
    elif version not in (None, *rpc.WITH_HANDSHAKE) and message.method != "initialize":
        raise rpc.unknown_version(version)


def _status(message: rpc.Request, reply: Payload) -> int:
    if message.version is None or "error" not in reply:
        return 200
    if reply["error"]["code"] == rpc.UNKNOWN_VERSION or message.meta("clientCapabilities") is None:
        return 400
    return 404 if reply["error"]["code"] == rpc.NO_SUCH_METHOD else 200


def _respond(http: Http, status: int, reply: Payload, headers: dict[str, str]) -> None:
    http.respond(status, {"Content-Type": "application/json", **headers}, rpc.encode(reply))
