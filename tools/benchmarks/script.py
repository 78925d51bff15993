"""What a behaviour script costs the pet while the active window's title keeps changing."""

import json
import time
from itertools import count

from _desktop import COMMAND, act, cpu_seconds, desktop, dirty_mib, running, wait_for
from Xlib import X

from pomelo_assistant import places, settings

SECONDS = 6
SETTLING_SECONDS = 70  # for it to paint its blinks and glances, and to listen less to such a title
STEADY_SECONDS = 60
TITLES_A_SECOND = 4  # as often as the probe tells of them


def many(number: int) -> dict:
    """Each rule is judged at every new title, or has a time of its own to wait for."""
    conditions = [
        f"window_is 'project {n}' AND (partner_active OR hour < 9)"
        if n % 2
        else f"idle > {1000 + n} AND time >= {n % 24}:{n % 60:02} AND NOT day_is 'sunday'"
        for n in range(number)
    ]
    return {"rules": [{"if": when, "then": "wave, expression: happy"} for when in conditions]}


def main() -> None:
    with desktop() as (screen, _server):
        settings.WANDER.set(False)
        window = screen.root.create_window(100, 300, 600, 400, 0, X.CopyFromParent)
        window.map()
        file, titles = places.script_files()[0], count()

        def spin(pet: int, seconds: int) -> float:
            before, start = cpu_seconds(pet), time.monotonic()
            for _ in range(seconds * TITLES_A_SECOND):
                screen.set_text(window, "_NET_WM_NAME", f"Page {next(titles)}")
                screen.display.sync()
                time.sleep(1 / TITLES_A_SECOND)
            return 100 * (cpu_seconds(pet) - before) / (time.monotonic() - start)

        scripts = {"The default": None, "200 rules": many(200)}
        for name, script in {**scripts, "2,000 rules": many(2000)}.items():
            if script:
                file.write_text(json.dumps({**script, "mood": "happy"}))
            with running(COMMAND) as pet:
                wait_for(places.companion_socket().exists)
                mood = "happy" if script else "neutral"
                wait_for(lambda mood=mood: act("get_state")["state"]["mood"] == mood, 0.2)
                time.sleep(1)
                share = spin(pet.pid, SECONDS)
                if not script:
                    spin(pet.pid, SETTLING_SECONDS - SECONDS)
                    steady = spin(pet.pid, STEADY_SECONDS)
                    print(f"The default, once settled: {steady:.2f}% of a core (target 0.1%)")
                memory = dirty_mib(pet.pid)
                start = time.monotonic()
                assert act("patch_script", patch={"mood": "calm"})["ok"]
                patched = 1000 * (time.monotonic() - start)
            print(f"{name}, at first: {share:.2f}% of a core, {memory:.1f} MiB; ", end="")
            print(f"a patch in {patched:.0f} ms")


main()
