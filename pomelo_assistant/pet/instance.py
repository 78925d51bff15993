"""One pet to a display, and how a second command reaches it."""

from typing import Any, Literal, get_args

from Xlib import X, Xatom

from pomelo_assistant.desktop.x11 import Screen, Window

PET = "_POMELO_ASSISTANT"
ASK = "_POMELO_ASSISTANT_ASK"

Request = Literal["ask", "chat", "settings", "listen"]  # a ClientMessage carries its place here


def running_pet(screen: Screen) -> Window:
    """None if there is none. A live pet's window names itself too; a reused number doesn't."""
    named = screen.numbers(screen.root, PET)[:1]
    window = screen.window(named[0]) if named else None
    return window if window and screen.numbers(window, PET) == named else None


def announce(screen: Screen, window: Window) -> None:
    for holder in (window, screen.root):
        holder.change_property(screen.atom(PET), Xatom.WINDOW, 32, [window.id])


def withdraw(screen: Screen) -> None:
    screen.root.delete_property(screen.atom(PET))


def send(screen: Screen, pet: Window, request: Request, text: str | None) -> None:
    if text is not None:  # appended and ended, so that none is lost when several come at once
        question = text.encode(errors="replace") + b"\0"
        pet.change_property(
            screen.atom(ASK), screen.atom("UTF8_STRING"), 8, question, X.PropModeAppend
        )
    index = get_args(Request).index(request)
    pet.send_event(screen.message(pet, ASK, index, text is not None))


def receive(screen: Screen, event: Any) -> list[tuple[Request, str | None]]:
    index, has_text = event.data[1][:2]
    if event.client_type != screen.atom(ASK) or index >= len(get_args(Request)):
        return []
    taken = event.window.get_property(screen.atom(ASK), X.AnyPropertyType, 0, 1 << 22, True)
    if taken and taken.format == 8:
        texts = taken.value.decode(errors="replace").removesuffix("\0").split("\0")
        return [("ask", text) for text in texts] + [(get_args(Request)[index], None)] * bool(index)
    return [] if has_text else [(get_args(Request)[index], None)]
