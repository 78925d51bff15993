"""MCP, with the official SDK as the client wherever it can say what is to be tested."""

import asyncio
import base64
import http.client
import io
import json
import re
import subprocess
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from PIL import Image
from support.agents import address
from support.pet import xdotool
from support.processes import COMMAND, wait_for

from pomelo_assistant.bridge.mcp import rpc, tools
from pomelo_assistant.bridge.mcp.events import MOST_KEPT, Events
from pomelo_assistant.companion.messages import LONGEST
from pomelo_assistant.pet.actions import ACTIONS, public_actions
from pomelo_assistant.tools import all_tools

NEWEST = "2026-07-28"


def meta(version=NEWEST):
    return {rpc.META + "protocolVersion": version, rpc.META + "clientCapabilities": {}}


@asynccontextmanager
async def connected(transport, mode):
    """On stdio the SDK passes on little more than HOME and PATH, as every client does."""
    if transport == "stdio":
        async with Client(StdioServerParameters(command=COMMAND, args=["--mcp"]), mode=mode) as mcp:
            yield mcp
        return
    headers = {"Authorization": f"Bearer {address()['token']}"}
    async with (
        httpx2.AsyncClient(headers=headers, trust_env=False, timeout=30) as http,
        Client(streamable_http_client(address()["mcp_url"], http_client=http), mode=mode) as mcp,
    ):
        yield mcp


@pytest.mark.parametrize("transport", ["stdio", "http"])
@pytest.mark.parametrize(("mode", "version"), [("legacy", "2025-11-25"), ("auto", NEWEST)])
def test_the_official_client_drives_the_pet(open_pet, transport, mode, version):
    async def drive(mcp):
        assert mcp.protocol_version == version
        listed = {tool.name for tool in (await mcp.list_tools()).tools}
        assert listed == {*public_actions(), "wait_for_event"}
        assert {"set_mode", "say", "get_sensors", "patch_script", "show_bubble"} <= listed

        assert not (await mcp.call_tool("move_to", {"position": {"x": 500, "y": 600}})).is_error
        assert open_pet.position == (500, 600)
        refused = await mcp.call_tool("move_to", {"position": {"x": -900, "y": 0}})
        assert refused.is_error and "No monitor" in refused.content[0].text
        sensors = (await mcp.call_tool("get_sensors")).structured_content["sensors"]
        assert sensors["screen_size"] == {"width": 1280, "height": 800}
        image = (await mcp.call_tool("get_picture")).content[0]
        picture = Image.open(io.BytesIO(base64.b64decode(image.data)))
        assert image.mime_type == "image/png" and picture.getchannel("A").getextrema() == (0, 255)

        for name in [*set(ACTIONS) - listed, *(tool.name for tool in all_tools())]:
            with pytest.raises(MCPError, match="no tool"):
                await mcp.call_tool(name, {"state": "listening"})

        drag = {"events": ["drag"], "timeout_ms": 60_000}
        abandoned = asyncio.create_task(mcp.call_tool("wait_for_event", drag))
        for _call in range(3):  # these go ahead of the wait
            await mcp.call_tool("set_mode", {"mode": "quiet"})
        abandoned.cancel()
        with suppress(asyncio.CancelledError):
            await abandoned
        assert (await mcp.call_tool("get_state")).structured_content["state"]["mode"] == "quiet"
        x, y = open_pet.belly
        xdotool(
            "mousemove", x, y, "mousedown", 1, "mousemove", x + 90, y, "sleep", 0.1, "mouseup", 1
        )
        [event] = (await mcp.call_tool("wait_for_event", drag)).structured_content["events"]
        assert event["payload"]["action"] == "drag"

    async def main():
        async with connected(transport, mode) as mcp:
            await drive(mcp)

    asyncio.run(main())
    if (transport, mode) != ("http", "auto"):  # which has no way to say goodbye
        wait_for(lambda: open_pet.state["mode"] == "active")


def test_it_does_without_a_pet_and_follows_one_that_restarts(raw_mcp, start_pet):
    assert raw_mcp.request("tools/list")["result"]["tools"]
    for _life in range(2):
        refused = raw_mcp.call("get_state")
        assert refused["isError"] and "isn't running" in refused["content"][0]["text"]
        pet = start_pet()
        assert raw_mcp.events("sensor", timeout_ms=0) == []
        raw_mcp.begin("tools/call", name="wait_for_event", arguments={"events": ["click"]})
        assert raw_mcp.call("get_state")["structuredContent"]["ok"]
        pet.process.terminate()
        assert "isn't running" in raw_mcp.read()["result"]["content"][0]["text"]
        pet.process.wait()


def test_events_between_two_waits_are_kept(pet, raw_mcp, titled_window):
    def titles(events):
        return [(event["payload"]["active_window"] or {}).get("title") for event in events]

    assert raw_mcp.events(timeout_ms=0) == []
    witness = pet.agent()
    for title in ("One", "Two"):
        titled_window(title)
        witness.next("sensor", lambda sensed, title=title: title in json.dumps(sensed))
    assert raw_mcp.events("click", timeout_ms=300) == []
    seen = []
    while "Two" not in seen:
        seen += titles(raw_mcp.events("active_window"))
    assert "One" in seen


def test_events_are_bounded_and_the_pointer_crowds_none_out():
    events, click = Events(), {"type": "interaction", "payload": {"action": "click"}}
    events.add(click)
    for x in range(1000):
        events.add({"type": "sensor", "payload": {"mouse_position": x}})
    assert events.take({"click"}) == {"events": [click]}
    assert [e["payload"] for e in events.take({"sensor"})["events"]] == [{"mouse_position": 999}]
    for _ in range(MOST_KEPT + 5):
        events.add(click)
    assert events.take({"interaction"}) == {"events": [click] * MOST_KEPT, "missed": 5}


