"""What the passive bubble and the web panel share: they do as the pet says, until it hangs up."""

import os
import signal
import socket
from collections.abc import Callable
from typing import Protocol

from gi.repository import GLib, Gtk, Pango

from pomelo_assistant.companion.client import Connection
from pomelo_assistant.companion.messages import Message, Payload
from pomelo_assistant.i18n import _
from pomelo_assistant.ui.theme import Theme
from pomelo_assistant.ui.widgets import Widget, paragraph

Tell = Callable[[Payload], None]


class Overlay(Protocol):
    def show(self, what: Payload) -> None: ...
    def hide(self) -> None: ...
    def follow(self, pet: Payload) -> None: ...


def serve(name: str, make: Callable[[Theme, Tell], Overlay]) -> None:
    """The pet is on standard input, which WebKit's processes must not inherit."""
    pet = Connection(socket.socket(fileno=os.dup(0)))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    theme = Theme()
    overlay = make(theme, lambda news: pet.send(Message(name, news)))

    def handle(message: Message) -> None:
        if message.type == "state":
            state = message.payload
            theme.apply(state["dark"], state["accent"], state["scale"])
            overlay.follow(state)
        elif message.type == "show":
            overlay.show(message.payload)
        elif message.type == "hide":
            overlay.hide()

    def hear(*_condition: object) -> bool:
        messages = pet.receive()
        if messages is None:
            Gtk.main_quit()
        for message in messages or ():
            GLib.idle_add(handle, message, priority=GLib.PRIORITY_DEFAULT)
        return messages is not None

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    GLib.io_add_watch(pet.socket, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, hear)
    Gtk.main()


def byline(agent: str | None, *more: str) -> Widget:
    """Says whose words these are, in words of our own that the agent can't leave out."""
    source = _("From an agent") if agent == "" else _("From the behaviour script")
    if agent:
        source = _("From the agent {name}").format(name=agent)
    label = paragraph(" · ".join([source, *more]), "pomi-faint", "pomi-caption")
    label.set_properties(wrap=False, ellipsize=Pango.EllipsizeMode.MIDDLE, single_line_mode=True)
    return label
