"""Calls as the model writes them, `set_volume(level=30)`, and the grammar that holds it to that."""

import ast
import json
import re
from collections.abc import Iterable
from itertools import product

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.tools import all_tools
from pomelo_assistant.tools.declaration import Argument, Tool
from pomelo_assistant.tools.outcome import Call

MOST_CALLS = 3  # in one turn
EITHER_OR = ({"level", "change"}, {"seconds", "at"})  # optional, but one of the two is needed

# A call starts with a small letter and words never do, so the first character tells them apart.
RULES = r"""
words ::= [^a-z\x00-\x20<{`[] [^\x00]*
str ::= "\"" ([^"\\\x00-\x1f] | "\\" ["\\nt])+ "\""
int ::= "-"? ("0" | [1-9] [0-9]{0,8})
bool ::= "True" | "False"
"""


def offered() -> list[Tool]:
    return [tool for tool in all_tools() if tool.examples]


def harmless() -> set[str]:
    return {tool.name for tool in offered() if tool.effect != "change"}


def is_lookup(name: str) -> bool:
    return any(tool.name == name and tool.effect == "lookup" for tool in offered())


def may_begin_call(text: str) -> bool:
    return "a" <= text[:1] <= "z"


def is_call(text: str) -> bool:
    return bool(re.match(r"[a-z]+[_(]", text))


def is_mentioned(text: str) -> bool:
    """A call in the middle of words, or in another notation, is not run."""
    return "<tool_call>" in text or any(f"{tool.name}(" in text for tool in offered())


def write(call: Call) -> str:
    """In the declared order of the arguments, which is the only one that the grammar allows."""
    names = [a.name for tool in all_tools() if tool.name == call.tool for a in tool.arguments]
    given = (f"{name}={_literal(call.args[name])}" for name in names if name in call.args)
    return f"{call.tool}({', '.join(given)})"


def read(text: str) -> list[Call]:
    """Trusts nothing to the grammar, which some builds drop without a word."""
    try:
        return [_read_one(line.strip()) for line in text.strip().split("\n")]
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise Failure(_("The model's answer made no sense, so I did nothing with it.")) from None


def signature(tool: Tool) -> str:
    return f"{tool.name}({', '.join(map(_describe, tool.arguments))})"


def grammar(tools: Iterable[Tool], words: bool = True) -> str:
    """GBNF for calls to these tools, a line each, or else for a reply in words."""
    forms = " | ".join(form for tool in tools for form in _forms(tool))
    root = rf'call ("\n" call){{0,{MOST_CALLS - 1}}}' + (" | words" if words else "")
    return f"root ::= {root}\ncall ::= {forms}{RULES}"


def _read_one(line: str) -> Call:
    match ast.parse(line, mode="eval").body:
        case ast.Call(ast.Name(name), [], keywords) if name in (t.name for t in offered()):
            return Call(name, {str(k.arg): ast.literal_eval(k.value) for k in keywords})
    raise ValueError(line)


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def _describe(argument: Argument) -> str:
    name = argument.name + "?" * argument.optional
    if argument.choices:
        return f"{name}: {'|'.join(argument.choices)}"
    if argument.limits:
        return f"{name}: {argument.limits.low}..{argument.limits.high}"
    return name if argument.kind is str else f"{name}: {argument.kind.__name__}"


def _forms(tool: Tool) -> Iterable[str]:
    """One for each way of leaving optional arguments out."""
    declared = {argument.name for argument in tool.arguments}
    for way in product(*([a, None] if a.optional else [a] for a in tool.arguments)):
        given = {argument.name: _rule(argument) for argument in way if argument}
        if all(len(pair & given.keys()) == 1 for pair in EITHER_OR if pair <= declared):
            inside = ' ", " '.join(given.values())
            yield f'"{tool.name}(" {inside} ")"'


def _rule(argument: Argument) -> str:
    choices = " | ".join(_literal(_literal(choice)) for choice in argument.choices)
    return f'"{argument.name}=" ({choices or argument.kind.__name__})'
