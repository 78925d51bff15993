"""Fullscreen windows, panels, several monitors, scaling, compositors and locking."""

import subprocess
import time
from contextlib import suppress

import pytest
from jeepney import DBusAddress, new_signal
from support.desktop import wait_until_managing
from support.pet import place_of, xdotool
from support.processes import pomi, wait_for
from Xlib import X, Xatom
from Xlib.ext import shape

from pomelo_assistant.desktop import bus
from pomelo_assistant.desktop.geometry import Rect
from pomelo_assistant.desktop.x11 import VANISHED

WHOLE = Rect(0, 0, 1280, 800)
NO_BORDER = [2, 0, 0, 0, 0]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
MANAGERS = {"openbox": ["openbox"], "xfwm4": ["xfwm4", "--compositor=off"]}


@pytest.fixture(params=MANAGERS)
def start_manager(request, bare_screen, session_bus, start, monkeypatch):
    monkeypatch.setenv("XDG_DATA_DIRS", "/usr/share")

    def start_manager():
        bare_screen.root.delete_property(bare_screen.atom("_NET_WORKAREA"))
        bare_screen.display.sync()
        manager = start(*MANAGERS[request.param], **QUIET)
        wait_until_managing(bare_screen)
        return manager

    return start_manager


def set_state(screen, window, on, *states):
    atoms = [screen.atom(f"_NET_WM_STATE_{state}") for state in states]
    screen.ask_window_manager(window, "_NET_WM_STATE", on, *atoms)


def set_monitor(name, place):
    geometry = f"{place.width}/100x{place.height}/100+{place.left}+{place.top}"
    subprocess.run(
        ["xrandr", "--setmonitor", name, geometry, "screen" if name == "a" else "none"], check=True
    )


def set_dpi(screen, dpi):
    screen.root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, b"Xft.dpi:\t%d\n" % dpi)
    screen.display.sync()


def place_after(pet, x, y):
    """Where its window ends up when it is sent to a point."""
    assert pet.act("move_to", position={"x": x, "y": y})["ok"]
    feet = pet.position
    wait_for(lambda: abs(sum(place_of(pet.screen, pet.window)[::2]) / 2 - feet[0]) <= 1)
    wait_for(lambda: 0 <= place_of(pet.screen, pet.window).bottom - feet[1] <= 30)
    return place_of(pet.screen, pet.window)


def test_it_hides_for_fullscreen_and_draws_nothing_meanwhile(
    bare_screen, start_manager, other_window, start_pet
):
    start_manager()
    pet = start_pet(assistant_wander=1)
    film = other_window(Rect(100, 100, 500, 400))
    set_state(bare_screen, film, 1, "FULLSCREEN")
    wait_for(lambda: not pet.shown)
    before = pet.state
    time.sleep(1)
    assert pet.state == before
    set_state(bare_screen, film, 0, "FULLSCREEN")
    wait_for(lambda: pet.shown)
    wait_for(lambda: pet.state["frames_painted"] > before["frames_painted"])


def test_a_borderless_film_hides_it_and_a_maximized_window_does_not(screen, other_window, pet):
    editor = other_window(Rect(100, 100, 500, 400), _MOTIF_WM_HINTS=NO_BORDER)
    set_state(screen, editor, 1, "MAXIMIZED_VERT", "MAXIMIZED_HORZ")
    wait_for(lambda: place_of(screen, editor) == WHOLE)
    time.sleep(0.5)
    assert pet.shown
    film = other_window(WHOLE, _MOTIF_WM_HINTS=NO_BORDER)
    wait_for(lambda: not pet.shown)
    film.destroy()
    wait_for(lambda: pet.shown)


def test_it_comes_when_summoned_over_a_fullscreen_window(screen, other_window, pet):
    set_state(screen, other_window(Rect(100, 100, 500, 400)), 1, "FULLSCREEN")
    wait_for(lambda: not pet.shown)
    pomi()
    pet.focused_window("bubble")
    assert pet.shown
    xdotool("key", "Escape")
    wait_for(lambda: not pet.shown)


def test_a_game_keeps_the_pointer_confined(screen, other_window, start_pet):
    game = other_window(Rect(100, 100, 500, 400))
    modes = (X.GrabModeAsync, X.GrabModeAsync)
    assert game.grab_pointer(True, 0, *modes, game, X.NONE, X.CurrentTime) == X.GrabSuccess
    pet = start_pet(assistant_wander=1)
    wait_for(lambda: pet.shown)
    time.sleep(1)
    xdotool("mousemove", *pet.belly)
    assert screen.root.query_pointer().root_x <= place_of(screen, game).right


