"""Pomi's colours: six styles, each with a version for the day and one for the night."""

from functools import lru_cache
from typing import NamedTuple

from pomelo_assistant import settings
from pomelo_assistant.avatar.colours import Colour, lifted, parse

DEFAULT_EYES = "#2fc6e8"


class Skin(NamedTuple):
    shell: Colour
    shadow: Colour  # of the shell; a hue of its own, as grey shadows look dirty
    limb: Colour
    boot: Colour
    screen: Colour
    cheek: Colour
    outline: Colour
    accent: Colour
    eye: Colour


# Light, then dark; the columns are the first seven fields of Skin.
STYLES = (
    (  # classic white
        "fbfaf7 c5cbe8 6f7aa3 8d99c4 171c33 ff8fab 2b2c4a",
        "c9cee0 8d93bd 5c668f 7783b0 0f1326 f0809f 14152a",
    ),
    (  # pomelo yellow
        "ffe27a f2ab4e a8703f 8fbf4d 2a1c1e ff8f8a 4a2c22",
        "e6c45e bd8140 8c6038 74a344 1c1215 f0807d 241410",
    ),
    (  # mint green
        "b9f0d6 6cc2b9 46858a 4fae9f 10252e ff96a6 1d3f47",
        "8fcdb4 55999a 41757e 45968c 0a1a22 f08798 0d2027",
    ),
    (  # cherry-blossom pink
        "ffd3df e59bc2 a3648c ec7fa5 2a1730 ff8aad 4d2645",
        "d3a0b4 a06c98 8a567b c2678f 1c0f22 f07ca2 261124",
    ),
    (  # sky blue
        "b8e0ff 85a5ee 536cae 5f8fe6 131b3b ff94b4 232f5e",
        "83abd6 5c74b8 4b5f9c 5278c6 0c122b f085a8 101735",
    ),
    (  # space black
        "50566e 34364f 8a91ad aab1cb 0c0e1a ff85ad 12121f",
        "666c8a 464968 7f86a3 949bb8 090a14 f07aa3 0a0a14",
    ),
)


@lru_cache(maxsize=16)
def make_skin(style: int, dark: bool, eye_colour: str) -> Skin:
    """`eye_colour` is "#rrggbb", or "" for our own. A dark one is lightened until it shows."""
    accent = lifted(parse(eye_colour or DEFAULT_EYES), 0.3)
    return Skin._make((*map(parse, STYLES[style][dark].split()), accent, lifted(accent, 0.66)))


def chosen_skin(desktop_is_dark: bool, desktop_accent: str, style: int | None = None) -> Skin:
    """The skin that the settings ask for, or their version of another style."""
    dark = (desktop_is_dark, False, True)[settings.LOOK.get()]
    eyes = desktop_accent if settings.EYES_FOLLOW_ACCENT.get() else settings.EYE_COLOUR.get()
    return make_skin(settings.STYLE.get() if style is None else style, dark, eyes)
