"""The messages' form: a JSON object a line, each with a `type` and a `payload`."""

import json
from typing import Any, NamedTuple

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

LONGEST = 1024 * 1024  # bytes in a line

Payload = dict[str, Any]


class Message(NamedTuple):
    type: str
    payload: Payload
    id: str | int | None = None

    def encode(self) -> bytes:
        fields = {name: value for name, value in self._asdict().items() if value is not None}
        return json.dumps(fields).encode() + b"\n"


def decode(line: bytes) -> Message:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as cause:
        raise Failure(_("The message isn't JSON: {cause}").format(cause=cause)) from cause
    match fields:
        case {"type": str(kind), "payload": dict(payload)}:
            if isinstance(fields.get("id"), str | int | None):
                return Message(kind, payload, fields.get("id"))
    raise Failure(_("A message needs a type and a payload, and its id is a string or an integer."))


class Lines:
    """Cuts a stream into whole lines."""

    def __init__(self) -> None:
        self._rest = bytearray()

    def feed(self, data: bytes) -> list[bytes]:
        *ends, start = data.split(b"\n")
        if ends:
            ends[0] = bytes(self._rest) + ends[0]
            self._rest.clear()
        self._rest += start
        if len(self._rest) > LONGEST:
            raise Failure(_("A message can't be longer than {size} bytes.").format(size=LONGEST))
        return [line for line in ends if line.strip()]
