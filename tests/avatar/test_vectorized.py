"""A small edit can quietly leave a loop scalar, so gcc is asked about each one that is marked."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FLAGS = ["-O3", "-fwrapv", "-fno-math-errno", "-fno-trapping-math", "-DPy_LIMITED_API=0x030B0000"]


@pytest.mark.parametrize("machine", ["x86_64", "aarch64"])
def test_the_inner_loops_vectorize(machine, tmp_path):
    compiler = f"{machine}-linux-gnu-gcc"
    if not shutil.which(compiler):
        pytest.skip(f"no {compiler}")
    source = tmp_path / "rasterizer.c"
    cython = [sys.executable, "-m", "cython", "-3", "--line-directives"]
    subprocess.run([*cython, "cython_ext/rasterizer.pyx", "-o", source], cwd=ROOT, check=True)
    # Debian keeps a pyconfig.h for each machine. Both are 64-bit and little-endian, so ours does.
    headers = Path(sysconfig.get_path("include"))
    for config in headers.parent.glob(f"*-linux-gnu/{headers.name}"):
        (tmp_path / f"{machine}-linux-gnu").mkdir(exist_ok=True)
        shutil.copytree(
            config, tmp_path / f"{machine}-linux-gnu" / headers.name, dirs_exist_ok=True
        )
    command = [compiler, *FLAGS, f"-I{headers}", "-I.", "-fopt-info-vec-optimized", "-c", source]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    vectorized = set(re.findall(r"(\w+\.pxi:\d+):\d+: optimized: loop vectorized", report.stderr))
    marked = {
        f"{stage.name}:{number}"
        for stage in ROOT.glob("cython_ext/rasterizer/*.pxi")
        for number, line in enumerate(stage.read_text().splitlines(), 1)
        if line.endswith("# vectorized")
    }
    assert marked
    assert marked - vectorized == set()
