"""The bubble, the chat window and the menu, as the user works them."""

import os
import resource
import signal
import subprocess
import time

import pytest
from support.pet import configure, events_of, has_focus, place_of, xdotool
from support.processes import ask, pomi, wait_for
from Xlib import X, Xatom

from pomelo_assistant import reminders, settings
from pomelo_assistant.desktop.geometry import Rect


@pytest.fixture
def editor(screen, other_window):
    window = other_window(Rect(20, 20, 400, 300))
    wait_for(lambda: has_focus(screen, window))
    return window


def say(text):
    xdotool("type", "--delay", 5, text)
    xdotool("key", "Return")


def test_it_sits_above_the_head_and_follows_the_pet(screen, pet):
    pet.act("move_to", position={"x": 640, "y": 700})
    pet.click()
    place = place_of(screen, pet.focused_window("bubble"))
    assert (place.left + place.right) / 2 == pytest.approx(640, abs=2)
    assert place.bottom == pytest.approx(700 - pet.state["height"], abs=2)

    xdotool("mousedown", 1, "mousemove", 0, 0, "mouseup", 1)
    wait_for(lambda: place_of(screen, pet.own_window("bubble")).left < 20)
    wait_for(
        lambda: place_of(screen, pet.own_window("bubble")).top >= pet.position[1]
    )  # no room above


def test_a_smaller_pet_has_the_same_bubble(screen, pet):
    pomi()
    before = place_of(screen, pet.focused_window("bubble"))
    configure(assistant_size=100)
    wait_for(lambda: place_of(screen, pet.own_window("bubble")).top > before.top)
    after = place_of(screen, pet.own_window("bubble"))
    assert (after.width, after.height) == (before.width, before.height)


@pytest.mark.parametrize("close", ["escape", "click"])
def test_closing_gives_the_focus_back(screen, editor, pet, close):
    pet.click()
    pet.focused_window("bubble")
    time.sleep(0.3)  # or it would be a double click
    xdotool("key", "Escape") if close == "escape" else pet.click()
    wait_for(lambda: not pet.own_window("bubble") and has_focus(screen, editor))
    wait_for(lambda: pet.state["attention"] == "off")


def test_it_closes_after_thirty_seconds_without_a_message_or_a_key(
    screen, input_method, editor, start_pet
):
    input_method("fcitx", "pinyin", "fcitx")
    pet = start_pet()
    pomi("hello")
    pet.focused_window("bubble")
    time.sleep(5)
    asked = time.monotonic()
    xdotool("type", "nihao")  # keys that only the input method sees
    wait_for(lambda: not pet.own_window("bubble"), 50)
    assert time.monotonic() - asked >= 30
    wait_for(lambda: has_focus(screen, editor))


def test_no_key_typed_after_the_hotkey_goes_to_the_window_below(screen, editor, pet):
    xdotool("key", "super+shift+space")
    say("remind me in 2 hours to Stretch")
    assert wait_for(reminders.pending)[0].text == "Stretch"
    modifiers = {screen.display.keysym_to_keycode(keysym) for keysym in (0xFFEB, 0xFFE1)}
    assert {key.detail for key in events_of(screen, X.KeyPress)} <= modifiers


def test_the_mouth_moves_while_the_answer_appears_and_then_it_smiles(pet):
    pomi("what can you do")
    wait_for(lambda: pet.state["attention"] == "speaking")
    wait_for(lambda: pet.state["expression"] == "happy")
    pomi("why is the sky blue")  # and there is no model
    wait_for(lambda: pet.state["expression"] == "sad")


def test_the_first_hello_comes_once_and_takes_no_focus(screen, editor, start_pet):
    pet = start_pet(assistant_greeted=0)
    wait_for(lambda: pet.own_window("bubble") and pet.state["attention"] == "done")
    assert settings.GREETED.get()
    assert has_focus(screen, editor)
    x, y = pet.position
    xdotool("mousemove", x - 100, y - pet.state["height"] - 45, "click", 1)
    pet.focused_window("bubble")


@pytest.fixture
def notifications(screen, session_bus, start):
    from pomelo_assistant.desktop.bus import services

    start("dunst", stderr=subprocess.DEVNULL)
    wait_for(lambda: "org.freedesktop.Notifications" in services("SESSION"))
    return lambda: int(subprocess.check_output(["dunstctl", "count", "displayed"]))


def test_a_reminder_brings_the_pet_and_a_notification(screen, editor, notifications, pet):
    assert ask("remind me in 2 seconds to <b>drink")["calls"][0]["ok"]
    assert not pet.own_window("bubble")
    wait_for(lambda: pet.own_window("bubble") and notifications() == 1)
    wait_for(lambda: not reminders.pending())
    assert has_focus(screen, editor)


def test_a_missed_reminder_is_shown_once(screen, notifications, start_pet):
    reminders.add(time.time() - 3600, "call Mum")
    pet = start_pet()
    wait_for(lambda: pet.own_window("bubble") and notifications() == 1)
    wait_for(lambda: not reminders.pending())
    pomi("--quit")
    pet = start_pet()
    time.sleep(2)
    assert (pet.own_window("bubble"), notifications()) == (None, 1)


