import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.agents import address
from support.processes import wait_for

from pomelo_assistant.companion.messages import LONGEST
from pomelo_assistant.pet.actions import ACTIONS, public_actions
from pomelo_assistant.tools import all_tools

GET_STATE = {"type": "action", "id": "x", "payload": {"action": "get_state"}}


def test_an_agent_senses_and_acts(open_pet, network, titled_window):
    agent = network.connect()
    assert agent.next("sensor")["screen_size"] == {"width": 1280, "height": 800}
    assert agent.act("move_to", position={"x": 700, "y": 600})["ok"]
    assert open_pet.position == (700, 600)
    assert agent.send("mode", {"mode": "quiet"})["ok"]
    titled_window("週報.txt")
    agent.next("sensor", lambda sensed: (sensed["active_window"] or {}).get("title") == "週報.txt")
    open_pet.click()
    assert agent.next("interaction", lambda did: did["action"] == "click")["target"] == "body"


def test_any_framing_is_one_message_and_a_bad_one_is_explained(open_pet, network):
    agent, text = network.connect(), json.dumps(GET_STATE, indent=2)
    for framed in (text, text.encode(), [text[:9], text[9:30], text[30:]], text.ljust(LONGEST)):
        agent.send_raw(framed)
        assert agent.next("result")["ok"]
    for bad, cause in (
        ("", "needs a type"),
        (b"\xff", "isn't JSON"),
        (f"{text}\n{text}", "isn't JSON"),
        ('{"type": "line\nbreak", "payload": {}}', "isn't JSON"),
        ("[" * 100_000, "nested"),
        ('{"type": "action", "payload": {"x": NaN}}', "NaN"),
    ):
        agent.send_raw(bad)
        assert cause in agent.next("result")["error"]
    assert agent.act("get_state")["ok"]

    agent.send_raw("x" * (LONGEST + 1))
    assert f"longer than {LONGEST} bytes" in agent.next("result")["error"]
    assert agent.close_code() == 1009


def test_an_agent_gets_the_pet_and_not_the_computer(open_pet, network):
    agent, internal = network.connect(), set(ACTIONS) - set(public_actions())
    assert "attend" in internal
    for name in [*internal, *(tool.name for tool in all_tools())]:
        assert "An action is one of" in agent.act(name, state="listening")["error"], name
    for kind in ("summon", "ask", "leave", "state"):
        assert not agent.send(kind, {"request": "ask", "text": "open the terminal"})["ok"], kind
    assert open_pet.state["attention"] == "off" and not open_pet.own_window("bubble")


def test_the_pet_knows_who_has_gone(open_pet, network):
    stays, vanishes = network.connect(), network.connect()
    assert vanishes.send("mode", {"mode": "sleep"})["ok"]
    assert stays.act("get_state")["state"]["mode"] == "sleep"

    async def vanish():
        vanishes.connection.transport.abort()

    network.run(vanish)
    wait_for(lambda: stays.act("get_state")["state"]["mode"] == "active")


def test_a_client_that_floods_and_never_reads_holds_up_nobody(open_pet, network):
    def peak_kib():
        status = Path(f"/proc/{bridge}/status").read_text()
        return int(re.search(r"VmHWM:\s+(\d+)", status)[1])

    polite, flooder = network.connect(), network.connect(max_queue=1)
    [bridge] = [
        p for p in open_pet.children if b"--bridge" in Path(f"/proc/{p}/cmdline").read_bytes()
    ]
    echoed, before = json.dumps(GET_STATE | {"id": "x" * 50_000}), peak_kib()

    async def flood():
        """Tries to leave 100 MB of results unread."""
        for _ in range(2000):
            await asyncio.wait_for(flooder.connection.send(echoed), 1)

    with pytest.raises(Exception):  # noqa: B017 (it is held back or cut off)
        network.run(flood)
    assert polite.act("get_state")["ok"]
    assert peak_kib() - before < 8 * 1024


def test_remote_clients_leave_room_for_the_user(open_pet, network):
    agents = [network.connect() for _ in range(40)]
    with pytest.raises(Exception, match="503"):
        network.connect()
    assert open_pet.state and all(agent.act("get_state")["ok"] for agent in agents)


def test_the_example_agent_of_the_docs(open_pet, start, titled_window, screen):
    def script():
        return open_pet.act("get_script")["script"]

    page = (Path(__file__).parents[2] / "docs/agents.md").read_text(encoding="utf-8")
    [source] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert address()["url"]
    usual = script()
    agent = start(sys.executable, "-c", source, stderr=subprocess.PIPE)

    meeting = titled_window("Zoom Meeting")
    wait_for(lambda: script() != usual)
    assert script()["rules"] == []
    meeting.destroy()
    screen.display.sync()
    wait_for(lambda: open_pet.state["animation"] == "wave")
    assert script() == usual and agent.poll() is None
