"""The system's common errors in the user's language, which Python gives only in English."""

import errno

from pomelo_assistant.i18n import N_, _

CAUSES = {
    errno.EACCES: N_("Permission denied"),
    errno.EDQUOT: N_("Disk quota exceeded"),
    errno.EFBIG: N_("File too large"),
    errno.EIO: N_("Input/output error"),
    errno.ENOENT: N_("No such file or directory"),
    errno.ENOSPC: N_("No space left on device"),
    errno.ENOTDIR: N_("Not a directory"),
    errno.EPERM: N_("Operation not permitted"),
    errno.EROFS: N_("Read-only file system"),
}


def cause_of(error: OSError) -> str:
    return _(CAUSES[error.errno]) if error.errno in CAUSES else error.strerror or str(error)
