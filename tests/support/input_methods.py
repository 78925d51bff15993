"""Real input methods, set up as a user's would be."""

import subprocess

import pytest

from pomelo_assistant.desktop.bus import services
from support.processes import wait_for

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
PROFILE = """\
[Groups/0]
Name=Default
Default Layout=us
DefaultIM={engine}
[Groups/0/Items/0]
Name=keyboard-us
[Groups/0/Items/1]
Name={engine}
[GroupOrder]
0=Default
"""


@pytest.fixture
def input_method(screen, session_bus, start, home, monkeypatch):
    """`module` is how GTK reaches it: its own module, or XIM."""

    def fcitx(engine):
        folder = home / ".config/fcitx5"
        folder.mkdir(parents=True)
        (folder / "config").write_text("[Behavior]\nActiveByDefault=True\n")
        (folder / "profile").write_text(PROFILE.format(engine=engine))
        start("fcitx5", "--disable=wayland,waylandim,cloudpinyin,notifications", **QUIET)
        wait_for(lambda: "org.fcitx.Fcitx5" in services("SESSION"))

    def ibus(engine):
        def chosen():
            subprocess.run(["ibus", "engine", engine], **QUIET)
            return (
                engine in subprocess.run(["ibus", "engine"], capture_output=True, text=True).stdout
            )

        start("ibus-daemon", "--xim", "--panel=disable", "--emoji-extension=disable", **QUIET)
        wait_for(chosen)

    def input_method(framework, engine, module):
        monkeypatch.setenv("XMODIFIERS", f"@im={framework}")
        monkeypatch.setenv("GTK_IM_MODULE", module)
        monkeypatch.setenv("XDG_DATA_DIRS", "/usr/share")
        {"fcitx": fcitx, "ibus": ibus}[framework](engine)
        wait_for(lambda: screen.numbers(screen.root, "XIM_SERVERS"))

    return input_method
