"""The last text that was copied while someone was listening."""

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.desktop.clipboard import ClipboardWatch
from pomelo_assistant.pet.probe.sense import Sense


class Clipboard(Sense):
    _text: str | None = None
    _watch: ClipboardWatch | None = None

    def read(self) -> Payload | None:
        return None if self._text is None else {"text": self._text}

    def start(self) -> None:
        self._watch = ClipboardWatch(self._copied)
        self.pet.loop.watch(self._watch, lambda: self._watch.drain() if self._watch else None)

    def stop(self) -> None:
        super().stop()
        if self._watch:
            self.pet.loop.selector.unregister(self._watch)
            self._watch.close()
            self._watch = None

    def _copied(self, text: str | None) -> None:
        self._text = text
        self.check_soon()
