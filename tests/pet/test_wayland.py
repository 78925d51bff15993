"""The pet through XWayland. Each compositor runs in a window of Xvfb, which gives it real input."""

import os
import shutil
import subprocess
import time

import pytest
from support.pet import RunningPet, configure
from support.processes import COMMAND, ask, wait_for
from Xlib import X
from Xlib.protocol import event
from Xlib.protocol.display import Display

from pomelo_assistant import reminders
from pomelo_assistant.desktop.x11 import connected

# sway refuses to be root, so it is told that it isn't.
NOT_ROOT = ["unshare", "--user", "--map-user=1000", "--map-group=1000"] if os.geteuid() == 0 else []
WLROOTS = {"WLR_BACKENDS": "x11", "WLR_RENDERER": "pixman"}


def command_for(compositor, folder):
    """Starts it, and has it write its clients' environment to `folder`/env."""
    report = folder / "report"
    report.write_text(
        f"#!/bin/sh\ncd {folder}\nenv > part\nmv part env\nexec foot sh -c 'cat > typed'\n"
    )
    report.chmod(0o755)
    (folder / "sway").write_text(f"xwayland force\nexec {report}\n")
    return {
        "sway": [*NOT_ROOT, "sway", "-c", folder / "sway"],
        "labwc": ["labwc", "-s", report],
        "mutter": ["mutter", "--wayland", "--nested", "--", report],
    }[compositor]


class Session:
    def __init__(self, outer, outer_name, pet):
        self._outer, self._outer_name, self.pet = outer, outer_name, pet

    def input(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        subprocess.run(command, env=os.environ | {"DISPLAY": self._outer_name}, check=True)
        time.sleep(0.3)

    def click(self, x, y):
        """XWayland misplaces a pointer that enters a window and doesn't move, as no hand does."""
        self.input("mousemove", x + 1, y, "sleep", 0.1, "mousemove", x, y, "sleep", 0.2, "click", 1)

    def say(self, text):
        self.input("type", text)
        self.input("key", "Return")

    def pixel(self, x, y):
        return self._outer.root.get_image(x, y, 1, 1, X.ZPixmap, 0xFFFFFF).data


@pytest.fixture(params=["sway", "labwc", "mutter"])
def wayland(request, bare_screen, session_bus, start, monkeypatch, tmp_path):
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} isn't installed")
    monkeypatch.setenv("XDG_DATA_DIRS", "/usr/share")
    command = command_for(request.param, tmp_path)
    start(*command, env=os.environ | WLROOTS)
    wait_for((tmp_path / "env").exists)
    outer_name = os.environ["DISPLAY"]
    for name, _, value in (
        line.partition("=") for line in (tmp_path / "env").read_text().split("\n")
    ):
        if name in ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "SWAYSOCK"):
            monkeypatch.setenv(name, value)
    wait_for((tmp_path / "typed").exists)
    for window in bare_screen.root.query_tree().children:  # nothing else gives it the keyboard
        if window.get_attributes().map_state == X.IsViewable:
            window.set_input_focus(X.RevertToParent, X.CurrentTime)
    bare_screen.root.warp_pointer(100, 100)  # in sway the focus follows it
    bare_screen.display.sync()
    configure(assistant_greeted=1, assistant_wander=0, assistant_sfx=0)
    # python-xlib shares this table between connections, and XWayland numbers its events otherwise.
    monkeypatch.setattr(Display, "event_classes", event.event_class.copy())
    with connected() as inner:
        pet = RunningPet(inner, start(COMMAND))
        wait_for(lambda: pet.shown)
        yield Session(bare_screen, outer_name, pet)


def test_the_pet_a_click_a_drag_and_the_bubble(wayland, tmp_path):
    pet = wayland.pet
    # It says, once, that the hotkey needs the desktop's help here.
    wait_for(lambda: pet.own_window("bubble"))
    wayland.say("mine")  # and neither of them took the keyboard from a native window
    wait_for(lambda: (tmp_path / "typed").read_text() == "mine\n")
    x, y = pet.position
    wayland.click(x - 100, y - pet.state["height"] - 45)
    pet.focused_window("bubble")  # until its box is clicked
    wayland.click(*pet.belly)
    wait_for(lambda: pet.state["attention"] == "off")

    (x, y), (grip_x, grip_y) = pet.position, pet.belly
    on_it, beside_it = (grip_x - 14, grip_y), (x - 70, y - 10)
    before = wayland.pixel(*on_it), wayland.pixel(*beside_it)

    wayland.input("mousedown", 1)
    for step in range(1, 5):
        wayland.input("mousemove", grip_x - 75 * step, grip_y - 20 * step)
    wayland.input("mouseup", 1)
    assert pet.position == (pytest.approx(x - 300, abs=3), pytest.approx(y - 80, abs=3))
    assert wayland.pixel(*on_it) != before[0]  # it was there, and left no ghost
    assert wayland.pixel(*beside_it) == before[1]  # and had no box round it

    wayland.click(*pet.belly)
    pet.focused_window("bubble")
    time.sleep(0.5)
    x, y = pet.position
    assert wayland.pixel(x, y - pet.state["height"] - 18)[:3] == b"\xff\xff\xff"
    wayland.say("remind me in 2 hours to rest")
    assert wait_for(reminders.pending)[0].text == "rest"
    wayland.input("key", "Escape")
    wait_for(lambda: not pet.own_window("bubble"))

    assert "Wayland" in ask("list windows")["reply"]


def test_the_probe_knows_idleness_and_x_windows_and_admits_the_rest(wayland, start):
    agent = wayland.pet.agent(events=["partner_active"])

    def sensors():
        return agent.act("get_sensors")["sensors"]

    wait_for(lambda: sensors()["idle_seconds"] >= 3)
    wayland.input("key", "shift")  # into a native window, so X doesn't hear of it
    assert sensors()["idle_seconds"] < 3
    assert sensors()["partner_active"] is True
    assert sensors()["mouse_position"] is None
    assert sensors()["active_window"] == {"title": None, "process": None, "category": None}

    terminal = start("xterm", "-T", "old friend", "-e", "sleep", "100")
    wait_for(lambda: sensors()["active_window"]["title"] == "old friend")
    native = start("foot", "sleep", "100")
    wait_for(lambda: sensors()["active_window"]["title"] is None)
    assert terminal.poll() is native.poll() is None
