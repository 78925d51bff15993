"""What the tools stand on. Each is asked the way its tool asks, and fails with the same advice."""

from collections.abc import Iterator
from functools import partial
from threading import Lock

from pomelo_assistant import reminders
from pomelo_assistant.audio.players import PLAYERS
from pomelo_assistant.desktop import bus, commands, logind, notifications, players, settings_pages
from pomelo_assistant.desktop.session import current_desktop
from pomelo_assistant.doctor.finding import Check, Finding
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.text import opencc
from pomelo_assistant.tools import adjusting, status

_gio = Lock()  # PyGObject makes a class on first use, and two threads would each make their own
CONTROLS = (
    adjusting.VOLUME,
    adjusting.BRIGHTNESS,
    adjusting.DARK_MODE,
    adjusting.DO_NOT_DISTURB,
    adjusting.WIFI,
    adjusting.BLUETOOTH,
)


def checks() -> dict[str, Check]:
    return {
        _("Programs"): _programs,
        _("Browser"): _browser,
        **{_(control.name): partial(_readable, control) for control in CONTROLS},
        _("Battery"): status.TOPICS["battery"],
        _("Screen lock"): _lock,
        _("Settings pages"): lambda: settings_pages.command_for(None)[0],
        _("Music players"): _players,
        _("Trash"): lambda: _installed("gio", "libglib2.0-bin"),
        _("Reminders"): _reminders,
        _("Notifications"): _notifications,
        _("Sound effects"): _sound_player,
        _("Chinese text"): _opencc,
    }


def _programs() -> str:
    from pomelo_assistant.desktop import gio_errand  # directly, which leaves the cache alone

    with _gio:
        return _("{count} installed").format(count=len(gio_errand.installed()))


def _browser() -> str:
    from pomelo_assistant.desktop import gio_errand

    with _gio:
        browser, installed = gio_errand.default("x-scheme-handler/https"), gio_errand.installed()
    if browser:
        return str(browser[0])
    for app_id, _names, _generic_names, categories, *_rest in installed:
        if "WebBrowser" in categories:
            return str(app_id)
    raise Failure(_("I can't find a web browser. Install one, such as Firefox or Chromium."))


def _readable(control: adjusting.Level | adjusting.Toggle) -> str:
    control.back_end().read()
    return _("Available.")


def _lock() -> str:
    if locker := logind.LOCKERS.get(current_desktop()):
        return _installed(*locker)
    logind.own_session()
    return "logind"


def _players() -> Iterator[Finding]:
    if running := players.running():
        yield Finding(", ".join(player.service.split(".")[3] for player in running))
    else:
        yield Finding(_("No music or video player is open."), "note")


def _reminders() -> str:
    return _("{count} waiting").format(count=len(reminders.pending()))


def _notifications() -> str:
    """Calling the service would start it."""
    if notifications.SERVICE not in bus.services("SESSION", startable=True):
        raise Failure(_("Nothing shows them, so reminders appear only in my bubble. Try dunst."))
    return _("Available.")


def _sound_player() -> str:
    programs = [player[0] for player in PLAYERS]
    return _installed(next(filter(commands.available, programs), programs[0]), "pulseaudio-utils")


def _opencc() -> str:
    opencc.convert("柚", "tw2s")
    return "OpenCC"


def _installed(program: str, package: str) -> str:
    if not commands.available(program):
        raise commands.not_installed(program, package)
    return program
