"""The file's PNG and JPEG images, decoded and shrunk."""

import io
import warnings
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from math import ceil, sqrt
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from pomelo_assistant.avatar.character import Wrap
from pomelo_assistant.avatar.vrm import limits
from pomelo_assistant.avatar.vrm.entries import Entry
from pomelo_assistant.avatar.vrm.glb import Array, Glb
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

WRAPS: dict[float, Wrap] = {33071: "clamp", 33648: "mirror"}
NEAREST = 9728
DECODERS = 3  # at once; the largest image takes 256 MiB


class Source(NamedTuple):
    """An image, as a material uses it."""

    image: int
    wraps: tuple[Wrap, Wrap]
    blocky: bool
    has_alpha: bool


class Images:
    def __init__(self, glb: Glb) -> None:
        self._glb = glb
        self._textures, self._images, self._samplers = (
            glb.root[kind].items() for kind in ("textures", "images", "samplers")
        )

    def source(self, reference: Entry, has_alpha: bool = False) -> Source | None:
        if not (reference.names_one() and reference.pick(self._textures)["source"].names_one()):
            return None
        texture = reference.pick(self._textures)
        sampler = Entry(None)
        if texture["sampler"].names_one() and self._samplers:
            sampler = texture["sampler"].pick(self._samplers)
        wrap_u, wrap_v = (WRAPS.get(sampler[f"wrap{axis}"].number(0), "repeat") for axis in "ST")
        blocky = sampler["magFilter"].number(0) == NEAREST
        return Source(
            texture["source"].index(len(self._images)), (wrap_u, wrap_v), blocky, has_alpha
        )

    def decode(self, sides: Mapping[Source, float]) -> dict[Source, Array]:
        """RGBA, with about as many texels as a square of that side, or all that it has."""
        wanted: dict[int, dict[Source, float]] = {}
        for source, side in sides.items():
            wanted.setdefault(source.image, {})[source] = side
        pixels, stored = limits.Budget(limits.PIXELS), limits.Budget(limits.FILE_MIB)
        for number in wanted:  # Images may share their bytes, so those are counted too.
            stored.spend(len(self._glb.image(self._images[number])) / limits.MIB)
            width, height = self._open(number).size
            limits.TEXTURE_SIDE.check(max(width, height))
            pixels.spend(width * height)
        with ThreadPoolExecutor(DECODERS) as pool:
            decoded = pool.map(self._decode, wanted, wanted.values())
            return {source: texels for each in decoded for source, texels in each.items()}

    def _open(self, number: int) -> Any:
        content = io.BytesIO(self._glb.image(self._images[number]))
        try:
            return Image.open(content, formats=("PNG", "JPEG"))
        except (OSError, ValueError, SyntaxError):
            raise _unreadable(number) from None

    def _decode(self, number: int, sides: Mapping[Source, float]) -> dict[Source, Array]:
        image = self._open(number)
        sizes = {source: _size(image.size, side, source.blocky) for source, side in sides.items()}
        try:
            image.draft(None, max(sizes.values()))  # A JPEG can skip what won't be kept.
            image.load()
            return {source: _resized(image, size, source) for source, size in sizes.items()}
        except (OSError, ValueError, SyntaxError):
            raise _unreadable(number) from None


def _unreadable(number: int) -> Failure:
    return Failure(_("Its image {number} isn't a whole PNG or JPEG.").format(number=number))


def _size(size: tuple[int, int], side: float, blocky: bool) -> tuple[int, int]:
    """Pixel art is enlarged, as smoothing between its texels would blur it."""
    factor = side / sqrt(size[0] * size[1])
    if factor > 1:
        factor = min(int(factor), 8) if blocky else 1
    return min(ceil(size[0] * factor), 4096), min(ceil(size[1] * factor), 4096)


def _resized(image: Any, size: tuple[int, int], source: Source) -> Array:
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if source.has_alpha:
        # Premultiplied, so that the colour of what can't be seen doesn't seep out.
        image = (image if image.mode == "RGBA" else image.convert("RGBA")).convert("RGBa")
    elif image.mode != "RGB":
        image = image.convert("RGB")
    how = Image.Resampling.NEAREST if size[0] > image.width else Image.Resampling.HAMMING
    texels = np.array(image.resize(size, how, reducing_gap=2).convert("RGBA"))
    return _bled(texels) if source.has_alpha else texels


def _bled(texels: Array) -> Array:
    """Clear texels take a neighbour's colour, so that filtering draws no dark fringe."""
    words = texels.view("<u4")[..., 0]
    best = words
    for axis in (0, 1):  # Alpha is the top byte, so the greatest word is the most opaque.
        best = np.maximum(best, np.maximum(np.roll(best, 1, axis), np.roll(best, -1, axis)))
    faint = texels[..., 3] < 4
    words[faint] = best[faint] & 0xFFFFFF | words[faint] & 0xFF000000
    return texels


# Sizes are checked here, with a reason; and what Pillow warns of would only hide that reason.
Image.MAX_IMAGE_PIXELS = None
warnings.filterwarnings("ignore", module="PIL")
