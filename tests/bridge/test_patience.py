"""The time limits, shortened by running the bridge's parts in the test's own process."""

import asyncio
import json
from contextlib import suppress

import httpx2
from support.agents import address
from support.processes import wait_for

from pomelo_assistant.bridge import stream, websocket
from pomelo_assistant.bridge.mcp import endpoint
from pomelo_assistant.bridge.outgoing import Outgoing
from pomelo_assistant.bridge.port import Port


def test_an_http_client_that_falls_silent_lets_go_of_the_pet(pet, network, monkeypatch):
    def call(name, **arguments):
        params = {"name": name, "arguments": arguments}
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        headers = {"Authorization": f"Bearer {address()['token']}"}
        reply = httpx2.post(address()["mcp_url"], json=request, headers=headers, trust_env=False)
        return reply.json()["result"]["structuredContent"]

    network.run(Port(0, websocket=False, mcp=True).open)
    call("set_mode", mode="quiet")
    assert pet.state["mode"] == "quiet"
    monkeypatch.setattr(endpoint, "IDLE_SECONDS", 0.1)
    assert call("get_state")["state"]["mode"] == "quiet"
    wait_for(lambda: pet.state["mode"] == "active")
    assert call("get_state")["ok"]


def test_a_client_that_stops_reading_is_let_go(pet, network, monkeypatch):
    monkeypatch.setattr(stream, "STALL_SECONDS", 0.2)
    network.run(Port(0, websocket=True, mcp=False).open)
    agent = network.connect(max_queue=1)
    assert agent.send("mode", {"mode": "quiet"})["ok"]
    echoed = json.dumps({"type": "action", "id": "x" * 50_000, "payload": {"action": "get_state"}})

    def is_let_go():
        with suppress(Exception):  # once it has been cut off
            for _ in range(20):
                agent.send_raw(echoed)
        return pet.state["mode"] == "active"

    wait_for(is_let_go)


def test_an_agent_that_no_longer_answers_pings_is_given_up(pet, network, monkeypatch):
    monkeypatch.setattr(websocket, "PING_SECONDS", 1)
    outgoing = Outgoing(f"ws://127.0.0.1:{network.serve()}/", "", shares_private=False)

    async def begin():
        return asyncio.create_task(outgoing.visit(lambda: None))

    async def freeze():
        agent.connection.transport.pause_reading()

    visit, agent = network.run(begin), network.visitor()
    assert agent.send("mode", {"mode": "quiet"})["ok"]
    network.run(freeze)
    wait_for(lambda: pet.state["mode"] == "active" and visit.done())
