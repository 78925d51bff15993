import json
import os
import pty
import subprocess

import pytest
from support.pet import configure
from support.processes import COMMAND, ask, pomi

from pomelo_assistant import __version__


def plain_failure(done, status=1):
    assert done.returncode == status
    assert "Traceback" not in done.stderr
    return done.stderr


def test_version_and_help():
    assert pomi("--version").stdout == f"pomelo-assistant {__version__}\n"
    english = pomi("--help").stdout
    assert all(word in english for word in ("--ask", "--render", "--json", "set_volume"))
    configure(region_lang="zh_TW.UTF-8")
    assert "小柚" in pomi("--help").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        "--nonsense",
        "--ask",
        "--render",
        "--quit now",
        "--ask a --quit",
        "--render a.png --style 6",
        "--render a.png --pose fly",
    ],
)
def test_wrong_usage_is_2(arguments):
    assert plain_failure(pomi(*arguments.split()), 2)


def test_no_display(monkeypatch):
    assert "DISPLAY" in plain_failure(pomi())
    assert pomi("12*34", "等於多少").stdout.count("408") == 1  # with words it answers here
    assert pomi("--quit").returncode == 0
    assert "display" in plain_failure(pomi("--confirm"))


def test_an_empty_question():
    assert "no question" in plain_failure(pomi("--ask", "  "))


def test_without_a_model_it_says_so_in_the_language_of_the_question():
    assert "--download" in plain_failure(pomi("--ask", "why is the sky blue"))
    answer = ask("天空為什麼是藍色的")
    assert (answer["route"], answer["calls"]) == ("model", [])
    assert "語言模型" in answer["reply"]


def test_json_gives_a_line_for_each_line_however_the_input_was_saved():
    done = pomi("--quick-test", "--json", stdin="\ufeff音量調到三十\r\n\r\nwhy\n")
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {
            "text": "音量調到三十",
            "route": "quick",
            "calls": [{"tool": "set_volume", "args": {"level": 30}}],
        },
        {"text": "", "route": "model", "calls": []},
        {"text": "why", "route": "model", "calls": []},
    ]


def test_a_failed_tool_is_1_and_says_why():
    done = pomi("--ask", "mute", "--json")  # there is no sound server
    assert done.returncode == 1
    assert json.loads(done.stdout)["calls"] == [
        {"tool": "set_mute", "args": {"on": True}, "ok": False}
    ]


@pytest.mark.parametrize(("typed", "agreed"), [("y\n", True), ("\n", False), ("yy\n", False)])
def test_confirmation_is_a_y_on_the_terminal(home, typed, agreed):
    (home / "todo.txt").write_text("milk\n")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed.encode())
    command = [COMMAND, "--ask", "add eggs to the end of todo.txt"]
    done = subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=30)
    assert "todo.txt" in done.stderr and "eggs" in done.stderr
    assert done.returncode == (0 if agreed else 1)
    assert ("eggs" in (home / "todo.txt").read_text()) == agreed


def test_a_y_that_is_piped_in_confirms_nothing(home):
    (home / "todo.txt").write_text("milk\n")
    assert pomi("--ask", "-", stdin="add eggs to the end of todo.txt\ny\n").returncode == 1
    assert (home / "todo.txt").read_text() == "milk\n"


def test_a_file_name_cannot_steer_the_terminal(home):
    (home / "report\x1b[2J.txt").touch()
    done = pomi("--ask", "find the file report")
    assert "report" in done.stdout
    assert "\x1b" not in done.stdout
