"""The layout of a cache file: a description in JSON and arrays that are used where they lie."""

import json
import mmap
import struct
import zlib
from pathlib import Path
from typing import Any

Packed = bytes | mmap.mmap

_HEADER = struct.Struct("<8s2I")  # the format, a checksum of the rest, and the JSON's size
_ALIGNMENT = 16


def join(form: bytes, description: object, *arrays: bytes) -> bytes:
    """Raises ValueError if the description holds NaN or an infinity."""
    text = json.dumps([description, [len(array) for array in arrays]], allow_nan=False).encode()
    body = b"".join(part + bytes(-len(part) % _ALIGNMENT) for part in (text, *arrays))
    return _HEADER.pack(form, zlib.crc32(body), len(text)) + body


def split(form: bytes, packed: Packed) -> tuple[Any, list[memoryview]]:
    """Raises ValueError if what `join` made has been damaged."""
    content = memoryview(packed)
    if len(content) < _HEADER.size:
        raise ValueError("the file is cut short")
    found, checksum, end = _HEADER.unpack_from(content)
    body = content[_HEADER.size :]
    if found != form or checksum != zlib.crc32(body):
        raise ValueError("the file is damaged, or of another version")
    description, sizes = json.loads(bytes(body[:end]))
    arrays = []
    for size in sizes:
        start = end + -end % _ALIGNMENT
        end = start + size
        arrays.append(body[start:end])
    return description, arrays


def mapped(path: Path) -> mmap.mmap:
    """Its pages stay the kernel's to share and to drop. An empty file raises ValueError."""
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
