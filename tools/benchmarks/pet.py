"""What the pet's process and the X server spend in each state, beside oneko."""

import sys
import time
from collections.abc import Callable
from itertools import cycle

from _desktop import COMMAND, act, cpu_seconds, desktop, dirty_mib, running, wait_for
from Xlib import X

from pomelo_assistant import places, settings

# The real command with one change: it sets off again the moment it arrives.
RESTLESS = """
from pomelo_assistant import cli
from pomelo_assistant.pet.conduct import leisure

def live(self, *_wishes):
    while True:
        yield from self.stroll(self.pick_target())

leisure.Leisure.live = live
cli.main([])
"""


def measure(
    what: str, pid: int, server: int, seconds: int, each_second: Callable[[], None]
) -> None:
    before, start = (cpu_seconds(pid), cpu_seconds(server)), time.monotonic()
    for _ in range(seconds):
        each_second()
        time.sleep(1)
    elapsed = time.monotonic() - start
    own, x = (
        100 * (cpu_seconds(p) - was) / elapsed for p, was in zip((pid, server), before, strict=True)
    )
    print(
        f"{what}: {own:.2f}% of a core, {dirty_mib(pid):.1f} MiB private dirty; X server {x:.2f}%",
        flush=True,
    )


def main() -> None:
    with desktop() as (screen, server):
        corners = cycle([(50, 50), (1870, 1030)])
        seconds = cycle(range(10))

        def chase() -> None:
            if next(seconds) == 0:
                screen.root.warp_pointer(*next(corners))
                screen.display.sync()

        with running("/usr/games/oneko") as cat:
            measure("oneko, chasing the pointer", cat.pid, server.pid, 20, chase)
        screen.root.warp_pointer(5, 5)
        screen.display.sync()

        def sample(what: str, pid: int, seconds: int) -> None:
            painted = act("get_state")["state"]["frames_painted"]
            measure(what, pid, server.pid, seconds, lambda: None)
            painted = act("get_state")["state"]["frames_painted"] - painted
            print(f"  {painted} frames painted in {seconds} s")

        with running(sys.executable, "-c", RESTLESS) as pet:
            time.sleep(60)
            sample("Walking without a pause (target 1%)", pet.pid, 40)
        screen.display.force_screen_saver(X.ScreenSaverReset)  # or it would doze off
        screen.display.sync()
        with running(COMMAND) as pet:
            wait_for(places.companion_socket().exists)
            time.sleep(20)
            sample("Wandering (target 0.5%, 16 MiB)", pet.pid, 180)
            settings.WANDER.set(False)
            time.sleep(20)
            sample("Standing (target 0.1%)", pet.pid, 60)
            screen.display.force_screen_saver(X.ScreenSaverActive)
            screen.display.sync()
            time.sleep(1)
            sample("Screen blanked (target: no frames)", pet.pid, 10)


main()
