"""The probe of a real pet, as an agent on its socket hears it."""

import os
import re
import subprocess
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest
from support.pet import configure, events_of, find_window, has_focus, xdotool
from support.processes import wait_for
from Xlib import X, Xatom
from Xlib.protocol.event import SelectionNotify

from pomelo_assistant.desktop.bus import Remote, services
from pomelo_assistant.desktop.geometry import Rect
from pomelo_assistant.desktop.notifications import notify

SAVER = Remote("SESSION", "", "/org/freedesktop/ScreenSaver", "org.freedesktop.ScreenSaver")
UNKNOWN = {"title": None, "process": None, "category": None}


@pytest.fixture
def work(screen, other_window):
    """Opens a focused window."""

    def work(title, program):
        window = other_window(Rect.sized(40, 40, 300, 200))
        window.set_wm_class(program, program.capitalize())
        retitle(screen, window, title)
        wait_for(lambda: has_focus(screen, window))
        return window

    return work


def retitle(screen, window, title):
    screen.set_text(window, "_NET_WM_NAME", title)
    screen.display.sync()


def titled(title):
    return lambda sensor: sensor["active_window"]["title"] == title


def test_a_client_gets_a_sensor_as_it_connects(screen, start_pet, start, monkeypatch):
    monkeypatch.setenv("TZ", "CST-8")
    pet = start_pet()
    start("xterm", "-T", "build.log", "-e", "sleep", "100")
    wait_for(lambda: has_focus(screen, find_window(screen, "WM_NAME", "build.log")))
    xdotool("mousemove", 700, 300)
    message = pet.agent().take(lambda _first: True)
    assert message.keys() == {"type", "timestamp", "payload"}
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+08:00", message["timestamp"])
    age = datetime.now(UTC) - datetime.fromisoformat(message["timestamp"])
    assert 0 <= age.total_seconds() < 60
    assert 0 <= message["payload"].pop("idle_seconds") < 60
    assert (message["type"], message["payload"]) == (
        "sensor",
        {
            "partner_active": True,
            "active_window": {"title": "build.log", "process": "xterm", "category": "terminal"},
            "mouse_position": {"x": 700, "y": 300},
            "screen_size": {"width": 1280, "height": 800},
        },
    )


def test_a_spinning_title_seldom_wakes_the_pet_and_its_last_word_is_heard(pet, work):
    window, agent = work("Building", "firefox"), pet.agent(events=["active_window"])
    for step in range(100):
        retitle(pet.screen, window, f"Building {step}")
        time.sleep(0.05)
    retitle(pet.screen, window, "週會議")
    agent.next("sensor", titled("週會議"))
    assert len(agent.heard) < 13  # of the 20 that five seconds have room for
    retitle(pet.screen, window, "Done")
    agent.next("sensor", titled("Done"))


def test_the_active_window_is_followed_and_pomis_own_do_not_count(pet, work):
    agent = pet.agent(events=["active_window", "fullscreen"])
    assert agent.next("sensor")["active_window"]["category"] == "desktop"
    window = work("News", "firefox")
    assert agent.next("sensor", titled("News"))["active_window"]["category"] == "browser"
    retitle(pet.screen, window, "週會議")
    assert agent.next("sensor", titled("週會議"))["active_window"]["category"] == "meeting"

    pet.click()
    pet.focused_window("bubble")
    assert titled("週會議")(agent.act("get_sensors")["sensors"])
    full = pet.screen.atom("_NET_WM_STATE_FULLSCREEN")
    pet.screen.ask_window_manager(window, "_NET_WM_STATE", 1, full)
    agent.next("sensor", lambda sensor: sensor["fullscreen"])


def test_a_sandboxed_programs_number_is_not_taken_for_a_process_here(pet, work):
    window = work("Chat", "slack")
    window.change_property(pet.screen.atom("_NET_WM_PID"), Xatom.CARDINAL, 32, [os.getpid()])
    pet.screen.set_text(window, "WM_CLIENT_MACHINE", "somewhere-else")
    pet.screen.display.sync()
    assert pet.act("get_sensors")["sensors"]["active_window"]["process"] == "slack"


