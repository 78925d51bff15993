"""Changing a control: write it, see that it took, word that, and be able to take it back."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pomelo_assistant.desktop import backlight, modes, radios, sound
from pomelo_assistant.desktop.control import Dial, State, Switch
from pomelo_assistant.desktop.waiting import comes_true
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import N_, _
from pomelo_assistant.tools.outcome import Result
from pomelo_assistant.tools.wording import one_line, sentences

DIMMEST = 5  # percent: at 0 many screens go black


class Toggle(NamedTuple):
    name: str
    back_end: Callable[[], Switch]
    remark: Callable[[], str] = str  # what else is worth saying while it is on

    def status(self) -> str:
        switch = self.back_end()
        return self._words(switch.read(), _("{name} is on."), _("{name} is off."))

    def turn(self, on: bool) -> Result:
        switch = self.back_end()
        before = switch.read()
        if switch.is_on(before) == on:
            on_or_off = _("{name} is already on."), _("{name} is already off.")
            return Result(self._words(before, *on_or_off))
        after = _write(self, switch.turned(before, on), lambda now: switch.is_on(now) == on)
        reply = self._words(after, _("{name} is on now."), _("{name} is off now."))
        return Result(reply, undo={"before": before, "after": after})

    def revert(self, before: State, after: State) -> Result:
        on_or_off = _("Undone: {name} is on again."), _("Undone: {name} is off again.")
        return Result(self._words(_put_back(self, before, after), *on_or_off))

    def _words(self, state: State, on: str, off: str) -> str:
        if self.back_end().is_on(state):
            return sentences(_about(self, on), self.remark())
        return _about(self, off)


class Level(NamedTuple):
    name: str
    back_end: Callable[[], Dial]
    lowest: int = 0

    def status(self) -> str:
        return self._words(self.back_end().read(), _("{name} is at {percent}%."))

    def turn(self, level: int | None, change: int | None) -> Result:
        if (level is None) == (change is None):
            raise Failure(_("Give me either a level or a change, one of the two."))
        dial = self.back_end()
        before = dial.read()
        start = dial.percent(before)
        if level is None:  # from outside the range, a change never goes the wrong way
            goal = min(max(start + (change or 0), min(self.lowest, start)), max(100, start))
        else:
            goal = max(level, self.lowest)
        wanted = before if goal == start else dial.turned(before, goal)
        if before.get("muted") and (level or (change or 0) > 0):  # as the volume keys do
            wanted = wanted | {"muted": False}
        floor = _("Any lower and the screen could go black.") if 0 < goal == self.lowest else ""
        if wanted == before:
            reply = self._words(before, _("{name} is already at {percent}%."))
            return Result(sentences(reply, floor))
        after = _write(self, wanted, lambda now: now != before)
        reply = self._words(after, _("{name} is at {percent}% now."))
        unmuted = _("I unmuted it too.") if before.get("muted") and not after["muted"] else ""
        return Result(sentences(reply, unmuted, floor), undo={"before": before, "after": after})

    def revert(self, before: State, after: State) -> Result:
        now = _put_back(self, before, after)
        return Result(self._words(now, _("Undone: {name} is back at {percent}%.")))

    def _words(self, state: State, message: str) -> str:
        level = message.format(name=_(self.name), percent=self.back_end().percent(state))
        return sentences(level, _("The sound is muted.") if state.get("muted") else "")


def _about(control: Toggle | Level, message: str) -> str:
    """Chinese puts a space after a name in Latin letters, such as Wi-Fi."""
    return re.sub("(?<=[a-z])(?=[一-鿿])", " ", message.format(name=_(control.name)))


def _write(control: Toggle | Level, state: State, took: Callable[[State], bool]) -> State:
    back_end = control.back_end()
    back_end.write(state)
    if not comes_true(lambda: took(back_end.read())):
        raise Failure(sentences(_("I tried, but it didn't change."), control.status()))
    return back_end.read()


def _put_back(control: Toggle | Level, before: State, after: State) -> State:
    if control.back_end().read() != after:
        raise Failure(_about(control, _("{name} has changed since then, so I left it alone.")))
    return _write(control, before, lambda now: now != after)


def _wifi_remark() -> str:
    try:
        networks = radios.wifi_networks()
    except Failure:  # a connection can go away while the radio comes up
        return ""
    if joined := next(filter(None, networks), ""):
        return _("You're connected to “{network}”.").format(network=one_line(joined))
    return _("No network is connected yet.") if networks else _("But I see no Wi-Fi adapter.")


VOLUME = Level(N_("Volume"), sound.volume)
BRIGHTNESS = Level(N_("Brightness"), backlight.brightness, DIMMEST)
MUTE = Toggle(N_("Mute"), sound.mute)
DARK_MODE = Toggle(N_("Dark mode"), modes.dark_mode)
DO_NOT_DISTURB = Toggle(N_("Do Not Disturb"), modes.do_not_disturb)
WIFI = Toggle(N_("Wi-Fi"), radios.wifi, _wifi_remark)
BLUETOOTH = Toggle(N_("Bluetooth"), radios.bluetooth)
