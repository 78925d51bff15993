"""The child that converts a file into the cache. Its arguments are `clip` or a size, and a path."""

import hashlib
import os
import stat
import sys

from pomelo_assistant.avatar.character import Character
from pomelo_assistant.avatar.clip import Clip
from pomelo_assistant.avatar.vrm import cache, limits
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.os_errors import cause_of


def fill_cache(name: str, path: str) -> None:
    form = cache.CLIP if name == cache.CLIP.name else cache.avatar(int(name))
    status = os.stat(path)  # noqa: PTH116
    if not stat.S_ISREG(status.st_mode):  # Reading a pipe or a device might never end.
        raise Failure(_("It isn't a VRM file."))
    limits.FILE_MIB.check(status.st_size / limits.MIB)
    with open(path, "rb") as file:  # noqa: PTH123
        content = file.read(status.st_size)
    digest = hashlib.sha256(content).hexdigest()
    converted = form.kept(digest) or _convert(name, content)
    form.keep(digest, converted.pack(), cache.stamp(status))
    if form.cached(path) is None:
        raise Failure(_("It changed while I was reading it."))


def _convert(name: str, content: bytes) -> Character | Clip:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Its idle threads would spin beside the decoders.
    if name == cache.CLIP.name:
        from pomelo_assistant.avatar.vrm.animation import read_clip

        return read_clip(content)
    from pomelo_assistant.avatar.vrm.avatar import read_avatar

    return read_avatar(content, int(name))


if __name__ == "__main__":
    try:
        fill_cache(*sys.argv[1:])
    except Failure as failure:
        sys.exit(str(failure))
    except OSError as error:
        sys.exit(cause_of(error))
    except MemoryError:
        sys.exit(_("There isn't enough memory for it."))
