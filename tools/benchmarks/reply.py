"""From a sentence to the start of its reply, in the bubble, the chat window and `--ask -`."""

import statistics
import subprocess
import time

from _desktop import COMMAND, act, desktop, has_focus, open_backdrop, press, running, wait_for
from _timing import duration

from pomelo_assistant import places
from pomelo_assistant.pet import instance

SENTENCES = {
    "a short sum": "十二加三十乘以七是多少",
    "one ten times as long": "十二加三十乘以七加" * 11 + "一是多少",
    "60 KB that need the model": "這份報告寫得怎麼樣，" * 2000,
}
ROUNDS = 9


def in_window(screen, request: str, sentence: str) -> float:
    """The pet's face changes as the first word appears."""
    pet = instance.running_pet(screen)
    instance.send(screen, pet, request, None)
    screen.display.sync()
    wait_for(lambda: has_focus(screen) and attention() == "listening")
    time.sleep(0.2)
    start = time.perf_counter()
    instance.send(screen, pet, "ask", sentence)
    screen.display.sync()
    wait_for(lambda: attention() != "listening", 0.001)
    elapsed = time.perf_counter() - start
    press(screen, "Escape") if request == "ask" else close(screen)
    wait_for(lambda: attention() == "off" and not has_focus(screen))
    return elapsed


def attention() -> str:
    return act("get_state")["state"]["attention"]


def close(screen) -> None:
    active = screen.window(screen.numbers(screen.root, "_NET_ACTIVE_WINDOW")[0])
    screen.ask_window_manager(active, "_NET_CLOSE_WINDOW")


def in_terminal(process: subprocess.Popen, sentence: str) -> float:
    start = time.perf_counter()
    print(sentence, file=process.stdin, flush=True)
    process.stdout.readline()
    return time.perf_counter() - start


def main() -> None:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        desktop() as (screen, _server),
        running(COMMAND),
        subprocess.Popen([COMMAND, "--ask", "-", "--json"], **pipes) as terminal,
    ):
        wait_for(lambda: instance.running_pet(screen) and places.companion_socket().exists())
        open_backdrop(screen)
        ways = {
            "bubble": lambda sentence: in_window(screen, "ask", sentence),
            "chat window": lambda sentence: in_window(screen, "chat", sentence),
            "--ask -": lambda sentence: in_terminal(terminal, sentence),
        }
        for what, sentence in SENTENCES.items():
            medians = (
                f"{name} {duration(statistics.median(ask(sentence) for _ in range(ROUNDS)))}"
                for name, ask in ways.items()
            )
            print(f"{what}: {'; '.join(medians)}", flush=True)


main()
