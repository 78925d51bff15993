"""The real pet as a child process, questioned over its own socket and through the X server."""

import json
import socket
import subprocess
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from Xlib import X

from pomelo_assistant import places, settings_file
from pomelo_assistant.desktop.geometry import Rect
from pomelo_assistant.desktop.x11 import VANISHED
from pomelo_assistant.peers import own_socket
from pomelo_assistant.pet.instance import running_pet
from support.processes import COMMAND, wait_for


def xdotool(*arguments):
    subprocess.run(["xdotool", *map(str, arguments)], check=True, timeout=30)


def configure(**values):
    """`assistant_wander=0` sets `assistant.wander`."""
    for name, value in values.items():
        settings_file.write(name.replace("_", ".", 1), str(value))


def place_of(screen, window):
    size, corner = window.get_geometry(), screen.root.translate_coords(window, 0, 0)
    return Rect.sized(corner.x, corner.y, size.width, size.height)


def find_window(screen, name, value):
    """The shown window whose text property `name` starts with `value`."""
    managed = map(screen.window, screen.numbers(screen.root, "_NET_CLIENT_LIST"))
    for window in [*managed, *screen.root.query_tree().children]:
        with suppress(*VANISHED):
            shown = window.get_attributes().map_state == X.IsViewable
            if shown and screen.text(window, name).startswith(value):
                return window
    return None


def has_focus(screen, window):
    return window and screen.numbers(screen.root, "_NET_ACTIVE_WINDOW")[:1] == [window.id]


class Agent:
    """A client of the pet's socket. `heard` has the messages that `next` hasn't taken yet."""

    def __init__(self, connection):
        self.connection = connection
        self.heard = []
        self._lines = connection.makefile("rb")
        self._ids = count(1)

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        self.close()

    def close(self):
        self._lines.close()
        self.connection.close()

    def send(self, kind, payload):
        """Returns the result."""
        id = next(self._ids)
        message = {"type": kind, "id": id, "payload": payload}
        self.connection.sendall(json.dumps(message).encode() + b"\n")
        return self.take(lambda m: m["type"] == "result" and m["id"] == id)["payload"]

    def act(self, action, **params):
        return self.send("action", {"action": action, "params": params})

    def next(self, kind, where=lambda payload: True):
        return self.take(lambda m: m["type"] == kind and where(m["payload"]))["payload"]

    def take(self, wanted):
        deadline = time.monotonic() + 60
        while not (found := next(filter(wanted, self.heard), None)):
            assert time.monotonic() < deadline, self.heard[-3:]
            self.heard.append(json.loads(self._lines.readline()))
        self.heard.remove(found)
        return found


class RunningPet:
    def __init__(self, screen, process):
        self.screen = screen
        self.process = process
        wait_for(lambda: self.window and self._listening())

    @property
    def window(self):
        return running_pet(self.screen)

    @property
    def shown(self):
        with suppress(AttributeError, *VANISHED):  # it may be changing windows
            return self.window.get_attributes().map_state == X.IsViewable

    @property
    def state(self):
        with Agent(self.connect(own=True)) as ours:  # which doesn't count as one
            return ours.act("get_state")["state"]

    @property
    def position(self):
        return tuple(self.state["position"].values())

    @property
    def belly(self):
        state = self.state
        return state["position"]["x"], state["position"]["y"] - state["size"] // 3

    @property
    def children(self):
        pid = self.process.pid
        return [int(n) for n in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]

    def connect(self, own=False):
        connection = own_socket() if own else socket.socket(socket.AF_UNIX)
        connection.settimeout(20)
        connection.connect(str(places.companion_socket()))
        return connection

    def send(self, line):
        with Agent(self.connect()) as agent:
            agent.connection.sendall(line + b"\n")
            return agent.next("result")

    def agent(self, **hello):
        """One that stays connected. With a `hello`, it has heard nothing from before that."""
        agent = Agent(self.connect(own=bool(hello)))
        if hello:
            assert agent.send("hello", hello) == {"ok": True}
        return agent

    def act(self, action, **params):
        message = {"type": "action", "id": 1, "payload": {"action": action, "params": params}}
        return self.send(json.dumps(message).encode())

    def click(self, button=1):
        xdotool("mousemove", *self.belly, "click", button)

    def own_window(self, role):
        return find_window(self.screen, "WM_WINDOW_ROLE", role)

    def focused_window(self, role):
        wait_for(lambda: has_focus(self.screen, self.own_window(role)))
        return self.own_window(role)

    def _listening(self):
        with suppress(OSError), self.connect(own=True):
            return True


@pytest.fixture
def start_pet(bare_screen, start, tmp_path):
    """Starts a pet that stands still, unless told otherwise. None may print a traceback."""
    log = tmp_path / "pet.log"

    def start_pet(*arguments, **settings):
        configure(**{"assistant_greeted": 1, "assistant_wander": 0, **settings})
        with log.open("a") as output:
            pet = RunningPet(bare_screen, start(COMMAND, *arguments, stdout=output, stderr=output))
        pet.log = log
        return pet

    yield start_pet
    printed = log.read_text() if log.exists() else ""
    assert "Traceback" not in printed and "Gtk-CRITICAL" not in printed, printed


@pytest.fixture
def pet(screen, start_pet):
    running = start_pet()
    wait_for(lambda: running.shown)
    return running


@pytest.fixture
def other_window(bare_screen):
    """Plays another program's window. Its events come to the test's own connection."""

    def other_window(place, kind="NORMAL", **properties):
        screen = bare_screen
        events = X.ButtonPressMask | X.KeyPressMask
        window = screen.root.create_window(
            *place[:2], place.width, place.height, 0, X.CopyFromParent, event_mask=events
        )
        window.set_wm_normal_hints(flags=1)  # at the place given
        screen.set_atoms(window, "_NET_WM_WINDOW_TYPE", [f"_NET_WM_WINDOW_TYPE_{kind}"])
        for name, numbers in properties.items():
            kind = screen.atom(name if name == "_MOTIF_WM_HINTS" else "CARDINAL")
            window.change_property(screen.atom(name), kind, 32, numbers)
        window.map()
        wait_for(lambda: window.get_attributes().map_state == X.IsViewable)
        return window

    return other_window


def events_of(screen, kind):
    screen.display.sync()
    events = [screen.display.next_event() for _ in range(screen.display.pending_events())]
    return [event for event in events if event.type == kind]
