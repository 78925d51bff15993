"""Shrinks a texture without letting in what is never seen.

That is the colour of clear texels, and whatever lies between the islands that the triangles cover.
An exporter pads each island by a few pixels, which is less than a texel once it is shrunk. Every
seam would then be a dark line, or under a mask a crack.
"""

from math import ceil
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from pomelo_assistant.avatar.vrm.glb import Array

FINER = 3  # Islands are told apart at up to so many pixels to a texel.
BAND = 64  # rows that are reduced at a time, which spares a copy of the whole image
LEAST_SHARE = 40  # of 255; a texel with less of an island in it takes after its neighbour
PADDING = 2  # texels
MOST_LAYERS = 16  # An image that is covered so often has no gaps worth finding.


def shrunk(image: Any, size: tuple[int, int], has_alpha: bool, uv: Array) -> Array:
    """As RGBA. `uv` has the corners of the triangles that show it."""
    mode, ratios = "RGBa" if has_alpha else "RGB", np.divide(image.size, size)
    across, down = (ceil(ratio / FINER) for ratio in ratios)
    box = 0, 0, image.width / across, image.height / down
    image = _reduced(image, mode, across, down)

    def resized(picture: Any) -> Array:
        how = Image.Resampling.NEAREST if min(ratios) < 1 else Image.Resampling.HAMMING
        return np.array(picture.resize(size, how, box))

    texels = resized(image)
    if max(ratios) > 1 and (islands := _islands(uv * box[2:], image.size)):
        shares = resized(islands)
        alone = resized(Image.composite(image, Image.new(mode, image.size), islands))
        known = shares >= LEAST_SHARE
        edge = known & (shares < 255)
        texels[edge] = (alone[edge] * (255 / shares[edge, None])).round().clip(0, 255)
        _pad(texels, known)
    texels = np.array(Image.frombytes(mode, size, texels.tobytes()).convert("RGBA"))
    if has_alpha:  # so that filtering draws no dark fringe
        _pad(texels[..., :3], texels[..., 3] >= 4)
    return texels


def _reduced(image: Any, mode: str, across: int, down: int) -> Any:
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    reduced = Image.new(mode, (ceil(image.width / across), ceil(image.height / down)))
    for row in range(0, reduced.height, BAND):
        band = image.crop((0, row * down, image.width, min((row + BAND) * down, image.height)))
        reduced.paste(band.convert(mode.upper()).convert(mode).reduce((across, down)), (0, row))
    return reduced


def _islands(corners: Array, size: tuple[int, int]) -> Any:
    """A mask of the pixels that lie wholly under the triangles, or None."""
    if not 0 < (np.ptp(corners, axis=1) + 1).prod(1).sum() < MOST_LAYERS * size[0] * size[1]:
        return None
    mask = Image.new("L", size)
    polygon = ImageDraw.Draw(mask).polygon
    for triangle in corners.reshape(-1, 6).tolist():
        polygon(triangle, 255)
    return mask.filter(ImageFilter.BoxBlur(1)).point([0] * 255 + [255])


def _pad(texels: Array, known: Array) -> None:
    """Spreads the known texels over their neighbours."""
    known = known.copy()
    for _step in range(PADDING):
        for values, given in ((texels, known), (texels.swapaxes(0, 1), known.T)):
            for target, source in ((np.s_[1:], np.s_[:-1]), (np.s_[:-1], np.s_[1:])):
                taken = np.nonzero(given[source] & ~given[target])
                values[target][taken] = values[source][taken]
                given[target][taken] = True
