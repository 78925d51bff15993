"""The key that summons the pet."""

from Xlib import XK, X, error

from pomelo_assistant.desktop import shortcuts
from pomelo_assistant.desktop.x11 import Screen
from pomelo_assistant.keys import Shortcut
from pomelo_assistant.pet.clock import Clock, Track

MASKS = {"Super": X.Mod4Mask, "Ctrl": X.ControlMask, "Alt": X.Mod1Mask, "Shift": X.ShiftMask}
LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)  # Caps Lock and Num Lock
LONGEST_FREEZE = 3.0  # seconds


class Hotkey:
    """Pressing it freezes the keyboard, so what is typed next waits for the bubble."""

    def __init__(self, screen: Screen, clock: Clock) -> None:
        self.grabbed = False
        self._screen = screen
        self._bound: tuple[int, int] | None = None
        self._frozen = Track(clock)

    def bind(self, shortcut: Shortcut, again: bool = False) -> None:
        code = self._screen.display.keysym_to_keycode(XK.string_to_keysym(shortcut.key))
        wanted = (code, sum(MASKS[modifier] for modifier in shortcut.modifiers))
        if wanted == self._bound and not again:
            return
        self._bound = wanted
        root, taken = self._screen.root, error.CatchError(error.BadAccess)
        root.ungrab_key(X.AnyKey, X.AnyModifier)
        free = bool(code) and not shortcuts.taken_by(shortcut)  # code 0 would be every key
        for lock in LOCKS if free else ():
            root.grab_key(code, wanted[1] | lock, False, X.GrabModeAsync, X.GrabModeSync, taken)
        self._screen.display.sync()
        self.grabbed = free and not taken.get_error()

    def pressed(self) -> None:
        self._frozen.after(LONGEST_FREEZE, self.thaw)

    def thaw(self) -> None:
        if self._frozen.playing:
            self._frozen.stop()
            self._screen.display.ungrab_keyboard(X.CurrentTime)
