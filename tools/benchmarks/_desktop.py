"""A throwaway desktop for the benchmarks that need the real pet on a real X server."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from Xlib import XK, X

from pomelo_assistant import places, settings_file
from pomelo_assistant.desktop.x11 import Screen, connected
from pomelo_assistant.peers import own_socket

COMMAND = str(Path(sys.executable).with_name("pomelo-assistant"))


@contextmanager
def running(*command: str, **options) -> Iterator[subprocess.Popen]:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


@contextmanager
def new_user() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as home:
        for name in [
            name for name in os.environ if name.startswith(("XDG_", "WAYLAND", "DISPLAY"))
        ]:
            del os.environ[name]
        no_bus = f"unix:path={home}/no-bus"
        os.environ.update(HOME=home, XDG_RUNTIME_DIR=home, NO_AT_BRIDGE="1")
        os.environ.update(DBUS_SESSION_BUS_ADDRESS=no_bus, DBUS_SYSTEM_BUS_ADDRESS=no_bus)
        settings_file.write("assistant.greeted", "1")
        settings_file.write("assistant.sfx", "0")
        yield Path(home)


@contextmanager
def desktop(size: str = "1920x1080") -> Iterator[tuple[Screen, subprocess.Popen]]:
    """Xvfb under openbox; gives a connection and the server's process."""
    with ExitStack() as stack:
        stack.enter_context(new_user())
        reader, writer = os.pipe()
        options = f"-displayfd {writer} -screen 0 {size}x24 -noreset -s 0".split()
        server = stack.enter_context(
            running("Xvfb", *options, pass_fds=[writer], stderr=subprocess.DEVNULL)
        )
        os.environ["DISPLAY"] = f":{int(os.read(reader, 16))}"
        screen = stack.enter_context(connected())
        stack.enter_context(running("openbox", stderr=subprocess.DEVNULL))
        wait_for(lambda: screen.numbers(screen.root, "_NET_WORKAREA"))
        yield screen, server


def act(action: str, **params: object) -> dict:
    message = {"type": "action", "id": 1, "payload": {"action": action, "params": params}}
    with own_socket() as connection:  # an agent's would start the probe
        connection.connect(str(places.companion_socket()))
        connection.sendall(json.dumps(message).encode() + b"\n")
        return json.loads(connection.makefile().readline())["payload"]


def press(screen, *names: str) -> None:
    codes = [screen.display.keysym_to_keycode(XK.string_to_keysym(name)) for name in names]
    for kind, order in ((X.KeyPress, codes), (X.KeyRelease, codes[::-1])):
        for code in order:
            screen.display.xtest_fake_input(kind, code)
    screen.display.sync()


def open_backdrop(screen) -> None:
    """A window for the focus to go back to."""
    backdrop = screen.root.create_window(0, 0, 400, 300, 0, X.CopyFromParent)
    backdrop.set_wm_name("backdrop")
    backdrop.map()
    screen.display.sync()


def has_focus(screen) -> bool:
    """Whether any window but the backdrop has it."""
    active = screen.numbers(screen.root, "_NET_ACTIVE_WINDOW")
    return any(active) and screen.text(screen.window(active[0]), "WM_NAME") != "backdrop"


def wait_for(condition: Callable[[], object], pause: float = 0.02) -> None:
    deadline = time.monotonic() + 30
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the desktop didn't get there")
        time.sleep(pause)


def cpu_seconds(pid: int) -> float:
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def dirty_mib(pid: int) -> float:
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("Private_Dirty")) / 1024
