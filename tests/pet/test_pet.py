"""The pet's process under a real X server and window manager."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support.pet import configure, events_of, has_focus, place_of, xdotool
from support.processes import COMMAND, pomi, wait_for
from Xlib import X, Xatom

from pomelo_assistant import places
from pomelo_assistant.desktop.geometry import Point, Rect
from pomelo_assistant.pet.instance import PET


def test_it_walks_onto_the_screen_and_takes_no_focus(screen, other_window, start_pet):
    editor = other_window(Rect(0, 0, 400, 300))
    wait_for(lambda: has_focus(screen, editor))
    pet = start_pet(assistant_wander=1)
    wait_for(lambda: pet.shown)
    first = place_of(screen, pet.window)
    wait_for(lambda: place_of(screen, pet.window).left < first.left - 30)
    assert has_focus(screen, editor)
    assert screen.numbers(pet.window, "_NET_WM_WINDOW_TYPE") == [
        screen.atom("_NET_WM_WINDOW_TYPE_DOCK")
    ]


def test_it_stays_small(pet):
    loaded = Path(f"/proc/{pet.process.pid}/maps").read_text()
    assert "_rasterizer" in loaded
    assert not [
        name
        for name in ("numpy", "libgtk", "libgirepository", "_ssl", "_asyncio")
        if name in loaded
    ]


def test_a_click_beside_its_outline_reaches_the_window_below(screen, other_window, pet):
    other_window(Rect(800, 400, 1270, 795))
    corner = place_of(screen, pet.window)
    xdotool("mousemove", corner.left + 3, corner.top + 3, "click", 1)
    wait_for(lambda: events_of(screen, X.ButtonPress))
    assert pet.state["attention"] == "off"
    pet.click()
    pet.focused_window("bubble")
    assert not events_of(screen, X.ButtonPress)


def test_it_is_dragged_with_its_arms_up_and_found_there_next_time(pet, start_pet):
    (x, y), (grip_x, grip_y) = pet.position, pet.belly
    xdotool("mousemove", grip_x, grip_y, "mousedown", 1, "mousemove", grip_x - 500, grip_y - 300)
    wait_for(lambda: pet.state["animation"] == "dragged")
    xdotool("mouseup", 1)
    wait_for(lambda: pet.state["animation"] == "idle")
    assert pet.position == (x - 500, y - 300)
    assert pet.state["size"] < 130  # higher up is farther away
    assert pet.state["attention"] == "off"
    pomi("--quit")
    assert start_pet().position == (x - 500, y - 300)


def test_a_saved_place_that_is_now_off_the_screen_is_pulled_back(screen, start_pet):
    from pomelo_assistant.pet.body import whereabouts

    whereabouts.save(Point(5000, -900))
    pet = start_pet()
    wait_for(lambda: pet.shown)
    assert Rect(0, 0, 1280, 800).holds(Point(*pet.position))


def test_a_second_command_summons_the_first_pet(pet):
    window = pet.window
    assert pomi().returncode == 0
    pet.focused_window("bubble")
    assert pet.window == window
    assert pet.state["attention"] == "listening"


def test_of_many_started_at_once_one_stays_and_gets_every_question(screen, start):
    from pomelo_assistant import reminders

    configure(assistant_greeted=1)
    started = [start(COMMAND, f"remind me in {n} hours to stretch") for n in range(2, 10)]
    wait_for(lambda: len(reminders.pending()) == len(started), 60)
    wait_for(lambda: sum(process.poll() is None for process in started) == 1)
    assert {process.poll() for process in started} == {None, 0}


def test_what_a_crashed_pet_leaves_blocks_nothing(screen, pet, start_pet, other_window):
    pet.process.kill()
    pet.process.wait()
    assert places.companion_socket().exists()
    stranger = other_window(Rect(0, 0, 100, 100))  # as if it had been given the same number
    screen.root.change_property(screen.atom(PET), Xatom.WINDOW, 32, [stranger.id])
    screen.display.sync()
    assert start_pet().state["visible"]


def test_quit_leaves_nothing(screen, pet):
    pomi()
    pet.focused_window("bubble")
    children = pet.children
    assert (
        pomi("--quit", env={k: v for k, v in os.environ.items() if k != "DISPLAY"}).returncode == 0
    )
    assert pet.process.wait(5) == 0
    assert not screen.numbers(screen.root, PET)
    assert not places.companion_socket().exists()
    assert children
    wait_for(lambda: not [pid for pid in children if Path(f"/proc/{pid}/fd/0").exists()])


def test_it_walks_on_when_the_assistant_crashes(pet):
    configure(assistant_sfx=0)
    pomi()
    pet.focused_window("bubble")
    os.kill(pet.children[0], signal.SIGKILL)
    wait_for(lambda: pet.state["attention"] == "off")
    pomi()
    pet.focused_window("bubble")


def test_it_ends_with_the_x_server(start, monkeypatch):
    reader, writer = os.pipe()
    server = start(
        "Xvfb", "-displayfd", str(writer), "-screen", "0", "800x600x24", pass_fds=[writer]
    )
    monkeypatch.setenv("DISPLAY", f":{int(os.read(reader, 16))}")
    pet = start(COMMAND, stderr=subprocess.PIPE, text=True)
    wait_for(places.companion_socket().exists)
    time.sleep(0.5)
    server.terminate()
    assert "Traceback" not in pet.communicate(timeout=10)[1]
    assert not places.companion_socket().exists()


def belly_pixel(screen, pet):
    x, y = pet.belly
    return screen.root.get_image(x - 14, y + 12, 1, 1, X.ZPixmap, 0xFFFFFF).data


@pytest.mark.parametrize("change", ["assistant.style = 1", "APPEARANCE.DARK = yes"])
def test_a_hand_edit_applies_at_once(screen, pet, change):
    time.sleep(0.3)
    before = belly_pixel(screen, pet)
    with places.settings_file().open("a") as file:
        file.write(change + "\r\n")
    wait_for(lambda: belly_pixel(screen, pet) != before)


def test_sizes_apply_at_once_and_an_absurd_one_breaks_nothing(screen, pet):
    configure(assistant_size=170)
    wait_for(lambda: pet.state["size"] == 170 and pet.shown)
    assert pet.window.get_geometry().width == 213
    configure(assistant_size=10**9)
    wait_for(lambda: pet.state["size"] > 170 and pet.shown)
    assert pet.window.get_geometry().height < 800


def test_the_hotkey_can_be_changed(pet):
    configure(assistant_hotkey="ctrl+alt+P")
    time.sleep(0.5)
    xdotool("key", "super+shift+space")
    assert pet.state["attention"] == "off"
    xdotool("key", "Num_Lock", "ctrl+alt+p")
    pet.focused_window("bubble")


def test_a_hotkey_that_the_desktop_holds_is_no_obstacle(screen, start_pet):
    space = screen.display.keysym_to_keycode(ord(" "))
    screen.root.grab_key(space, X.Mod4Mask | X.ShiftMask, False, X.GrabModeAsync, X.GrabModeAsync)
    screen.display.sync()
    state = start_pet().state
    assert state["visible"]
    assert not state["hotkey_grabbed"]
