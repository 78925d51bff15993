"""The main job, with nothing faked: hotkey, input method, bubble, quick path and a terminal."""

import os
import signal
import time

import pytest
from support.faults import Family
from support.pet import find_window, has_focus, xdotool
from support.processes import ask, pomi, wait_for

from pomelo_assistant import places


def terminal(screen):
    return find_window(screen, "WM_CLASS", "xterm") or find_window(screen, "WM_CLASS", "uxterm")


def summon(pet):
    xdotool("key", "super+shift+space")
    return pet.focused_window("bubble")


def test_a_terminal_opens_and_closes_on_request_in_zhuyin(screen, input_method, start_pet):
    input_method("fcitx", "chewing", "fcitx")
    pet = start_pet(region_lang="zh_TW.UTF-8")
    wait_for(lambda: pet.shown)

    xdotool("key", "super+shift+space")
    xdotool(
        "type", "--delay", 30, "283d9 5j/ 2j0 ru "
    )  # 打開終端機, before the bubble is even there
    xdotool("key", "Return")  # ends the composition
    pet.focused_window("bubble")
    time.sleep(2)
    assert not terminal(screen)
    xdotool("key", "Return")
    wait_for(lambda: has_focus(screen, terminal(screen)))

    summon(pet)
    xdotool("type", "--delay", 30, "ej0 1u45j/ 2j0 ru ")  # 關閉終端機
    xdotool("key", "Return", "Return")
    wait_for(lambda: not terminal(screen))

    xdotool("key", "Escape")
    wait_for(lambda: not pet.own_window("bubble"))
    assert pomi("--quit").returncode == 0
    assert pet.process.wait(5) == 0


@pytest.mark.parametrize(
    ("framework", "engine", "module"),
    [
        ("fcitx", "pinyin", "fcitx"),
        ("fcitx", "pinyin", "xim"),
        ("ibus", "libpinyin", "ibus"),
        ("ibus", "libpinyin", "xim"),
    ],
)
def test_pinyin_arrives_by_every_route(screen, input_method, start_pet, framework, engine, module):
    input_method(framework, engine, module)
    pet = start_pet(region_lang="zh_CN.UTF-8")
    wait_for(lambda: pet.shown)
    summon(pet)
    time.sleep(1)  # the engine loads its dictionary

    xdotool("type", "--delay", 30, "ni")
    xdotool("key", "Escape")  # drops the composition, and leaves the bubble
    xdotool("type", "--delay", 30, "dakai xterm")  # 打开, and letters that are still being composed
    xdotool("key", "Return")  # takes them as they are
    time.sleep(1)
    assert not terminal(screen)
    xdotool("key", "Return")
    wait_for(lambda: terminal(screen))
    assert pet.own_window("bubble")


@pytest.mark.parametrize(
    ("framework", "engine", "stalled"),
    [
        ("ibus", "libpinyin", "--assistant"),
        ("ibus", "libpinyin", "ibus-x11"),
        ("fcitx", "pinyin", "fcitx5"),
    ],
)
def test_words_typed_through_xim_during_a_stall_keep_their_order(
    input_method, scripted_model, start_pet, monkeypatch, framework, engine, stalled
):
    family = Family(monkeypatch)
    input_method(framework, engine, "xim")
    scripted_model.replies("好。")
    pet = start_pet(region_lang="zh_CN.UTF-8")
    wait_for(lambda: pet.shown)
    summon(pet)
    time.sleep(1)  # the engine loads its dictionary

    (process,) = family.alive(stalled)
    os.kill(process, signal.SIGSTOP)
    try:
        xdotool("type", "--delay", 10, "women 1xihuan 2pingguo 3")
        xdotool("key", "Return")
    finally:
        os.kill(process, signal.SIGCONT)
    (request,) = wait_for(lambda: scripted_model.requests, 60)
    assert "我们1喜欢2苹果3" in request["messages"][-1]["content"]


def test_the_model_calls_a_tool_from_the_bubble(stand_in_model, pet):
    summon(pet)
    wait_for(places.model_socket().exists)  # it warms up while the user types
    xdotool("type", "--delay", 5, "split 84 among 4 people")
    xdotool("key", "Return")
    wait_for(lambda: pet.state["expression"] == "happy", 120)
    (call,) = ask("split 84 among 4 people")["calls"]
    assert (call["tool"], call["ok"]) == ("calculate", True)
    assert pomi("--quit").returncode == 0
    assert not places.model_socket().exists()