@pytest.mark.parametrize("answer", ["yes", "enter", "escape", "crash"])
def test_only_a_yes_in_the_confirmation_window_acts(home, pet, answer):
    note = home / "todo.txt"
    note.write_text("milk\n")
    configure(assistant_sfx=0)
    pomi("add eggs to the end of todo.txt")
    window = pet.focused_window("confirm")
    if answer == "crash":
        os.kill(pet.screen.numbers(window, "_NET_WM_PID")[0], signal.SIGKILL)
    else:
        xdotool("key", {"yes": "alt+y", "enter": "Return", "escape": "Escape"}[answer])
    wait_for(lambda: not pet.own_window("confirm"))
    pomi("hello")  # which is answered only after the first
    wait_for(lambda: pet.state["expression"] == "happy")
    assert note.read_text() == ("milk\neggs\n" if answer == "yes" else "milk\n")
    pet.focused_window("bubble")


def test_escape_also_cancels_what_was_waiting_its_turn(screen, home, pet):
    (home / "todo.txt").write_text("milk\n")
    pet.act("move_to", position={"x": 700, "y": 660})
    pomi("add eggs to the end of todo.txt")
    confirmation = pet.focused_window("confirm")
    pomi("remind me in 10 minutes to rest")
    bubble = pet.focused_window("bubble")
    stack = screen.numbers(screen.root, "_NET_CLIENT_LIST_STACKING")
    assert stack.index(confirmation.id) > stack.index(bubble.id)
    xdotool("key", "Escape")
    wait_for(lambda: not pet.own_window("confirm"))
    pomi("hello")
    wait_for(lambda: pet.state["expression"] == "happy")
    assert (reminders.pending(), (home / "todo.txt").read_text()) == ([], "milk\n")


def test_a_reminder_shows_over_a_fullscreen_window(screen, editor, pet):
    screen.ask_window_manager(editor, "_NET_WM_STATE", 1, screen.atom("_NET_WM_STATE_FULLSCREEN"))
    wait_for(lambda: not pet.shown)
    reminders.add(time.time(), "tea")
    bubble = wait_for(lambda: pet.own_window("bubble"))
    on_top = [w for w in screen.root.query_tree().children if w.get_attributes().map_state][-1]
    assert on_top == bubble
    assert has_focus(screen, editor)


def test_a_reminder_shows_when_the_disk_is_full(screen, pet):
    resource.prlimit(pet.process.pid, resource.RLIMIT_FSIZE, (100_000, 100_000))
    for _ in range(300):  # too many for the file to be written again
        reminders.add(time.time() + 3600, "x" * 400)
    reminders.add(time.time(), "tea")
    wait_for(lambda: pet.own_window("bubble"))
    assert reminders.pending()[0].text == "tea"


def test_the_bubble_follows_a_new_scale(screen, pet):
    pomi()
    before = place_of(screen, pet.focused_window("bubble"))
    screen.root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, b"Xft.dpi:\t192\n")
    wait_for(lambda: place_of(screen, pet.own_window("bubble")).width == 2 * before.width)


def test_the_hotkey_brings_the_chat_from_another_workspace(screen, pet):
    pomi("--window")
    pet.focused_window("chat")
    screen.ask_window_manager(screen.root, "_NET_CURRENT_DESKTOP", 1)
    wait_for(lambda: not pet.own_window("chat"))
    xdotool("key", "super+shift+space")
    pet.focused_window("chat")


def test_a_choice_is_picked_from_the_keyboard(home, pet):
    for folder in ("a", "b"):
        (home / folder).mkdir()
        (home / folder / "diary.txt").write_text("day one\n")
    pomi("add rain to the end of diary.txt")
    pet.focused_window("bubble")
    wait_for(lambda: pet.state["expression"] == "happy")
    xdotool("key", "shift+Tab", "space")
    pet.focused_window("confirm")
    xdotool("key", "alt+y")
    wait_for(
        lambda: (
            sorted("rain" in file.read_text() for file in home.glob("?/diary.txt")) == [False, True]
        )
    )


def test_with_the_pet_off_the_hotkey_opens_the_chat_window(screen, start_pet):
    pet = start_pet(assistant_pet=0)
    window = pet.focused_window("chat")
    assert not pet.shown
    screen.ask_window_manager(window, "_NET_CLOSE_WINDOW")
    wait_for(lambda: not pet.own_window("chat"))
    xdotool("key", "super+shift+space")
    say("remind me in 2 hours to rest")
    wait_for(reminders.pending)
    pet.focused_window("chat")


def test_the_chat_window_takes_over_from_the_bubble(pet):
    pomi("hello")
    pet.focused_window("bubble")
    assert pomi("--window").returncode == 0
    pet.focused_window("chat")
    assert not pet.own_window("bubble")


def test_the_menu_quits(screen, pet):
    def menu_is_open():
        windows = [
            child for child in screen.root.query_tree().children if screen.text(child, "WM_CLASS")
        ]
        return any(
            w.get_attributes().override_redirect and w.get_attributes().map_state for w in windows
        )

    pet.click(3)
    wait_for(menu_is_open)
    xdotool("key", "End", "Return")
    assert pet.process.wait(10) == 0
