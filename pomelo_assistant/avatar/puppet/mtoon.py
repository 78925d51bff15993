"""An avatar's paints as the rasterizer's materials: MToon's two tones, alpha and outlines."""

from collections.abc import Sequence
from functools import lru_cache

from pomelo_assistant.avatar._rasterizer import Material, Texture
from pomelo_assistant.avatar.character import Paint

Colour = tuple[float, ...]

LEVELS = 256
TONES = 32  # from shaded to lit
AMBIENT = 0.1  # of the light comes from all round, so that a black shade still shows its texture
WIDEST_OUTLINE = 0.05


def material(paint: Paint, textures: Sequence[Texture], outlined: bool) -> Material:
    lit, shaded, sheen, sheen_mask = (
        textures[number] if number >= 0 else None
        for number in (paint.texture, paint.shade_texture, paint.sheen, paint.sheen_mask)
    )
    alpha = "blend with depth" if paint.alpha == "blend" and paint.writes_depth else paint.alpha
    opacity, cutoff = _share(paint.colour[3]), max(0, paint.cutoff)

    def made(shade: Colour, colour: Colour, textured: bool, **more: object) -> Material:
        return Material(
            _ramp(shade, colour, paint.shift, paint.toony),
            *((lit, shaded) if textured else ()),
            two_toned=lit is not shaded,
            alpha=alpha,
            opacity=opacity,
            cutoff=cutoff,
            uv=paint.uv,
            **more,  # type: ignore[arg-type]
        )

    tones = [
        tuple(own + glow for own, glow in zip(tone[:3], paint.emission, strict=False))
        for tone in (paint.shade, paint.colour)
    ]
    hull = None
    if outlined:
        mix = _share(paint.outline_lighting)
        shade, colour = (
            tuple(
                ink * (1 - mix + mix * own) for own, ink in zip(tone, paint.outline, strict=False)
            )
            for tone in tones
        )
        swell = min(paint.outline_width, WIDEST_OUTLINE)
        takes_colour = mix > 0.5 and any(paint.outline)  # Black stays black.
        hull = made(shade, colour, takes_colour or paint.alpha != "opaque", swell=swell)
    shining = {"sheen": sheen, "sheen_mask": sheen_mask}
    return made(tones[0], tones[1], True, two_sided=paint.two_sided, hull=hull, **shining)


def scrolled(paint: Paint, seconds: float, phase: float) -> Paint:
    """By a whole number of repeats in each cycle, so that a picture depends on its pose alone."""
    wide, high, left, top = paint.uv
    across, down = (round(speed * seconds) * phase % 1 for speed in paint.scroll)
    return paint._replace(uv=(wide, high, left + across, top + down))


@lru_cache(maxsize=64)
def _ramp(shade: Colour, colour: Colour, shift: float, toony: float) -> bytes:
    """In sRGB, as the textures are: a product there is nearly the product in linear light."""
    tones = []
    for step in range(TONES + 1):
        lit = AMBIENT + (1 - AMBIENT) * step / TONES
        channels = [_encoded(a + (b - a) * lit) for a, b in zip(shade, colour, strict=True)]
        tones.append(bytes([*reversed(channels), round(255 * lit)]))
    softness = max(1 - toony, 1e-3)
    return b"".join(
        tones[round(TONES * _share(0.5 + ((level - 128) / 127 + shift) / (2 * softness)))]
        for level in range(LEVELS)
    )


def _encoded(linear: float) -> int:
    linear = _share(linear)
    return round(
        255 * (12.92 * linear if linear < 0.0031308 else 1.055 * linear ** (1 / 2.4) - 0.055)
    )


def _share(value: float) -> float:
    return 0 if value < 0 else 1 if value > 1 else value
