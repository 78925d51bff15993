"""Against the real Fcitx5, GSettings, xfconf and kglobalaccel. Openbox reads labwc's file."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.input_methods import QUIET
from support.pet import xdotool
from support.processes import wait_for
from support.shortcuts import MEDIA_KEYS, gnome, gsettings, services  # noqa: F401

from pomelo_assistant import settings
from pomelo_assistant.desktop import bus, shortcuts
from pomelo_assistant.desktop.shortcuts import input_methods, spelling, xfce
from pomelo_assistant.failure import Failure
from pomelo_assistant.keys import MODIFIERS, Shortcut

DEFAULT = settings.HOTKEY.default
FREE, OTHER = Shortcut.parse("Ctrl+Alt+space"), Shortcut.parse("Super+Shift+j")
key = Shortcut.parse


@pytest.fixture
def summoned(home, monkeypatch):
    """The file that the bound command makes, in place of starting a pet."""
    mark = home / "pomelo-assistant"
    monkeypatch.setattr(spelling, "COMMAND", shlex.join(["touch", str(mark)]))
    return mark


def pressing_makes(keys, mark):
    wait_for(lambda: xdotool("key", keys, "sleep", 0.2) or mark.exists())


@given(st.sets(st.sampled_from(MODIFIERS)), st.sampled_from(["a", "space", "F5", "Page_Up", "7"]))
def test_an_accelerator_reads_back(held, name):
    shortcut = Shortcut(tuple(m for m in MODIFIERS if m in {*held, "Ctrl"}), name)
    assert spelling.read(spelling.accelerator(shortcut)) == shortcut


@given(st.text("<>+ SuperShiftaF1_"))
def test_any_text_is_a_shortcut_or_none(text):
    shortcut = spelling.read(text)
    assert shortcut is None or Shortcut.parse(str(shortcut)) == shortcut


def test_the_pet_can_ask_without_loading_gi():
    code = """import sys
