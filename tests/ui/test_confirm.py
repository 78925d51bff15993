"""`--confirm` by itself. The bubble's tests go through it with a real file."""

import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from support.pet import find_window, has_focus, place_of, xdotool
from support.processes import COMMAND, pomi, wait_for

from pomelo_assistant.assistant import confirmation
from pomelo_assistant.tools.outcome import Question

HUGE = Question(
    "<b>Write this?",
    (("File", "~/" + "long name " * 25), ("Text", "<i>字\n" * 4000 + "x" * 30_000)),
)


def focused(screen):
    wait_for(lambda: has_focus(screen, find_window(screen, "WM_WINDOW_ROLE", "confirm")))
    return find_window(screen, "WM_WINDOW_ROLE", "confirm")


def test_a_huge_question_fits_the_screen_and_can_be_agreed_to(screen):
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(confirmation.confirm_in_window, HUGE, Event(), False, 1)
        place = place_of(screen, focused(screen))
        xdotool("key", "alt+y")
        assert answer.result(20)
    assert place.width < 700 and place.height < 700


def test_cancelling_takes_the_window_away(screen):
    cancelled = Event()
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(confirmation.confirm_in_window, HUGE, cancelled, True, 2)
        focused(screen)
        cancelled.set()
        assert not answer.result(5)
    wait_for(lambda: not find_window(screen, "WM_WINDOW_ROLE", "confirm"))


def test_a_minute_of_silence_is_a_no(screen):
    start = time.monotonic()
    question = json.dumps({"title": "Well?"})
    assert (
        subprocess.run([COMMAND, "--confirm"], input=question, text=True, timeout=90).returncode
        == 1
    )
    assert time.monotonic() - start >= 60


def test_what_is_not_a_question_is_refused(screen):
    done = pomi("--confirm", stdin="[1]")
    assert done.returncode == 1
    assert "JSON" in done.stderr
