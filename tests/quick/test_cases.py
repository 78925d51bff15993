"""The table of cases, which is model-written and model-labelled."""

import json
from pathlib import Path

from pomelo_assistant.quick import compiler, router
from pomelo_assistant.quick.template import Either
from pomelo_assistant.tools import all_tools, find_tool

ROWS = Path(__file__).with_name("cases.tsv").read_text("utf-8").splitlines()[1:]
CASES = {text: (tool, json.loads(args)) for text, tool, args in (row.split("\t") for row in ROWS)}


def test_every_case_is_routed_as_labelled(route):
    wrong = [f"{text} -> {got}" for text, want in CASES.items() if (got := route(text)) != want]
    assert not wrong, "\n".join(wrong)


def test_the_cases_cover_every_tool_with_arguments_that_it_takes():
    calls = [call for call in CASES.values() if call[0] != "model"]
    for tool, args in calls:
        find_tool(tool).check(args)
    offered = {tool.name for tool in all_tools() if tool.examples}
    assert offered <= {tool for tool, _args in calls}


def test_the_cases_reach_every_template(route, monkeypatch):
    definitions, call = compiler.definitions, router.Router._call
    templates, reached = set(), set()

    def numbered(section):
        found = definitions(section)
        for tool in found.keys() - {router.ANSWER} if section == "sentences" else ():
            for number, template in enumerate(found[tool]):
                templates.add(f"{tool} {number}")
                found[tool][number] = Either(((template, f"{{template={tool} {number}}}"),))
        return found

    def noting(self, parts, *rest):
        made = call(self, parts[:-2] + parts[-1:], *rest)
        if made:
            reached.add(parts[-2][1])
        return made

    monkeypatch.setattr(compiler, "definitions", numbered)
    monkeypatch.setattr(router.Router, "_call", noting)
    for text in CASES:
        route(text)
    assert templates
    assert not (missed := sorted(templates - reached)), ", ".join(missed)
