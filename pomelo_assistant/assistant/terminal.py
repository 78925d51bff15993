"""The conversation in a terminal: `--ask` and `--quick-test`."""

import json
import sys

from pomelo_assistant.assistant.runner import run
from pomelo_assistant.quick.router import Router
from pomelo_assistant.tools.outcome import Context


def quick_test(as_json: bool) -> bool:
    router = Router(Context())
    for line in sys.stdin:
        text = line.rstrip("\r\n")
        calls = [{"tool": c.tool, "args": c.args} for c in router.route(text)]
        answer = {"text": text, "route": "quick" if calls else "model", "calls": calls}
        print(json.dumps(answer, ensure_ascii=False))
    return True


def ask(text: str, as_json: bool) -> bool:
    context = Context()
    for call in Router(context).route(text):
        print(run(call, context, lambda question: False).reply)
    return True
