"""Dark mode, do-not-disturb and settings pages, against each desktop's real settings store."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support.services import do, output

from pomelo_assistant import places
from pomelo_assistant.desktop.session import current_desktop

INTERFACE = "org.gnome.desktop.interface"


@pytest.fixture
def desktop(home, monkeypatch, request):
    """Logs in to a desktop with these themes, and a bus that starts dconf and xfconf."""

    def desktop(name, *themes):
        share = Path(os.environ["XDG_DATA_DIRS"])
        (share / "dbus-1/services").mkdir(parents=True)
        for service in ("ca.desrt.dconf", "org.xfce.Xfconf"):
            shutil.copy(f"/usr/share/dbus-1/services/{service}.service", share / "dbus-1/services")
        for theme in themes:
            (share / "themes" / theme).mkdir(parents=True)
        monkeypatch.setenv("GSETTINGS_SCHEMA_DIR", "/usr/share/glib-2.0/schemas")
        monkeypatch.setenv("XDG_CURRENT_DESKTOP", name)
        request.getfixturevalue("session_bus")

    return desktop


@pytest.mark.parametrize(
    ("name", "expected"),
    [("ubuntu:GNOME", "gnome"), ("labwc:wlroots", "labwc"), ("LXDE", "lxde"), ("MATE", "other")],
)
def test_which_desktop(monkeypatch, name, expected):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", name)
    assert current_desktop() == expected


def test_pomelo(desktop, bare_screen):
    desktop("Pomelo")
    stamps = set()
    for tool in ("set_dark_mode", "set_do_not_disturb"):
        assert do(tool, on=True).ok
        stamps.update(bare_screen.numbers(bare_screen.root, "_POMELO_SETTINGS"))
    assert len(stamps) == 2
    assert do("undo").ok
    assert places.settings_file().read_text() == "appearance.dark = 1\nnotify.dnd = 0\n"


def test_gnome(desktop):
    desktop("ubuntu:GNOME", "Yaru-blue", "Yaru-blue-dark")
    output("gsettings", "set", INTERFACE, "gtk-theme", "Yaru-blue")
    output("gsettings", "set", INTERFACE, "color-scheme", "prefer-light")

    def look():
        return [output("gsettings", "get", INTERFACE, key) for key in ("color-scheme", "gtk-theme")]

    assert do("set_dark_mode", on=True).reply == "Dark mode is on now."
    assert look() == ["'prefer-dark'", "'Yaru-blue-dark'"]
    assert do("system_status", topic="dark_mode").reply == "Dark mode is on."
    assert do("undo").ok
    assert look() == ["'prefer-light'", "'Yaru-blue'"]
    assert do("set_do_not_disturb", on=True).ok
    assert output("gsettings", "get", "org.gnome.desktop.notifications", "show-banners") == "false"


def test_gsettings_that_loses_the_write_is_not_believed(desktop, monkeypatch):
    desktop("GNOME")
    monkeypatch.setenv("GSETTINGS_BACKEND", "memory")
    assert not do("set_dark_mode", on=True).ok


def test_xfce(desktop):
    desktop("XFCE", "Greybird", "Greybird-dark")
    theme = ("xfconf-query", "-c", "xsettings", "-p", "/Net/ThemeName")
    assert "gnome-themes-extra" in do("set_dark_mode", on=True).reply
    output(*theme, "-n", "-t", "string", "-s", "Greybird")
    assert do("set_dark_mode", on=True).ok
    assert output(*theme) == "Greybird-dark"
    assert do("set_dark_mode", on=False).ok
    assert output(*theme) == "Greybird"
    assert do("set_do_not_disturb", on=True).ok
    assert output("xfconf-query", "-c", "xfce4-notifyd", "-p", "/do-not-disturb") == "true"


@pytest.mark.skipif(
    not (shutil.which("kreadconfig5") or shutil.which("kreadconfig6")), reason="needs KConfig"
)
def test_kde(desktop, home, start, stand_in):
    desktop("KDE")
    rule = "interface=org.kde.kconfig.notify,path=/plasmanotifyrc"
    monitor = start("dbus-monitor", rule, stdout=subprocess.PIPE, text=True)
    assert "NameAcquired" in monitor.stdout.readline()
    file = home / ".config/plasmanotifyrc"
    file.parent.mkdir(exist_ok=True)
    file.write_text("[DoNotDisturb]\nUntil=2020,1,2,3,4,5.678\n")
    assert do("set_do_not_disturb", on=True).reply == "Do Not Disturb is on now."
    assert any("ConfigChanged" in line for line in monitor.stdout)
    assert do("set_do_not_disturb", on=False).ok
    assert "Until" not in file.read_text()
    write = 'printf "[General]\\nColorScheme=$1\\n" > "$HOME/.config/kdeglobals"'
    log = stand_in("plasma-apply-colorscheme", write)
    assert do("set_dark_mode", on=True).ok
    assert log.read_text() == "BreezeDark\n"


def test_raspberry_pi_on_wayland(desktop):
    desktop("labwc:wlroots", "PiXtrix", "PiXonyx")
    output("gsettings", "set", INTERFACE, "gtk-theme", "PiXtrix")
    assert do("set_dark_mode", on=True).ok
    assert output("gsettings", "get", INTERFACE, "gtk-theme") == "'PiXonyx'"
    assert "no way" in do("set_do_not_disturb", on=True).reply


def test_raspberry_pi_on_x11(desktop, home, monkeypatch):
    desktop("LXDE", "PiXflat", "PiXnoir")
    monkeypatch.setenv("DESKTOP_SESSION", "LXDE-pi")
    name, text = "lxsession/LXDE-pi/desktop.conf", "[GTK]\nsNet/ThemeName={}\nsGtk/FontName=Sans\n"
    shared = Path(os.environ["XDG_CONFIG_DIRS"], name)
    shared.parent.mkdir(parents=True)
    shared.write_text(text.format("PiXflat"))
    assert do("set_dark_mode", on=True).ok
    assert (home / ".config" / name).read_text() == text.format("PiXnoir")


def test_an_unknown_desktop_says_so(desktop):
    desktop("Enlightenment")
    for result in (do("set_dark_mode", on=True), do("open_settings", page="power")):
        assert not result.ok
        assert "no way" in result.reply


@pytest.mark.parametrize(
    ("name", "args", "command"),
    [
        ("Pomelo", {}, "pomelo-system"),
        ("Pomelo", {"page": "appearance"}, "pomelo-theme"),
        ("GNOME", {"page": "language"}, "gnome-control-center region"),
        ("KDE", {"page": "display"}, "systemsettings kcm_kscreen"),
        ("XFCE", {"page": "sound"}, "pavucontrol"),
    ],
)
def test_settings_pages(stand_in, monkeypatch, name, args, command):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", name)
    program, *arguments = command.split()
    log = stand_in(program)
    monkeypatch.setenv("PATH", str(log.parent))
    assert do("open_settings", **args).ok
    assert log.read_text().split() == arguments
    (log.parent / program).unlink()
    assert program in do("open_settings", **args).reply
