import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.files import write
from support.processes import wait_for

from pomelo_assistant import reminders
from pomelo_assistant.failure import Failure


def test_the_first_format_opens_as_an_editor_may_save_it():
    saved = '\ufeff{"version": 1,\r\n"reminders": [{"id": "a", "due": 5, "text": "茶"}]}\r\n'
    write(reminders.file(), saved)
    assert reminders.pending() == [reminders.Reminder("a", 5, "茶")]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b'{"version": 2}', "newer"),
        (b'{"version": 1, "remin', "damaged"),
        (b"\xff\xa4", "damaged"),
        (b'{"version": 1, "reminders": [{"id": "a", "due": NaN, "text": ""}]}', "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_kept(saved, cause):
    write(reminders.file(), saved)
    for attempt in (lambda: reminders.add(5, "x"), lambda: reminders.remove("a")):
        with pytest.raises(Failure, match=cause):
            attempt()
    assert reminders.file().read_bytes() == saved


def test_writers_at_once_lose_nothing_and_only_one_removes():
    with ThreadPoolExecutor(8) as pool:
        added = list(pool.map(reminders.add, range(16), "x" * 16))
        assert reminders.pending() == added
        assert sum(pool.map(reminders.remove, [added[0].id] * 8)) == 1


def test_there_is_a_most(monkeypatch):
    monkeypatch.setattr(reminders, "MOST", 1)
    reminders.add(5, "")
    with pytest.raises(Failure, match="Cancel one"):
        reminders.add(6, "")


def test_the_clock_stops_with_the_last_pet_even_if_it_is_killed(start):
    code = "import time, pomelo_assistant.reminders as r; r.hold_clock(); time.sleep(99)"
    pet = start(sys.executable, "-c", code)
    wait_for(reminders.clock_is_running)
    os.close(reminders.hold_clock())
    assert reminders.clock_is_running()
    pet.kill()
    wait_for(lambda: not reminders.clock_is_running())
