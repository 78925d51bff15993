"""Listing 500 installed programs in a new process, beside asking Gio."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from _timing import duration, race, report

from pomelo_assistant.desktop.applications import installed

OURS = "from pomelo_assistant.desktop.applications import installed; assert len(installed()) == 500"
GIO = "from gi.repository import Gio; assert len(Gio.AppInfo.get_all()) == 500"


def python(code: str) -> None:
    subprocess.run([sys.executable, "-c", code], check=True)


with tempfile.TemporaryDirectory() as root:
    os.environ.update(XDG_DATA_HOME=f"{root}/none", XDG_DATA_DIRS=root, XDG_CACHE_HOME=root)
    folder = Path(root, "applications")
    folder.mkdir()
    for number in range(500):
        names = "".join(f"Name[l{language}]=Program {number}\n" for language in range(80))
        entry = f"[Desktop Entry]\nType=Application\nName=Program {number}\n{names}Exec=true\n"
        (folder / f"program{number}.desktop").write_text(entry)
    times = race({"ours": lambda: python(OURS), "Gio": lambda: python(GIO)})
    report("500 programs, in a new process", times["ours"], "Gio", times["Gio"], 1)
    changed = race({"ours": lambda: (folder.touch(), installed())}, rounds=5)
    print(f"after an install: {duration(changed['ours'])}")
    print(f"called again: {duration(race({'ours': installed}, rounds=999)['ours'])}")
