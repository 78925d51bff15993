"""The root as a computer with users. Its screen is this machine's Xvfb, so it stays clean."""

import os
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from PIL import Image, ImageGrab

T = TypeVar("T")
ROOT = Path(os.environ["ROOT"])
ENTER = str(Path(__file__).parent.parent / "enter")
USER_ID = 1000
PATIENCE = 300  # seconds: emulation on a busy machine is slow
# What apt and dpkg keep for themselves, and what isn't the system's.
CHANGING = ("dev", "proc", "run", "home", "var/cache", "var/log", "var/lib/apt", "var/lib/dpkg")


def run(*command: object) -> str:
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=PATIENCE, check=False
    )
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


def as_root(*command: object) -> str:
    return run(ENTER, "DEBIAN_FRONTEND=noninteractive", *command)


def wait_for(condition: Callable[[], T], what: str) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.5)
    return value


def system_files() -> set[str]:
    skipped = [word for name in CHANGING for word in ("-path", ROOT / name, "-prune", "-o")]
    return set(run("find", ROOT, *skipped, "-printf", "%P\n").splitlines())


class Screen:
    """An X session, from the start of its server to the logout."""

    def __init__(self) -> None:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-noreset"]
        self._server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert self._server.stdout
        os.environ["DISPLAY"] = f":{int(self._server.stdout.readline())}"

    def start_window_manager(self) -> None:
        own = {"DISPLAY": os.environ["DISPLAY"], "HOME": str(ROOT / "run"), "PATH": os.defpath}
        subprocess.Popen(["openbox"], env=own, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_for(lambda: "#" in run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"), "openbox")

    def pet_window(self) -> str:
        return run("xprop", "-root", "_POMELO_ASSISTANT").partition("# ")[2].strip()

    def shows_pet(self) -> bool:
        """On an empty desktop nothing else has so many colours."""
        return bool(self.pet_window()) and self.picture().getcolors(maxcolors=100) is None

    def shows(self, role: str) -> bool:
        with suppress(AssertionError):  # no window of ours, or one that went meanwhile
            for window in run("xdotool", "search", "--onlyvisible", "--class", "pomelo").split():
                if f'"{role}"' in run("xprop", "-id", window, "WM_WINDOW_ROLE"):
                    return True
        return False

    def picture(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=os.environ["DISPLAY"])

    def log_out(self) -> None:
        self._server.terminate()
        self._server.wait()


class User:
    """An ordinary account with untouched settings."""

    def __init__(self, name: str) -> None:
        self.home = ROOT / "home" / name
        self.log = ROOT / "run" / f"{name}.log"
        runtime = f"/run/user/{USER_ID}"
        with (ROOT / "etc/passwd").open("a") as accounts:  # a minimal Debian 13 has no useradd
            accounts.write(f"{name}:x:{USER_ID}:100::/home/{name}:/bin/sh\n")
        as_root("install", "--directory", "--mode=700", "--owner", name, f"/home/{name}", runtime)
        self._login = [
            *(f"HOME=/home/{name}", f"XDG_RUNTIME_DIR={runtime}", "LANGUAGE=zh_TW"),
            *("setpriv", "--reuid", name, "--regid", "users", "--init-groups"),
            *("env", f"--chdir=/home/{name}"),
        ]

    def run(self, *command: str) -> str:
        return run(*self._in_session(command))

    def start(self, *command: str) -> subprocess.Popen[bytes]:
        with self.log.open("a") as log:
            return subprocess.Popen(self._in_session(command), stdout=log, stderr=log)

    def processes(self) -> dict[int, str]:
        found = {}
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if process.stat().st_uid == USER_ID:
                    found[int(process.name)] = (process / "cmdline").read_text()
        return {number: words for number, words in found.items() if words}  # a zombie has none

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.home.rglob("*") if path.is_file()}

    def _in_session(self, command: tuple[str, ...]) -> list[str]:
        return [ENTER, f"DISPLAY={os.environ['DISPLAY']}", *self._login, *command]
