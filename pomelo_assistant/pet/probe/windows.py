"""The window that the user works in: its title, program and kind, and never its content."""

from typing import TYPE_CHECKING, Any

from Xlib import X

from pomelo_assistant import settings
from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.desktop import window_kinds
from pomelo_assistant.desktop.window_facts import facts_of
from pomelo_assistant.desktop.x11 import Window
from pomelo_assistant.pet.probe.sense import Sense

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet


class _OfActiveWindow(Sense):
    telling: tuple[str, ...]  # the properties whose changes are news
    _followed: Window = None
    _same_window = False

    def review(self) -> None:
        self._follow(_active(self.pet))

    def stop(self) -> None:
        super().stop()
        self._follow(None)

    def check(self) -> None:
        """One of its properties has changed. A change of focus comes by `review`."""
        self._same_window = True
        try:
            super().check()
        finally:
            self._same_window = False

    def _window(self) -> Window:
        return self._followed if self._same_window else _active(self.pet)

    def _follow(self, window: Window) -> None:
        self.pet.surroundings.watchers.move(self._heard, self._followed, window)
        self._followed = window

    def _heard(self, event: Any) -> None:
        if event.type == X.PropertyNotify and event.atom in map(self.pet.screen.atom, self.telling):
            self.check_soon()


class ActiveWindow(_OfActiveWindow):
    telling = ("_NET_WM_NAME", "WM_NAME")

    def read(self) -> Payload:
        return _describe(self.pet, self._window())


class Fullscreen(_OfActiveWindow):
    telling = ("_NET_WM_STATE",)

    def read(self) -> bool | None:
        return _is_fullscreen(self.pet, self._window())


def window_is(pet: "Pet", word: str, window: Window) -> bool | None:
    kind = window_kinds.called(word)
    if kind == "fullscreen":
        return _is_fullscreen(pet, window) if window else pet.probe.latest("fullscreen")
    about = _describe(pet, window) if window else pet.probe.latest("active_window")
    if about["category"] is None:
        return None
    if kind:
        return bool(about["category"] == kind)
    return any(word.casefold() in (about[key] or "").casefold() for key in ("title", "process"))


def _active(pet: "Pet") -> Window:
    """Talking to Pomi isn't leaving one's work, so our own windows don't count."""
    screen, around = pet.screen, pet.surroundings
    active = screen.numbers(screen.root, "_NET_ACTIVE_WINDOW")[:1]
    # While a Wayland window has the focus, mutter names a hidden one of its own.
    if not active or active[0] not in screen.numbers(screen.root, "_NET_CLIENT_LIST"):
        return None
    window = screen.window(active[0])
    if not around.is_ours(window):
        return window
    return None if around.on_wayland else next((top for top, _place in around.shown()), None)


def _describe(pet: "Pet", window: Window) -> Payload:
    if pet.lock.locked or not window:
        unknown = pet.lock.locked or pet.surroundings.on_wayland
        return {"title": None, "process": None, "category": None if unknown else "desktop"}
    facts = facts_of(pet.screen, window)
    return {
        "title": None if settings.HIDE_TITLES.get() else facts.title,
        "process": facts.process or None,
        "category": window_kinds.kind_of((*facts.classes, facts.process), facts.title),
    }


def _is_fullscreen(pet: "Pet", window: Window) -> bool | None:
    if not window:
        return None if pet.surroundings.on_wayland else False
    screen = pet.screen
    return screen.atom("_NET_WM_STATE_FULLSCREEN") in screen.numbers(window, "_NET_WM_STATE")
