"""The real pet, driven by an agent and by a script's file."""

import base64
import io
import json
import socket
import subprocess
import tomllib

import cairo
from support.pet import Agent, xdotool
from support.processes import wait_for
from support.scripts import WHOLE, rules, save

from pomelo_assistant import places
from pomelo_assistant.desktop.bus import services
from pomelo_assistant.desktop.geometry import Rect
from pomelo_assistant.desktop.notifications import notify
from pomelo_assistant.pet.actions import ACTIONS, public_actions

THERE = {"x": 400, "y": 500}


def picture(agent):
    result = agent.act("get_picture")
    surface = cairo.ImageSurface.create_from_png(io.BytesIO(base64.b64decode(result["png"])))
    assert (surface.get_width(), surface.get_height()) == (result["width"], result["height"])
    return bytes(surface.get_data())


def test_every_public_action_is_described():
    for declared in public_actions().values():
        schema = json.loads(json.dumps(declared.schema()))
        assert declared.description
        assert all(each["description"] and each["type"] for each in schema["properties"].values())


def test_bad_params_are_refused_with_their_cause(pet):
    refused = [
        ("move_to", {}, "position: must be"),
        ("move_to", {"position": {"x": True, "y": 5}}, "position: must be"),
        ("move_to", {"position": {"x": 10**30, "y": 5}}, "position: must be"),
        ("move_to", {"position": [5, 5]}, "position: must be"),
        ("tween_to", {"position": {"x": -5, "y": 5}}, "No monitor"),
        ("look_at", {"position": {"x": 5, "y": 99999}}, "No monitor"),
        ("tween_to", {"position": THERE, "duration_ms": 0}, "duration_ms: must be"),
        ("play_animation", {"animation": "wave", "duration_ms": True}, "duration_ms: must be"),
        ("play_animation", {"animation": ["wave"]}, "animation: must be one of idle"),
        ("set_expression", {"expression": "smug"}, "expression: must be one of neutral"),
        ("set_mode", {"mode": "loud"}, "mode: must be one of active"),
        ("set_mode", {"mod": "quiet"}, "no param “mod”, only mode"),
        ("set_script", {"script": "{}"}, "script: must be an object"),
        *((name, {}, "An action is one of") for name in ACTIONS.keys() - public_actions().keys()),
    ]
    before = pet.position
    with pet.agent() as agent:
        for action, params, cause in refused:
            assert cause in agent.act(action, **params)["error"]
    assert pet.position == before


def test_each_action_takes_the_params_of_all(pet):
    params = {
        "position": THERE,
        "expression": "sad",
        "animation": "dance",
        "text": "hello",
        "duration_ms": 60_000,
    }
    with pet.agent() as agent:
        for action in ("move_to", "play_animation", "set_expression", "look_at"):
            assert agent.act(action, **params)["ok"]
        state = pet.state
    assert (state["position"], state["animation"], state["expression"]) == (THERE, "dance", "sad")


def test_a_tween_walks_there_and_stops_short_of_the_edge(pet):
    with pet.agent() as agent:
        agent.act("move_to", position={"x": 600, "y": 500})
        promise = agent.act("tween_to", position={"x": 0, "y": 500}, duration_ms=2000)
        assert promise["duration_ms"] == 2000 and 0 < promise["position"]["x"] < 150
        state = agent.act("get_state")["state"]
        assert state["animation"] == "walk" and 600 > state["position"]["x"] > 150
        wait_for(lambda: pet.state["animation"] == "idle")
    assert pet.state["position"] == promise["position"]


def test_the_picture_is_of_the_pet_as_it_is(pet):
    with pet.agent() as agent:
        agent.send("mode", {"mode": "sleep"})
        wait_for(lambda: picture(agent) == picture(agent))
        asleep = picture(agent)
        agent.act("set_expression", expression="surprised")
        assert picture(agent) != asleep
    assert asleep[:4] == bytes(4) and b"\xff" in asleep[3::4]


def test_a_mode_ends_with_its_agent_but_an_animation_or_a_timed_mode_does_not(pet):
    with pet.agent() as agent:
        assert agent.send("mode", {"mode": "away", "idle_behavior": "still"}) == {"ok": True}
        wait_for(lambda: not pet.shown)
        assert agent.act("play_animation", animation="wave")["error"] == "Pomi is hidden."
    wait_for(lambda: pet.shown)
    pet.act("set_mode", mode="quiet", duration_ms=60_000)
    pet.act("play_animation", animation="dance", duration_ms=60_000)
    wait_for(lambda: not pet.state["agents"])
    assert (pet.state["mode"], pet.state["animation"]) == ("quiet", "dance")
    pet.act("set_mode")
    assert pet.state["mode"] == "active"


def test_the_user_and_the_conversation_come_before_an_agent(pet):
    def refused():
        wishes = {"position": THERE, "expression": "sad", "animation": "dance"}
        moving = ("move_to", "tween_to", "set_expression", "play_animation", "look_at")
        return {agent.act(name, **wishes).get("error") for name in moving}

    with pet.agent() as agent, Agent(pet.connect(own=True)) as assistant:
        agent.act("play_animation", animation="think", duration_ms=60_000)
        xdotool("mousemove", *pet.belly, "mousedown", 1, "mousemove_relative", "--", -90, -90)
        wait_for(lambda: pet.state["animation"] == "dragged")
        assert refused() == {"Pomi is busy with the user."}
        xdotool("mouseup", 1)
        wait_for(lambda: not pet.state["held"])
        agent.send("mode", {"mode": "away"})
        assistant.act("attend", state="listening")
        assert pet.state["visible"] and refused() == {"Pomi is busy with the user."}
        assistant.act("attend", state="off")
        assert not pet.state["visible"]


