"""Dark mode and do-not-disturb, which every desktop keeps in a place of its own."""

import os
import re
import time
from pathlib import Path

from pomelo_assistant import settings
from pomelo_assistant.desktop import commands, preferences
from pomelo_assistant.desktop.control import Switch
from pomelo_assistant.desktop.session import current_desktop
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

INTERFACE = "org.gnome.desktop.interface"
# Raspberry Pi OS's themes. Other dark themes have "dark" in their names.
DARK_TWINS = {"PiXflat": "PiXnoir", "PiXtrix": "PiXonyx"}
LIGHT_TWINS = {dark: light for light, dark in DARK_TWINS.items()}


def dark_mode() -> Switch:
    match current_desktop():
        case "pomelo":
            return preferences.pomelo(settings.DARK)
        case "gnome":
            return _gnome_colours()
        case "kde":
            return _kde_colours()
        case "xfce":
            return _by_theme(preferences.xfconf("xsettings", "/Net/ThemeName", "string", "Adwaita"))
        case "labwc":
            return _by_theme(preferences.gsettings(INTERFACE, "gtk-theme"))
        case "lxde":
            return _by_theme(preferences.lxsession("sNet/ThemeName"))
    raise Failure(_("This desktop gives me no way to reach its dark mode."))


def do_not_disturb() -> Switch:
    match current_desktop():
        case "pomelo":
            return preferences.pomelo(settings.DO_NOT_DISTURB)
        case "gnome":
            banners = preferences.gsettings("org.gnome.desktop.notifications", "show-banners")
            return _between(banners, on="false", off="true")
        case "kde":
            until = preferences.kconfig("plasmanotifyrc", "DoNotDisturb", "Until")
            return until._replace(is_on=_is_ahead, turned=lambda _old, on: _next_year() * on)
        case "xfce":
            quiet = preferences.xfconf("xfce4-notifyd", "/do-not-disturb", "bool", "false")
            return _between(quiet, on="true", off="false")
    raise Failure(_("This desktop gives me no way to reach Do Not Disturb."))


def _between(key: Switch, on: str, off: str) -> Switch:
    return key._replace(is_on=on.__eq__, turned=lambda _old, wanted: on if wanted else off)


def _gnome_colours() -> Switch:
    """The colour scheme, and with it the theme that older programs follow, as Ubuntu does."""
    scheme = preferences.gsettings(INTERFACE, "color-scheme")
    theme = preferences.gsettings(INTERFACE, "gtk-theme")
    return Switch(
        lambda: [scheme.read(), theme.read()],
        lambda state: (scheme.write(state[0]), theme.write(state[1])),
        lambda state: state[0] == "prefer-dark",
        lambda old, on: ["prefer-dark" if on else "default", _twin(old[1], on) or old[1]],
    )


def _kde_colours() -> Switch:
    scheme = preferences.kconfig("kdeglobals", "General", "ColorScheme")
    return Switch(
        lambda: scheme.read() or "BreezeLight",
        lambda name: commands.run("plasma-apply-colorscheme", name, package="plasma-workspace"),
        _is_dark,
        lambda _old, on: "BreezeDark" if on else "BreezeLight",
    )


def _by_theme(theme: Switch) -> Switch:
    def turned(old: str, dark: bool) -> str:
        if found := _twin(old, dark) or _twin("Adwaita", dark):
            return found
        raise commands.not_installed("Adwaita-dark", "gnome-themes-extra")

    return theme._replace(is_on=_is_dark, turned=turned)


def _is_dark(theme: str) -> bool:
    return "dark" in theme.lower() or theme in LIGHT_TWINS


def _twin(theme: str, dark: bool) -> str | None:
    """The installed dark, or light, form of a GTK theme."""
    light = LIGHT_TWINS.get(theme) or re.sub("(?i)-?dark(er)?", "", theme)
    names = [DARK_TWINS.get(light, f"{light}-dark"), f"{light}-Dark"] if dark else [light]
    own = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share"
    shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    folders = [Path.home() / ".themes", *(Path(root, "themes") for root in (own, *shared))]
    installed = {found.name for folder in folders for found in folder.glob("*")}
    return next((name for name in names if name in installed or name == "Adwaita"), None)


def _next_year() -> str:
    """Plasma's own "until turned off"."""
    return ",".join(map(str, time.localtime(time.time() + 365 * 24 * 3600)[:6]))


def _is_ahead(moment: str) -> bool:
    return tuple(map(int, re.findall(r"\d+", moment)[:6])) > time.localtime()[:6]
