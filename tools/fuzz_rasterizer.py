"""Fuzzes the rasterizer under AddressSanitizer and UndefinedBehaviorSanitizer.

Usage: .venv/bin/python tools/fuzz_rasterizer.py [SECONDS [FIRST SEED]]

It builds a copy of its own in a temporary folder. On a fault it names the seed.
"""

import os
import subprocess
import sys
import sysconfig
import tempfile
import time
from itertools import count
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FLAGS = "-shared -fPIC -O2 -g -fwrapv -fsanitize=address,undefined -fno-sanitize-recover=all"


def build_and_run(arguments: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        source, seed = Path(folder, "rasterizer.c"), Path(folder, "seed")
        cython = [sys.executable, "-m", "cython", "-3", "--line-directives"]
        subprocess.run([*cython, "cython_ext/rasterizer.pyx", "-o", source], cwd=ROOT, check=True)
        gcc = ["gcc", *FLAGS.split(), f"-I{sysconfig.get_path('include')}"]
        subprocess.run([*gcc, source, "-o", source.with_suffix(".so")], check=True)
        runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True)
        checked = {
            "LD_PRELOAD": runtime.strip(),
            "ASAN_OPTIONS": "detect_leaks=0",  # Python keeps much to the end on purpose.
            "PYTHONMALLOC": "malloc",  # so that the bytes going in and out are guarded too
            "PYTHONPATH": f"{folder}:{ROOT / 'tests'}",
            "FUZZ_SEED_FILE": str(seed),
        }
        child = subprocess.run([sys.executable, __file__, *arguments], env=os.environ | checked)
        if child.returncode and seed.exists():
            print(f"The seed was {seed.read_text()}.")
        return child.returncode


def fuzz(seed_file: Path, seconds: str = "60", first: str = "0") -> None:
    import rasterizer
    from support.rasterizer_cases import check

    deadline, taken = time.monotonic() + float(seconds), 0
    for cases, seed in enumerate(count(int(first)), 1):
        seed_file.write_text(str(seed))
        taken += check(rasterizer, seed)
        if time.monotonic() > deadline:
            print(f"No fault in {2 * cases:,} meshes and rigs, of which {taken:,} were accepted.")
            return


if __name__ == "__main__":
    if seed_file := os.environ.get("FUZZ_SEED_FILE"):
        fuzz(Path(seed_file), *sys.argv[1:])
    else:
        sys.exit(build_and_run(sys.argv[1:]))
