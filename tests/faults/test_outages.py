"""Without room on the disk, a network, a sound server or a session bus."""

import os
import socket
import subprocess
import time

import pytest
from support.listening import open_microphones
from support.pet import RunningPet, configure
from support.processes import COMMAND, ask, pomi, wait_for
from support.speech import SoundServer

from pomelo_assistant import places, reminders, settings
from pomelo_assistant.audio import own_voice
from pomelo_assistant.desktop.appearance import NAMESPACE, PORTAL
from pomelo_assistant.desktop.bus import Remote
from pomelo_assistant.peers import peer_process


def bus_daemon():
    kind, _equals, name = os.environ["DBUS_SESSION_BUS_ADDRESS"].partition(",")[0].partition("=")
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(name if kind == "unix:path" else f"\0{name}")
        return peer_process(connection)


def test_it_goes_on_when_the_sound_server_and_the_bus_go(whole, null_sink, start, tmp_path):
    pet = whole.pet
    with pet.agent(name="watcher") as agent:
        wait_for(open_microphones, 60)
        pomi("what time is it")
        wait_for(lambda: own_voice.is_sounding(within=0), 60)
        null_sink.process.kill()
        null_sink.process.wait()
        os.kill(bus_daemon(), 9)
        wait_for(lambda: pet.state["microphone"] == "closed")
        assert agent.act("get_sensors")["ok"]
    for sentence in ("turn the volume up", "pause the music"):
        assert [call["ok"] for call in ask(sentence)["calls"]] == [False]
    whole.settle()
    reminders.add(time.time(), "tea")
    wait_for(lambda: pet.own_window("bubble") and not reminders.pending())

    SoundServer(start, tmp_path)
    wait_for(whole.use_wake_word(), 90)
    wait_for(whole.use_voice(), 60)


def test_it_listens_again_when_the_bus_comes_back(screen, fickle_bus, start_pet, start):
    pet = start_pet(companion_sense_media=1)
    wait_for(lambda: pet.shown)
    saver = Remote("SESSION", "", "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver")
    with pet.agent() as agent:

        def media():
            return agent.act("get_sensors")["sensors"]["media"]

        wait_for(media)
        fickle_bus.kill()
        wait_for(lambda: media() is None)
        fickle_bus.start()
        options = "--script=/etc/mpv/scripts/mpris.so --no-config --ao=null --vo=null --no-terminal"
        start("mpv", *options.split(), "av://lavfi:sine")
        wait_for(lambda: (media() or {}).get("status") == "playing", 60)

    dark = ("SettingChanged", "ssv", NAMESPACE, "color-scheme", ("u", 1))
    wait_for(lambda: PORTAL.emit(*dark) or pet.state["dark"], 60)
    saver.emit("ActiveChanged", "b", True)
    wait_for(lambda: not pet.shown)
    fickle_bus.kill()  # and with it the saver, which will never say that it has ended
    fickle_bus.start()
    wait_for(lambda: pet.shown, 60)


def test_a_first_start_on_a_full_disk_works_and_so_does_the_rest_once_there_is_room(
    home, small_disk, screen, start
):
    disk = small_disk(home)
    disk.fill()
    with open("/dev/full", "w") as log:  # noqa: PTH123
        pet = RunningPet(screen, start(COMMAND, "what time is it", stdout=log, stderr=log))
    wait_for(lambda: pet.shown and pet.state["expression"] == "happy", 60)
    refused = pomi("--ask", "remind me in 5 hours to rest")
    assert (refused.returncode, refused.stderr) == (1, "")
    assert "No space left on device" in refused.stdout
    assert "No space" in pet.act("set_script", script={"mood": "sad"})["error"]

    disk.empty()
    configure(assistant_style="purple", assistant_size=170)  # the first makes it write to its log
    wait_for(lambda: pet.state["size"] == 170)
    pomi("remind me in 5 hours to rest")
    wait_for(reminders.pending)


def test_a_full_runtime_folder_stops_neither_the_pet_nor_the_model(
    small_disk, screen, scripted_model, start_pet
):
    small_disk(places.runtime()).fill()
    scripted_model.replies("Once upon a time.")
    pet = start_pet(companion_websocket=1)
    pomi("remind me in 5 hours to rest")
    wait_for(lambda: pet.shown and reminders.pending())
    assert "Once upon a time." in ask("tell me a story")["reply"]


def test_with_no_network_at_all_only_the_weather_fails(screen, scripted_model, start):
    offline = ("unshare", "--net", COMMAND)  # where even the loopback is down
    if subprocess.run([*offline, "--version"], capture_output=True).returncode:
        pytest.skip("needs the right to make a network namespace")
    configure(assistant_greeted=1, companion_websocket=1, assistant_city="Taipei")
    settings.WEATHER_SERVER.set("http://127.0.0.1:9")
    scripted_model.replies("Once upon a time.")
    pet = RunningPet(screen, start(*offline, "tell me a story"))
    wait_for(lambda: pet.shown and scripted_model.requests, 60)
    environment = os.environ | {"no_proxy": "*"}
    weather = subprocess.run(
        [*offline, "--ask", "what's the weather"], capture_output=True, text=True, env=environment
    )
    assert (weather.returncode, weather.stderr) == (1, "")
    assert "Is the internet connected?" in weather.stdout
