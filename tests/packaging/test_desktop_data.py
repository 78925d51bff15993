"""The files that join the package to a desktop and a shell, each read by its real reader."""

import configparser
import runpy
import shlex
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from pomelo_assistant.commands import COMMANDS

ROOT = Path(__file__).parents[2]
ENTRIES = [ROOT / "data/pomelo-assistant.desktop", ROOT / "data/autostart/pomelo-assistant.desktop"]
METAINFO = ROOT / "data/os.pomelo.assistant.metainfo.xml"
FLAGS = [command.flag for command in COMMANDS if command.help]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def share(tmp_path_factory):
    folder = tmp_path_factory.mktemp("share")
    runpy.run_path(str(ROOT / "tools/desktop_data.py"))["write"](folder)
    return folder


@pytest.mark.parametrize("entry", ENTRIES, ids=["launcher", "autostart"])
def test_an_entry_is_valid_translated_and_runs_real_commands(entry):
    assert run("desktop-file-validate", entry) == ""
    parser = configparser.ConfigParser()
    parser.read(entry, encoding="utf-8")
    assert parser["Desktop Entry"]["Name[zh_TW]"] == "小幫手"
    for group in map(parser.__getitem__, parser.sections()):
        program, *flags = shlex.split(group["Exec"])
        assert program == "pomelo-assistant" and set(flags) <= set(FLAGS)
        for key in {"name", "comment", "keywords"} & set(group):
            assert group[f"{key}[zh_TW]"] != group[key] != group[f"{key}[zh_CN]"]


def test_the_appstream_data_is_valid_and_names_the_launcher():
    command = ["appstreamcli", "validate", "--no-net", "--no-color", METAINFO]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    problems = [line for line in report.splitlines() if line.startswith(("E:", "W:"))]
    assert "Validation" in report
    assert [line for line in problems if "url-homepage-missing" not in line] == []  # there is none
    assert ElementTree.parse(METAINFO).findtext("launchable") == ENTRIES[0].name


def test_the_manual_page_has_every_public_command(share):
    page = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", share / "man/man1/pomelo-assistant.1")
    assert [flag for flag in [*FLAGS, "--json", "set_volume"] if flag not in page.split()] == []
    assert "--assistant" not in page


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("--dow", ["--download"]),
        ("--download piper voice-z", ["voice-zh"]),
        ("--download piper --ye", ["--yes"]),
        ("--render out.png --pose wa", ["walk", "wave"]),
        ("--render out.png --size ", []),
        ("--ask ", []),
        ("--render ", ["files"]),
    ],
)
def test_bash_completes(share, line, offered):
    script = """
        source "$0"; compopt() { echo files; }
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _pomelo_assistant "$1" "${@: -1}"; echo "${COMPREPLY[@]}"
    """
    completion = share / "bash-completion/completions/pomelo-assistant"
    printed = run("bash", "-c", script, completion, "pomelo-assistant", *line.split(" "))
    assert sorted(printed.split()) == offered


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("--dow", "--download"),
        ("--download piper voice-z", "--download piper voice-zh"),
        ("--render a.png --pose wav", "--render a.png --pose wave"),
    ],
)
def test_zsh_completes(share, typed, completed):
    script = r"""
        zmodload zsh/zpty; zpty shell zsh -fi
        zpty -w shell "fpath=($0 \$fpath); autoload compinit; compinit -uD"
        zpty -w shell 'pomelo-assistant() { print -r "<<${*}>"">" }'
        zpty -w shell "pomelo-assistant $1"$'\t'
        zpty -r shell printed '*>>*'; print -r "$printed"
    """
    printed = run("zsh", "-fc", script, share / "zsh/vendor-completions", typed)
    assert f"<<{completed}>>" in printed


def test_each_icon_is_of_its_size_and_fills_it(share):
    icons = list(share.glob("icons/hicolor/*/apps/pomelo-assistant.png"))
    assert len(icons) >= 6
    for path in icons:
        with Image.open(path) as icon:
            assert path.parts[-3] == f"{icon.width}x{icon.height}"
            _left, top, _right, bottom = icon.getbbox()
            assert bottom - top >= 0.8 * icon.height
            assert icon.getpixel((0, 0))[3] == 0
