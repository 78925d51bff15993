"""The conversation in a terminal: `--ask` and `--quick-test`."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from pomelo_assistant.assistant.conversation import Conversation
from pomelo_assistant.assistant.turn import Done, Part, Turn
from pomelo_assistant.failure import warn
from pomelo_assistant.i18n import _, speaking
from pomelo_assistant.prompting import agrees, printable
from pomelo_assistant.tools.outcome import Call, Question


def ask(text: str, as_json: bool) -> bool:
    """Answers `text`, or for `-` each line of standard input. True if all went well."""
    conversation = Conversation(_confirm)
    sentences = filter(str.strip, _lines()) if text == "-" else [text]
    failed = unanswered = False
    for sentence in sentences:
        printer = _Printer()
        turn = conversation.answer(sentence, (lambda _part: None) if as_json else printer.show)
        if as_json:
            _print_json(_describe_turn(turn))
        else:
            printer.finish(turn)
        unanswered = not turn.ok and turn.question is not None  # the next line may settle it
        failed |= not turn.ok and not unanswered
    return not (failed or unanswered)


def quick_test(as_json: bool) -> bool:
    conversation = Conversation(_confirm)
    for sentence in _lines():
        calls = conversation.route(sentence)
        route = "quick" if calls else "model"
        if as_json:
            _print_json({"text": sentence, "route": route, "calls": [*map(_describe, calls)]})
        else:
            plan = "; ".join(f"{c.tool} {json.dumps(c.args, ensure_ascii=False)}" for c in calls)
            print(printable(f"{sentence}\t{plan or route}"), flush=True)
    return True


class _Printer:
    """Prints words as they come, and each result on a line of its own."""

    def __init__(self) -> None:
        self._mid_line = False

    def show(self, part: Part) -> None:
        if isinstance(part, Done):
            self._end_line()
            print(printable(f"{part.mark} {part.result.reply}".lstrip()), flush=True)
            for number, choice in enumerate(part.result.choices, 1):
                print(printable(f"  {number}. {choice.label}"), flush=True)
        elif part:
            print(printable(part), end="", flush=True)
            self._mid_line = not part.endswith("\n")

    def finish(self, turn: Turn) -> None:
        self._end_line()
        if turn.failure:
            warn(printable(turn.failure))
        if turn.needs_model:
            with speaking(turn.language):
                warn(_("To get the model, run: pomelo-assistant --download"))
        if turn.missing:
            warn(" ".join(["pomelo-assistant --download", *turn.missing]))

    def _end_line(self) -> None:
        if self._mid_line:
            print(flush=True)
        self._mid_line = False


def _lines() -> Iterator[str]:
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as lines:
        for line in lines:
            yield line.removesuffix("\n")


def _confirm(question: Question) -> bool:
    line = "  " + _("{title}: {text}")
    details = [line.format(title=label, text=value) for label, value in question.details]
    return agrees("\n".join([*details, question.title]))


def _describe(call: Call) -> dict[str, Any]:
    return {"tool": call.tool, "args": call.args}


def _describe_turn(turn: Turn) -> dict[str, Any]:
    calls = [_describe(done.call) | {"ok": done.result.ok} for done in turn.done]
    reply = f"{turn.reply}\n{turn.caption}".strip()
    answer = {"text": turn.sentence, "route": turn.route, "calls": calls, "reply": reply}
    if turn.question and turn.question.choices:
        answer["choices"] = [choice.label for choice in turn.question.choices]
    return answer


def _print_json(answer: dict[str, Any]) -> None:
    # Bytes that aren't UTF-8 in a file name come out as JSON's own \udcXX escapes.
    line = json.dumps(answer, ensure_ascii=False).encode(errors="backslashreplace")
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()
