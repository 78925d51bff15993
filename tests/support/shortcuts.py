"""Desktops whose real stores of shortcuts run on the test's own bus."""

import subprocess

import pytest

MEDIA_KEYS = "org.gnome.settings-daemon.plugins.media-keys"


def gsettings(*arguments):
    return subprocess.check_output(["gsettings", *arguments], text=True).strip()


@pytest.fixture
def services(monkeypatch, request):
    """A session bus that can start the system's services, such as dconf and xfconfd."""
    monkeypatch.setenv("XDG_DATA_DIRS", "/usr/share")
    request.getfixturevalue("session_bus")


@pytest.fixture
def gnome(services, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
