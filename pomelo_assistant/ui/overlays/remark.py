"""The passive bubble. It is tinted and has no box to type in, unlike the conversation's."""

import re
from typing import Any

from gi.repository import Gdk, Gtk

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.ui.balloon import Balloon
from pomelo_assistant.ui.overlays.overlay import Tell, byline, serve
from pomelo_assistant.ui.theme import DEFAULT_ACCENT, Theme
from pomelo_assistant.ui.widgets import paragraph, styled

MOST_LINES = 10
WIDEST = 30  # in Latin letters
TINT = 0.14
MARKS = re.compile("[✓✔✅☑√🗸✗✘❌☒✕✖]")  # which the assistant keeps for what it has really done


class RemarkBubble(Balloon):
    def __init__(self, theme: Theme, tell: Tell) -> None:
        super().__init__("remark", theme)
        self._tell = tell
        self._serial = 0
        styled(self._holder, "pomi-paper").set_spacing(3)
        self.window.create_pango_layout("Pomi 小柚").get_size()  # loads the fonts early
        self.window.connect("button-release-event", lambda *_click: self._report(shown=False))

    def show(self, what: Payload) -> None:
        self._serial, agent = what["serial"], what["agent"]
        lines = what["text"].strip().splitlines()
        text = paragraph(
            "\n".join([*lines[: MOST_LINES - 1], " ".join(lines[MOST_LINES - 1 :])]).strip()
        )
        # The script's words are Pomi's own small talk, unless they could pass for a result.
        labels = (
            [byline(agent), text] if agent is not None or MARKS.search(what["text"]) else [text]
        )
        self._holder.foreach(Gtk.Widget.destroy)
        for label in labels:
            label.set_properties(max_width_chars=WIDEST, xalign=0 if len(labels) > 1 else 0.5)
            self._holder.add(label)
        self._holder.set_size_request(40, -1)  # room for the tail
        self._holder.show_all()
        self._laid_out = ()
        self.window.resize(1, 1)
        self._place()
        self._placement.show(focus=False, over_fullscreen=True)
        self._report(shown=True)

    def hide(self) -> None:
        self.window.hide()

    def follow(self, pet: Payload) -> None:
        self._pet = pet
        if self.is_open:
            self._place()
            self.window.queue_draw()

    def _report(self, shown: bool) -> None:
        self._tell({"serial": self._serial, "shown": shown})

    def _colours(self) -> tuple[Any, Any]:
        paper, accent = super()._colours()[0], Gdk.RGBA()
        accent.parse(self._pet["accent"] or DEFAULT_ACCENT)
        mixed = (own + (added - own) * TINT for own, added in zip(paper, accent, strict=True))
        return Gdk.RGBA(*mixed), accent


def run() -> None:
    serve("bubble", RemarkBubble)
