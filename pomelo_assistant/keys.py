"""A keyboard shortcut, as it is written in the settings."""

from typing import NamedTuple

MODIFIERS = ("Super", "Ctrl", "Alt", "Shift")
OTHER_NAMES = {"Win": "Super", "Meta": "Super", "Mod4": "Super", "Control": "Ctrl"}


class Shortcut(NamedTuple):
    modifiers: tuple[str, ...]  # in the order of MODIFIERS
    key: str  # an X keysym's name

    @classmethod
    def parse(cls, text: str) -> "Shortcut":
        from Xlib import XK

        *words, key = (word.strip() for word in text.split("+"))
        held = {OTHER_NAMES.get(word.capitalize(), word.capitalize()) for word in words}
        name = next(filter(XK.string_to_keysym, (key.lower(), key, key.title())), None)
        if name is None or name.endswith(("_L", "_R")) or not held <= set(MODIFIERS):
            raise ValueError(text)
        types_nothing = (name[0] == "F" and name[1:].isdigit()) or name in ("Pause", "Menu")
        if held <= {"Shift"} and not types_nothing:  # the user could no longer type it
            raise ValueError(text)
        return cls(tuple(modifier for modifier in MODIFIERS if modifier in held), name)

    def __str__(self) -> str:
        return "+".join([*self.modifiers, self.key])
