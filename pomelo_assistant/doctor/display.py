"""The display, and what it takes to call Pomi and type to it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pomelo_assistant import places, settings
from pomelo_assistant.companion.client import Connection
from pomelo_assistant.companion.messages import Message
from pomelo_assistant.desktop import commands, shortcuts
from pomelo_assistant.desktop.session import current_desktop, on_wayland
from pomelo_assistant.desktop.shortcuts import input_methods
from pomelo_assistant.desktop.shortcuts.spelling import shown
from pomelo_assistant.desktop.x11 import connected
from pomelo_assistant.doctor.finding import Check, Finding
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.pet import instance
from pomelo_assistant.pet.drawing.window import compositor_selection

# Each input method's module for GTK 3: (file, package).
GTK_MODULES = {
    "Fcitx5": ("im-fcitx5.so", "fcitx5-frontend-gtk3"),
    "IBus": ("im-ibus.so", "ibus-gtk3"),
}
PET_SECONDS = 2


def checks() -> dict[str, Check]:
    needing_one = {
        _("Window manager"): _window_manager,
        _("Compositor"): _compositor,
        _("Shortcut"): _hotkey,
        _("Input method"): _input_method,
    }
    reachable = False
    with suppress(Failure), connected():
        reachable = True
    return {
        _("Display"): _display,
        **(needing_one if reachable else {}),
        _("Toolkit"): _toolkit,
        _("Chinese font"): _font,
    }


def _display() -> str:
    try:
        with connected() as screen:
            kind = "Wayland (XWayland)" if screen.is_wayland() else "X11"
    except Failure as failure:
        message = _("{cause} Run this from your desktop; here, only --ask can answer.")
        if on_wayland():
            message = _("{cause} Install xwayland and turn it on in your compositor.")
        raise Failure(message.format(cause=failure)) from failure
    desktop = os.environ.get("XDG_CURRENT_DESKTOP") or current_desktop().replace("other", "")
    return " · ".join(filter(None, (kind, os.environ["DISPLAY"], desktop)))


def _window_manager() -> Iterator[Finding]:
    with connected() as screen:
        check = screen.numbers(screen.root, "_NET_SUPPORTING_WM_CHECK")
        name = screen.text(screen.window(check[0]), "_NET_WM_NAME") if check else ""
    if not name:
        raise Failure(_("None is running, so I can't handle windows. Start one, such as openbox."))
    yield Finding(name.rstrip("\0"))
    if on_wayland():
        yield Finding(_("Under Wayland I can't see native windows, only X11 ones."), "note")


def _compositor() -> Iterator[Finding]:
    with connected() as screen:
        owner = screen.display.get_selection_owner(screen.atom(compositor_selection(screen)))
        if owner or screen.is_wayland():
            yield Finding(_("Running, so Pomi's edges are smooth."))
        else:
            yield Finding(_("None. Pomi needs none, but one would smooth its edges."), "note")


def _hotkey() -> Iterator[Finding]:
    shortcut, grabbed = settings.HOTKEY.get(), _pet_has_grabbed()
    if trouble := shortcuts.trouble(shortcut, grabbed is not False):
        raise Failure(_("{trouble} See: pomelo-assistant --settings").format(trouble=trouble))
    if grabbed or shortcuts.is_bound(shortcut):
        yield Finding(shown(shortcut))
    else:
        message = _("{keys} works only while Pomi runs. Start it with: pomelo-assistant")
        yield Finding(message.format(keys=shown(shortcut)), "note")


def _pet_has_grabbed() -> bool | None:
    """None if this display has no pet."""
    with connected() as screen:
        if not instance.running_pet(screen):
            return None
    own = places.spare_companion_socket()
    pet = Connection(own if own.exists() else places.companion_socket())
    with pet.socket, suppress(TimeoutError):
        pet.socket.settimeout(PET_SECONDS)
        pet.send(Message("action", {"action": "get_state"}, id=1))
        while (messages := pet.receive()) is not None:
            for message in messages:
                if message.id == 1:
                    return bool(message.payload["state"]["hotkey_grabbed"])
    raise commands.no_answer(_("Pomi"), PET_SECONDS)


def _input_method() -> Iterator[Finding]:
    name = input_methods.chosen()
    if not name:
        message = _("None is set up. To type Chinese, install fcitx5-chewing or fcitx5-pinyin.")
        yield Finding(message, "note")
        return
    with connected() as screen:
        serves_xim = bool(screen.numbers(screen.root, "XIM_SERVERS"))
    if not (serves_xim or input_methods.is_running(name)):
        raise Failure(_("{name} is chosen but isn't running. Log in again.").format(name=name))
    module, package = GTK_MODULES.get(name, ("", ""))
    by_xim = not module or os.environ.get("GTK_IM_MODULE") == "xim"
    if not by_xim and not any(Path("/usr/lib").glob(f"*/gtk-3.0/*/immodules/{module}")):
        raise commands.not_installed(module, package)
    if not (os.environ.get("XMODIFIERS") or os.environ.get("GTK_IM_MODULE")):
        message = _(
            "{name} runs, but XMODIFIERS isn't set. Choose it in im-config and log in again."
        )
        raise Failure(message.format(name=name))
    yield Finding(name)


def _toolkit() -> str:
    import gi

    try:
        gi.require_version("Gtk", "3.0")
    except ValueError:
        raise commands.not_installed("GTK 3", "gir1.2-gtk-3.0") from None
    return "GTK 3"


def _font() -> str:
    """One that has both scripts."""
    families = commands.run("fc-list", ":lang=zh-tw|zh-cn", "family", package="fontconfig")
    if not families:
        raise Failure(_("None, so Chinese shows as boxes. Install the package fonts-noto-cjk."))
    return commands.run("fc-match", "-f", "%{family[0]}", "sans:lang=zh-tw", package="fontconfig")