def test_only_chosen_changes_are_told_and_at_a_bounded_rate(pet, work):
    window = work("0", "xterm")
    agent, deaf = pet.agent(events=["sensor"]), pet.agent(events=["screen_size"])
    began = time.monotonic()
    for number in range(1, 151):
        retitle(pet.screen, window, str(number))
        pet.screen.root.warp_pointer(500 + number, 300)
        time.sleep(0.01)
    pet.screen.display.sync()
    agent.next("sensor", lambda s: titled("150")(s) and s["mouse_position"]["x"] == 650)
    assert len(agent.heard) <= 2 + 4 * (time.monotonic() - began)
    deaf.act("get_state")
    assert len(deaf.heard) == 1
    assert "active_window" in deaf.send("hello", {"events": ["keys"]})["error"]


def test_idle_time_grows_until_the_user_moves(pet):
    agent = pet.agent(events=[])
    wait_for(lambda: agent.act("get_sensors")["sensors"]["idle_seconds"] >= 2)
    before = agent.act("get_sensors")["sensors"]["idle_seconds"]
    xdotool("key", "shift")
    assert agent.act("get_sensors")["sensors"]["idle_seconds"] < before


def test_clicks_drags_and_hovers_name_the_part(pet):
    pet.act("move_to", position={"x": 600, "y": 700})
    agent, state = pet.agent(events=["interaction"]), pet.state
    (x, y), size = state["position"].values(), state["size"]
    parts = {"head": (0, 0.65), "ear": (0.37, 0.63), "body": (0, 0.25)}
    points = {part: (round(x + a * size), round(y - b * size)) for part, (a, b) in parts.items()}
    for part, (x, y) in points.items():
        xdotool("mousemove", x + 1, y, "mousemove", x, y)
        assert agent.next("interaction", lambda told, part=part: told["target"] == part) == {
            "action": "hover",
            "target": part,
            "position": {"x": x, "y": y},
        }
    xdotool("mousedown", 1, "mousemove", x - 50, y, "mousemove", x - 200, y - 50, "mouseup", 1)
    drag = agent.next("interaction", lambda told: told["action"] == "drag")
    assert (drag["target"], drag["position"]) == ("body", {"x": x - 200, "y": y - 50})
    x, y = pet.position
    xdotool("mousemove", x, round(y - 0.7 * size), "click", 1)
    assert agent.next("interaction", lambda told: told["action"] == "click")["target"] == "head"


def test_titles_are_hidden_by_the_setting_and_withheld_on_request(pet, work):
    window = work("My bank", "firefox")
    agent, remote = pet.agent(), pet.agent(withhold_private=True)
    assert titled("My bank")(agent.next("sensor"))
    remote.send("hello", {"withhold_private": False, "events": ["sensor"]})
    retitle(pet.screen, window, "My bank meeting")
    remote.next("sensor", lambda sensor: sensor["active_window"]["category"] == "meeting")
    assert "bank" not in str([remote.act("get_sensors"), remote.heard])

    configure(companion_hide_titles=1)
    assert agent.next("sensor", titled(None))["active_window"]["process"] == "firefox"
    assert "bank" not in str(agent.act("get_sensors"))


def copy(start, text, *options):
    copier = start("xclip", "-selection", "clipboard", "-quiet", *options, stdin=subprocess.PIPE)
    copier.stdin.write(text.encode())
    copier.stdin.close()


def pasted():
    command = ["xclip", "-selection", "clipboard", "-o"]
    return subprocess.run(command, capture_output=True, text=True, timeout=20).stdout


def test_nothing_private_is_told_while_the_screen_is_locked(session_bus, pet, work, start):
    configure(companion_sense_clipboard=1)
    work("Diary", "gedit")
    agent = pet.agent(events=["sensor", "locked"])
    SAVER.emit("ActiveChanged", "b", True)
    sensor = agent.next("sensor", lambda sensor: sensor["locked"])
    assert (sensor["active_window"], sensor["mouse_position"]) == (UNKNOWN, None)
    copy(start, "while locked")
    wait_for(pasted)
    agent.heard.clear()
    SAVER.emit("ActiveChanged", "b", False)
    assert agent.next("sensor", titled("Diary"))["clipboard"] is None


