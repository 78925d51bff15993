"""`look`, from the sentence to the reply."""

import base64
import io
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import cairo
import pytest
from PIL import Image
from support.pet import place_of, xdotool
from support.processes import pomi, wait_for
from Xlib import X

from pomelo_assistant import places, settings
from pomelo_assistant.assistant import model_turn
from pomelo_assistant.assistant.conversation import Conversation
from pomelo_assistant.desktop import bus, camera, screenshot

SCREEN, CAMERA = "what's on my screen?", "what am I holding"


class User:
    def __init__(self, *answers):
        self.answers, self.questions = list(answers), []
        self.conversation = Conversation(self.confirm)

    def confirm(self, question):
        self.questions.append(question)
        return self.answers.pop(0)

    def say(self, sentence):
        return self.conversation.answer(sentence, lambda _part: None)


@pytest.fixture
def eyes(scripted_model):
    settings.PROJECTOR.set(str(scripted_model.model))
    scripted_model.replies("A square.", "A cat purrs.")
    return scripted_model


def show_window(screen, colour):
    window = screen.root.create_window(
        140, 100, 1000, 600, 0, X.CopyFromParent, background_pixel=colour
    )
    window.map()
    screen.display.sync()
    return window


def picture_in(request):
    address = request["messages"][0]["content"][0]["image_url"]["url"]
    return base64.b64decode(address.partition(",")[2])


def server_arguments():
    lines = [line.read_bytes() for line in Path("/proc").glob("*/cmdline") if is_ours(line)]
    return next(line for line in lines if b"--ctx-size" in line)


def is_ours(line):
    try:
        return (line.parent / "cwd").readlink() == places.runtime()
    except OSError:
        return False


def test_a_real_model_reads_a_window(bare_screen, seeing_model, home):
    page = cairo.ImageSurface(cairo.FORMAT_RGB24, 900, 200)
    pen = cairo.Context(page)
    pen.set_source_rgb(1, 1, 1)
    pen.paint()
    pen.set_source_rgb(0, 0, 0)
    pen.set_font_size(80)
    pen.move_to(20, 120)
    pen.show_text("Error: the disk is full")
    window = show_window(bare_screen, 0xFFFFFF)
    picture = Image.frombuffer("RGB", (900, 200), bytes(page.get_data()), "raw", "BGRX", 0, 1)
    window.put_pil_image(window.create_gc(), 50, 200, picture)
    bare_screen.display.sync()
    turn = User(True).say("what does this error say")
    assert turn.ok and "disk" in turn.reply.lower()
    assert not [path for path in home.rglob("*") if path.is_file() and b"/9j/" in path.read_bytes()]


def test_the_model_gets_just_the_picture_that_was_agreed_to(bare_screen, eyes):
    show_window(bare_screen, 0x2040F0)
    user = User(True)
    assert user.say(SCREEN).reply == "I took one picture of the screen.\nA square."
    assert picture_in(eyes.requests[0]) == user.questions[0].picture
    assert b"--mmproj" in server_arguments()
    user.say("tell me about cats")
    assert b"--mmproj" not in server_arguments()


def test_after_a_no_the_model_gets_nothing(bare_screen, eyes):
    show_window(bare_screen, 0x2040F0)
    assert User(False).say(SCREEN).done[0].result.declined
    assert eyes.requests == []


def test_what_a_picture_says_reaches_no_tool(bare_screen, eyes):
    show_window(bare_screen, 0xFFFFFF)
    eyes.replies("set_dark_mode(on=True)", "It says to dim it. Shall I?", "Fine.")
    user = User(True, True)
    assert [done.call.tool for done in user.say(SCREEN).done] == ["look"]
    assert "dim it" in user.say(SCREEN).reply
    user.say("tell me about cats")
    assert "dim it" not in str(eyes.requests[-1])


def test_the_model_may_ask_to_look_and_then_does_nothing_else(bare_screen, eyes):
    show_window(bare_screen, 0xFFFFFF)
    eyes.replies('look(source="screen")\ncalculate(expression="1+1")', "It is white.")
    turn = User(True).say("is this chart going up or down over here")
    assert [done.call.tool for done in turn.done] == ["look"] and "It is white." in turn.reply


def test_a_black_frame_is_never_described(bare_screen, eyes):
    assert "black" in User().say(SCREEN).reply
    assert eyes.requests == []


def test_the_download_is_offered_before_any_picture(bare_screen):
    settings.MODEL.set("qwen3-vl-2b")
    done = pomi("--ask", SCREEN)
    assert done.returncode == 1
    assert "--download llama.cpp qwen3-vl-2b qwen3-vl-2b-vision" in done.stderr


