"""find_files beside `find -iname`, in a home of 200,000 files with a warm cache.

Both skip hidden folders, follow no links and ignore case, on one core, in a UTF-8 locale. Ours
also folds width and Chinese script, then ranks and words its reply. find is timed as a process,
with its output thrown away; ours as a call, since the assistant is running when it is asked.
"""

import os
import random
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from _timing import duration, race, report

from pomelo_assistant.tools.file_names import files_named
from pomelo_assistant.tools.files.finding import find_files
from pomelo_assistant.tools.outcome import Context

WORDS = ("IMG", "Report", "notes", "index", "main", "invoice", "報價單", "會議記錄", "照片", "test")
EXTENSIONS = ("jpg", "pdf", "txt", "py", "js", "md", "odt")
# Files in all, and in a folder: photo albums, a programmer's home, a new user's.
HOMES = ((200_000, 500), (200_000, 10), (2_000, 20))


def fill(home: Path, files: int, per_folder: int) -> None:
    chance = random.Random(1)
    folders = [home / name for name in ("Documents", "Downloads", "Pictures")]
    for number in range(files // per_folder):
        folders.append(chance.choice(folders) / f"{chance.choice(WORDS)} {number}")
    for folder in folders:
        folder.mkdir()
    for number in range(files):
        name = f"{chance.choice(WORDS)}_{number}.{chance.choice(EXTENSIONS)}"
        os.mknod(chance.choice(folders) / name)


def find(home: Path, query: str, output: int = subprocess.DEVNULL) -> bytes:
    command = ("find", home, "-name", ".*", "-prune", "-o", "-iname", f"*{query}*", "-print")
    return subprocess.run(command, stdout=output, check=True).stdout


def measure(home: Path, files: int, per_folder: int) -> None:
    fill(home, files, per_folder)
    for query in ("199", "report"):
        ours = partial(find_files, Context(), query)
        count = find(home, query, subprocess.PIPE).count(b"\n")
        assert f" {count} " in ours().reply, "the two found different things"
        times = race({"ours": ours, "find": partial(find, home, query)}, rounds=11)
        what = f"{files} files, {per_folder} a folder, {count} found"
        report(what, times["ours"], "find -iname", times["find"], target=1)
    near = race({"ours": partial(files_named, "no such name", Context())}, rounds=201)
    print(f"  a name looked up in the near places: {duration(near['ours'])}")


for shape in HOMES:
    with tempfile.TemporaryDirectory() as root:
        os.environ.update(HOME=root, XDG_CONFIG_HOME=f"{root}/.config", LC_ALL="C.UTF-8")
        os.environ.update(LANGUAGE="en", DISPLAY="")
        measure(Path(root), *shape)
