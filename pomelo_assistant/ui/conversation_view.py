"""The conversation and the box to type in. The bubble and the chat window take turns holding it."""

import time
from collections import deque
from collections.abc import Callable

from gi.repository import Gtk

from pomelo_assistant.i18n import _
from pomelo_assistant.ui.card import Card
from pomelo_assistant.ui.microphone import ListeningRow, MicrophoneButton
from pomelo_assistant.ui.widgets import Timer, Widget, chip, named, paragraph, styled

KEPT_CARDS = 100
SLOW_SECONDS = 2  # from then on the wait shows its length


class ConversationView:
    def __init__(self, submit: Callable[[str], None], cancel: Callable[[], None]) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._submit = submit
        self._cards: deque[Card] = deque()
        self._with_history = False
        self._at_end = True
        self._waiting_since = 0.0
        self._waiting_for_user = False
        self._ticker = Timer(self._tick)

        self._welcome = paragraph("")
        self._list = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=14, valign=Gtk.Align.END)
        self._list.add(self._welcome)
        self._scroller = Gtk.ScrolledWindow(hscrollbar_policy=Gtk.PolicyType.NEVER, vexpand=True)
        self._scroller.set_overlay_scrolling(False)  # whose fading trips over a change of window
        self._scroller.add(self._list)
        self._scroller.get_vadjustment().connect("changed", self._grew)
        self._scroller.get_vadjustment().connect("value-changed", self._scrolled)

        self._elapsed = styled(Gtk.Label(xalign=0, hexpand=True), "pomi-faint")
        self._stop = chip(_("Stop"), cancel)
        self._wait = Gtk.Box(spacing=8)
        self._wait.add(self._elapsed)
        self._wait.add(self._stop)

        self.entry = Gtk.Entry(width_chars=10, hexpand=True)
        self.entry.connect("activate", self._activated)  # never by the Enter that picks a candidate
        self.microphone = MicrophoneButton()
        self.listening = ListeningRow(cancel)
        asking = Gtk.Box(spacing=6)
        asking.add(self.entry)
        asking.add(self.microphone.widget)

        self.widget = styled(
            Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=10), "pomi-paper"
        )
        for part in (self._scroller, self._wait, self.listening.widget, asking):
            self.widget.add(part)
        self.widget.show_all()
        self._wait.hide()
        self.listening.widget.hide()

    def move_into(self, holder: Widget, with_history: bool) -> None:
        if (parent := self.widget.get_parent()) is not holder:
            if parent:
                parent.remove(self.widget)
            holder.add(self.widget)
        self._with_history = with_history
        for card in self._cards:
            card.widget.set_visible(with_history or card.pinned)
        self._welcome.set_text(_("What can I do for you?"))
        self._welcome.show()
        self._stop.get_child().set_text(_("Stop"))
        named(self.entry, _("Ask Pomi")).set_placeholder_text(_("Ask Pomi"))
        self.microphone.relabel()
        self.entry.grab_focus_without_selecting()

    @property
    def has_pinned(self) -> bool:
        return self.listening.widget.get_visible() or any(card.pinned for card in self._cards)

    @property
    def is_empty(self) -> bool:
        shown = (self.listening.widget, *(card.widget for card in self._cards))
        return not self.entry.get_text() and not any(widget.get_visible() for widget in shown)

    def retire(self, card: Card) -> None:
        card.pinned = False
        card.withdraw_offers()
        card.widget.set_visible(self._with_history)
        self.on_change()

    def unpin_notices(self) -> None:
        for card in self._cards:
            card.pinned &= not card.is_notice

    def add(self, card: Card) -> None:
        """In the bubble a question replaces what came before it, and a notice goes under it."""
        only_notices = all(c.is_notice for c in (*self._cards, card) if c.widget.get_visible())
        self._at_end = self._with_history or not only_notices  # those are read from the top
        for earlier in () if card.is_notice else self._cards:
            if not earlier.pinned:
                earlier.withdraw_offers()
                earlier.widget.set_visible(self._with_history)
        self._welcome.set_visible(self._with_history)
        self._cards.append(card)
        self._list.add(card.widget)
        if len(self._cards) > KEPT_CARDS:
            self._cards.popleft().discard()
        self.on_change()

    def fit(self, width: int, tallest: int | None) -> None:
        """Asks for just the height that the cards need, up to `tallest`; None lets it stretch."""
        needed = self._list.get_preferred_height_for_width(width)[1] if tallest else 0
        scrolls = tallest is None or needed > tallest
        # A scroll bar would bring its own least height.
        policy = Gtk.PolicyType.AUTOMATIC if scrolls else Gtk.PolicyType.EXTERNAL
        self._scroller.set_policy(Gtk.PolicyType.NEVER, policy)
        self._scroller.set_size_request(-1, min(needed, tallest or 0))

    def show_waiting(self, waiting: bool, for_the_user: bool) -> None:
        if (waiting, for_the_user) != (self._wait.get_visible(), self._waiting_for_user):
            self._waiting_for_user = for_the_user
            self._wait.set_visible(waiting)
            self._waiting_since = time.monotonic()
            self._tick()
            self.on_change()

    def _grew(self, scroll: Widget) -> None:
        if self._at_end:
            scroll.set_value(scroll.get_upper())

    def _scrolled(self, scroll: Widget) -> None:
        self._at_end = scroll.get_value() + scroll.get_page_size() >= scroll.get_upper() - 1
        self.on_change()

    def _tick(self) -> None:
        seconds = round(time.monotonic() - self._waiting_since)
        if self._waiting_for_user:
            self._elapsed.set_text(_("Waiting for your yes or no…"))
        elif seconds >= SLOW_SECONDS:
            self._elapsed.set_text(_("Thinking… {seconds} s").format(seconds=seconds))
        else:
            self._elapsed.set_text(_("Thinking…"))
        if self._wait.get_visible():
            self._ticker.start(1)

    def _activated(self, entry: Widget) -> None:
        if (text := entry.get_text()).strip():
            entry.set_text("")
            self._submit(text)