def test_each_revision_and_each_mistake_gets_its_answer(raw_mcp):
    for asked, given_back in (("2024-11-05",) * 2, ("2025-06-18",) * 2, ("1999", "2025-11-25")):
        reply = raw_mcp.request("initialize", protocolVersion=asked, capabilities={})
        assert reply["result"]["protocolVersion"] == given_back
    assert raw_mcp.request("ping")["result"] == {}
    assert NEWEST in raw_mcp.request("server/discover", _meta=meta())["result"]["supportedVersions"]
    error = raw_mcp.request("tools/list", _meta=meta("2099-01-01"))["error"]
    assert error["code"] == -32022 and NEWEST in error["data"]["supported"]
    assert raw_mcp.request("resources/list")["error"]["code"] == -32601
    assert raw_mcp.request("tools/call", name="get_state", arguments=[])["error"]["code"] == -32602
    for line, cause in (
        (b"{", "isn't JSON"),
        (b"[" * 100_000, "isn't JSON"),
        (b"[]", "one JSON-RPC"),
        (b"x" * 3 * LONGEST, "longer than"),
    ):
        raw_mcp.write(line)
        assert cause in raw_mcp.read()["error"]["message"]
    for name, arguments, cause in (
        ("move_to", {"position": {"x": float("nan"), "y": 0}}, "NaN"),
        ("set_script", {"script": json.loads("[" * 100 + "]" * 100)}, "nested"),
        ("wait_for_event", {"events": ["keys"]}, "events: must be one of"),
        ("wait_for_event", {"timeout_ms": -1}, "timeout_ms"),
    ):
        assert cause in raw_mcp.call(name, **arguments)["content"][0]["text"]


def test_it_answers_all_that_it_was_sent_before_it_ends(tmp_path):
    pings = [{"jsonrpc": "2.0", "id": number, "method": "ping"} for number in range(500)]
    (tmp_path / "in").write_text("\ufeff" + "\r\n\n".join(map(json.dumps, pings)))
    with (tmp_path / "in").open() as file:
        printed = subprocess.check_output([COMMAND, "--mcp"], stdin=file, timeout=60)
    assert [json.loads(line)["id"] for line in printed.splitlines()] == list(range(500))


def test_http_keeps_to_its_status_codes(open_pet):
    def send(verb="POST", headers=(), body=None, **request):
        connection = http.client.HTTPConnection(urlsplit(address()["mcp_url"]).netloc, timeout=20)
        headers = {"Authorization": f"Bearer {address()['token']}", **dict(headers)}
        connection.request(verb, "/mcp", body or json.dumps({"jsonrpc": "2.0", **request}), headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def newest(method, version=NEWEST, **headers):
        headers = {"MCP-Protocol-Version": version, "Mcp-Method": method} | headers
        response = send(headers=headers, id=1, method=method, params={"_meta": meta(version)})
        return response.status, json.loads(response.text).get("error", {}).get("code")

    assert newest("tools/list") == (200, None)
    assert newest("tools/list", **{"Mcp-Method": "ping"}) == (400, -32020)
    assert newest("tools/list", **{"MCP-Protocol-Version": "2025-11-25"}) == (400, -32020)
    assert newest("tools/list", version="2099-01-01") == (400, -32022)
    assert newest("ping") == (404, -32601)

    opened = send(id=1, method="initialize", params={"protocolVersion": "2025-06-18"})
    assert "2025-06-18" in opened.text
    session = {"Mcp-Session-Id": opened.getheader("Mcp-Session-Id")}
    assert send(headers=session, method="notifications/initialized").status == 202
    assert send("GET", session).status == 405
    assert send(headers=session, body="{").status == 400
    oversized = send(headers=session, body="x" * 3 * LONGEST)
    assert oversized.status == 413 and "longer than" in oversized.text
    assert send("DELETE", session).status == 200
    assert send(headers=session, id=2, method="ping").status == 404

    call = {"id": 3, "method": "tools/call", "params": {"name": "get_state"}}
    for _client in range(80):  # none says goodbye, and the pet has room for 64
        session = {"Mcp-Session-Id": send(id=1, method="initialize").getheader("Mcp-Session-Id")}
        assert not json.loads(send(headers=session, **call).text)["result"]["isError"]


def test_every_tool_has_a_valid_schema_and_a_place_in_the_docs():
    page = (Path(__file__).parents[2] / "docs/agents.md").read_text(encoding="utf-8")
    for tool in tools.listing():
        Draft202012Validator.check_schema(tool["inputSchema"])
        assert tool["description"] and f"`{tool['name']}`" in page
    comparison = page.partition("## Beside Desktop Homunculus")[2]
    assert len(re.findall(r"^\| `\w+` \|", comparison, re.MULTILINE)) == 19


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3) | st.just("2.0"),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["_meta", "clientInfo", "name"]), inner)
    ),
    max_leaves=5,
)


@given(
    st.fixed_dictionaries({"jsonrpc": st.just("2.0"), "method": JSON, "id": JSON, "params": JSON})
)
def test_any_json_is_a_request_or_an_error(fields):
    try:
        request = rpc.parse(json.dumps(fields).encode())
    except rpc.RpcError as error:
        assert error.code == rpc.INVALID_REQUEST
    else:
        assert request.method == fields["method"] and request.client_name.isprintable()
