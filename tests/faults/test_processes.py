"""Pomi's processes, killed at seeded moments while every feature is on."""

import json
import time
from contextlib import suppress

import pytest
from support.faults import ROUNDS, drafts
from support.files import write
from support.pet import RunningPet, configure
from support.processes import COMMAND, pomi, wait_for
from support.whole import Pomi

from pomelo_assistant import places, reminders
from pomelo_assistant.failure import Failure
from pomelo_assistant.model import lifeline
from pomelo_assistant.model.lease import lease
from pomelo_assistant.storage import locked

# What is in the command line of each kind of process, and what starts one.
KINDS = {
    "--assistant": Pomi.use_assistant,
    "--confirm": Pomi.use_confirmation,
    "--serve": Pomi.use_model,
    "llama-server": Pomi.use_model,
    "--bridge": Pomi.use_bridge,
    "--bubble": Pomi.use_bubble,
    "--panel": Pomi.use_panel,
    "--script": Pomi.use_script,
    "avatar.vrm": Pomi.use_avatar,
    "--output_dir": Pomi.use_voice,
    "listening ear": Pomi.use_ear,
    "wake_word": Pomi.use_wake_word,
}


def kill_at_work(whole, kind):
    """A short job can be over before the moment comes, so it is tried again, sooner."""
    for longest in (1, 0.2, 0.05, *[0] * 10):
        has_worked = KINDS[kind](whole)
        wait_for(lambda has_worked=has_worked: whole.family.alive(kind) or has_worked(), 60)
        time.sleep(longest * whole.family.random.random() ** 2)
        supervisors = whole.family.alive("--serve") if kind == "llama-server" else {}
        if whole.family.kill(kind):
            # One ends with its server, and a question asked before then is told of the crash.
            wait_for(lambda old=supervisors: not old.keys() & whole.family.alive().keys())
            return
    pytest.fail(f"{kind} was never there to be killed")


def test_any_process_may_be_killed_and_its_feature_works_again(whole, family):
    for _round in range(ROUNDS):
        for kind in family.random.sample(sorted(KINDS), len(KINDS)):
            print(kind)
            kill_at_work(whole, kind)
            whole.settle()
            wait_for(KINDS[kind](whole), 90)
        whole.pet.process.kill()
        assert family.left_behind() == {}
        whole.start()
    wait_for(whole.use_voice(), 90)
    assert len(drafts(places.runtime())) == 1  # the living Piper's


@pytest.mark.parametrize("ending", ["quit", "kill"])
def test_a_model_that_is_only_just_starting_ends_with_the_pet(family, scripted_model, pet, ending):
    pomi()
    wait_for(lambda: family.alive("--serve"))
    pomi("--quit") if ending == "quit" else pet.process.kill()
    assert family.left_behind() == {}


def test_a_model_that_an_orphaned_assistant_starts_ends_at_once(
    family, scripted_model, monkeypatch
):
    monkeypatch.setattr(lifeline, "own_pet", places.companion_socket())
    with suppress(Failure), lease():
        pass
    assert family.left_behind() == {}


def test_a_reminder_outlives_a_crash_as_it_is_shown(family, pet, start_pet):
    tea = reminders.Reminder("id", time.time(), "tea")
    with locked(places.data()):  # which holds back its removal, and nothing else
        write(reminders.file(), json.dumps({"version": 1, "reminders": [tea._asdict()]}))
        wait_for(lambda: pet.own_window("bubble"))
        family.kill()
    assert reminders.pending() == [tea]
    pet = start_pet()
    wait_for(lambda: pet.own_window("bubble") and not reminders.pending())


def test_a_saved_script_is_read_even_if_its_reader_is_killed(family, pet):
    with locked(places.config()):  # for which the reader waits
        write(places.script_files()[1], "nonsense = 1")
        wait_for(lambda: family.kill("--script"))
    wait_for(lambda: "nonsense" in str(pet.state["script_mistakes"]))


def test_twenty_summonses_at_once_make_one_pet_which_hears_them_all(screen, family, start):
    configure(assistant_greeted=1)
    started = [start(COMMAND, f"remind me in {n} hours to do job {n}") for n in range(1, 21)]
    wait_for(lambda: len(reminders.pending()) == 20, 120)
    wait_for(lambda: [process.poll() for process in started].count(0) == 19)
    assert [reminder.text for reminder in reminders.pending()] == [
        f"do job {n}" for n in range(1, 21)
    ]
    pet = RunningPet(screen, next(process for process in started if process.poll() is None))
    assert len(family.alive("--assistant")) == 1
    pet.window.kill_client()  # as a logout does
    screen.display.sync()
    assert family.left_behind() == {}
