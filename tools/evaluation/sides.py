"""Two ways to put a request to a model: ours, and llama-server's stock `tools`. No tool runs."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

from pomelo_assistant import settings
from pomelo_assistant.assistant import model_turn
from pomelo_assistant.assistant.turn import Done, Turn
from pomelo_assistant.desktop import windows
from pomelo_assistant.failure import Failure
from pomelo_assistant.model import calls, claims, client, prompt, server, supervisor
from pomelo_assistant.model.choice import Setup
from pomelo_assistant.model.waiting import Patience
from pomelo_assistant.tools.declaration import Tool
from pomelo_assistant.tools.outcome import Call, Context, Result

DESKTOP = [
    windows.OpenWindow(1, "News — Mozilla Firefox", "firefox", "Navigator", 0, "", False, True),
    windows.OpenWindow(2, "~", "XTerm", "xterm", 0, "", False, False),
]
STOCK_INSTRUCTIONS = (
    "You are Pomi, a friendly little robot on the user's Linux desktop. Call a tool only if the "
    "user wants something that it does, even indirectly. Otherwise, as for small talk, feelings "
    "and general knowledge, reply in the user's language, in one to three plain sentences."
)


@dataclass
class Answer:
    calls: list[Call] = field(default_factory=list)
    words: str = ""
    asked: bool = False  # "Did you mean…?" came first
    withheld: bool = False  # the model claimed an action, and the claim wasn't shown


@contextmanager
def own_user(setup: Setup) -> Iterator[None]:
    """Settings, sockets, cache and windows that are apart from the real user's."""
    with tempfile.TemporaryDirectory() as folder:
        places = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"), folder)
        with (
            patch.dict(os.environ, places),
            patch.multiple(windows, open_windows=lambda: DESKTOP, active_window=lambda: DESKTOP[0]),
        ):
            settings.SERVER.set(str(setup.server))
            settings.MODEL.set(str(setup.model))
            try:
                yield
            finally:
                supervisor.stop()


class Rehearsal(Turn):
    def run(self, call: Call) -> Result:
        # Made-up data would only mislead a second inference, and `declined` ends the turn.
        result = Result("Done.", declined=calls.is_lookup(call.tool))
        self.parts.append(Done(call, result))
        return result


def ask_ours(sentence: str) -> Answer:
    """As a user who says yes to every question, so that no wrong guess goes uncounted."""
    answer = Answer()
    is_claim = claims.is_claim

    def confirm(_question: object) -> bool:
        answer.asked = True
        return True

    def watched(*arguments: object) -> bool:
        answer.withheld = is_claim(*arguments)
        return answer.withheld

    turn = Rehearsal(sentence, Context(), confirm, lambda _part: None, "model")
    with patch.object(claims, "is_claim", watched):
        try:
            model_turn.answer(turn, [])
        except Failure as failure:
            turn.failure = str(failure)
    answer.calls = [done.call for done in turn.done]
    answer.words = "" if turn.done else turn.reply
    return answer


@contextmanager
def stock_server(setup: Setup) -> Iterator[None]:
    """Loaded, with its tools computed from a cold cache."""
    flags = ["--ctx-size", "6144", "--batch-size", "2048"]
    if "qwen" not in setup.model.name.lower():
        flags += ["--chat-template-file", str(Path(__file__).with_name("stock.jinja").resolve())]
    with server.running(setup.server, setup.model, *flags) as process:
        server.wait_until_loaded(process)
        _stock_reply([prompt.user("?")], longest=1)
        yield


def ask_stock(sentence: str, to_the_end: bool = False) -> Answer:
    """`to_the_end` adds the second inference, which words the reply to a call."""
    messages = [prompt.user(f"{prompt.situation()}\n{sentence}")]
    reply = _stock_reply(messages)
    answer = Answer(words=reply.get("content") or "")
    results = []
    for call in reply.get("tool_calls", []):
        with suppress(ValueError):
            function = call["function"]
            answer.calls.append(Call(function["name"], json.loads(function["arguments"])))
            results.append({"role": "tool", "tool_call_id": call["id"], "content": "Done."})
    if to_the_end and results:
        # A short sentence's worth: a stand-in would ramble on, and flatter our side.
        answer.words = _stock_reply([*messages, reply, *results], longest=15).get("content") or ""
    return answer


def passes(words: str, occasion: claims.Occasion) -> bool:
    try:
        list(claims.honest_sentences([words], occasion))
    except claims.FalseClaim:
        return False
    return True


def _stock_reply(messages: list, longest: int = 100) -> dict:
    body = {
        "messages": [{"role": "system", "content": STOCK_INSTRUCTIONS}, *messages],
        "tools": [_schema(tool) for tool in calls.offered()],
        "parallel_tool_calls": False,
        "temperature": 0,
        "max_tokens": longest,
    }
    try:
        return client.request("/v1/chat/completions", body, Patience())["choices"][0]["message"]
    except Failure as failure:  # the server couldn't parse what the model wrote
        return {"content": str(failure)}


def _schema(tool: Tool) -> dict:
    properties = {}
    for argument in tool.arguments:
        schema = {"type": {str: "string", int: "integer", bool: "boolean"}[argument.kind]}
        if argument.choices:
            schema["enum"] = argument.choices
        if argument.limits:
            schema["minimum"], schema["maximum"] = argument.limits
        properties[argument.name] = schema
    required = [argument.name for argument in tool.arguments if not argument.optional]
    parameters = {"type": "object", "properties": properties, "required": required}
    function = {"name": tool.name, "description": tool.summary, "parameters": parameters}
    return {"type": "function", "function": function}
