"""What pip makes of the project works outside the checkout, in an environment of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.pet import find_window
from support.processes import wait_for

ROOT = Path(__file__).parent.parent
USERS_OWN = dict(os.environ)  # pip's settings and cache, from before the tests' new home


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(folder, what, *venv_options):
    run(sys.executable, "-m", "venv", *venv_options, folder)
    run(folder / "bin/pip", "install", what, env=USERS_OWN)
    return folder / "bin/pomelo-assistant"


def check(command, folder):
    run(command, "--render", "pomi.png", "--pose", "wave", cwd=folder)
    assert (folder / "pomi.png").read_bytes().startswith(b"\x89PNG")
    answer = json.loads(run(command, "--ask", "十二乘以三十四等於多少", "--json", cwd=folder))
    assert "408" in answer["reply"]
    assert "小柚" in run(command, "--ask", "你是誰", cwd=folder)


@pytest.fixture
def clone(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    run("git", "clone", ROOT, tmp_path / "clone", env=USERS_OWN)
    return tmp_path / "clone"


@pytest.mark.timeout(900)
def test_a_wheel_built_from_the_sdist_in_a_plain_environment(clone, tmp_path, screen, start):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, clone, env=USERS_OWN)
    (wheel,) = tmp_path.glob("*-cp311-abi3-*.whl")
    command = install(tmp_path / "env", wheel)
    check(command, tmp_path)
    start(command, "hello", cwd=tmp_path)
    wait_for(lambda: find_window(screen, "WM_WINDOW_ROLE", "bubble"))


@pytest.mark.timeout(900)
def test_a_git_address_beside_the_system_packages(clone, tmp_path):
    check(install(tmp_path / "env", f"git+file://{clone}", "--system-site-packages"), tmp_path)
