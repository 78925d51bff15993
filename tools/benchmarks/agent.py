"""How soon an agent's action is answered and seen, on each channel and under load."""

import asyncio
import json
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AsyncExitStack
from functools import partial
from itertools import count, cycle, pairwise
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
import websockets
from _desktop import COMMAND, cpu_seconds, desktop, dirty_mib, running, wait_for
from _timing import duration, race, report
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from Xlib import X

from pomelo_assistant import places, settings
from pomelo_assistant.bridge.mcp.rpc import META, STATELESS
from pomelo_assistant.desktop.x11 import connected
from pomelo_assistant.pet.body import FRAME
from pomelo_assistant.pet.instance import running_pet

ECHO = """
import asyncio, sys, websockets

async def echo(connection):
    async for message in connection:
        await connection.send(message)

async def main():
    async with websockets.serve(echo, "127.0.0.1", int(sys.argv[1]), compression=None):
        await asyncio.Future()

asyncio.run(main())
"""
# It only returns, where ours also goes to the pet and back.
SDK_SERVER = """
import sys
from mcp.server.mcpserver import MCPServer

server = MCPServer("peer", log_level="ERROR")

@server.tool()
async def set_expression(expression: str) -> dict[str, bool]:
    return {"ok": True}

if sys.argv[1:]:
    import uvicorn

    app = server.streamable_http_app(json_response=True)
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), ws="none", log_level="error")
else:
    server.run()
"""
HEADERS = "extra_headers" if websockets.__version__ < "14" else "additional_headers"
OURS, THEIRS = [COMMAND, "--mcp"], [sys.executable, "-c", SDK_SERVER]
FACE = {"expression": "happy"}
CLIENTS, RULES = 20, 200


def message(action: str, **params: object) -> str:
    return json.dumps({"type": "action", "id": 1, "payload": {"action": action, "params": params}})


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def listens(port: int) -> bool:
    with socket.socket() as connection:
        return not connection.connect_ex(("127.0.0.1", port))


def address() -> dict:
    return json.loads(places.companion_address().read_text())


def authorized() -> dict[str, str]:
    return {"Authorization": f"Bearer {address()['token']}"}


async def connect(events: list[str]):
    pomi = await websockets.connect(address()["url"], **{HEADERS: authorized()})
    await ask(pomi, json.dumps({"type": "hello", "id": 1, "payload": {"events": events}}))
    return pomi


async def ask(pomi, text: str) -> None:
    await pomi.send(text)
    while (reply := json.loads(await pomi.recv())).get("id") != 1:
        pass
    assert reply["payload"].get("ok", True), reply


async def ask_the_next(peer, texts: Iterator[str]) -> None:
    await ask(peer, next(texts))


async def take_turns(*contenders: Callable[[], Awaitable], rounds: int) -> list[float]:
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(rounds):
        for run, seconds in zip(contenders, times, strict=True):
            start = time.perf_counter()
            await run()
            seconds.append(time.perf_counter() - start)
    return [statistics.median(seconds) for seconds in times]


async def acknowledgement() -> None:
    with running(sys.executable, "-c", ECHO, str(port := free_port()), stderr=subprocess.DEVNULL):
        wait_for(lambda: listens(port))
        pomi, echo = await connect([]), await websockets.connect(f"ws://127.0.0.1:{port}")
        for what, texts in {
            "set_expression": [message("set_expression", expression=e) for e in ("happy", "sad")],
            "move_to": [message("move_to", position={"x": x, "y": 700}) for x in (900, 950)],
            "tween_to": [message("tween_to", position={"x": x, "y": 700}) for x in (500, 1400)],
            "play_animation": [message("play_animation", animation=a) for a in ("wave", "dance")],
            "get_state": [message("get_state")],
            "set_expression in 50 kB": [message("set_expression", **FACE, padding="x" * 50_000)],
        }.items():
            asking = [partial(ask_the_next, peer, cycle(texts)) for peer in (pomi, echo)]
            ours, bare = await take_turns(*asking, rounds=1000)
            report(f"WebSocket, {what}", ours, f"echo on {websockets.__version__}", bare, 0.5)
        await asyncio.gather(pomi.close(), echo.close())


