"""An everyday name, said of a window, on a real X server."""

import pytest
from support.processes import wait_for
from support.services import do, install

from pomelo_assistant.desktop.windows import open_windows
from pomelo_assistant.quick.router import Router
from pomelo_assistant.tools.outcome import Context


@pytest.fixture
def meant(home):
    for id_ in ("konsole", "kitty"):  # of which konsole is the usual one
        install(id_, "true", f"Categories=TerminalEmulator;\nStartupWMClass={id_}")
    return lambda text: Router(Context()).route(text)[0].args["name"]


def test_with_no_display_it_is_the_usual_program(meant):
    assert meant("關閉終端機") == "konsole"


def test_it_is_the_program_of_that_kind_that_has_a_window(screen, start, meant):
    def show(wm_class):
        start("xterm", "-class", wm_class, "-name", wm_class, "-e", "sleep", "60")
        wait_for(lambda: any(window.wm_class == wm_class for window in open_windows()))

    show("other")
    assert meant("關閉終端機") == "konsole"
    show("kitty")
    assert meant("關閉終端機") == meant("switch to the terminal") == "kitty"
    assert meant("打開終端機") == meant("close konsole") == "konsole"
    assert do("close_window", name=meant("關閉終端機")).ok
    assert [window.wm_class for window in open_windows()] == ["other"]
    show("konsole"), show("kitty")
    assert meant("minimize the terminal") == "konsole"
