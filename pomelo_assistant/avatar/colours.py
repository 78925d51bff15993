"""Colours as red, green and blue from 0 to 1."""

Colour = tuple[float, float, float]

WHITE: Colour = (1, 1, 1)


def parse(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red / 255, green / 255, blue / 255


def packed(colour: Colour) -> int:
    return int.from_bytes(bytes(round(255 * channel) for channel in colour))


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (x + (y - x) * share for x, y in zip(a, b, strict=True))
    return red, green, blue


def multiply(a: Colour, b: Colour) -> Colour:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


def luma(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def lifted(colour: Colour, least: float) -> Colour:
    """The same hue with at least this luma: first brighter, and only then paler."""
    if 0 < luma(colour) < least:
        gain = min(least / luma(colour), 1 / max(colour))
        colour = multiply(colour, (gain, gain, gain))
    if luma(colour) >= least:
        return colour
    return mix(colour, WHITE, (least - luma(colour)) / (1 - luma(colour)))
