"""What would be missing from the package, though the checkout works."""

import re
import subprocess
import tomllib
from pathlib import Path

import pomelo_assistant

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "pomelo_assistant"


def test_every_file_of_the_program_is_shipped():
    setuptools = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    shipped = {".py", ".pyc", ".so", ".po"}  # modules, and what they and the catalogs are made of
    shipped |= {Path(pattern).suffix for pattern in setuptools["package-data"]["*"]}
    files = [path for path in PACKAGE.rglob("*") if path.is_file()]
    assert [path for path in files if path.suffix not in shipped] == []
    folders = {path.parent for path in files if path.suffix == ".py"}
    assert [folder for folder in folders if not (folder / "__init__.py").exists()] == []


def test_the_package_asks_for_all_that_a_checkout_runs_with():
    control = (ROOT / "debian/control").read_text().partition("\nPackage:")[2]
    named = set(re.split(r"[\s,]+", control.partition("\nSuggests:")[0]))
    to_build = {"gcc", "libc6-dev", "python3-dev", "python3-venv"}
    assert set((ROOT / "tools/needs/run.apt").read_text().split()) - named == to_build


def test_it_upgrades_the_last_release_of_the_c_program():
    newer = ["dpkg", "--compare-versions", pomelo_assistant.__version__, "gt", "0.42"]
    assert subprocess.run(newer).returncode == 0
