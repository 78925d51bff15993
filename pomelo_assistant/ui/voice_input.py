"""Takes a sentence by voice. The sound never comes into this process: only its level and words."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from gi.repository import GLib

from pomelo_assistant import settings
from pomelo_assistant.companion.client import Connection
from pomelo_assistant.companion.messages import Message
from pomelo_assistant.i18n import _
from pomelo_assistant.ui.card import Card
from pomelo_assistant.ui.dialogue import Dialogue
from pomelo_assistant.ui.widgets import Timer

if TYPE_CHECKING:
    from pomelo_assistant.audio.listening.process import Event, Process

State = Literal["idle", "recording", "recognising"]

LOADED_SECONDS = 120  # for the next sentence of a conversation
PATIENT_SECONDS = 150  # for one sentence, on the slowest machine
REPEAT_SECONDS = 0.75  # a key that is held down repeats within this


class VoiceInput:
    def __init__(
        self, pet: Connection, dialogue: Dialogue, offer_download: Callable[[Card, list[str]], None]
    ) -> None:
        self._pet = pet
        self._dialogue = dialogue
        self._offer_download = offer_download
        self._state: State = "idle"
        self._locked = self._chime = False
        self._ear: Process | None = None
        self._notice: Card | None = None  # about what is lacking
        self._orders = self._watch = 0
        self._toggled = 0.0
        self._timer = Timer(self._timed_out)
        dialogue.stop_listening = self.cancel
        dialogue.view.microphone.widget.connect("clicked", lambda _button: self.toggle())

    def toggle(self, if_set_up: bool = False, chime: bool = False) -> None:
        """Starts, or takes what has been said so far.

        With `if_set_up`, having installed a recogniser counts as having turned voice input on.
        A `chime` is for someone who isn't looking: from speakers, it would cover a first word.
        """
        before, self._toggled = self._toggled, time.monotonic()
        if self._state == "recording":
            if self._toggled - before > REPEAT_SECONDS:
                self._order(finish=True)
        elif self._state == "recognising" or self._locked:
            return
        elif self._dialogue.confirming:
            self._dialogue.announce(_("I take a yes or no only by a click or a key."), [])
        elif self._is_ready(if_set_up and not settings.LISTEN.is_set()):
            self._chime = chime
            self._dialogue.speech.stop()
            self._enter("recording")
            self._order(finish=False)
            self._dialogue.warm_up()

    def cancel(self) -> None:
        """Ending the process is what makes sure that nothing is left of the recording."""
        if self._state != "idle":
            self._unload()

    def follow(self, locked: bool) -> None:
        self._locked = locked
        if locked or (settings.LISTEN.is_set() and not settings.LISTEN.get()):
            self._unload()

    def _is_ready(self, taken_as_on: bool) -> bool:
        """If not, it offers what is lacking."""
        from pomelo_assistant.audio.listening import parts

        if self._notice:
            self._notice.withdraw_offers()
        missing = parts.missing_for_recognition()
        if not settings.LISTEN.get() and (missing or not taken_as_on):
            pitch = _("Voice input is off. When it is on, nothing you say leaves this computer.")
            self._notice = self._dialogue.announce(pitch, [(_("Turn it on"), self._turn_on)])
            return False
        if missing:
            self._ask_for(missing)
        return not missing

    def _ask_for(self, names: list[str]) -> None:
        from pomelo_assistant.downloads import pins, wording

        why = _("To understand speech, I need a download. When it is done, click the microphone.")
        self._notice = card = self._dialogue.announce(why, [])
        for part in pins.named(names):
            if part.licence:
                terms = wording.line(wording.title(part.name), wording.licence_text(part.licence))
                card.add_caption(terms)
        self._offer_download(card, names)

    def _turn_on(self) -> None:
        settings.LISTEN.set(True)
        self.toggle()

    def _order(self, finish: bool) -> None:
        from pomelo_assistant.audio.listening.process import FINISH, LISTEN, Process

        if not self._ear:
            given, self._orders = os.pipe()
            self._ear = Process("ear", given)
            os.close(given)
            readable = GLib.IO_IN | GLib.IO_HUP
            self._watch = GLib.io_add_watch(self._ear, GLib.PRIORITY_DEFAULT, readable, self._read)
        with suppress(BrokenPipeError):  # its events will tell why
            os.write(self._orders, FINISH if finish else LISTEN)

    def _read(self, ear: "Process", _condition: object) -> bool:
        for event in ear.events():
            if ear is self._ear:
                self._handle(event)
        return ear is self._ear

    def _handle(self, event: "Event") -> None:
        match event:
            case "opened", _none:  # not before, or the user's first word would be lost
                self._dialogue.view.listening.show(_("Listening…"))
                if self._chime:
                    self._pet.act("play_sound", sound="summon")
            case "level", level:
                self._dialogue.view.listening.add_level(level)
            case "closed", _none:
                self._enter("recognising")
            case "heard", "":
                self._enter("idle")
                self._dialogue.apologize(_("I didn't hear anything."))
            case "heard", sentence:
                self._enter("idle")
                self._dialogue.hear(sentence)
            case "failed", cause:
                self._give_up(cause)

    def _enter(self, state: State) -> None:
        view = self._dialogue.view
        was_open, is_open = self._state == "recording", state == "recording"
        self._state = state
        if is_open != was_open:
            self._pet.send(Message("microphone", {"open": is_open}))
            view.microphone.show_open(is_open)
        if state == "idle":
            view.listening.widget.hide()
        else:
            view.listening.show("…" if is_open else _("Making out your words…"))
        view.on_change()
        self._timer.start(LOADED_SECONDS if state == "idle" else PATIENT_SECONDS)

    def _timed_out(self) -> None:
        from pomelo_assistant.desktop.commands import no_answer

        self._give_up(str(no_answer(_("The recogniser"), PATIENT_SECONDS)))

    def _give_up(self, cause: str) -> None:
        """The cause matters only to someone who is waiting."""
        waiting = self._state != "idle"
        self._unload()
        if waiting:
            self._dialogue.apologize(cause)

    def _unload(self) -> None:
        if ear := self._ear:
            self._ear = None
            GLib.source_remove(self._watch)
            os.close(self._orders)
            ear.stop()
            self._enter("idle")
            self._timer.stop()
