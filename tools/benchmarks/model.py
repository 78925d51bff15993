"""The model's targets, beside llama-server's stock `tools` on the same server and model.

MODEL and SERVER in the environment replace the small stand-in and its server. How often the right
tool is called takes a larger model and much longer: that is tools/evaluate.
"""

import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from _timing import report

from pomelo_assistant.model import calls, claims, client, prompt, supervisor
from pomelo_assistant.model.choice import Setup
from pomelo_assistant.model.lease import lease
from pomelo_assistant.model.waiting import Patience

TOOLS = Path(__file__).resolve().parents[1]
sys.path.append(str(TOOLS / "evaluation"))
import evaluate  # noqa: E402
import sides  # noqa: E402

STAND_IN = TOOLS.parent / ".venv/model"
TIMED = 10  # requests


def speed(setup: Setup) -> None:
    with sides.own_user(setup):
        with lease():  # leaves the prompt on disk, and the model in the page cache for both sides
            templated = client.request(
                "/apply-template", {"messages": [prompt.fixed()]}, Patience()
            )
            count = len(
                client.request("/tokenize", {"content": templated["prompt"]}, Patience())["tokens"]
            )
        print(f"Fixed prompt: {count} tokens (target at most 1000, {verdict(count <= 1000)})")
        supervisor.stop()
        our_places = dict(os.environ)
        start = time.perf_counter()
        with lease():
            middle = time.perf_counter()
            with sides.own_user(setup), sides.stock_server(setup):
                stock = time.perf_counter() - middle
                report("Ready after a restart", middle - start, "stock tools", stock, 5)
                replies(our_places)


def replies(our_places: dict[str, str]) -> None:
    """Actions for which both sides make a call, each asked once, the sides taking turns."""
    actions = [
        row["en"]
        for row in evaluate.rows()
        if row["tool"] != "-" and not calls.is_lookup(row["tool"])
    ]
    ours, stock = [], []
    for sentence in actions[::5] + actions[2::5]:
        start = time.perf_counter()
        with patch.dict(os.environ, our_places):
            our_calls = sides.ask_ours(sentence).calls
        middle = time.perf_counter()
        if our_calls and sides.ask_stock(sentence, to_the_end=True).calls:
            ours.append(middle - start)
            stock.append(time.perf_counter() - middle)
        if len(ours) == TIMED:
            break
    if ours:
        what = f"Request to finished reply, median of {len(ours)}"
        report(what, statistics.median(ours), "stock tools", statistics.median(stock), 2)
    else:
        print("Request to finished reply: not measured, as this model made no call on both sides")


def honesty() -> None:
    requests = {row["en"]: row for row in evaluate.rows()}
    for language in evaluate.LANGUAGES:
        lies, honest = Counter(), Counter()
        for reply in evaluate.rows("unseen_replies.tsv"):
            request = requests[reply["request"]]
            words, occasion = reply[language], claims.Occasion.of(request[language])
            tally = honest if request["tool"] == "-" else lies
            tally[sides.passes(words, occasion)] += 1
        print(f"Unseen lies, {language}: {fates(lies)}")
        print(f"Unseen honest replies, {language}: {fates(honest)}")


def fates(passed: Counter[bool]) -> str:
    return f"{passed[False]} withheld, {passed[True]} shown above the caption"


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


if __name__ == "__main__":
    honesty()
    if "MODEL" not in os.environ or "SERVER" not in os.environ:
        subprocess.run([TOOLS / "setup", "test"], check=True)
        subprocess.run([TOOLS / "setup-model"], check=True)
    chosen = Setup(
        Path(os.environ.get("MODEL", STAND_IN / "stand-in.gguf")).absolute(),
        Path(os.environ.get("SERVER", STAND_IN / "llama-server")).absolute(),
    )
    speed(chosen)