from pomelo_assistant import settings
from pomelo_assistant.desktop import shortcuts
print(shortcuts.taken_by(settings.HOTKEY.get()), "gi" in sys.modules)"""
    session = {"XDG_CURRENT_DESKTOP": "GNOME", "XDG_DATA_DIRS": "/usr/share"}
    said = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | session, text=True
    )
    assert said == "GNOME (switching input sources) False\n"


def test_trouble_says_why_the_key_will_not_work(monkeypatch):
    assert shortcuts.trouble(DEFAULT, grabbed=True) is None
    assert "Another program has Super+Shift+Space" in shortcuts.trouble(DEFAULT, grabbed=False)
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-1")
    assert "the command pomelo-assistant" in shortcuts.trouble(DEFAULT, grabbed=True)
    with pytest.raises(Failure, match="no way"):
        shortcuts.bind(DEFAULT)


def test_pomelo_binds_the_default_itself(monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "Pomelo")
    assert shortcuts.trouble(DEFAULT, grabbed=False) is None
    assert shortcuts.trouble(FREE, grabbed=False)
    assert shortcuts.taken_by(key("Super+Shift+v")) == "Pomelo"


def test_fcitx_has_the_default_only_with_a_second_group(input_method):
    input_method("fcitx", "pinyin", "fcitx")
    fcitx = input_methods.FCITX._replace(seconds=20)
    assert shortcuts.taken_by(DEFAULT) is None
    assert shortcuts.taken_by(key("Ctrl+space")) == "Fcitx5"
    fcitx.call("AddInputMethodGroup", "s", "Second")
    assert "used by Fcitx5" in shortcuts.trouble(DEFAULT, grabbed=True)
    assert shortcuts.spare(besides=DEFAULT) == FREE

    moved = {
        "EnumerateGroupBackwardKeys": ("s", ""),
        "TriggerKeys": ("a{sv}", {"0": ("s", "Control+Alt+space")}),
    }
    fcitx.call("SetConfig", "sv", "fcitx://config/global", ("a{sv}", {"Hotkey": ("a{sv}", moved)}))
    taken = [shortcuts.taken_by(k) for k in (DEFAULT, key("Ctrl+space"), FREE)]
    assert taken == [None, None, "Fcitx5"]


def test_every_default_key_of_the_real_fcitx_is_known(input_method):
    def keys_in(value):
        kind, content = value
        inside = [k for v in content.values() for k in keys_in(v)] if kind != "s" else [content]
        return [text for text in inside if spelling.read(text) and "Shift_" not in text]

    input_method("fcitx", "pinyin", "fcitx")
    fcitx = input_methods.FCITX._replace(seconds=20)
    fcitx.call("AddInputMethodGroup", "s", "Second")
    addons = ("clipboard", "keyboard", "punctuation", "quickphrase", "unicode")
    parts = ["global", *(f"addon/{name}" for name in addons)]
    found = [
        k for p in parts for k in keys_in(fcitx.call("GetConfig", "s", f"fcitx://config/{p}")[0])
    ]
    assert len(found) >= 10
    assert [text for text in found if not shortcuts.taken_by(spelling.read(text))] == []


def test_fcitx_is_read_from_its_files_before_it_has_started(home, monkeypatch):
    profile = home / ".config/fcitx5/profile"
    profile.parent.mkdir(parents=True)
    profile.write_text("[GroupOrder]\n0=Default\n1=Second\n")
    assert shortcuts.taken_by(DEFAULT) is None  # its files are left over: it isn't chosen
    monkeypatch.setenv("XMODIFIERS", "@im=fcitx")
    assert shortcuts.taken_by(DEFAULT) == "Fcitx5"


def test_ibus_takes_its_trigger_with_shift_too(services, monkeypatch):  # noqa: F811
    monkeypatch.setenv("XMODIFIERS", "@im=ibus")
    assert shortcuts.taken_by(DEFAULT) is None  # there is no other engine to go back to
    gsettings(
        "set", "org.freedesktop.ibus.general", "preload-engines", "['xkb:us::eng', 'chewing']"
    )
    assert shortcuts.taken_by(DEFAULT) == "IBus"
    gsettings("set", "org.freedesktop.ibus.general.hotkey", "triggers", "['<Control>space']")
    assert [shortcuts.taken_by(k) for k in (DEFAULT, key("Ctrl+Shift+space"))] == [None, "IBus"]


def test_gnome_has_the_default_until_the_user_frees_it(gnome, monkeypatch):  # noqa: F811
    monkeypatch.setenv("XMODIFIERS", "@im=ibus")
    with pytest.raises(Failure, match="used by GNOME"):
        shortcuts.bind(DEFAULT)
    gsettings("set", "org.gnome.desktop.wm.keybindings", "switch-input-source-backward", "[]")
    assert shortcuts.taken_by(DEFAULT) is None
    assert shortcuts.taken_by(key("Super+l")) == "GNOME (screensaver)"


def test_gnome_binds_one_key_and_keeps_the_users(gnome, monkeypatch):  # noqa: F811
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    path = "/org/gnome/settings-daemon/plugins/media-keys/custom-keybindings/custom0/"
    gsettings("set", MEDIA_KEYS, "custom-keybindings", f"['{path}']")
    gsettings("set", f"{MEDIA_KEYS}.custom-keybinding:{path}", "binding", "<Super>F7")
    gsettings("set", f"{MEDIA_KEYS}.custom-keybinding:{path}", "command", "echo it's 筆記")
    assert shortcuts.trouble(FREE, grabbed=True)
    for shortcut in (OTHER, FREE):
        shortcuts.bind(shortcut)
    assert shortcuts.trouble(FREE, grabbed=False) is None
    assert shortcuts.can_unbind(FREE) and not shortcuts.is_bound(OTHER)
    assert shortcuts.taken_by(key("Super+F7")) == "GNOME (echo it's 筆記)"
    shortcuts.unbind()
    assert gsettings("get", MEDIA_KEYS, "custom-keybindings") == f"['{path}']"


def test_a_write_that_gnome_drops_is_a_failure(monkeypatch):
    """With no session bus, gsettings only warns."""
    monkeypatch.setenv("XDG_DATA_DIRS", "/usr/share")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    with pytest.raises(Failure, match="didn't keep"):
        shortcuts.bind(FREE)


def test_xfces_keys_are_its_defaults_or_else_the_users(screen, start, monkeypatch, request):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "XFCE")
    monkeypatch.setenv("XDG_CONFIG_DIRS", "/etc/xdg")
    request.getfixturevalue("services")
    assert shortcuts.taken_by(key("Super+e")) == "Xfce (thunar)"
    assert shortcuts.taken_by(key("Super+Tab")) == "Xfce (switch_window_key)"
    start("xfsettingsd", "--disable-wm-check", **QUIET)  # which makes the user's set
    wait_for(lambda: "/commands/custom/override" in xfce._properties())
    query = ("xfconf-query", "-c", "xfce4-keyboard-shortcuts", "-p")
    subprocess.run([*query, "/commands/custom/<Super>e", "--reset"], check=True)
    by_hand = (
        "/commands/custom/<Primary><Alt>space",
        "-n",
        "-t",
        "string",
        "-s",
        "pomelo-assistant",
    )
    subprocess.run([*query, *by_hand], check=True)
    assert shortcuts.taken_by(key("Super+e")) is None
    assert shortcuts.trouble(FREE, grabbed=False) is None and not shortcuts.can_unbind(FREE)
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")  # where xfconf's keys do nothing
    assert shortcuts.trouble(FREE, grabbed=True)


def test_kde_runs_the_command_and_knows_others_keys(screen, summoned, start, monkeypatch, request):
    from pomelo_assistant.desktop.shortcuts.kde import SERVICE

    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    request.getfixturevalue("session_bus")
    if not shutil.which("kglobalaccel5"):
        pytest.skip("needs Plasma 5's kglobalaccel")
    start("kglobalaccel5", **QUIET)
    wait_for(lambda: SERVICE.service in bus.services("SESSION"))
    action = ["kwin", "Overview", "KWin", "Toggle Overview"]
    SERVICE.call("doRegister", "as", action)
    SERVICE.call("setShortcutKeys", "asa(ai)u", action, [([0x10000057, 0, 0, 0],)], 6)
    assert shortcuts.taken_by(key("Super+w")) == "KDE (Toggle Overview)"
    for shortcut in (OTHER, key("Ctrl+F9")):
        shortcuts.bind(shortcut)
    assert not shortcuts.is_bound(OTHER)
    pressing_makes("ctrl+F9", summoned)
    shortcuts.unbind()
    assert not shortcuts.is_bound(key("Ctrl+F9")) and shortcuts.taken_by(key("Super+w"))


RC = """<?xml version="1.0"?>
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <!-- 我的設定 -->
  <keyboard>
    <keybind key="C-A-t"><action name="Execute" command="lxterminal"/></keybind>
  </keyboard>