def test_unequal_monitors_a_panel_on_one_and_unplugging(
    bare_screen, start_manager, other_window, start_pet
):
    tall, low = Rect(0, 0, 600, 800), Rect(600, 300, 1280, 800)
    set_monitor("a", tall)
    set_monitor("b", low)
    start_manager()
    pet = start_pet()
    wait_for(lambda: pet.shown)
    other_window(
        Rect(0, 760, 600, 800), "DOCK", _NET_WM_STRUT_PARTIAL=[0, 0, 0, 40] + [0] * 7 + [599]
    )
    wait_for(lambda: pet.state["area"]["bottom"] == 760)

    assert place_after(pet, 300, 799).bottom == 760
    assert place_after(pet, 900, 799).bottom == 800
    assert not pet.act("move_to", position={"x": 900, "y": 100})["ok"]
    place_after(pet, 900, 301)
    assert pet.position[1] - pet.state["height"] >= low.top

    subprocess.run(["xrandr", "--delmonitor", "b"], check=True)
    wait_for(lambda: place_of(bare_screen, pet.window).right <= tall.right)


@pytest.mark.parametrize("dpi", [144, 216])
def test_a_new_scale_applies_at_once_and_the_edge_is_still_the_edge(screen, pet, dpi):
    set_dpi(screen, dpi)
    wait_for(lambda: pet.state["size"] > 130 and pet.shown)
    place = place_after(pet, 1280, 800)
    assert place[2:] == WHOLE[2:]
    assert place.width == pytest.approx(163 * dpi / 96, abs=1.5)


def test_it_outlives_the_window_manager(bare_screen, start_manager, start_pet):
    manager = start_manager()
    pet = start_pet()
    wait_for(lambda: pet.shown)
    manager.kill()
    manager.wait()
    start_manager()
    wait_for(lambda: pet.window.id in bare_screen.numbers(bare_screen.root, "_NET_CLIENT_LIST"))
    place_after(pet, 400, 600)
    pet.click()
    pet.focused_window("bubble")


def test_the_edges_are_smooth_while_a_compositor_runs(start, pet):
    def outlines():
        kinds = (shape.SK.Bounding, shape.SK.Input)
        return [len(pet.window.shape_get_rectangles(kind).rectangles) > 1 for kind in kinds]

    def depth():
        with suppress(AttributeError, *VANISHED):  # it may be changing windows
            return pet.shown and pet.window.get_geometry().depth

    assert outlines()[0]
    compositor = start("xcompmgr", **QUIET)
    wait_for(lambda: depth() == 32)
    assert outlines() == [False, True]
    compositor.terminate()
    wait_for(lambda: depth() == 24)
    assert outlines()[0]


def emit(interface, signal, signature, *values):
    with bus.connected("SESSION") as connection:
        connection.send(
            new_signal(DBusAddress("/a", interface=interface), signal, signature, values)
        )


def test_it_rests_while_the_screen_is_locked_or_blank(screen, session_bus, start_pet):
    pet = start_pet()
    wait_for(lambda: pet.shown)
    emit("org.gnome.ScreenSaver", "ActiveChanged", "b", True)
    wait_for(lambda: not pet.shown)
    emit("org.gnome.ScreenSaver", "ActiveChanged", "b", False)
    wait_for(lambda: pet.shown)
    screen.display.force_screen_saver(X.ScreenSaverActive)
    wait_for(lambda: not pet.shown)
    screen.display.force_screen_saver(X.ScreenSaverReset)
    wait_for(lambda: pet.shown)


def test_it_follows_the_settings_portal(screen, session_bus, start_pet):
    pet = start_pet()
    wait_for(lambda: pet.shown)
    changed = (
        "org.freedesktop.portal.Settings",
        "SettingChanged",
        "ssv",
        "org.freedesktop.appearance",
    )
    emit(*changed, "color-scheme", ("u", 1))
    emit(*changed, "accent-color", ("(ddd)", (1.0, 0.0, 0.2)))
    wait_for(lambda: (pet.state["dark"], pet.state["accent"]) == (True, "#ff0033"))
