"""The settings window, driven from the keyboard."""

import json
import resource
import subprocess
import sys
from pathlib import Path

import pytest
import support
from support import vrm_files
from support.downloads import loopback_pins, stall  # noqa: F401
from support.pet import configure, xdotool
from support.processes import pomi, wait_for
from support.shortcuts import gnome, services  # noqa: F401
from Xlib import X

from pomelo_assistant import places, settings, settings_file
from pomelo_assistant.desktop import shortcuts
from pomelo_assistant.downloads import pins, store
from pomelo_assistant.keys import Shortcut

PROGRAM = Path(support.__file__).with_name("settings_window.py")


class Window:
    def __init__(self, process):
        self.process = process

    def look(self, *call):
        print(json.dumps(call or None), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def shows(self, text):
        return wait_for(lambda: text in self.look()["text"])

    def tab(self):
        before = self.look()["focus"]
        xdotool("key", "Tab")
        wait_for(lambda: self.look()["focus"] != before)
        return self.look()["focus"]

    def turn_to(self, page):
        """From the list of pages."""
        while (before := self.look()["focus"]) != page:
            xdotool("key", "Down")
            wait_for(lambda: self.look()["focus"] != before)

    def press(self, name, *keys):
        assert self.look()["focus"] == name or any(self.tab() == name for _ in range(40))
        xdotool("key", *keys or ["space"])


@pytest.fixture(autouse=True)
def icons(home, monkeypatch):
    """GTK aborts at its first icon if it can't find the MIME database."""
    monkeypatch.setenv("XDG_DATA_DIRS", "/usr/share")


@pytest.fixture
def open_window(screen, start, tmp_path):
    log = tmp_path / "window.log"

    def open_window(*call):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with log.open("w") as errors:
            window = Window(start(sys.executable, PROGRAM, pins.TABLE, stderr=errors, **pipes))
        window.look(*call or ["open"])
        wait_for(lambda: window.look()["open"])
        return window

    yield open_window
    assert "Traceback" not in log.read_text(), log.read_text()


def test_opening_it_and_walking_through_writes_nothing_and_every_stop_has_a_name(open_window):
    window = open_window()
    stops = []
    for page in settings.PAGES:
        window.turn_to(page)
        stops += iter(window.tab, page)
    assert all(stops)
    assert {"Space black", "Volume", "Model", "Idle minutes", "Mirror", "Play: Called"} <= set(
        stops
    )
    assert not places.settings_file().exists()


def test_each_kind_of_row_saves_its_setting(open_window):
    window = open_window()
    for name in ("Mint green", "Dark", "Large", "Eyes match the accent colour", "Pink"):
        window.press(name)
    window.press("Appearance")
    window.turn_to("Answers")
    window.press("Model", "Down")
    window.press("Idle minutes", "ctrl+a", "2", "5")
    window.press("City", "K", "y", "o", "t", "o", "Escape")  # closing saves what was typed
    wait_for(lambda: not window.look()["open"])
    assert settings_file.read() == {
        "assistant.style": "2",
        "assistant.look": "2",
        "assistant.size": "170",
        "assistant.eye_follow": "0",
        "assistant.eye_color": "#ff6fae",
        "assistant.model": "qwen3-vl-2b",
        "assistant.idle_minutes": "25",
        "assistant.city": "Kyoto",
    }


def test_a_file_of_the_users_own_can_be_chosen(open_window, tmp_path):
    model = tmp_path / "own.gguf"
    model.touch()
    configure(assistant_model="qwen3-vl-4b")
    window = open_window()
    window.turn_to("Answers")
    window.press("Model", "Down")
    wait_for(lambda: not window.look()["open"])

    def chosen():
        xdotool("sleep", 0.5, "key", "Return")  # the chooser doesn't say when it is ready
        return settings.MODEL.get() == str(model)

    xdotool("sleep", 1, "key", "ctrl+l", "sleep", 1, "type", model)
    wait_for(chosen)


def test_a_row_that_would_make_no_difference_is_passed_over(open_window):
    window = open_window()
    window.turn_to("Voice")
    assert "Wake to “Hey Pomi”" not in iter(window.tab, "Voice")
    window.press("Voice input")
    wait_for(settings.LISTEN.get)
    assert window.tab() == "Wake to “Hey Pomi”"


def test_sounds_are_previewed(open_window):
    window = open_window()
    window.turn_to("Sounds")
    window.press("Bells")
    window.press("Volume", "Right")
    wait_for(lambda: settings.VOLUME.get() == 65)
    window.press("Play: Picked up")
    wait_for(lambda: window.look()["played"] == ["done", "done", "lift"])


def test_it_follows_hand_edits_and_says_what_is_wrong_with_one(open_window):
    window = open_window()
    configure(assistant_style=4, assistant_size=9000, assistant_look="dusk")
    window.shows("assistant.size can't be “9000”, so 400 is used.")
    window.shows("“dusk”")
    assert window.look()["on"][:3] == ["Sky blue", "Automatic", "Eyes match the accent colour"]
    assert settings_file.read()["assistant.size"] == "9000"
    window.press("Automatic")
    wait_for(lambda: "“dusk”" not in window.look()["text"])


def test_a_failed_write_is_shown_and_taken_back(open_window):
    configure(assistant_style=1, other_key="x" * 20_000)
    window = open_window()
    resource.prlimit(window.process.pid, resource.RLIMIT_FSIZE, (10_000, 10_000))
    window.press("Sky blue")
    window.shows("“Style” couldn't be saved: File too large")
    assert window.look()["on"][0] == "Pomelo yellow"
    assert settings.STYLE.get() == 1


def test_the_thumbnails_follow_the_eye_colour(open_window, screen):
    def green_pixels():
        size = screen.root.get_geometry()
        data = screen.root.get_image(0, 0, size.width, size.height // 2, X.ZPixmap, -1 % 2**32).data
        return sum(
            g > 200 and max(r, b) < 110
            for b, g, r in zip(*[data[n::4] for n in range(3)], strict=True)
        )

    open_window()
    before = green_pixels()
    configure(assistant_eye_follow=0, assistant_eye_color="#00ff00")
    wait_for(lambda: green_pixels() > before + 100)


def test_a_download_goes_on_after_the_window_is_closed(host, open_window):
    name = "qwen3-vl-2b"
    host.script.append(stall(1000))
    window = open_window("download", [name])
    window.shows("Cancel")
    xdotool("key", "Escape")
    wait_for(lambda: not window.look()["open"])
    assert window.look()["busy"] and not store.installed(name)


def test_a_shortcut_is_recorded_unless_it_is_typing_or_the_input_methods(open_window, monkeypatch):
    monkeypatch.setenv("XMODIFIERS", "@im=fcitx")
    window = open_window("open_hotkey")
    xdotool("key", "space")
    window.shows("Press the keys…")
    xdotool("key", "shift+a")
    window.shows("Hold Super, Ctrl or Alt")
    xdotool("key", "ctrl+space")
    window.shows("Ctrl+Space is used by Fcitx5.")
    assert not settings.HOTKEY.is_set()
    xdotool("key", "super+shift+1")
    wait_for(lambda: window.look()["focus"] == "Shortcut: Super+Shift+1")
    xdotool("key", "space")
    window.shows("Press the keys…")
    xdotool("key", "Escape")
    wait_for(lambda: "Press the keys…" not in window.look()["text"])
    assert window.look()["open"] and str(settings.HOTKEY.get()) == "Super+Shift+1"


@pytest.mark.parametrize("place", [(5, 5), (700, 600)], ids=["outside", "inside"])
def test_a_click_ends_the_recording_and_frees_the_keyboard(open_window, screen, place):
    window = open_window("open_hotkey")
    xdotool("key", "space")
    window.shows("Press the keys…")
    xdotool("mousemove", *place, "click", 1)
    wait_for(lambda: "Press the keys…" not in window.look()["text"])
    mode = X.GrabModeAsync
    wait_for(lambda: screen.root.grab_keyboard(False, mode, mode, X.CurrentTime) == X.GrabSuccess)


def test_on_gnomes_wayland_one_click_binds_a_free_key(gnome, open_window, monkeypatch):  # noqa: F811
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    window = open_window("open_hotkey")
    window.shows("is used by GNOME (switching input sources)")
    window.press("Add Ctrl+Alt+Space to the desktop's shortcuts")
    window.shows("It is in your desktop's shortcuts.")
    assert shortcuts.is_bound(settings.HOTKEY.get())
    xdotool("key", "space")
    window.shows("Press the keys…")
    xdotool("key", "super+F8")
    wait_for(lambda: shortcuts.is_bound(Shortcut.parse("Super+F8")))
    assert not shortcuts.is_bound(Shortcut.parse("Ctrl+Alt+space"))
    window.press("Remove")
    window.shows("Add it to the desktop's shortcuts")


def test_the_real_pet_opens_it_and_follows_it(pet):
    size = pet.state["size"]
    assert pomi("--settings").returncode == 0
    pet.focused_window("settings")
    xdotool("key", *["Tab"] * 10, "space")  # past six styles and three looks, to Small
    wait_for(lambda: pet.state["size"] < size)
    assert settings.SIZE.get() == 100


def test_an_agents_address_is_saved_only_when_it_is_whole(open_window):
    window = open_window()
    window.turn_to("Agents")
    window.press("Agent's address", "w", "s")
    xdotool("type", "://")
    window.shows("ws://")
    xdotool("sleep", 1)  # longer than the pause after which other fields are saved
    assert not settings.AGENT_URL.is_set()
    assert window.tab() == "Agent's token"
    window.shows("address looks like wss://")
    xdotool("key", "x", "Return")
    wait_for(lambda: settings.AGENT_TOKEN.get() == "x")
    assert settings.AGENT_URL.get() == "ws://"


def choose_in(window, button, path):
    window.press(button)
    wait_for(lambda: not window.look()["open"])
    xdotool("sleep", 1, "key", "ctrl+l", "sleep", 1, "type", path)

    def closed():
        if not window.look()["open"]:
            xdotool("key", "Return", "sleep", 1)  # the chooser doesn't say when it is ready
        return window.look()["open"]

    wait_for(closed)


def test_an_avatar_is_saved_once_it_loads_and_its_credits_stay_text(open_window, tmp_path):
    girl = vrm_files.humanoid()
    girl.json["extensions"]["VRMC_vrm"]["meta"] |= {"name": "<i>A", "authors": ["<b>B & C"]}
    (tmp_path / "cut.vrm").write_bytes(bytes(girl)[:999])
    window = open_window()
    window.turn_to("Avatar")
    choose_in(window, "Choose a file…", girl.save(tmp_path / "girl.vrm"))
    window.shows("<i>A\nAuthor: <b>B & C\nLicence: VRM Public License 1.0")
    choose_in(window, "Choose a file…", tmp_path / "cut.vrm")
    window.shows("I couldn't load cut.vrm. It is cut short.")
    assert settings.AVATAR.get() == str(tmp_path / "girl.vrm")
    window.press("Back to the robot")
    window.shows("The robot")
    assert not settings.AVATAR.is_set()


def test_a_style_brings_the_robot_back_from_an_avatar_that_has_gone(open_window):
    configure(assistant_avatar="~/gone.vrm")
    window = open_window()
    assert "Classic white" not in window.look()["on"]
    window.press("Classic white")
    wait_for(lambda: not settings.AVATAR.is_set() and "Classic white" in window.look()["on"])


def test_an_animation_is_added_and_thrown_away(open_window, home):
    window = open_window()
    window.turn_to("Avatar")
    choose_in(window, "Add .vrma files…", vrm_files.animation().save(home.parent / "Bow.vrma"))
    window.shows("bow")
    window.press("Move to the trash: bow")
    wait_for(lambda: "bow" not in window.look()["text"])
    assert (home / ".local/share/Trash/files/bow.vrma").exists()
