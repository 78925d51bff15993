"""The file's PNG and JPEG images, decoded and shrunk."""

import io
import warnings
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from typing import Any, NamedTuple

from PIL import Image

from pomelo_assistant.avatar.character import Wrap
from pomelo_assistant.avatar.vrm import limits
from pomelo_assistant.avatar.vrm.entries import Entry
from pomelo_assistant.avatar.vrm.glb import Array, Glb
from pomelo_assistant.avatar.vrm.shrinking import shrunk
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

WRAPS: dict[float, Wrap] = {33071: "clamp", 33648: "mirror"}
NEAREST = 9728
DECODERS = 2  # at once; the largest image takes 256 MiB


class Source(NamedTuple):
    """An image, as a material uses it."""

    image: int
    wraps: tuple[Wrap, Wrap]
    blocky: bool
    has_alpha: bool


class Need(NamedTuple):
    sides: Array  # how many texels can show, across and down
    uv: Array  # the corners of the triangles that show it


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

    def decode(self, needs: Mapping[Source, Need]) -> dict[Source, Array]:
        """RGBA, with about as many texels as are needed, or all that it has."""
        wanted: dict[int, dict[Source, Need]] = {}
        for source, need in needs.items():
            wanted.setdefault(source.image, {})[source] = need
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

    def _decode(self, number: int, needs: Mapping[Source, Need]) -> dict[Source, Array]:
        image = self._open(number)
        sizes = {each: _size(image.size, need.sides, each.blocky) for each, need in needs.items()}
        try:
            image.draft(
                None, tuple(map(max, zip(*sizes.values(), strict=True)))
            )  # A JPEG can skip what won't be kept.
            image.load()
            return {
                each: shrunk(image, size, each.has_alpha, needs[each].uv)
                for each, size in sizes.items()
            }
        except (OSError, ValueError, SyntaxError):
            raise _unreadable(number) from None


def _unreadable(number: int) -> Failure:
    return Failure(_("Its image {number} isn't a whole PNG or JPEG.").format(number=number))


def _size(size: tuple[int, int], sides: Array, blocky: bool) -> tuple[int, int]:
    """Pixel art is enlarged, as smoothing between its texels would blur it."""
    width, height = (
        min(ceil(wanted), 4096, has * (min(max(int(wanted / has), 1), 8) if blocky else 1))
        for has, wanted in zip(size, sides, strict=True)
    )
    return width, height


# Sizes are checked here, with a reason; and what Pillow warns of would only hide that reason.
Image.MAX_IMAGE_PIXELS = None
warnings.filterwarnings("ignore", module="PIL")
