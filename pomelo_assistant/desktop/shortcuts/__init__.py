"""Who else uses a key, and having the desktop bind it where the pet can't grab it."""

from contextlib import suppress
from importlib import import_module
from typing import Protocol, cast

from pomelo_assistant import settings
from pomelo_assistant.desktop.session import current_desktop, on_wayland
from pomelo_assistant.desktop.shortcuts import input_methods, labwc
from pomelo_assistant.desktop.shortcuts.spelling import COMMAND, shown, summons
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.keys import Shortcut

DESKTOPS = {"gnome": "GNOME", "kde": "KDE", "xfce": "Xfce", "labwc": "labwc"}
LISTEN = Shortcut(("Super", "Shift"), "v")
# Pomelo's window manager has these built in.
POMELO = {settings.HOTKEY.default: COMMAND, LISTEN: "Pomelo"}
SPARE = ("Super+Shift+space", "Ctrl+Alt+space", "Super+Alt+space", "Super+Shift+a", "Super+Shift+j")


class Store(Protocol):
    """Where a desktop keeps its shortcuts: a module of this package. Xfce's is only read."""

    def uses(self, shortcut: Shortcut) -> list[str]:
        """The commands and the named actions that have this key."""

    def bind(self, shortcut: Shortcut) -> None:
        """Adds our one entry, or moves it."""

    def unbind(self) -> None: ...


def taken_by(shortcut: Shortcut) -> str | None:
    """The input method or the desktop's feature that uses this key now."""
    if _is_built_in(shortcut):
        return None
    if name := input_methods.user_of(shortcut):
        return name
    for use in _uses(shortcut):
        if not summons(use):
            desktop = DESKTOPS.get(_keeper())
            return _("{desktop} ({action})").format(desktop=desktop, action=use) if desktop else use
    return None


def trouble(shortcut: Shortcut, grabbed: bool) -> str | None:
    """Why pressing the key won't call Pomi, and what to do about it."""
    name = taken_by(shortcut)
    if name:
        message = _("{keys} is used by {name}, so I leave it alone. Pick another shortcut for me.")
    elif is_bound(shortcut) or (grabbed and not on_wayland()):
        return None
    elif not on_wayland():
        message = _("Another program has {keys}, or this keyboard lacks it. Pick another shortcut.")
    elif can_bind():
        message = _("On Wayland, {keys} reaches me only once it is in your desktop's shortcuts.")
    else:
        message = _(
            "On Wayland I can't listen for {keys} myself. In your desktop's keyboard settings, "
            "give it the command pomelo-assistant."
        )
    return message.format(keys=shown(shortcut), name=name)


def listening_trouble() -> str | None:
    """Why the key for listening won't work, and what to do about it."""
    if any(use == "Pomelo" or use.strip().endswith(" --listen") for use in _uses(LISTEN)):
        return None
    if not (name := taken_by(LISTEN)) and not on_wayland():
        return None
    why = _("{keys} is used by {name}.") if name else _("On Wayland, {keys} doesn't reach me.")
    advice = _("In your desktop's keyboard settings, give a key pomelo-assistant --listen.")
    return f"{why.format(keys=shown(LISTEN), name=name)} {advice}"


def spare(besides: Shortcut) -> Shortcut | None:
    """A key to suggest."""
    return next((k for k in map(Shortcut.parse, SPARE) if k != besides and not taken_by(k)), None)


def is_bound(shortcut: Shortcut) -> bool:
    """Whether the desktop calls Pomi on this key."""
    return any(map(summons, _uses(shortcut)))


def can_bind() -> bool:
    return _keeper() in ("gnome", "kde", "labwc")


def can_unbind(shortcut: Shortcut) -> bool:
    """Only an entry that we made is ours to move or remove."""
    return can_bind() and COMMAND in _uses(shortcut)


def bind(shortcut: Shortcut) -> None:
    if not can_bind():
        raise Failure(_("This desktop gives me no way to reach its shortcuts."))
    if name := taken_by(shortcut):
        raise Failure(_("{keys} is used by {name}.").format(keys=shown(shortcut), name=name))
    if is_bound(shortcut):
        return
    _store().bind(shortcut)
    if not is_bound(shortcut):
        raise Failure(_("The desktop didn't keep the shortcut."))


def unbind() -> None:
    _store().unbind()


def _is_built_in(shortcut: Shortcut) -> bool:
    return current_desktop() == "pomelo" and POMELO.get(shortcut) == COMMAND


def _uses(shortcut: Shortcut) -> list[str]:
    if current_desktop() == "pomelo" and shortcut in POMELO:
        return [POMELO[shortcut]]
    with suppress(Failure, OSError):
        return _store().uses(shortcut) if _keeper() else []
    return []


def _keeper() -> str:
    """Which of DESKTOPS has the shortcuts, or "". On Wayland, Xfce leaves them to labwc."""
    if labwc.is_running():
        return "labwc"
    desktop = current_desktop()
    return (
        desktop if desktop in ("gnome", "kde") or (desktop == "xfce" and not on_wayland()) else ""
    )


def _store() -> Store:
    return cast(Store, import_module(f"{__name__}.{_keeper()}"))