def through_the_socket() -> None:
    with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rwb") as lines:
        connection.connect(str(places.companion_socket()))

        def round_trip() -> None:
            lines.write(message("set_expression", **FACE).encode() + b"\n")
            lines.flush()
            while json.loads(lines.readline())["type"] != "result":
                pass

        print(f"UNIX socket, set_expression: {duration(race({'': round_trip}, 1500)[''])}")


async def until_seen(screen) -> None:
    """From sending until the X server says that the window has moved."""
    pomi, xs, delays = await connect([]), cycle([600, 1200]), []
    running_pet(screen).change_attributes(event_mask=X.StructureNotifyMask)
    for _ in range(100):
        await asyncio.sleep(0.01)
        screen.display.sync()
        for _event in range(screen.display.pending_events()):
            screen.display.next_event()
        start = time.perf_counter()
        await pomi.send(message("move_to", position={"x": next(xs), "y": 700}))
        while screen.display.next_event().type != X.ConfigureNotify:
            pass
        delays.append(time.perf_counter() - start)
        await pomi.recv()
    await pomi.close()
    print(
        f"From move_to to the screen: {duration(statistics.median(delays))}, at worst "
        f"{duration(max(delays))} (target: a frame, {duration(FRAME)})"
    )


async def first_bubble(screen) -> None:
    pomi = await connect([])
    await asyncio.sleep(5)
    screen.root.change_attributes(event_mask=X.SubstructureNotifyMask)
    screen.display.sync()
    start = time.perf_counter()
    await ask(pomi, message("show_bubble", text="該休息了", duration_ms=500))
    while screen.display.next_event().type != X.MapNotify:
        pass
    print(
        f"From an agent's first show_bubble to its window: {duration(time.perf_counter() - start)}"
    )
    screen.root.change_attributes(event_mask=0)
    await pomi.close()


async def under_load(screen, pet: int) -> None:
    """Each client hears every reading and acts 10 times a second; each rule follows the title."""
    rules = [
        {"if": f"window_is 'page {n}' AND idle_seconds < 9000", "then": "expression: happy"}
        for n in range(RULES)
    ]
    driver = await connect([])
    await ask(driver, message("set_script", script={"version": 1, "rules": rules}))
    windows = [screen.root.create_window(0, 0, 200, 100, 0, X.CopyFromParent) for _ in range(2)]
    for window in windows:
        window.map()

    async def client() -> None:
        pomi = await connect(["sensor", "interaction"])
        try:
            while True:
                await ask(pomi, message("get_state"))
                await asyncio.sleep(0.1)
        finally:
            pomi.transport.abort()

    async def user() -> None:
        for step in count():
            window = windows[step % 2]  # or the pet would stop listening to so restless a title
            window.set_wm_name(f"page {step % RULES}")
            screen.ask_window_manager(window, "_NET_ACTIVE_WINDOW", 2)
            screen.root.warp_pointer(step % 100, 300)
            screen.display.flush()
            await asyncio.sleep(0.2)

    async def frames(seconds: int) -> list[float]:
        """When the walking pet's window moved, by a connection that nothing else reads."""
        await ask(driver, message("move_to", position={"x": 100, "y": 700}))
        far = {"x": 1800, "y": 700}
        await ask(driver, message("tween_to", position=far, duration_ms=(seconds + 2) * 1000))
        await asyncio.sleep(1)
        return await asyncio.to_thread(moves_of_the_pet, seconds)

    busy = [asyncio.create_task(job()) for job in [user, *[client] * (CLIENTS - 1)]]
    before, start = cpu_seconds(pet), time.monotonic()
    gaps = [later - earlier for earlier, later in pairwise(await frames(8))]
    share = (cpu_seconds(pet) - before) / (time.monotonic() - start)
    assert not any(task.done() for task in busy)
    print(
        f"{CLIENTS} clients and {RULES} rules: {1 / statistics.mean(gaps):.1f} frames a second "
        f"(target 20), longest gap {duration(max(gaps))}; the pet takes {share:.0%} of a core"
    )
    for task in busy:
        task.cancel()
    await driver.close()