def test_a_saved_script_runs_and_a_broken_one_leaves_the_last_good_one(pet, start_pet):
    file = save("mood = 'sad'\n[[rules]]\nif = 'NOT locked'\nthen = 'quiet_mode'", ".toml")
    wait_for(lambda: (pet.state["expression"], pet.state["mode"]) == ("sad", "quiet"))
    file.write_text("\nmood = 'hapy'")
    place = f"{file}:2:8: “hapy” is unknown; did you mean “happy”?"
    wait_for(lambda: pet.state["script_mistakes"] == [place] and place in pet.log.read_text())
    wait_for(lambda: pet.own_window("remark"))
    assert pet.state["mode"] == "quiet"
    pet.process.terminate()
    pet.process.wait()
    pet = start_pet()
    wait_for(lambda: pet.state["script_mistakes"])
    assert pet.state["mood"] == "sad"
    file.unlink()
    wait_for(lambda: pet.state["mood"] == "neutral")
    assert (pet.state["mode"], pet.state["script_mistakes"]) == ("active", [])


def test_a_linked_script_is_followed_and_says_where_the_pet_starts(screen, start_pet, tmp_path):
    target = tmp_path / "dotfiles/pomi.json"
    target.parent.mkdir()
    target.write_text('{"idle_behavior": {"default_position": "bottom_left"}}')
    places.config().mkdir(parents=True, exist_ok=True)
    places.script_files()[0].symlink_to(target)
    pet = start_pet()
    wait_for(lambda: pet.position[0] < 150)
    target.write_text('{"mood": "calm"}')
    wait_for(lambda: pet.state["animation"] == "sit")


def test_an_agent_rewrites_the_script_and_it_outlasts_the_agent(pet):
    file = save("# mine", ".toml")
    with pet.agent() as agent:
        assert "character 1" in agent.act("set_script", script=rules(("?", "wave")))["error"]
        assert agent.act("set_script", script=WHOLE)["kept"] == "behavior.toml.1.bak"
        assert pet.state["mood"] == "happy"
    patches = [{"mood": "sad"}, {"rules": []}, {"idle_behavior": None}]
    with pet.connect() as connection:  # as `nc -N` does
        for id, patch in enumerate(patches):
            payload = {"action": "patch_script", "params": {"patch": patch}}
            line = json.dumps({"type": "action", "id": id, "payload": payload})
            connection.sendall(line.encode() + b"\n")
        connection.shutdown(socket.SHUT_WR)
        heard = [json.loads(line) for line in connection.makefile()]
    assert [m["payload"]["ok"] for m in heard if m["type"] == "result"] == [True] * 3
    expected = {"version": 1, "mood": "sad", "window_preferences": WHOLE["window_preferences"]}
    assert tomllib.loads(file.read_text()) == pet.act("get_script")["script"] == expected
    assert pet.state["mood"] == "sad"


def test_by_default_it_keeps_quiet_for_a_meeting(pet, other_window):
    window = other_window(Rect(100, 100, 500, 400))
    pet.screen.set_text(window, "_NET_WM_NAME", "週會 - Google Meet")
    pet.screen.display.sync()
    wait_for(lambda: pet.state["mode"] == "quiet")
    window.destroy()
    pet.screen.display.sync()
    wait_for(lambda: pet.state["mode"] == "active")
    assert pet.children == []


def test_rules_hear_a_real_player_and_notification_and_speak(
    session_bus, null_sink, start, start_pet, stand_in
):
    spoken = stand_in("espeak-ng", 'tee -a "$0.txt" | /usr/bin/espeak-ng "$@"').with_suffix(".txt")
    start("dunst", stderr=subprocess.DEVNULL)
    save(rules(("media_playing", "still, expression: happy"), ("notification", "say('Post')")))
    pet = start_pet(
        companion_sense_media=1,
        companion_sense_notifications=1,
        assistant_speak=1,
        assistant_voice=1,
    )
    options = "--no-config --script=/etc/mpv/scripts/mpris.so --ao=null --vo=null --no-terminal"
    player = start("mpv", *options.split(), "av://lavfi:sine")
    wait_for(lambda: pet.state["expression"] == "happy")
    player.kill()
    wait_for(lambda: pet.state["expression"] == "neutral")
    wait_for(lambda: "org.freedesktop.Notifications" in services("SESSION"))
    notify("A parcel", "")
    wait_for(lambda: spoken.exists() and "Post" in spoken.read_text(), 60)


def test_a_click_s_face_shows_at_once_and_its_dance_once_the_bubble_closes(screen, start_pet):
    save(rules(("click_on_body", "expression(sad, 1h)"), ("click", "dance(1h)"), mood="calm"))
    pet = start_pet()
    wait_for(lambda: pet.shown and pet.state["mood"] == "calm")
    x, y = pet.position
    xdotool("mousemove", x, y - 25, "click", 1)
    pet.focused_window("bubble")
    assert (pet.state["expression"], pet.state["animation"]) == ("sad", "idle")
    xdotool("key", "Escape")
    wait_for(lambda: pet.state["animation"] == "dance")
