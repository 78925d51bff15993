"""llama-server's HTTP interface. It is on a UNIX socket, so no proxy comes into it."""

import json
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import Any

from pomelo_assistant import places
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.model.waiting import Patience, PatientSocket

LONGEST_REPLY = 400  # tokens

Message = Mapping[str, Any]  # its content is text, or a list of parts if it has a picture


class Gone(Exception):
    """The server isn't there, or went away in mid-answer."""


class CutOff(Exception):
    """The reply reached its token limit."""


def is_healthy(patience: Patience) -> bool:
    try:
        with _response("/health", None, patience):
            return True
    except (Gone, Failure):
        return False


def request(path: str, body: Mapping[str, Any] | None, patience: Patience) -> Any:
    """A POST, or with no body a GET."""
    with _response(path, body, patience) as response:
        return json.load(response)


def stream(
    messages: Sequence[Message], grammar: str, patience: Patience
) -> Generator[str, None, None]:
    """The reply, piece by piece. Closing the stream is what stops the server working on it."""
    body = {
        "messages": messages,
        "grammar": grammar,
        "stream": True,
        "temperature": 0,
        "max_tokens": LONGEST_REPLY,
    }
    with _response("/v1/chat/completions", body, patience) as response:
        for line in response:
            if not line.startswith(b"data: {"):
                continue
            event = json.loads(line.removeprefix(b"data: "))
            if "error" in event:
                raise _refusal(event["error"])
            for choice in event["choices"]:
                yield choice["delta"].get("content") or ""
                if choice.get("finish_reason") == "length":
                    raise CutOff
                if choice.get("finish_reason"):
                    return
    raise Gone


@contextmanager
def _response(path: str, body: object, patience: Patience) -> Iterator[HTTPResponse]:
    try:
        with closing(HTTPConnection("localhost")) as connection:
            connection.sock = PatientSocket(places.model_socket(), patience)
            if body is None:
                connection.request("GET", path)
            else:
                headers = {"Content-Type": "application/json"}
                # The server refuses a lone surrogate, as in a file's name that isn't UTF-8.
                content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
                connection.request("POST", path, content, headers)
            with connection.getresponse() as response:
                if response.status != 200:
                    raise _refusal(json.load(response)["error"])
                yield response
    except (OSError, HTTPException) as error:
        raise Gone from error
    except (ValueError, LookupError, TypeError) as error:
        raise Failure(_("The model server sent something I can't read.")) from error


def _refusal(error: Mapping[str, str]) -> Failure:
    if error.get("type") == "exceed_context_size_error":
        return Failure(_("That is too long for the model. Could you shorten it?"))
    return Failure(_("The model server refused: {cause}").format(cause=error["message"]))
