"""Which window holds the conversation, the bubble or the chat, and when it is put away."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue

from pomelo_assistant import settings
from pomelo_assistant.companion.client import Connection
from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.ui.bubble import Bubble
from pomelo_assistant.ui.chat import ChatWindow
from pomelo_assistant.ui.dialogue import Dialogue
from pomelo_assistant.ui.keyboard import EarlyKeys
from pomelo_assistant.ui.theme import Theme
from pomelo_assistant.ui.widgets import Timer
from pomelo_assistant.ui.worker import on_main_thread

QUIET_SECONDS = 30


class Stage:
    def __init__(self, pet: Connection, dialogue: Dialogue, theme: Theme) -> None:
        self._pet = pet
        self._dialogue = dialogue
        self._quiet = Timer(self._went_quiet)
        view = dialogue.view
        self.bubble = Bubble(view, theme, self.dismiss, self._touched)
        self._chat = ChatWindow(view, self.dismiss, dialogue.cancel)
        EarlyKeys(view.entry, self.bubble.window, self._chat.window)
        view.on_change = self._changed
        dialogue.windows_hidden = self._hidden
        for signal in ("changed", "preedit-changed"):  # an input method keeps its keys to itself
            view.entry.connect(signal, lambda *_: self._touched())

    @property
    def is_open(self) -> bool:
        return self.bubble.is_open or self._chat.is_open

    def open(self, focus: bool, chat: bool = False) -> None:
        if chat or self._chat.is_open or not settings.PET.get():
            self.bubble.window.hide()
            self._chat.open(focus)
        else:
            self.bubble.open(focus)
        self._dialogue.open()

    def follow(self, pet: Payload) -> None:
        self.bubble.follow(pet)
        if self.bubble.is_open and not settings.PET.get():
            self.open(focus=False)

    def dismiss(self) -> None:
        if self.bubble.is_open:
            self._pet.act("play_sound", sound="rest")
        self.bubble.window.hide()
        self._chat.window.hide()
        self._dialogue.close()

    def dismiss_if_empty(self) -> None:
        if self.bubble.is_open and self._dialogue.view.is_empty:
            self.dismiss()

    @contextmanager
    def _hidden(self) -> Iterator[None]:
        """For a tool, on the worker: the window may cover just what the user is asking about."""
        way_back: SimpleQueue[Callable[[], None]] = SimpleQueue()
        on_main_thread(lambda: way_back.put(self._step_aside()))
        come_back = way_back.get()
        try:
            yield
        finally:
            on_main_thread(come_back)

    def _step_aside(self) -> Callable[[], None]:
        show_again = (self._chat if self._chat.is_open else self.bubble).hide_briefly()
        self._dialogue.step_aside(True)

        def come_back() -> None:
            if self._dialogue.is_open and not self.is_open:
                show_again()
            self._dialogue.step_aside(False)

        return come_back

    def _changed(self) -> None:
        if self.bubble.is_open:
            self.bubble.fit()
            self.bubble.keep_above(not self._dialogue.confirming)  # never above the confirmation
        self._touched()

    def _touched(self) -> None:
        self._quiet.start(QUIET_SECONDS)

    def _went_quiet(self) -> None:
        if self._dialogue.speech.busy:
            return  # its last word starts the wait again
        if self._chat.is_open and not self._dialogue.busy:
            self._dialogue.let_pet_go()
        elif self.bubble.is_open and not self._dialogue.view.has_pinned:
            self.dismiss()
