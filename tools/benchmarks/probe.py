"""What listening agents cost the pet, and what flooding clients cost another client."""

import json
import socket
import statistics
import sys
import time
from contextlib import ExitStack

from _desktop import COMMAND, cpu_seconds, desktop, dirty_mib, running, wait_for
from _timing import duration
from Xlib import X

from pomelo_assistant import places, settings
from pomelo_assistant.pet.instance import running_pet

SECONDS = 8
FLOOD = """
import select, socket, sys
floods = [socket.socket(socket.AF_UNIX) for _ in range(20)]
for flood in floods:
    flood.connect(sys.argv[1])
    flood.setblocking(False)
lines = b'{"type": "action", "id": 1, "payload": {"action": "get_state"}}\\nnonsense\\n' * 100
while True:
    readable, writable, _ = select.select(floods, floods, [])
    for flood in readable:
        flood.recv(1 << 20)
    for flood in writable:
        flood.send(lines)
"""


class Agent:
    def __init__(self) -> None:
        self.connection = socket.socket(socket.AF_UNIX)
        self.connection.connect(str(places.companion_socket()))
        self._lines = self.connection.makefile("rb")

    def close(self) -> None:
        self._lines.close()
        self.connection.close()

    def act(self, action: str, **params: object) -> None:
        message = {"type": "action", "id": 1, "payload": {"action": action, "params": params}}
        self.connection.sendall(json.dumps(message).encode() + b"\n")
        while (answer := json.loads(self._lines.readline()))["type"] != "result":
            pass
        assert answer["payload"]["ok"], answer


def listening(screen, pid: int, count: int) -> None:
    with ExitStack() as stack:
        for _ in range(count):
            stack.callback(Agent().close)
        time.sleep(1)
        used = cpu_seconds(pid)
        for step in range(SECONDS * 10):
            screen.root.warp_pointer(100 + step, 100)
            screen.display.sync()
            time.sleep(0.1)
        share = 100 * (cpu_seconds(pid) - used) / SECONDS
        print(
            f"Standing, the pointer moving, {count} agents hearing everything: "
            f"{share:.2f}% of a core, {dirty_mib(pid):.1f} MiB private dirty"
        )


def walking(screen, what: str) -> None:
    """Frames are counted as the X server reports the window's moves."""
    agent, waits, display = Agent(), [], screen.display
    agent.act("move_to", position={"x": 100, "y": 1000})
    agent.act("tween_to", position={"x": 1800, "y": 1000}, duration_ms=2000 * SECONDS)
    time.sleep(2)

    def moves() -> int:
        display.sync()
        events = [display.next_event() for _ in range(display.pending_events())]
        return len({event.x for event in events if event.type == X.ConfigureNotify})

    running_pet(screen).change_attributes(event_mask=X.StructureNotifyMask)
    moves()
    began = time.monotonic()
    while (asked := time.monotonic()) < began + SECONDS / 2:
        agent.act("get_state")
        waits.append(time.monotonic() - asked)
        time.sleep(0.013)
    rate = moves() / (time.monotonic() - began)
    print(
        f"Walking, {what}: {rate:.1f} frames a second (target 20); another client's answer takes "
        f"{duration(statistics.median(waits))}, and {duration(max(waits))} at worst"
    )
    agent.close()


def main() -> None:
    with desktop() as (screen, _server):
        settings.WANDER.set(False)
        with running(COMMAND) as pet:
            wait_for(places.companion_socket().exists)
            time.sleep(4)
            for count in (0, 1, 20):
                listening(screen, pet.pid, count)
            walking(screen, "no flood")
            with running(sys.executable, "-c", FLOOD, str(places.companion_socket())):
                walking(screen, "20 clients flooding")


main()
