"""Fixtures for a real desktop: an X server, a window manager and a session bus."""

import os
import subprocess

import pytest

from pomelo_assistant.desktop.x11 import connected
from support.processes import wait_for


@pytest.fixture
def start(home):
    """Starts a program that is ended with the test."""
    started = []

    def start(*command, **options):
        options.setdefault("stdin", subprocess.DEVNULL)
        started.append(subprocess.Popen(command, **options))
        return started[-1]

    yield start
    for process in reversed(started):
        process.terminate()
        try:
            process.wait(5)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@pytest.fixture
def bare_screen(start, monkeypatch):
    """An X server with no window manager."""
    reader, writer = os.pipe()
    options = f"-displayfd {writer} -screen 0 1280x800x24 -noreset -nolisten tcp"
    start("Xvfb", *options.split(), pass_fds=[writer], stderr=subprocess.DEVNULL)
    os.close(writer)
    with os.fdopen(reader) as file:
        monkeypatch.setenv("DISPLAY", f":{int(file.readline())}")
    with connected() as screen:
        yield screen


def wait_until_managing(screen):
    """openbox can sleep through a request that comes while it starts, until the next one."""
    wait_for(lambda: screen.numbers(screen.root, "_NET_WORKAREA"))
    probe = screen.root.create_window(0, 0, 10, 10, 0, 0)

    def managed():
        return probe.id in screen.numbers(screen.root, "_NET_CLIENT_LIST")

    wait_for(lambda: probe.map() or managed())
    probe.destroy()
    wait_for(lambda: not managed())


@pytest.fixture
def screen(bare_screen, start):
    """An X server under openbox."""
    with_themes = os.environ | {"XDG_DATA_DIRS": "/usr/share"}
    start("openbox", env=with_themes, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    wait_until_managing(bare_screen)
    return bare_screen


def private_bus(start, *options):
    """Starts a D-Bus daemon, and returns its address."""
    command = ("dbus-daemon", "--session", "--nofork", "--print-address", *options)
    daemon = start(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    with daemon.stdout:
        return daemon.stdout.readline().strip()


@pytest.fixture
def session_bus(start, monkeypatch):
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", private_bus(start))


class FickleBus:
    """A session bus that can go away, and come back at the same address."""

    def __init__(self, start, address):
        self._start, self._address = start, address
        self.start()

    def start(self):
        def start_daemon(*command, **options):
            self._daemon = self._start(*command, **options)
            return self._daemon

        private_bus(start_daemon, f"--address={self._address}")

    def kill(self):
        self._daemon.kill()
        self._daemon.wait()


@pytest.fixture
def fickle_bus(home, start, monkeypatch):
    address = f"unix:path={home.parent}/run/bus"
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
    return FickleBus(start, address)
