"""Tables that are slow to derive, kept on disk between commands."""

import marshal
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

from pomelo_assistant import places
from pomelo_assistant.storage import replace_file

T = TypeVar("T")


def cached(name: str, sources: Iterable[Path], derive: Callable[[], T]) -> T:
    """What `derive` gives, in plain types; derived again if a source or the copy has changed."""
    path = places.cache() / name
    origin = repr([sys.version, *map(stamp, sources)]).encode()
    with suppress(OSError):
        kept = memoryview(path.read_bytes())
        if kept[:4] == _seal(origin, kept[4:]):
            return cast(T, marshal.loads(kept[4:]))
    value = derive()
    content = marshal.dumps(value)  # type: ignore[arg-type]
    with suppress(OSError):
        replace_file(path, _seal(origin, content) + content)
    return value


def stamp(path: Path) -> tuple[int, ...]:
    """Differs whenever the file does."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_ctime_ns, status.st_size


def _seal(origin: bytes, content: bytes | memoryview) -> bytes:
    return zlib.crc32(content, zlib.crc32(origin)).to_bytes(4)
