"""How a skin takes the light: a ramp of colours for each of the robot's materials."""

from functools import lru_cache

import cairo

from pomelo_assistant.avatar._rasterizer import Material
from pomelo_assistant.avatar.colours import WHITE, Colour, mix, multiply, parse
from pomelo_assistant.avatar.skins import Skin

COOL = parse("#a9a8d6")  # multiplies a colour into its shadow


@lru_cache(maxsize=2)
def painted(skin: Skin) -> dict[str, Material]:
    emblem = mix(skin.accent, skin.shell, 0.15)
    return {
        "shell": _toon(skin.shell, skin.shadow),
        "limb": _toon(skin.limb, multiply(skin.limb, COOL), gloss=0),
        "boot": _toon(skin.boot, multiply(skin.boot, COOL)),
        "accent": _toon(skin.accent, multiply(skin.accent, COOL)),
        "emblem": _toon(emblem, multiply(emblem, COOL), gloss=0),
        "leaf": _toon(parse("#6fd05a"), parse("#35a061"), gloss=0.2),
        "ray": Material(ramp((0, parse("#ffc42e")))),
    }


@lru_cache(maxsize=8)
def bulb(glow: float) -> Material:
    """A little pomelo, which lights up from within."""
    shades = (
        (-0.1, "#8fae3e", "#ffb224"),
        (0.3, "#c3d94e", "#ffe04a"),
        (0.7, "#cfe25c", "#fffbd0"),
    )
    stops = [(light, mix(parse(off), parse(on), glow)) for light, off, on in shades]
    return Material(ramp(*stops, (0.86, stops[-1][1]), (0.92, parse("#fffff0"))))


def _toon(lit: Colour, shadow: Colour, gloss: float = 0.4) -> Material:
    """Three bands, with light bounced into the far side of the shadow, and a glint."""
    half = mix(lit, shadow, 0.3)
    return Material(
        ramp(
            (-0.75, mix(shadow, lit, 0.3)),
            (-0.35, shadow),
            (0.0, shadow),
            (0.05, half),
            (0.33, half),
            (0.39, lit),
            (0.94, lit),
            (0.965, mix(lit, WHITE, gloss)),
        )
    )


def ramp(*stops: tuple[float, Colour]) -> bytes:
    """Each stop is at a cosine of the angle to the light."""
    gradient = cairo.LinearGradient(0, 0, 256, 0)
    for light, colour in stops:
        gradient.add_color_stop_rgb((light + 1) / 2, *colour)
    strip = cairo.ImageSurface(cairo.FORMAT_RGB24, 256, 1)
    context = cairo.Context(strip)
    context.set_source(gradient)
    context.paint()
    return bytes(strip.get_data())
