import pytest
from support.processes import wait_for
from support.services import do, guess, install
from Xlib import X

from pomelo_assistant.desktop.applications import App
from pomelo_assistant.desktop.window_owners import owners
from pomelo_assistant.desktop.windows import OpenWindow, active_window, open_windows


@pytest.fixture
def xterm(screen, start):
    install("terminal", "xterm", "StartupWMClass=XTerm", name="Terminal")

    def xterm(title, *options):
        process = start("xterm", "-T", title, *options, "-e", "sleep", "60")
        wait_for(lambda: any(w.title == title and w.focused for w in open_windows()))
        return process

    return xterm


def stubborn_window(screen, title, wm_class="editor", **atoms):
    """A window that takes the request to close, and stays."""
    window = screen.root.create_window(0, 0, 99, 99, 0, X.CopyFromParent)
    window.set_wm_class(wm_class, wm_class)
    screen.set_text(window, "_NET_WM_NAME", title)
    for name, value in {"WM_PROTOCOLS": "WM_DELETE_WINDOW", **atoms}.items():
        screen.set_atoms(window, name, [value])
    window.map()
    wait_for(lambda: window.id in screen.numbers(screen.root, "_NET_CLIENT_LIST"))
    return window


def titles():
    return [window.title for window in open_windows()]


def test_a_terminal_opens_and_closes(xterm):
    assert do("open_app", name="terminal").reply == "Opened Terminal."
    wait_for(open_windows)
    assert do("close_window", name="terminal").reply == "Closed Terminal."
    assert not open_windows()
    again = do("close_window", name="terminal")
    assert (again.ok, again.reply) == (False, "No “Terminal” window is open.")


def test_a_launcher_of_the_users_own_has_the_window_it_started(xterm):
    xterm("work")
    install("monitor", "xterm -T monitor -e sleep 60")
    assert do("open_app", name="monitor").ok
    wait_for(lambda: "monitor" in titles())
    assert do("close_window", name="monitor").ok
    assert titles() == ["work"]


def test_an_unknown_program_is_named():
    result = do("open_app", name="Zorblax Studio")
    assert not result.ok
    assert "Zorblax Studio" in result.reply


def test_a_program_name_means_all_its_windows_and_no_others(xterm):
    xterm("one"), xterm("two"), xterm("about the terminal", "-class", "Other", "-name", "other")
    assert do("minimize_window", name="terminal").reply == "Minimized Terminal."
    assert {w.title for w in open_windows() if w.minimized} == {"one", "two"}
    assert "already" in do("minimize_window", name="terminal").reply
    assert do("switch_to_window", name="terminal").ok
    assert active_window().title == "two"
    assert "already" in do("switch_to_window", name="terminal").reply
    assert do("close_window", name="terminal").ok
    assert titles() == ["about the terminal"]


def test_a_title_means_one_window(xterm):
    xterm("report"), xterm("report 2"), xterm("report 3")
    assert not do("close_window", name=" ").ok
    assert do("close_window", name="REPORT").ok
    assert do("close_window", name="repor").ok
    assert titles() == ["report 2"]


def test_switching_crosses_workspaces(xterm, screen):
    xterm("far")
    screen.ask_window_manager(screen.root, "_NET_CURRENT_DESKTOP", 1)
    wait_for(lambda: active_window() is None)
    assert do("switch_to_window", name="far").ok
    assert screen.numbers(screen.root, "_NET_CURRENT_DESKTOP") == [0]


def test_a_window_that_stays_is_not_called_closed(screen):
    stubborn_window(screen, "未儲存 {name}")
    result = do("close_window", name="未儲存")
    assert not result.ok
    assert "未儲存 {name}" in result.reply
    assert "save" in result.reply


def test_the_list_has_only_the_users_windows(xterm, screen):
    process = xterm("work")
    stubborn_window(screen, "panel", _NET_WM_WINDOW_TYPE="_NET_WM_WINDOW_TYPE_DOCK")
    stubborn_window(screen, "helper", _NET_WM_STATE="_NET_WM_STATE_SKIP_TASKBAR")
    bubble = stubborn_window(screen, "bubble", "pomelo-assistant")
    screen.ask_window_manager(bubble, "_NET_ACTIVE_WINDOW", 2)
    wait_for(lambda: screen.numbers(screen.root, "_NET_ACTIVE_WINDOW") == [bubble.id])
    assert active_window().pid == process.pid
    reply = "You're in Terminal. These windows are open:\n• Terminal — work"
    assert do("list_windows").reply == reply


def test_the_model_asks_before_closing(xterm):
    xterm("work")
    (question,) = guess("I'm tired", "close_window", name="terminal")
    assert question.details == (("Window", "work"),)
    assert titles() == ["work"]


def test_wayland_owns_up_to_what_it_hides(screen, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert "native windows" in do("list_windows").reply
    assert "native windows" in do("close_window", name="anything").reply
    monkeypatch.delenv("DISPLAY")
    assert "native windows" in do("list_windows").reply


def test_no_display_or_window_manager_is_said(request):
    assert "DISPLAY" in do("list_windows").reply
    request.getfixturevalue("bare_screen")
    assert "window manager" in do("list_windows").reply


@pytest.mark.parametrize(
    ("instance", "wm_class", "expected"),
    [
        ("libreoffice", "libreoffice-calc", ["calc"]),
        ("crx_mail", "Chromium", ["mail"]),
        ("chromium", "Chromium", ["chromium"]),
        ("nautilus", "Nautilus", ["org.gnome.Nautilus"]),
        ("", "", []),
    ],
)
def test_entries_that_share_a_program_keep_their_own_windows(instance, wm_class, expected):
    apps = [
        App("writer", (), executable="libreoffice", wm_class="libreoffice-writer"),
        App("calc", (), executable="libreoffice", wm_class="libreoffice-calc"),
        App("chromium", (), executable="chromium", wm_class="Chromium"),
        App("mail", (), executable="chromium", wm_class="crx_mail"),
        App("org.gnome.Nautilus", ()),
    ]
    window = OpenWindow(1, "", wm_class, instance, 0, "", False, False)
    assert [app.id for app in owners(window, apps)] == expected
