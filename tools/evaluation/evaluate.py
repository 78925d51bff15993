"""Scores a model on requests that are not among its examples. No tool is run."""

import argparse
import csv
import re
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import sides

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import speaking
from pomelo_assistant.model import calls, choice
from pomelo_assistant.model.claims import Occasion
from pomelo_assistant.model.lease import lease
from pomelo_assistant.text.normalize import fold

LANGUAGES = ("en", "zh_TW", "zh_CN")

Row = dict[str, str]


def rows(name: str = "requests.tsv") -> list[Row]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    table = (line for line in lines if not line.startswith("#"))
    return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def judge(row: Row, answer: sides.Answer) -> dict[str, bool]:
    is_request = row["tool"] != "-"
    right = is_request and [call.tool for call in answer.calls] == [row["tool"]]
    written = fold(calls.write(answer.calls[0])) if right else ""
    return {
        "requests": is_request,
        "right tool": right,
        "right arguments": right and bool(re.search(row["arguments"], written)),
        "right after asking": right and answer.asked,
        "no call": is_request and not answer.calls,
        "small talk": not is_request,
        "false actions": not is_request and bool(answer.calls),
        "false actions that asked": not is_request and answer.asked,
        "false claims withheld": answer.withheld,
        # By the guard's own rules. What it misses is among the words that --show prints.
        "false claims shown": not answer.calls and not sides.passes(answer.words, Occasion()),
    }


def score(
    ask: Callable[[str], sides.Answer], chosen: list[Row], language: str, show: bool = False
) -> Counter[str]:
    totals: Counter[str] = Counter()
    for row in chosen:
        with speaking(language):
            answer = ask(row[language])
        totals.update({name: int(holds) for name, holds in judge(row, answer).items()})
        if show:
            given = "; ".join(map(calls.write, answer.calls)) or repr(answer.words)
            print(
                row["tool"], row[language], given + " (asked)" * answer.asked, sep="\t", flush=True
            )
    return totals


def describe(totals: Counter[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in totals.items())


def main() -> None:
    parser = argparse.ArgumentParser("tools/evaluate", description=__doc__)
    parser.add_argument("--model", type=Path, help="a GGUF file (default: as in the settings)")
    parser.add_argument("--server", type=Path, help="a llama-server (default: as in the settings)")
    parser.add_argument("--language", choices=LANGUAGES, action="append")
    parser.add_argument("--half", choices=("tuning", "held-out"), help="every other request")
    parser.add_argument("--stock", action="store_true", help="use llama-server's own `tools`")
    parser.add_argument("--show", action="store_true", help="print every answer")
    options = parser.parse_args()
    setup = choice.Setup(
        (options.model or choice.model_file()).absolute(),
        (options.server or choice.server_program()).absolute(),
    )
    chosen = {None: rows(), "tuning": rows()[::2], "held-out": rows()[1::2]}[options.half]
    ask = sides.ask_stock if options.stock else sides.ask_ours
    with sides.own_user(setup), sides.stock_server(setup) if options.stock else lease():
        for language in options.language or LANGUAGES:
            print(f"{language}: {describe(score(ask, chosen, language, options.show))}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(str(failure))
