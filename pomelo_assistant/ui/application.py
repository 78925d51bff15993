"""The assistant's process: opens the window that each summons asks for, and leaves when idle."""

import signal
import threading
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gi.repository import GLib, Gtk

from pomelo_assistant import settings
from pomelo_assistant.companion.client import Connection
from pomelo_assistant.companion.messages import Message, Payload
from pomelo_assistant.failure import report_fault
from pomelo_assistant.i18n import _, language
from pomelo_assistant.model import lifeline
from pomelo_assistant.own_command import OWN_COMMAND
from pomelo_assistant.ui.card import Card
from pomelo_assistant.ui.dialogue import Dialogue
from pomelo_assistant.ui.stage import Stage
from pomelo_assistant.ui.theme import Theme
from pomelo_assistant.ui.voice_input import VoiceInput
from pomelo_assistant.ui.widgets import Timer, Widget

if TYPE_CHECKING:  # what the bubble doesn't need is imported when it is first used
    from pomelo_assistant.ui.preferences.window import SettingsWindow

WARM_UP_AFTER = 0.2  # seconds; until the window is up, it would only be in the way
LINGER_SECONDS = 5 * 60  # so that the next summons is instant


def run(socket: str) -> None:
    lifeline.own_pet = Path(socket)
    threading.excepthook = lambda raised: report_fault(raised.exc_value)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        GLib.unix_signal_add(GLib.PRIORITY_HIGH, number, Gtk.main_quit)
    application = Application(Connection(Path(socket)))
    Gtk.main()
    application.finish()


class Application:
    def __init__(self, pet: Connection) -> None:
        self._pet = pet
        self._state: Payload = {}
        self._summonses = 0
        self._theme = Theme()
        self._dialogue = Dialogue(pet, self._theme, self._offer_download)
        self._stage = Stage(pet, self._dialogue, self._theme)
        self._voice = VoiceInput(pet, self._dialogue, self._offer_download)
        self._menu: Widget = None
        self._settings_window: SettingsWindow | None = None
        self._warm_up = Timer(self._dialogue.warm_up)
        self._lingering = Timer(self._leave_if_idle)
        GLib.io_add_watch(pet.socket, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, self._hear)

    def finish(self) -> None:
        """Lets a tool that is at work clear up after itself."""
        self._dialogue.cancel()
        self._dialogue.speech.close()
        self._dialogue.worker.wait(2)

    def _hear(self, *_condition: object) -> bool:
        messages = self._pet.receive()
        if messages is None:
            Gtk.main_quit()
        for message in messages or ():  # each by itself, so that a fault costs only that one
            GLib.idle_add(self._handle, message, priority=GLib.PRIORITY_DEFAULT)
        return messages is not None

    def _handle(self, message: Message) -> None:
        if message.type == "state":
            self._follow(message.payload)
        elif message.type == "summon":
            self._summonses += 1
            self._lingering.start(LINGER_SECONDS)
            self._follow(message.payload["state"])
            if self._menu:
                self._menu.popdown()
            try:
                self._answer_summons(message.payload)
            finally:
                self._release_pet_if_done()

    def _follow(self, state: Payload) -> None:
        self._state = state
        self._theme.apply(state["dark"], state["accent"], state["scale"])
        self._stage.follow(state)
        self._voice.follow(state["locked"])
        self._dialogue.speech.locked = state["locked"]
        if self._settings_window and self._settings_window.window.get_visible():
            self._settings()

    def _answer_summons(self, summons: Payload) -> None:
        match summons:
            case {"request": "toggle"} if self._stage.bubble.is_open:
                self._stage.dismiss()
            case {"request": "ask" | "toggle" | "chat" as request}:
                self._stage.open(focus=True, chat=request == "chat")
                if summons.get("text") is not None:
                    self._dialogue.ask(summons["text"])
                self._warm_up.start(WARM_UP_AFTER)
            case {"request": "say", "number": number, "text": text}:
                self._dialogue.speech.say_for_another(number, text)
            case {"request": "listen"} if not self._state["locked"]:
                # A name heard by mistake mustn't take the keyboard from someone who is typing.
                by_name = "by_name" in summons
                self._stage.open(focus=not (by_name or self._dialogue.confirming))
                self._voice.toggle(if_set_up=True, chime=by_name)
            case {"request": "settings"}:
                self._settings().open()
            case {"request": "menu", "pointer": [x, y]}:
                self._show_menu(x, y)
            case {"request": "introduce", "hello": hello, "hotkey_trouble": hotkey_trouble}:
                self._introduce(hello, hotkey_trouble)
            case {"request": "remind"}:
                from pomelo_assistant.ui.reminding import remind

                remind(self._stage, self._dialogue)

    def _release_pet_if_done(self) -> None:
        if not (self._stage.is_open or self._menu):
            self._pet.act("attend", state="off")

    def _leave_if_idle(self) -> None:
        self._lingering.start(LINGER_SECONDS)
        downloading = self._settings_window and self._settings_window.busy
        shown = any(window.get_mapped() for window in Gtk.Window.list_toplevels())
        if not (shown or downloading or self._dialogue.busy or self._dialogue.speech.busy):
            self._pet.send(Message("leave", {"summonses": self._summonses}))

    def _introduce(self, hello: bool, hotkey_trouble: str) -> None:
        from pomelo_assistant.ui import notices

        self._stage.open(focus=False)
        if hello:
            self._offer_download(notices.greet(self._dialogue, hotkey_works=not hotkey_trouble), [])
        if hotkey_trouble:
            offer = (_("Set up a key…"), lambda: self._settings().open_hotkey())
            self._dialogue.announce(hotkey_trouble, [offer])

    def _offer_download(self, card: Card, parts: list[str]) -> None:
        """Of those parts, or else of the model."""
        from pomelo_assistant.ui import notices

        def download(chosen: list[str]) -> None:
            self._settings().download(chosen)

        if parts:
            notices.offer_parts(card, parts, download)
        else:
            notices.offer_model(card, download)

    def _show_menu(self, x: int, y: int) -> None:
        from pomelo_assistant.ui.menu import Item, agent_items, pop_up

        def closed() -> None:
            self._menu = None
            self._release_pet_if_done()

        wanders = settings.WANDER.get()
        items = (
            Item(_("Ask Pomi"), partial(self._stage.open, focus=True)),
            Item(_("Chat window"), partial(self._stage.open, focus=True, chat=True)),
            None,
            Item(_("Walk around"), partial(settings.WANDER.set, not wanders), wanders),
            Item(_("Dance"), partial(self._pet.act, "play_animation", animation="dance")),
            Item(_("Settings…"), lambda: self._settings().open()),
            *agent_items(self._state["agents"]),
            None,
            Item(_("Quit"), _quit),
        )
        self._menu = pop_up(items, x, y, closed)

    def _settings(self) -> "SettingsWindow":
        """Made anew after a change of language, unless that would end a download."""
        from pomelo_assistant.ui.preferences.window import SettingsWindow

        old = self._settings_window
        if old and (old.language == language() or old.busy):
            return old
        self._settings_window = new = SettingsWindow(self._pet, lambda: self._state)
        if old:
            if old.window.get_visible():
                new.open()
            old.close()
            old.window.destroy()
        return new


def _quit() -> None:
    GLib.spawn_async([*OWN_COMMAND, "--quit"])