def test_the_clipboard_is_off_until_turned_on_and_keeps_passwords(pet, start):
    agent, remote = pet.agent(), pet.agent(withhold_private=True)
    copy(start, "before")
    wait_for(pasted)
    assert "clipboard" not in agent.next("sensor")
    configure(companion_sense_clipboard=1)

    def told():
        return agent.act("get_sensors")["sensors"]["clipboard"]

    assert told() is None
    wait_for(lambda: copy(start, "你好") or time.sleep(0.3) or told())
    agent.next("sensor", lambda sensor: sensor.get("clipboard") == {"text": "你好"})
    assert "你好" not in str([remote.act("get_sensors"), remote.heard])

    copy(start, "long " * 1_000_000)  # which X passes in pieces
    wait_for(lambda: told() == {"text": "long " * 200})
    assert len(pasted()) == 5_000_000

    screen, atom = pet.screen, pet.screen.atom
    manager = screen.root.create_window(0, 0, 1, 1, 0, 0)
    manager.set_selection_owner(atom("CLIPBOARD"), X.CurrentTime)
    offered = [atom("UTF8_STRING"), atom("x-kde-passwordManagerHint")]
    [request] = wait_for(lambda: events_of(screen, X.SelectionRequest))
    request.requestor.change_property(request.property, Xatom.ATOM, 32, offered)
    fields = ("time", "requestor", "selection", "target", "property")
    request.requestor.send_event(SelectionNotify(**{f: getattr(request, f) for f in fields}))
    wait_for(lambda: not screen.numbers(request.requestor, "_POMELO_CLIPBOARD"))
    assert told() is None
    assert not events_of(screen, X.SelectionRequest)  # it wasn't even asked for


def test_music_and_notifications_are_each_off_until_turned_on(session_bus, pet, start):
    start("dunst", stderr=subprocess.DEVNULL)
    script = "--script=/etc/mpv/scripts/mpris.so"
    options = "--no-config --ao=null --vo=null --no-terminal --force-media-title=小星星"
    player = start("mpv", script, *options.split(), "av://lavfi:sine")
    agent = pet.agent()
    assert {"media", "notification"}.isdisjoint(agent.next("sensor"))

    configure(companion_sense_media=1)
    playing = {"status": "playing", "title": "小星星", "artist": ""}
    assert "notification" not in agent.next("sensor", lambda s: s.get("media") == playing)
    agent.heard.clear()
    player.kill()
    agent.next("sensor", lambda s: s["media"] == {"status": "stopped", "title": "", "artist": ""})

    configure(companion_sense_notifications=1)
    wait_for(lambda: "org.freedesktop.Notifications" in services("SESSION"))

    def overheard():
        notify("Your code", "123456")
        return agent.act("get_sensors")["sensors"]["notification"]

    assert wait_for(overheard) == {"app": "Pomi", "summary": "Your code"}
    agent.next("sensor", lambda sensor: sensor.get("notification"))
    assert "123456" not in str(agent.heard)


def wakeups_in_two_seconds(pet):
    def so_far():
        status = Path(f"/proc/{pet.process.pid}/status").read_text()
        return int(re.search(r"^voluntary_ctxt_switches:\s*(\d+)", status, re.M)[1])

    before = so_far()
    time.sleep(2)
    return so_far() - before


def test_the_probe_stops_with_its_last_agent(pet):
    with pet.agent(name="Mochi"), pet.connect(own=True):
        assert pet.state["agents"] == ["Mochi"]
        assert wakeups_in_two_seconds(pet) >= 6
        assert pet.window.get_attributes().all_event_masks & X.PointerMotionMask
    wait_for(lambda: pet.state["agents"] == [])
    assert not pet.window.get_attributes().all_event_masks & X.PointerMotionMask
    wait_for(lambda: wakeups_in_two_seconds(pet) < 4, 60)
