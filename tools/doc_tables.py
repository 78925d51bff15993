"""Rewrites the tables in docs/ that are made from the declarations."""

import re
from collections.abc import Iterator
from pathlib import Path

from pomelo_assistant import setting_kinds as kinds
from pomelo_assistant import settings
from pomelo_assistant.commands import COMMANDS
from pomelo_assistant.pet.actions import public_actions
from pomelo_assistant.scripts import vocabulary
from pomelo_assistant.tools import all_tools
from pomelo_assistant.tools.declaration import Argument

DOCS = Path(__file__).parent.parent / "docs"


def values(setting: settings.Setting) -> str:
    named = [f"`{key}` {name}" for key, name in getattr(setting, "names", {}).items() if key != ""]
    match setting:
        case kinds.Flag():
            others = ["`0` or `1`"]
        case kinds.Number() if len(named) <= setting.high - setting.low:
            others = [f"{setting.low} to {setting.high}"]
        case kinds.Number() | kinds.Word():
            others = []
        case kinds.Colour():
            others = ["any `#rrggbb`"]
        case kinds.File():
            others = ["a path"]
        case kinds.Keys():
            others = ["`Super`, `Ctrl`, `Alt`, `Shift` and a key's X name, joined by `+`"]
        case _:
            others = ["text"]
    return ", or ".join(filter(None, [", ".join(named), *others]))


Rows = Iterator[tuple[str, ...]]


def setting_rows() -> Rows:
    for setting in settings.declared():
        if setting.label:
            default = setting.spell(setting.default)
            meaning = f"**{setting.label}.** {setting.help}".strip()
            yield f"`{setting.key}`", meaning, values(setting), default and f"`{default}`"


def command_rows() -> Rows:
    for command in COMMANDS:
        if command.help:
            yield f"`{f'{command.flag} {command.words}'.strip()}`", command.help


def described(argument: Argument) -> str:
    limits = "{} to {}".format(*argument.limits) if argument.limits else ""
    allowed = ", ".join(argument.choices) or limits
    return f"`{argument.name}{'?' * argument.optional}`" + (allowed and f" ({allowed})")


def tool_rows() -> Rows:
    for tool in all_tools():
        arguments = ", ".join(map(described, tool.arguments))
        yield f"`{tool.name}`", tool.summary, arguments, "yes" if tool.reversal else ""


def word_rows(words: dict[str, str]) -> Rows:
    return ((f"`{word}`", meaning) for word, meaning in words.items())


def parameter(name: str, schema: dict, required: bool) -> str:
    facts = [f"`{choice}`" for choice in schema.get("enum", ())]
    if "maximum" in schema:
        facts.append(f"{schema['minimum']:,} to {schema['maximum']:,}")
    if "maxLength" in schema:
        facts.append(f"up to {schema['maxLength']:,} characters")
    if "default" in schema:
        facts.append(f"default {schema['default']}")
    limits = f" ({', '.join(facts)})" if facts else ""
    return f"`{name}{'' if required else '?'}`{limits}: {schema['description']}"


def action_rows() -> Rows:
    for name, action in public_actions().items():
        schema = action.schema()
        params = [
            parameter(*each, each[0] in schema["required"]) for each in schema["properties"].items()
        ]
        yield f"`{name}`", action.description, "<br>".join(params)


TABLES = {
    "socket.md": {("Action", "Does", "Params"): action_rows},
    "scripts.md": {
        ("Field", "Holds"): lambda: word_rows(vocabulary.FIELDS),
        ("In `if`", "Means"): lambda: word_rows(vocabulary.CONDITIONS),
        ("In `then`", "Does"): lambda: word_rows(vocabulary.steps()),
    },
    "settings.md": {("Key", "Setting", "Values", "Default"): setting_rows},
    "commands.md": {
        ("Command", "Does"): command_rows,
        ("Tool", "Does", "Arguments", "Undo"): tool_rows,
    },
}


def fresh(page: str) -> str:
    """The page with each of its tables, found by its heading, made anew."""
    text = (DOCS / page).read_text(encoding="utf-8")
    for heading, rows in TABLES[page].items():
        lines = [f"| {' | '.join(row)} |\n" for row in (heading, ["---"] * len(heading), *rows())]
        before, after = re.split(re.escape(lines[0]) + r"(?:\|.*\n)*", text)
        text = before + "".join(lines) + after
    return text


if __name__ == "__main__":
    for page in TABLES:
        (DOCS / page).write_text(fresh(page), encoding="utf-8")
