"""One exchange on the screen: what was asked, and the answer as it comes."""

from collections.abc import Callable, Iterable

from gi.repository import Gtk

from pomelo_assistant.i18n import language
from pomelo_assistant.ui.widgets import Timer, Widget, chip, markup, paragraph

LONGEST_SHOWN = 200  # characters of the question
LETTER_SECONDS = 1 / 30
CATCH_UP = 8  # each step shows at least this fraction of what is left

Offer = tuple[str, Callable[[], None]]
MARK_STYLES = {"✓": "pomi-done", "✗": "pomi-failed"}


class Line:
    def __init__(self, label: Widget) -> None:
        self.label = label
        self.written_in = language()
        self.text = ""
        self.shown = 0

    def draw(self) -> None:
        """What isn't shown yet is there but invisible, so that the lines never jump."""
        seen, unseen = self.text[: self.shown], self.text[self.shown :].rstrip()
        hidden = markup(unseen, self.written_in, alpha="1") if unseen else ""
        self.label.set_markup(markup(seen if unseen else seen.rstrip(), self.written_in) + hidden)


class Card:
    def __init__(self, asked: str, changed: Callable[[], None]) -> None:
        """`changed` is called when its size changes, and when it starts or stops spelling out."""
        self.widget = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=6, visible=True)
        self.pinned = False  # unfinished or unacknowledged, so it stays in the bubble
        self.is_notice = not asked
        self._changed = changed
        self._lines: list[Line] = []
        self._stream: Line | None = None
        self._offers: list[Widget] = []
        self._speller = Timer(self._spell)
        if asked:
            short = asked if len(asked) <= LONGEST_SHOWN else asked[:LONGEST_SHOWN] + "…"
            question = paragraph(short, "pomi-asked")
            question.set_properties(
                halign=Gtk.Align.END, margin_start=32, selectable=True, can_focus=False
            )
            self._add(question)

    @property
    def spelling(self) -> bool:
        return self._speller.running

    def stream(self, words: str) -> None:
        if self._stream is None:
            self._stream, words = self._new_line(""), words.lstrip()
        self._write(self._stream, words)

    def add_line(self, text: str, mark: str = "") -> None:
        """The mark is a widget of its own, which no text can imitate."""
        self._stream = None
        self._write(self._new_line(mark), text)

    def add_caption(self, text: str) -> None:
        self._stream = None
        self._add(paragraph(text.strip(), "pomi-faint", "pomi-caption"))
        self._changed()

    def offer(self, offers: Iterable[Offer]) -> None:
        for text, clicked in offers:
            self._offers.append(self._add(chip(text, clicked)))
        self._changed()

    def add_note(self, text: str, offers: Iterable[Offer]) -> None:
        self.add_line(text)
        self.offer(offers)

    def withdraw_offers(self) -> None:
        for button in self._offers:
            button.set_sensitive(False)

    def discard(self) -> None:
        self._speller.stop()
        self.widget.destroy()

    def _add(self, widget: Widget) -> Widget:
        self.widget.add(widget)
        widget.show_all()
        return widget

    def _new_line(self, mark: str) -> Line:
        row, label = Gtk.Box(spacing=6), paragraph("")
        label.set_properties(selectable=True, can_focus=False, hexpand=True)
        if mark:
            row.add(paragraph(mark, MARK_STYLES[mark]))
        row.add(label)
        row.foreach(lambda child: child.set_valign(Gtk.Align.BASELINE))
        self._add(row)
        self._lines.append(Line(label))
        return self._lines[-1]

    def _write(self, line: Line, text: str) -> None:
        line.text += text
        line.draw()
        if not self.spelling:
            self._speller.start(0)
        self._changed()

    def _spell(self) -> None:
        line = next((line for line in self._lines if line.shown < len(line.text)), None)
        if line is None:
            self._changed()
            return
        line.shown += max(1, (len(line.text) - line.shown) // CATCH_UP)
        line.draw()
        self._speller.start(LETTER_SECONDS)
