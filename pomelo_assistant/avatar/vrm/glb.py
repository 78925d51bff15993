"""glTF's binary container, and the arrays in it."""

import binascii
import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pomelo_assistant.avatar.vrm import limits
from pomelo_assistant.avatar.vrm.entries import LARGEST, Entry
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

Array = NDArray[Any]
Rows = Array | slice
ALL = slice(None)

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
COMPRESSIONS = {
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
}
_HEADER, _CHUNK = struct.Struct("<4s2I"), struct.Struct("<I4s")


class Glb:
    def __init__(self, content: bytes) -> None:
        description, self._binary = _chunks(memoryview(content))
        limits.DESCRIPTION_MIB.check(len(description) / limits.MIB)
        try:
            text = str(description, "utf-8-sig", errors="replace").rstrip("\0 ")
            self.root = Entry(json.loads(text, strict=False))
        except (ValueError, RecursionError):
            raise Entry(None).damaged() from None
        for required in self.root["extensionsRequired"].items():
            if required.text() in COMPRESSIONS:
                message = _("It is compressed with {method}. Export it without compression.")
                raise Failure(message.format(method=required.text()))
        self._buffers = self.root["buffers"].items()
        self._views = self.root["bufferViews"].items()
        self._accessors = self.root["accessors"].items()
        self._embedded: dict[str, memoryview] = {}
        self._arrays: dict[str, Array] = {}  # Primitives often share theirs.
        self._work = limits.Budget(limits.NUMBERS)

    def spend(self, numbers: int) -> None:
        """A small file can ask for any amount of work, by using its arrays over and over."""
        self._work.spend(max(numbers, 1000))

    def count(self, reference: Entry) -> int:
        return reference.pick(self._accessors)["count"].whole()

    def width(self, reference: Entry) -> int:
        return WIDTHS.get(reference.pick(self._accessors)["type"].text(), 0)

    def floats(self, reference: Entry, width: int, count: int | None, rows: Rows = ALL) -> Array:
        """A row for each element. Integers that are marked as normalised become fractions."""
        stored = self._rows(reference, width, count, rows)
        if stored.dtype.kind != "f" and reference.pick(self._accessors)["normalized"].flag():
            return np.asarray(np.maximum(stored / np.iinfo(stored.dtype).max, -1))
        with np.errstate(invalid="ignore"):  # Some NaNs signal when they are converted.
            return stored.astype(float)

    def finite(self, reference: Entry, width: int, count: int | None, rows: Rows = ALL) -> Array:
        values = self.floats(reference, width, count, rows)
        if not (abs(values) <= LARGEST).all():
            raise reference.damaged()
        return values

    def integers(self, reference: Entry, width: int, count: int | None, rows: Rows = ALL) -> Array:
        stored = self._rows(reference, width, count, rows)
        if not ((stored >= 0) & (stored < 2**32)).all():
            raise reference.damaged()
        return stored.astype(np.int64)

    def image(self, image: Entry) -> memoryview:
        if image["bufferView"].names_one():
            return self._view(image["bufferView"].pick(self._views))
        return self._inline(image["uri"])

    def _rows(self, reference: Entry, width: int, count: int | None, rows: Rows) -> Array:
        accessor = reference.pick(self._accessors)
        found = accessor["count"].whole()
        if self.width(reference) != width or count not in (None, found):
            raise accessor.damaged()
        self.spend(width * (found if isinstance(rows, slice) else len(rows)))
        if accessor.place not in self._arrays:
            self._arrays[accessor.place] = self._read(accessor, found, width)
        return self._arrays[accessor.place][rows]

    def _read(self, accessor: Entry, count: int, width: int) -> Array:
        self.spend(count * width)
        kind = _component(accessor)
        if accessor["bufferView"].names_one():
            values = self._elements(accessor, kind, count, width)
        else:
            values = np.zeros((count, width), kind)
        if changed := accessor["sparse"]["count"].whole(0):
            where = accessor["sparse"]["indices"]
            rows = self._elements(where, _component(where), changed, 1)[:, 0]
            if changed > count or rows.dtype.kind != "u" or rows.max() >= count:
                raise where.damaged()
            values = values.copy()
            values[rows] = self._elements(accessor["sparse"]["values"], kind, changed, width)
        return values

    def _elements(self, source: Entry, kind: np.dtype[Any], count: int, width: int) -> Array:
        view = source["bufferView"].pick(self._views)
        content = self._view(view)[source["byteOffset"].whole(0) :]
        size = kind.itemsize * width
        stride = view["byteStride"].whole(0) or size
        if stride < size or (count and stride * (count - 1) + size > len(content)):
            raise source.damaged()
        return np.ndarray((count, width), kind, content, strides=(stride, kind.itemsize))

    def _view(self, view: Entry) -> memoryview:
        buffer = view["buffer"].pick(self._buffers)
        content = self._inline(buffer["uri"]) if buffer["uri"].text() else self._binary
        start, length = view["byteOffset"].whole(0), view["byteLength"].whole()
        if start + length > len(content):
            raise view.damaged()
        return content[start : start + length]

    def _inline(self, uri: Entry) -> memoryview:
        """A data URI holds its content. No other kind is ever followed."""
        if uri.place not in self._embedded:
            if not uri.text().startswith("data:"):
                raise Failure(_("It needs another file, and I only read what is inside it."))
            try:
                content = binascii.a2b_base64(uri.text().partition(",")[2])
            except ValueError:
                raise uri.damaged() from None
            self._embedded[uri.place] = memoryview(content)
        return self._embedded[uri.place]


def _component(accessor: Entry) -> np.dtype[Any]:
    if (code := accessor["componentType"].whole()) not in COMPONENTS:
        raise accessor["componentType"].damaged()
    return np.dtype(COMPONENTS[code])


def _chunks(content: memoryview) -> tuple[memoryview, memoryview]:
    """The JSON and the binary data. The header's total length is not relied on."""
    if bytes(content[:4]) == b"PK\3\4":  # as shops deliver them
        raise Failure(_("It is a ZIP archive. Unpack it, and choose the file inside."))
    if bytes(content[:4]) != b"glTF":
        raise Failure(_("It isn't a VRM file."))
    cut = Failure(_("It is cut short. Try downloading or copying it again."))
    if len(content) < _HEADER.size + _CHUNK.size:
        raise cut
    found, start = {}, _HEADER.size
    for _chunk in range(2):
        if start + _CHUNK.size > len(content):
            break
        length, kind = _CHUNK.unpack_from(content, start)
        start += _CHUNK.size + length
        if start > len(content):
            raise cut
        found[kind] = content[start - length : start]
    if len(found) == 1 and _HEADER.unpack_from(content)[2] > len(content):
        raise cut
    return found.get(b"JSON", content[:0]), found.get(b"BIN\0", content[:0])
