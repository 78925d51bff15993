import os
import re
import select
import signal
import socket
import subprocess
import sys
from pathlib import Path

from support.pet import configure
from support.processes import pomi, wait_for
from support.services import install
from Xlib import XK, X

from pomelo_assistant import places
from pomelo_assistant.model import diagnosis


def doctor(**options):
    done = pomi("--doctor", **options)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout


def test_with_nothing_there_it_says_how_to_get_each_thing_and_writes_nothing(home):
    report = doctor(env=os.environ | {"PATH": str(home)})
    assert "✗ Display: There is no desktop here" in report
    for remedy in ("pulseaudio-utils", "network-manager", "libglib2.0-bin", "--download"):
        assert remedy in report
    assert list(home.iterdir()) == []


def test_it_says_what_looking_lacks():
    configure(assistant_model="qwen3-vl-2b")
    assert "· Looking: It needs a download first" in doctor()


def test_a_browser_that_is_not_the_default_will_do():
    assert "✗ Browser" in doctor()
    install("falkon", "true %u", "Categories=WebBrowser;")
    assert "✓ Browser: falkon" in doctor()


def test_it_reports_a_working_desktop(input_method, pet):
    input_method("fcitx", "pinyin", "fcitx")
    report = doctor()
    for line in (
        "✓ Display: X11",
        "✓ Window manager: Openbox",
        "· Compositor: None",
        "✓ Shortcut: Super+Shift+Space",
        "✓ Input method: Fcitx5",
        "✓ Chinese font: ",
    ):
        assert line in report


def test_it_reports_a_broken_one(bare_screen, start_pet, monkeypatch, home):
    space = bare_screen.display.keysym_to_keycode(XK.XK_space)
    bare_screen.root.grab_key(space, X.AnyModifier, False, X.GrabModeAsync, X.GrabModeAsync)
    bare_screen.display.sync()
    start_pet()
    (home / "fonts.conf").write_text("<fontconfig/>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(home / "fonts.conf"))
    monkeypatch.setenv("XMODIFIERS", "@im=fcitx")
    report = doctor()
    for line in (
        "✗ Window manager: None is running",
        "✗ Shortcut: Another program has",
        "✗ Input method: Fcitx5 is chosen but isn't running",
        "✗ Chinese font: None",
    ):
        assert line in report


def test_a_frozen_pet_does_not_hang_it(pet):
    pet.process.send_signal(signal.SIGSTOP)
    try:
        assert "✗ Shortcut: Pomi didn't answer" in doctor()
    finally:
        pet.process.send_signal(signal.SIGCONT)


def test_it_finds_the_mistakes_in_the_settings():
    places.config().mkdir(parents=True)
    lines = ["# ok", "assistant.size = 9000", "assistant.pet ＝ 0", "assistant.wandr = 0"]
    lines += ["dock.size = \x1b[2J", "assistant.style = \x1b[2J", "assistant.mirror = ftp://x"]
    places.settings_file().write_text("\n".join(lines))
    report = doctor()
    for finding in ("so 400 is used", "Line 3 isn't", "mean assistant.wander?", "assistant.style"):
        assert finding in report
    assert "assistant.mirror should be a web address" in report
    assert "dock" not in report and "\x1b" not in report


def test_it_finds_a_mistake_in_the_users_own_sentences():
    places.config().mkdir(parents=True)
    (places.config() / "sentences.toml").write_text('[sentences]\nfly = "take off"\n')
    assert "✗ Your sentences: " in doctor()


def test_it_says_why_the_server_cannot_start_or_stopped(home):
    configure(assistant_server=sys.executable, assistant_model="~/own.gguf")
    assert "✗ Server: I can't read the model" in doctor()
    (home / "own.gguf").touch()
    assert "Last time" not in doctor()
    diagnosis.note_exit(-9)
    assert "✗ Server: Last time: The model server was killed" in doctor()


def test_it_reports_a_server_that_is_still_loading(home, start):
    server = home / "server"
    server.write_text("#!/bin/sh\nexec sleep 60\n")
    server.chmod(0o700)
    configure(assistant_server=server, assistant_model=server)
    start(Path(sys.executable).with_name("pomelo-assistant"), "--serve")
    wait_for(diagnosis.log_file().exists)
    assert "· Server: Still loading" in doctor()


def test_it_contacts_neither_the_weather_service_nor_a_mirror():
    with socket.create_server(("127.0.0.1", 0)) as host:
        address = f"http://127.0.0.1:{host.getsockname()[1]}"
        configure(assistant_mirror=address, assistant_weather_server=address, assistant_city="x")
        doctor(env=os.environ | {"https_proxy": address, "http_proxy": address})
        assert select.select([host], [], [], 0)[0] == []


def test_it_speaks_the_desktops_language():
    configure(region_lang="zh_TW.UTF-8")
    assert "語言模型" in doctor()


def test_an_owner_can_measure_their_computer(stand_in_model):
    report = pomi("--measure").stdout
    assert re.search(r"✓ Drawing a frame: [\d.]+ ms", report)
    assert re.search(r"stand-in is ready in [\d.]+ s, reads \d+ tokens a second", report)


def test_a_system_too_old_for_the_engine_is_told_so_before_any_offer():
    def on_old_system(flag):
        script = (
            "from pomelo_assistant import cli; from pomelo_assistant.downloads import machine; "
            f"machine.glibc = lambda: '2.31'; cli.main(['{flag}'])"
        )
        command = [sys.executable, "-c", script]
        return subprocess.run(command, input="", capture_output=True, text=True)

    assert on_old_system("--doctor").stdout.count("needs glibc") == 1
    refused = on_old_system("--download")  # with no terminal, nothing could be agreed to
    assert "assistant.server" in refused.stderr and "[y/N]" not in refused.stderr