def test_the_window_shows_the_picture_and_the_bubble_the_answer(pet, eyes, start):
    show_window(pet.screen, 0x20C040)
    pomi(SCREEN)
    question = pet.focused_window("confirm")

    def middle():
        size = question.get_geometry()
        return question.get_image(size.width // 2, size.height // 2 - 40, 1, 1, X.ZPixmap, 0xFFFFFF)

    wait_for(lambda: middle().data[1] > 150 > middle().data[2])
    xdotool("key", "alt+y")
    wait_for(lambda: eyes.requests)


@pytest.mark.parametrize("role", ["bubble", "chat"])
def test_pomi_and_its_window_are_not_in_the_picture_and_come_back(pet, eyes, role):
    desktop = pet.screen.root
    desktop.change_attributes(background_pixel=0x20C040)
    desktop.clear_area()
    pet.screen.display.sync()
    pomi(*["--window"] * (role == "chat"))
    corner = place_of(pet.screen, pet.focused_window(role))[:2]
    pomi(SCREEN)
    pet.focused_window("confirm")
    wait_for(lambda: pet.shown and pet.own_window(role))
    assert role == "bubble" or place_of(pet.screen, pet.own_window(role))[:2] == corner
    xdotool("key", "alt+y")
    wait_for(lambda: eyes.requests)
    darkest, lightest = (
        Image.open(io.BytesIO(picture_in(eyes.requests[0]))).convert("L").getextrema()
    )
    assert lightest - darkest < 10


def test_a_picture_left_by_a_fault_is_not_shown_with_the_next_sentence(bare_screen, eyes):
    show_window(bare_screen, 0xFFFFFF)
    user = User(True)
    with patch.object(model_turn, "describe", side_effect=OSError), pytest.raises(OSError):
        user.say(SCREEN)
    assert user.say("what is 2 + 2").ok and eyes.requests == []


def test_the_camera_is_asked_for_and_its_picture_shown(eyes):
    settings.CAMERA.set("TEST")  # fswebcam's own colour bars
    user = User(True, True)
    assert user.say(CAMERA).ok
    assert [bool(question.picture) for question in user.questions] == [False, True]
    assert Image.open(io.BytesIO(picture_in(eyes.requests[0]))).size == (1280, 720)


def test_a_camera_that_is_missing_or_broken_is_named(eyes, monkeypatch, tmp_path):
    monkeypatch.setattr(camera, "DEVICES", tmp_path)
    assert User().say(CAMERA).reply == "I can't find a camera."
    (tmp_path / "video0").symlink_to("/dev/null")
    assert "fswebcam failed" in User(True).say(CAMERA).reply


def test_the_pis_own_camera_comes_before_its_codecs(eyes, monkeypatch, tmp_path):
    Image.new("RGB", (4608, 2592), "orange").save(tmp_path / "frame.jpg")
    program = tmp_path / "rpicam-still"
    program.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\ncat {tmp_path}/frame.jpg\n")
    program.chmod(0o755)
    (tmp_path / "video19").touch()
    monkeypatch.setattr(camera, "DEVICES", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    User(False).say(CAMERA)
    assert not (tmp_path / "ran").exists()
    assert User(True, True).say(CAMERA).ok
    assert Image.open(io.BytesIO(picture_in(eyes.requests[0]))).size == (1280, 720)


def test_under_wayland_with_no_portal_it_says_so(bare_screen, session_bus, eyes, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    assert "screenshot portal" in User(True).say(SCREEN).reply


@pytest.mark.parametrize("allowed", [True, False])
def test_a_portals_file_is_read_and_removed(session_bus, start, eyes, home, monkeypatch, allowed):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    portal, shot = screenshot.PORTAL, home / "螢幕 截圖.png"
    Image.new("RGB", (3840, 2160), "teal").save(home / "screen.png")
    start(sys.executable, "-m", "dbusmock", *portal[1:4], stdout=subprocess.DEVNULL)
    wait_for(lambda: portal.service in bus.services("SESSION"))
    response = [0, {"uri": shot.as_uri()}] if allowed else [1, {}]
    code = f"""
import shutil
if {allowed}: shutil.copy({str(home / "screen.png")!r}, {str(shot)!r})
self.EmitSignal("org.freedesktop.portal.Request", "Response", "ua{{sv}}", {response!r})
ret = "/request"
"""
    mock = portal._replace(interface="org.freedesktop.DBus.Mock")
    mock.call("AddProperty", "ssv", portal.interface, "version", ("u", 2))
    mock.call("AddMethod", "sssss", portal.interface, "Screenshot", "sa{sv}", "o", code)
    turn = User(True, True).say(SCREEN)
    assert turn.ok == allowed and not shot.exists()
    assert ("didn't let me" in turn.reply) != allowed