</openbox_config>
"""


@pytest.fixture
def labwc(home, start, tmp_path, monkeypatch):
    """Stands in for labwc's process and its command. Gives the user's file and the system's."""

    def labwc(*options):
        process = start(sys.executable, "-", *options, stdin=subprocess.PIPE)
        monkeypatch.setenv("LABWC_PID", str(process.pid))
        wait_for(shortcuts.can_bind)
        return home / ".config/labwc/rc.xml", tmp_path / "labwc/rc.xml"

    for folder in (tmp_path / "bin", tmp_path / "labwc", home / ".config/labwc"):
        folder.mkdir(parents=True)
    (tmp_path / "bin/labwc").symlink_to(shutil.which("true"))
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CONFIG_DIRS", str(tmp_path))
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "labwc:wlroots")
    return labwc


def test_labwcs_new_file_starts_as_the_one_it_hides(labwc, summoned, bare_screen, start):
    own, system = labwc()
    system.write_text(RC)
    for shortcut in (OTHER, FREE):
        shortcuts.bind(shortcut)
    assert own.read_text().count("<keybind") == 2 and "<!-- 我的設定 -->" in own.read_text()
    assert shortcuts.taken_by(key("Ctrl+Alt+t")) == "labwc (lxterminal)"
    start(
        "openbox", "--config-file", own, env=os.environ | {"XDG_DATA_DIRS": "/usr/share"}, **QUIET
    )
    pressing_makes("ctrl+alt+space", summoned)
    shortcuts.unbind()
    assert own.read_text().count("<keybind") == 1 and system.read_text() == RC


def test_a_merging_labwc_gets_only_our_key(labwc):
    own, system = labwc("-m")
    system.write_text(RC)
    shortcuts.bind(FREE)
    assert own.read_text().count("<keybind") == 1 and "<default" not in own.read_text()
    assert shortcuts.taken_by(key("Ctrl+Alt+t"))


def test_labwcs_built_in_keys_outlive_the_first_keybind(labwc):
    own, _system = labwc()
    for shortcut in (OTHER, FREE):
        shortcuts.bind(shortcut)
    assert own.read_text().count("<default/>") == 1


@pytest.mark.parametrize("options", ["--config-dir {}", "--config={}/rc.xml", "-C /x -c {}/rc.xml"])
def test_xfce_on_wayland_binds_in_the_file_that_its_labwc_reads(
    labwc, options, tmp_path, monkeypatch
):
    usual, _system = labwc(*options.format(tmp_path).split())
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "XFCE")
    (tmp_path / "rc.xml").write_text(RC)
    shortcuts.bind(FREE)
    assert (tmp_path / "rc.xml").read_text().count("<keybind") == 2 and not usual.exists()


def test_a_broken_rc_xml_is_left_alone(labwc):
    own, _system = labwc()
    own.write_text(RC[:-20])
    with pytest.raises(Failure, match=r"rc\.xml: .*line"):
        shortcuts.bind(FREE)
    assert own.read_text() == RC[:-20]
