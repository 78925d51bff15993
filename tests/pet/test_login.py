"""`--autostart`, as a session runs it."""

import os
import subprocess
import time
from pathlib import Path

import pytest
from support.pet import RunningPet, configure
from support.processes import COMMAND, pomi, wait_for

from pomelo_assistant import places
from pomelo_assistant.model import supervisor
from pomelo_assistant.pet.instance import running_pet


@pytest.mark.parametrize("settings", [{}, {"assistant_greeted": 1, "assistant_autostart": 0}])
def test_a_stranger_or_one_who_said_no_gets_no_pet(screen, settings):
    configure(**settings)
    assert pomi("--autostart").returncode == 0
    assert not running_pet(screen)


def test_a_model_from_an_earlier_release_is_invitation_enough(screen, start):
    places.data().mkdir(parents=True)
    (places.data() / "Qwen3VL-2B-Instruct-Q4_K_M.gguf").touch()
    pet = RunningPet(screen, start(COMMAND, "--autostart"))
    wait_for(lambda: pet.shown)


def test_it_waits_for_the_window_manager_and_twice_gives_one_quiet_pet(bare_screen, start):
    configure(assistant_greeted=1, assistant_pet=0)
    both = [start(COMMAND, "--autostart") for _ in range(2)]
    time.sleep(1.5)
    assert not running_pet(bare_screen)
    start("openbox", env=os.environ | {"XDG_DATA_DIRS": "/usr/share"}, stderr=subprocess.DEVNULL)
    wait_for(lambda: {process.poll() for process in both} == {0, None})
    pet = RunningPet(bare_screen, next(process for process in both if process.poll() is None))
    assert pet.state["attention"] == "off" and not pet.own_window("chat")


def test_nothing_outlives_the_session(screen, start, scripted_model):
    configure(assistant_greeted=1)
    pet = RunningPet(screen, start(COMMAND, "--autostart"))
    pomi()
    wait_for(places.lease_socket().exists)  # the open bubble warms the model up
    children = pet.children
    pet.window.kill_client()
    screen.display.sync()
    assert pet.process.wait(20) == 0
    assert not supervisor.is_running()
    assert not [child for child in children if Path(f"/proc/{child}").exists()]