def moves_of_the_pet(seconds: float) -> list[float]:
    with connected() as screen:
        running_pet(screen).change_attributes(event_mask=X.StructureNotifyMask)
        moves: list[float] = []
        while not moves or moves[-1] - moves[0] < seconds:
            if screen.display.next_event().type == X.ConfigureNotify:
                moves.append(time.perf_counter())
        return moves


def stdio(command: list[str]) -> Client:
    return Client(StdioServerParameters(command=command[0], args=command[1:]))


async def start_up(command: list[str]) -> float:
    start = time.perf_counter()
    async with stdio(command) as client:
        await client.list_tools()
        return time.perf_counter() - start


def bare_caller(stack: AsyncExitStack, url: str, headers: dict[str, str]) -> Callable[[], None]:
    """The SDK's client takes longer than either server, and would hide their difference."""
    meta = {"protocolVersion": STATELESS[0], "clientCapabilities": {}}
    params = {"name": "set_expression", "arguments": FACE}
    params["_meta"] = {META + name: value for name, value in meta.items()}
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
    headers = headers | {
        "Host": urlsplit(url).netloc,
        "Accept": "application/json, text/event-stream",
        "Content-Type": "application/json",
        "Content-Length": str(len(body)),
        "Mcp-Protocol-Version": STATELESS[0],
        "Mcp-Method": "tools/call",
        "Mcp-Name": "set_expression",
    }
    fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    request = f"POST /mcp HTTP/1.1\r\n{fields}\r\n{body}".encode()
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(url).port)))

    def call() -> None:
        connection.sendall(request)
        response = b""
        while not response.rstrip().endswith(b"}"):
            more = connection.recv(65536)
            assert more, response
            response += more
        assert b'"isError":false' in response, response

    return call


async def mcp_beside_the_sdk() -> None:
    starts = [[await start_up(command) for command in (OURS, THEIRS)] for _ in range(3)]
    ours, theirs = map(statistics.median, zip(*starts, strict=True))
    report("MCP, from the start to the list of tools", ours, "the SDK's server", theirs, 1)

    async with AsyncExitStack() as stack:
        stack.enter_context(running(*THEIRS, str(port := free_port())))
        wait_for(lambda: listens(port))
        pairs = {"stdio": [stdio(OURS), stdio(THEIRS)], "HTTP": []}
        servers = {address()["mcp_url"]: authorized(), f"http://127.0.0.1:{port}/mcp": {}}
        callers = {url: bare_caller(stack, url, headers) for url, headers in servers.items()}
        ours, theirs = race(callers, 1000).values()
        report("MCP on HTTP, a call by a bare client", ours, "the SDK's server", theirs, 2)
        for url, headers in servers.items():
            http = await stack.enter_async_context(
                httpx2.AsyncClient(headers=headers, trust_env=False)
            )
            pairs["HTTP"].append(Client(streamable_http_client(url, http_client=http)))

        async def call(client: Client) -> None:
            assert not (await client.call_tool("set_expression", FACE)).is_error

        for transport, pair in pairs.items():
            calls = [partial(call, await stack.enter_async_context(client)) for client in pair]
            ours, theirs = await take_turns(*calls, rounds=300)
            report(
                f"MCP on {transport}, a call by the SDK's client",
                ours,
                "the SDK's server",
                theirs,
                1,
            )


def main() -> None:
    with desktop() as (screen, _server):
        for setting, on in ((settings.WEBSOCKET, 1), (settings.MCP_HTTP, 1), (settings.WANDER, 0)):
            setting.set(bool(on))
        with running(COMMAND) as pet:
            wait_for(places.companion_address().exists)
            asyncio.run(first_bubble(screen))
            asyncio.run(acknowledgement())
            through_the_socket()
            asyncio.run(until_seen(screen))
            asyncio.run(mcp_beside_the_sdk())
            asyncio.run(under_load(screen, pet.pid))
            children = Path(f"/proc/{pet.pid}/task/{pet.pid}/children").read_text().split()
            for name, child in zip(("bridge", "bubble"), children, strict=True):
                print(f"The {name}, afterwards: {dirty_mib(int(child)):.1f} MiB private dirty")


main()
