"""The messages' form: a JSON object a line, each with a `type` and a `payload`."""

import json
import time
from math import isfinite
from typing import Any, NamedTuple

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

LONGEST = 1024 * 1024  # bytes in a line
DEEPEST = 32
MOST_VALUES = 50_000

Payload = dict[str, Any]
Id = str | int | None

as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class Message(NamedTuple):
    type: str
    payload: Payload
    id: Id = None
    timestamp: str | None = None

    def encode(self) -> bytes:
        fields: Payload = {"type": self.type}
        if self.id is not None or self.type == "result":
            fields["id"] = self.id
        if self.timestamp is not None:
            fields["timestamp"] = self.timestamp
        fields["payload"] = self.payload
        # Half a character, which JSON can spell, gets the same escape back.
        return as_json(fields).encode(errors="backslashreplace") + b"\n"


class Malformed(Failure):
    def __init__(self, cause: str, id: Id = None) -> None:
        super().__init__(cause)
        self.id = id


def stamped(kind: str, payload: Payload) -> Message:
    now = time.strftime("%Y-%m-%dT%H:%M:%S%z")
    return Message(kind, payload, timestamp=f"{now[:-2]}:{now[-2:]}")


def result(id: Id, outcome: Payload | Failure | None) -> Message:
    if isinstance(outcome, Failure):
        return Message("result", {"ok": False, "error": str(outcome)}, id)
    return Message("result", {"ok": True, **(outcome or {})}, id)


def decode(line: bytes) -> Message:
    if len(line) > LONGEST:
        raise Malformed(_("A message can't be longer than {size} bytes.").format(size=LONGEST))
    try:
        fields = json.loads(line)
    except ValueError as cause:
        raise Malformed(_("The message isn't JSON: {cause}").format(cause=cause)) from cause
    except RecursionError:
        raise Malformed(_too_deep()) from None
    id = fields.get("id") if isinstance(fields, dict) else None
    match fields:
        case {"type": str(kind), "payload": dict(payload)} if isinstance(id, Id):
            if fault := _fault_in(payload):
                raise Malformed(fault, id)
            timestamp = fields.get("timestamp")
            return Message(kind, payload, id, timestamp if isinstance(timestamp, str) else None)
    wanted = _("A message needs a type and a payload, and its id is a string or an integer.")
    raise Malformed(wanted, id if isinstance(id, Id) else None)


def _fault_in(payload: Payload) -> str | None:
    """What Python's parser lets through, and no handler should have to expect."""
    level: list[tuple[object, Any]] = [("payload", payload)]
    count = 0
    for _depth in range(DEEPEST):
        below = []
        for name, holder in level:
            if (count := count + len(holder)) > MOST_VALUES:
                return _("A message can't hold more than {count} values.").format(count=MOST_VALUES)
            for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
                if isinstance(value, dict | list):
                    below.append((key, value))
                elif isinstance(value, float) and not isfinite(value):
                    wanted = _("{name} must be a finite number, not NaN or Infinity.")
                    return wanted.format(name=f"{name}.{key}"[:80])
        if not (level := below):
            return None
    return _too_deep()


def _too_deep() -> str:
    return _("A message's JSON can't be nested more than {depth} deep.").format(depth=DEEPEST)


class Lines:
    """Cuts a stream into whole lines. Of one that is too long, only enough to refuse it is kept."""

    def __init__(self) -> None:
        self._rest = bytearray()
        self._skipping = False

    def __len__(self) -> int:
        return len(self._rest)

    def feed(self, data: bytes) -> list[bytes]:
        *ends, start = data.split(b"\n")
        if ends:
            ends[0] = b"" if self._skipping else bytes(self._rest) + ends[0]
            self._rest.clear()
            self._skipping = False
        if not self._skipping:
            self._rest += start
        if len(self._rest) > LONGEST:
            ends.append(bytes(self._rest))
            self._rest.clear()
            self._skipping = True
        return [line for line in ends if line.strip()]
