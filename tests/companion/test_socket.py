import json
import re
import socket
import stat
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.pet import Agent
from support.processes import wait_for

from pomelo_assistant import places
from pomelo_assistant.companion.messages import LONGEST, Lines, Message, decode
from pomelo_assistant.companion.server import MOST_CLIENTS
from pomelo_assistant.failure import Failure


@given(st.lists(st.text()), st.integers(1, 40))
def test_messages_survive_any_cutting_of_the_stream(texts, piece):
    sent = [Message("action", {"text": text}, number) for number, text in enumerate(texts)]
    stream, lines = b"".join(message.encode() for message in sent), Lines()
    pieces = [stream[at : at + piece] for at in range(0, len(stream), piece)]
    assert [decode(line) for data in pieces for line in lines.feed(data)] == sent


@given(st.binary())
def test_noise_is_refused(line):
    with pytest.raises(Failure):
        decode(line)


def action(name, **params):
    return json.dumps({"type": "action", "payload": {"action": name, "params": params}}).encode()


def test_actions_move_the_pet(pet):
    assert stat.S_IMODE(places.companion_socket().stat().st_mode) == 0o600
    assert pet.act("move_to", position={"x": 300, "y": 500})["ok"]
    assert pet.position == (300, 500)
    pet.act("set_expression", expression="sad", duration_ms=60_000)
    assert pet.state["expression"] == "sad"
    pet.act("play_animation", animation="wave", duration_ms=500)
    assert pet.state["animation"] == "wave"
    wait_for(lambda: pet.state["animation"] == "idle")


def test_each_refusal_names_its_cause(pet):
    agent = pet.agent(events=[])
    for line, cause in [
        (b"{oops", "JSON"),
        (b"[" * 100_000, "nested"),
        (b'{"type": "action"}', "payload"),
        (b'{"type": "summon", "payload": {"request": "ask", "text": "mute"}}', "summon"),
        (action("explode"), "move_to"),
        (action("move_to"), "position"),
        (action("move_to", position={"x": float("nan"), "y": 1}), "position.x"),
        (action("move_to", position={"x": 1, "y": 1}).replace(b"1", b"1e999"), "finite"),
        (action("move_to", position={"x": 10**400, "y": 1}), "position"),
        (action("move_to", position={"x": 5000, "y": 1}), "monitor"),
        (action("get_state", deep=json.loads("[" * 40 + "]" * 40)), "nested"),
        (action("get_state", many=[0] * 60_000), "values"),
        (b"\xff\xfe\xfd", "JSON"),
        (action("set_expression", expression=["happy"]), "sleepy"),
        (action("play_animation", animation="wave", duration_ms=-1), "duration_ms"),
        (b"x" * (LONGEST + 1), "longer"),
        (b"x" * (3 * LONGEST), "longer"),
    ]:
        agent.connection.sendall(line + b"\n")
        answer = agent.next("result")
        assert not answer["ok"]
        assert cause in answer["error"]
    assert "finite" in agent.act("move_to", position={"x": float("inf"), "y": 1})["error"]
    assert agent.act("get_state")["ok"]
    assert [message["type"] for message in agent.heard] == ["sensor"]  # one answer each


def test_a_one_shot_client_gets_its_answer_even_a_late_one(pet):
    asked = {"type": "action", "id": "a", "payload": {"action": "get_script"}}
    with pet.connect() as once:
        once.sendall(b"\xef\xbb\xbf" + json.dumps(asked).encode())  # a BOM, and no end of line
        once.shutdown(socket.SHUT_WR)
        last = json.loads(once.makefile().readlines()[-1])
    assert (last["id"], last["payload"]["ok"]) == ("a", True)


def test_what_a_client_sent_before_it_vanished_is_done(pet):
    with pet.connect() as gone:
        gone.sendall(b"oops\n" * 500 + action("move_to", position={"x": 321, "y": 500}) + b"\n{")
    wait_for(lambda: pet.position == (321, 500))
    wait_for(lambda: pet.state["agents"] == [])


def test_a_client_that_never_reads_is_dropped_and_the_pet_goes_on(pet):
    request = json.dumps({"type": "hello", "id": "x" * 50_000, "payload": {}}).encode() + b"\n"
    with pet.connect() as deaf, pytest.raises(ConnectionError):
        for _ in range(200):
            deaf.sendall(request)
    assert pet.state["visible"]


def cpu_seconds(pet):
    return int(Path(f"/proc/{pet.process.pid}/schedstat").read_text().split()[0]) / 1e9


def test_floods_get_under_half_of_the_pet_and_another_client_does_not_wait_for_them(pet):
    agent = pet.agent(events=[])
    with ExitStack() as stack:
        floods = [stack.enter_context(pet.connect()) for _ in range(10)]
        for flood in floods:
            flood.sendall(b"x\n" * 50_000 + action("move_to", position={"x": 321, "y": 500}))
            flood.shutdown(socket.SHUT_WR)
        began, used = time.monotonic(), cpu_seconds(pet)
        time.sleep(1.5)
        assert cpu_seconds(pet) - used < 0.6 * (time.monotonic() - began)
        assert agent.act("get_state")["state"]["position"]["x"] != 321


def test_memory_stays_bounded_and_a_crowd_cannot_keep_the_assistant_out(pet):
    def peak_mib():
        status = Path(f"/proc/{pet.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024

    before = peak_mib()
    with ExitStack() as stack:
        crowd = [stack.enter_context(pet.connect()) for _ in range(MOST_CLIENTS)]
        assert str(MOST_CLIENTS) in Agent(pet.connect()).next("result")["error"]
        assert len(pet.state["agents"]) == MOST_CLIENTS
        for stalled in crowd:
            with suppress(ConnectionError):
                stalled.sendall(b"x" * (LONGEST - 1))
        assert peak_mib() - before < 20
    wait_for(lambda: pet.state["agents"] == [])
