import json
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.processes import wait_for

from pomelo_assistant import places
from pomelo_assistant.companion.messages import LONGEST, Lines, Message, decode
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
    assert pet.act("move_to", position={"x": 300, "y": 500}) == {"ok": True}
    assert pet.position == (300, 500)
    pet.act("set_expression", expression="sad", duration_ms=60_000)
    assert pet.state["expression"] == "sad"
    pet.act("play_animation", animation="wave", duration_ms=500)
    assert pet.state["animation"] == "wave"
    wait_for(lambda: pet.state["animation"] == "idle")


def test_each_refusal_names_its_cause(pet):
    for line, cause in [
        (b"{oops", "JSON"),
        (b"[" * 100_000, "JSON"),
        (b'{"type": "action"}', "payload"),
        (b'{"type": "summon", "payload": {"request": "ask", "text": "mute"}}', "summon"),
        (action("explode"), "move_to"),
        (action("move_to"), "position"),
        (action("move_to", position={"x": float("nan"), "y": 1}), "monitor"),
        (action("move_to", position={"x": 10**400, "y": 1}), "monitor"),
        (action("set_expression", expression=["happy"]), "sleepy"),
        (action("play_animation", animation="wave", duration_ms=-1), "duration_ms"),
        (b"x" * (LONGEST + 1) + b"x" * 9000, "longer"),
    ]:
        answer = pet.send(line)
        assert not answer["ok"]
        assert cause in answer["error"]


def test_a_client_that_never_reads_is_dropped_and_the_pet_goes_on(pet):
    request = b'{"type": "action", "id": 1, "payload": {"action": "get_state"}}\n'
    with pet.connect() as deaf, pytest.raises(ConnectionError):
        deaf.sendall(request * 100_000)
    assert pet.state["visible"]
