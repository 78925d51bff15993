"""JSON-RPC as MCP uses it, and what tells its revisions apart."""

import json
from typing import Any, NamedTuple

from pomelo_assistant.companion.messages import Payload

PARSE_ERROR, INVALID_REQUEST, NO_SUCH_METHOD, INVALID_PARAMS = -32700, -32600, -32601, -32602
INTERNAL_ERROR, HEADER_MISMATCH, UNKNOWN_VERSION = -32603, -32020, -32022

WITH_HANDSHAKE = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")  # `initialize` first
STATELESS = ("2026-07-28",)  # each request of these names its version
META = "io.modelcontextprotocol/"

Id = str | int | None

_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class RpcError(Exception):
    """For the author of a client, so it isn't translated."""

    def __init__(self, code: int, message: str, data: Payload | None = None) -> None:
        super().__init__(message)
        self.code = code
        self._data = {"data": data} if data else {}

    def reply(self, id: Id) -> Payload:
        error = {"code": self.code, "message": str(self), **self._data}
        return {"jsonrpc": "2.0", "id": id, "error": error}


class Request(NamedTuple):
    method: str
    params: Payload
    id: Id  # None for a notification

    def meta(self, name: str) -> Any:
        meta = self.params.get("_meta")
        return meta.get(META + name) if isinstance(meta, dict) else None

    @property
    def version(self) -> Any:
        """None in the revisions that have a handshake."""
        return self.meta("protocolVersion")

    @property
    def client_name(self) -> str:
        match self.params.get("clientInfo") or self.meta("clientInfo"):
            case {"name": str(name)}:
                return "".join(filter(str.isprintable, name[:40])).strip()
        return ""


def parse(data: bytes) -> Request:
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError) as cause:
        raise RpcError(PARSE_ERROR, f"The message isn't JSON: {cause}") from cause
    match fields:
        case {"jsonrpc": "2.0", "method": str(method)}:
            params, id = fields.get("params") or {}, fields.get("id")
            if isinstance(params, dict) and isinstance(id, Id):
                return Request(method, params, id)
    raise RpcError(INVALID_REQUEST, "Expected one JSON-RPC 2.0 request, with an object as params.")


def encode(reply: Payload) -> bytes:
    return _as_json(reply).encode() + b"\n"


def unknown_version(requested: object) -> RpcError:
    data = {"supported": [*STATELESS, *WITH_HANDSHAKE], "requested": str(requested)[:80]}
    return RpcError(UNKNOWN_VERSION, "Unsupported protocol version", data)
