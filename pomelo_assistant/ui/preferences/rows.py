"""A row of the window, and the one kind of row that stands for a setting."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from gi.repository import Gtk, Pango

from pomelo_assistant.i18n import _
from pomelo_assistant.prompting import printable
from pomelo_assistant.settings import Setting
from pomelo_assistant.ui.widgets import Timer, Widget, named, styled

T = TypeVar("T")
Save = Callable[[Setting[Any], Any], None]

TYPING_PAUSE = 0.4  # seconds


def column(*children: Widget, **properties: object) -> Widget:
    return _filled(Gtk.Box(orientation=Gtk.Orientation.VERTICAL, **properties), children)


def line(*children: Widget, **properties: object) -> Widget:
    return _filled(Gtk.Box(**properties), children)


def label(text: str, *classes: str) -> Widget:
    """Wraps to the width that is left, and takes no room while it is empty."""
    widget = Gtk.Label(xalign=0, wrap=True, wrap_mode=Pango.WrapMode.WORD_CHAR, no_show_all=True)
    widget.set_properties(max_width_chars=20, hexpand=True)
    say(widget, text)
    return styled(widget, *classes)


def say(widget: Widget, text: str | None) -> None:
    widget.set_properties(label=printable(text or ""), visible=bool(text))


def button(text: str, clicked: Callable[[], None], *classes: str) -> Widget:
    widget = styled(Gtk.Button(label=text, valign=Gtk.Align.CENTER), *classes)
    widget.connect("clicked", lambda _button: clicked())
    return widget


def card(*rows: Widget) -> Widget:
    divided = [piece for row in rows for piece in (Gtk.Separator(), row)]
    return styled(column(*divided[1:]), "pomi-card")


class Row(ABC, Generic[T]):
    """Subclasses make a control, show a value in it, and call `changed` with the user's."""

    def __init__(self, setting: Setting[T], save: Save) -> None:
        self.setting = setting
        self.title = _(setting.label)
        self._save = save
        self._showing = False
        self._pending = setting.default
        self._pause = Timer(self._save_pending)
        self._problem = label("", "pomi-detail", "pomi-problem")
        self.control = self.make_control()
        self.widget = styled(self.lay_out(), "pomi-row")

    @abstractmethod
    def make_control(self) -> Widget: ...

    @abstractmethod
    def show(self, value: T) -> None: ...

    def lay_out(self) -> Widget:
        help_text = _(self.setting.help) if self.setting.help else ""
        named(self.control, self.title).get_accessible().set_description(help_text)
        self.control.set_valign(Gtk.Align.CENTER)
        words = column(label(self.title), label(help_text, "pomi-detail"), self._problem)
        words.set_valign(Gtk.Align.CENTER)
        return line(words, self.control, spacing=16)

    def refresh(self) -> None:
        if self._pause.running:
            return
        self._showing = True
        try:
            self.show(self.setting.get())
        finally:
            self._showing = False
        say(self._problem, self.setting.problem())

    def changed(self, value: T) -> None:
        if not self._showing:
            self._save(self.setting, value)

    def changing(self, value: T) -> None:
        """For typing and dragging, which are saved when the user pauses."""
        if not self._showing:
            self._pending = value
            self._pause.start(TYPING_PAUSE)

    def finish(self) -> None:
        if self._pause.running:
            self._pause.stop()
            self._save_pending()

    def _save_pending(self) -> None:
        self.changed(self._pending)


def _filled(box: Widget, children: tuple[Widget, ...]) -> Widget:
    for child in children:
        box.add(child)
    return box
