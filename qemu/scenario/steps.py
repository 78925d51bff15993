"""The package's life on a computer, from `apt install` to `apt purge`. qemu/test-deb runs it."""

import os
import shutil
import signal
import sys
from pathlib import Path

from machine import ROOT, Screen, User, as_root, system_files, wait_for
from PIL import Image, ImageChops, ImageStat

NAME = "pomelo-assistant"
LAUNCHER = f"/usr/share/applications/{NAME}.desktop"
AUTOSTART = f"/etc/xdg/autostart/{NAME}.desktop"
# Out of 255. arm64 fuses multiplications and additions, so an edge pixel may round differently.
MEAN_DIFFERENCE = 0.05
IMPORT_EVERYTHING = """
import importlib, pkgutil, pomelo_assistant
for module in pkgutil.walk_packages(pomelo_assistant.__path__, "pomelo_assistant."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
"""


def passed(step: str) -> None:
    print(f"  ✓ {step}", flush=True)


def publish(repository: Path) -> None:
    """As the only source, so that apt can't make up for anything that the root lacks."""
    shutil.copytree(repository, ROOT / "run/repository", dirs_exist_ok=True)
    source = f"deb [signed-by=/run/repository/{NAME}.gpg] file:/run/repository ./\n"
    (ROOT / "etc/apt/sources.list").write_text(source)
    as_root("apt-get", "update", "--error-on=any")


def ask_for_reminder(screen: Screen, user: User, about: str) -> None:
    """The reminder on disk shows that the question went through the pet to a tool."""
    user.run(NAME, f"兩小時後提醒我{about}")
    wait_for(lambda: screen.shows("bubble"), "the bubble")
    reminders = user.home / ".local/share/pomelo/assistant/reminders.json"
    wait_for(lambda: reminders.exists() and about in reminders.read_text(), "the reminder")


def log_out(screen: Screen, user: User) -> None:
    screen.log_out()
    wait_for(lambda: not user.processes(), "every process to end with the session")


def first_day(user: User) -> None:
    screen = Screen()
    screen.start_window_manager()
    user.run(NAME, "--autostart")
    assert not screen.pet_window()
    passed("a user who has never opened it gets no pet")

    user.start("gio", "launch", LAUNCHER)
    wait_for(screen.shows_pet, "the pet")
    wait_for(lambda: screen.shows("bubble"), "its hello")
    settings = user.home / ".config/pomelo/settings.conf"
    wait_for(lambda: settings.exists() and "greeted" in settings.read_text(), "it to remember")
    log_out(screen, user)
    passed("the launcher opens it, it says hello, and the logout leaves no process")


def log_in_again(user: User) -> Screen:
    screen = Screen()
    user.start("gio", "launch", AUTOSTART).wait()
    user.start(NAME, "--autostart")  # as pomelo-session does
    screen.start_window_manager()
    wait_for(screen.shows_pet, "the pet")
    wait_for(lambda: len(user.processes()) == 1, "two starts to leave one pet")
    passed("the next login brings one pet, though it is started twice")

    ask_for_reminder(screen, user, "喝水")
    assert "408" in user.run(NAME, "--ask", "十二乘以三十四等於多少")
    assert "小柚" in user.run(NAME, "--ask", "你是誰")
    passed("it answers in the bubble and in a terminal, in Chinese")
    return screen


def render(user: User, expected: Path) -> None:
    user.run(NAME, "--render", "pomi.png", "--pose", "wave")
    ours, theirs = (Image.open(each).convert("RGBa") for each in (user.home / "pomi.png", expected))
    assert ours.size == theirs.size and theirs.getbbox()
    difference = max(ImageStat.Stat(ImageChops.difference(ours, theirs)).mean)
    assert difference <= MEAN_DIFFERENCE, f"the pictures differ by {difference}"
    passed(f"--render matches this machine's, within {difference:.4f} of 255 on average")


def upgrade(screen: Screen, user: User, repository: Path, version: str) -> None:
    publish(repository)
    as_root("apt-get", "upgrade", "--yes")
    assert user.run(NAME, "--version").split() == [NAME, version]
    ask_for_reminder(screen, user, "散步")

    old = {number for number, words in user.processes().items() if "--assistant" in words}
    for number in old:  # rather than wait for it to be idle
        os.kill(number, signal.SIGTERM)
    wait_for(lambda: not old & user.processes().keys(), "the old assistant to end")
    ask_for_reminder(screen, user, "澆花")
    passed(f"upgraded to {version}, the running pet answers with the old assistant and a new one")


def look_around(screen: Screen, user: User) -> None:
    for flag, role in (("--window", "chat"), ("--settings", "settings")):
        user.run(NAME, flag)
        wait_for(lambda role=role: screen.shows(role), f"the {role} window")
    assert "OpenCC" in user.run(NAME, "--doctor")
    user.run("python3", "-c", IMPORT_EVERYTHING)
    passed("its windows open, --doctor runs, and every module finds what it imports")


def purge(screen: Screen, user: User, clean: set[str]) -> None:
    download = ".local/share/pomelo/assistant/own.gguf"
    user.run("cp", "pomi.png", download)
    before = {path: content for path, content in user.files().items() if ".cache" not in path.parts}
    as_root("apt-get", "purge", "--yes", NAME)
    after = user.files()
    assert [path for path in before if after.get(path) != before[path]] == []
    log_out(screen, user)
    assert system_files() == clean, system_files() ^ clean
    passed("purged, it leaves nothing outside the home, and everything in it")


def main(given: Path, next_version: str) -> None:
    user = User("mei")
    publish(given / "first")
    clean = system_files()
    as_root("apt-get", "install", "--yes", "--no-install-recommends", NAME)
    passed("apt installs it by name")
    user.log.touch()
    try:
        first_day(user)
        screen = log_in_again(user)
        render(user, given / "expected.png")
        upgrade(screen, user, given / "second", next_version)
        look_around(screen, user)
        purge(screen, user, clean)
        assert "Traceback" not in user.log.read_text()
    except BaseException:
        print(user.log.read_text(), user.processes(), file=sys.stderr)
        raise


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
