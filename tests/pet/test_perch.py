"""Sitting on other programs' windows, under a real window manager."""

import subprocess

import pytest
from support.desktop import wait_until_managing
from support.pet import place_of, xdotool
from support.processes import wait_for
from support.scripts import save

from pomelo_assistant.desktop.geometry import Rect
from pomelo_assistant.desktop.windows import FROM_PAGER, ICONIC

PLACE = Rect(300, 300, 800, 600)
ADD = 1


@pytest.fixture(params=[["openbox"], ["xfwm4", "--compositor=off"]], ids=["openbox", "xfwm4"])
def either_manager(request, bare_screen, session_bus, start, monkeypatch):
    monkeypatch.setenv("XDG_DATA_DIRS", "/usr/share")
    start(*request.param, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    wait_until_managing(bare_screen)
    return bare_screen


def top_of(screen, window):
    return place_of(screen, window).top - screen.numbers(window, "_NET_FRAME_EXTENTS")[2]


def sit_near(pet, agent, x, y):
    agent.send("mode", {"idle_behavior": "still"})
    agent.act("move_to", position={"x": x, "y": y})
    agent.send("mode", {"idle_behavior": "sit_on_window"})
    wait_for(lambda: pet.state["on_window"])


def test_it_rides_a_window_that_is_dragged_or_resized(either_manager, start_pet, other_window):
    screen, pet = either_manager, start_pet()
    window = other_window(PLACE)
    with pet.agent() as agent:
        sit_near(pet, agent, 600, 320)
        top = top_of(screen, window)
        assert (pet.position, pet.state["animation"]) == ((600, top), "perch")
        xdotool("mousemove", 450, top + 10, "mousedown", 1, "mousemove_relative", 20, 20)
        wait_for(lambda: xdotool("mousemove_relative", 1, 1) or top_of(screen, window) > top)
        xdotool("mousemove_relative", 100, 50)
        wait_for(lambda: top_of(screen, window) > top + 45)
        wait_for(lambda: pet.position[1] == top_of(screen, window))  # with the button still down
        xdotool("mouseup", 1)
        window.configure(width=200)
        wait_for(lambda: place_of(screen, window).width == 200)
        place = place_of(screen, window)
        wait_for(lambda: place.left < pet.position[0] < place.right)
        assert pet.state["on_window"]


def test_it_gets_off_when_its_window_goes(either_manager, start_pet, other_window):
    screen, pet = either_manager, start_pet()
    maximized = [screen.atom(f"_NET_WM_STATE_MAXIMIZED_{way}") for way in ("VERT", "HORZ")]
    ask, covers = screen.ask_window_manager, []
    ways = {
        "minimized": lambda w: ask(w, "WM_CHANGE_STATE", ICONIC),
        "maximized": lambda w: ask(w, "_NET_WM_STATE", ADD, *maximized),
        "sent away": lambda w: ask(w, "_NET_WM_DESKTOP", 1, FROM_PAGER),
        "moved too high": lambda w: w.configure(y=40),
        "covered": lambda w: covers.append(other_window(Rect(250, 100, 900, 400))),
        "closed": lambda w: w.unmap(),
        "left behind": lambda w: ask(screen.root, "_NET_CURRENT_DESKTOP", 1),
    }
    floor = pet.position[1]
    with pet.agent() as agent:
        for way, go in ways.items():
            window = other_window(PLACE)
            sit_near(pet, agent, 500, 300)
            agent.send("mode", {"idle_behavior": "still"})
            assert pet.state["on_window"], way
            go(window)
            screen.display.sync()
            wait_for(lambda: pet.position == (500, floor))
            assert not pet.state["on_window"], way
            for each in (window, *covers):
                each.unmap()
            covers.clear()


@pytest.mark.parametrize(
    ("preferences", "chosen"),
    [
        ({}, "notes"),
        ({"preferred": ["terminal", "code", "notes"]}, "code"),
        ({"avoid": ["notes"]}, "code"),
    ],
)
def test_it_chooses_by_the_script_among_windows_with_room(
    screen, start_pet, other_window, preferences, chosen
):
    save({"mood": "happy", "window_preferences": preferences})
    pet, windows = start_pet(), {}
    for name, place in {
        "code": Rect(300, 400, 500, 600),
        "notes": Rect(560, 380, 760, 600),
        "xterm": Rect(800, 60, 1000, 200),  # too near the top
    }.items():
        windows[name] = other_window(place)
        windows[name].set_wm_class(name, name)
        screen.set_text(windows[name], "_NET_WM_NAME", name)
    screen.display.sync()
    wait_for(lambda: pet.state["mood"] == "happy")
    with pet.agent() as agent:
        sit_near(pet, agent, 530, 380)
        assert pet.position[1] == top_of(screen, windows[chosen])
