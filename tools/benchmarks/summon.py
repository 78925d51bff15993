"""From the hotkey to a focused bubble, beside a bare GTK window; then growth over long use."""

import os
import signal
import statistics
import subprocess
import sys
import time
from pathlib import Path

from _desktop import COMMAND, desktop, dirty_mib, has_focus, open_backdrop, press, running, wait_for
from _timing import duration

from pomelo_assistant import places

BARE_WINDOW = """
import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
window = Gtk.Window(child=Gtk.Entry())
window.show_all()
Gtk.main()
"""
# The real command with one change: its clock runs ahead until a day has passed.
A_DAY = """
import time
from pomelo_assistant import cli
from pomelo_assistant.pet.conduct import behaviour
from pomelo_assistant.pet import loop

behaviour.SLEEP_AFTER = float("inf")
run = loop.Loop.run

def run_a_day(self, show):
    for hour in range(24):
        end = self.clock.now + 3600
        while self.clock.now < end:
            self.clock.advance(self.clock.next_due)
            show()
        if hour in (0, 23):
            open(READY % hour, "w").close()
            time.sleep(1)

loop.Loop.run = run_a_day
cli.main([])
"""


def summon_and_close(screen) -> float:
    start = time.perf_counter()
    press(screen, "Super_L", "Shift_L", "space")
    wait_for(lambda: has_focus(screen), 0.002)
    elapsed = time.perf_counter() - start
    time.sleep(0.02)
    press(screen, "Escape")
    wait_for(lambda: not has_focus(screen), 0.002)
    return elapsed


def bare_window(screen) -> float:
    start = time.perf_counter()
    with running(sys.executable, "-c", BARE_WINDOW):
        wait_for(lambda: has_focus(screen), 0.002)
        elapsed = time.perf_counter() - start
    wait_for(lambda: not has_focus(screen))
    return elapsed


def assistant_of(pet: int) -> int:
    return int(Path(f"/proc/{pet}/task/{pet}/children").read_text())


def main() -> None:
    with desktop() as (screen, server):
        open_backdrop(screen)
        with running(COMMAND) as pet:
            wait_for(places.companion_socket().exists)
            time.sleep(1)
            subprocess.run([COMMAND, "--ask", "hello"], capture_output=True)  # fills the caches
            cold, bare = [], []
            for _ in range(9):
                cold.append(summon_and_close(screen))
                os.kill(assistant_of(pet.pid), signal.SIGKILL)
                time.sleep(0.3)
                bare.append(bare_window(screen))
            ours, peer = statistics.median(cold), statistics.median(bare)
            print(
                f"Assistant not running: {duration(ours)}; a bare GTK window: {duration(peer)}; "
                f"{ours / peer:.2f}x (target at most 1.5x)"
            )

            def memory() -> str:
                processes = {"pet": pet.pid, "assistant": assistant_of(pet.pid), "X": server.pid}
                return ", ".join(f"{name} {dirty_mib(pid):.1f}" for name, pid in processes.items())

            warm = [summon_and_close(screen) for _ in range(100)]
            print(f"Assistant running: {duration(statistics.median(warm))} (target 50 ms)")
            print(f"MiB after 100 summonses: {memory()}", flush=True)
            for _ in range(1000):
                summon_and_close(screen)
            print(f"MiB after 1,000 more: {memory()}", flush=True)

        ready = str(places.runtime() / "hour-%d")
        with running(sys.executable, "-c", f"READY = {ready!r}\n{A_DAY}") as pet:
            for hour in (0, 23):
                while not Path(ready % hour).exists():
                    time.sleep(0.1)
                sizes = f"pet {dirty_mib(pet.pid):.1f}, X {dirty_mib(server.pid):.1f}"
                print(f"MiB after {hour + 1} simulated hours: {sizes}", flush=True)


main()
