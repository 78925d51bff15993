"""The key that summons the pet, and the one that has it listen."""

from typing import Any

from Xlib import XK, X, error

from pomelo_assistant import settings
from pomelo_assistant.desktop import shortcuts
from pomelo_assistant.desktop.x11 import Screen
from pomelo_assistant.keys import Shortcut
from pomelo_assistant.pet.clock import Clock, Track

MASKS = {"Super": X.Mod4Mask, "Ctrl": X.ControlMask, "Alt": X.Mod1Mask, "Shift": X.ShiftMask}
LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)  # Caps Lock and Num Lock
LONGEST_FREEZE = 3.0  # seconds

Chord = tuple[int, int]  # a key's code, and the modifiers' mask


class Hotkey:
    """Pressing it freezes the keyboard, so what is typed next waits for the bubble."""

    def __init__(self, screen: Screen, clock: Clock) -> None:
        self.grabbed = False
        self._screen = screen
        self._requests: dict[Chord, str] = {}
        self._frozen = Track(clock)

    def bind(self, shortcut: Shortcut, again: bool = False) -> None:
        """The key for listening is taken only while voice input is on."""
        keys = {shortcuts.LISTEN: "listen"} if settings.LISTEN.get() else {}
        keys[shortcut] = "ask"
        wanted = {self._chord(key): request for key, request in keys.items()}
        if wanted == self._requests and not again:
            return
        self._requests = wanted
        self._screen.root.ungrab_key(X.AnyKey, X.AnyModifier)
        self.grabbed = {key: self._grab(key) for key in keys}[shortcut]

    def pressed(self, event: Any) -> str:
        """The request that the key stands for."""
        self._frozen.after(LONGEST_FREEZE, self.thaw)
        return self._requests.get((event.detail, event.state & sum(MASKS.values())), "ask")

    def thaw(self) -> None:
        if self._frozen.playing:
            self._frozen.stop()
            self._screen.display.ungrab_keyboard(X.CurrentTime)

    def _chord(self, shortcut: Shortcut) -> Chord:
        code = self._screen.display.keysym_to_keycode(XK.string_to_keysym(shortcut.key))
        return code, sum(MASKS[modifier] for modifier in shortcut.modifiers)

    def _grab(self, shortcut: Shortcut) -> bool:
        code, mask = self._chord(shortcut)
        root, taken = self._screen.root, error.CatchError(error.BadAccess)
        free = bool(code) and not shortcuts.taken_by(shortcut)  # code 0 would be every key
        for lock in LOCKS if free else ():
            root.grab_key(code, mask | lock, False, X.GrabModeAsync, X.GrabModeSync, taken)
        self._screen.display.sync()
        return free and not taken.get_error()
