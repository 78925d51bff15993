"""The system's OpenCC, through its C interface: Debian 12 has no Python binding for it."""

import ctypes
import re
from functools import cache

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

LIBRARIES = ("libopencc.so.1.1", "libopencc.so.1.2", "libopencc.so.1.3", "libopencc.so")
FAILED = ctypes.c_void_p(-1).value


def convert(text: str, conversion: str) -> str:
    """`conversion` is one of OpenCC's, such as `tw2s`."""
    library, converter = _library(), _converter(conversion)

    def converted(run: re.Match[str]) -> str:
        given = run[0].encode()
        result = library.opencc_convert_utf8(converter, given, ctypes.c_size_t(len(given)))
        try:
            return ctypes.string_at(result).decode()
        finally:
            library.opencc_convert_utf8_free(ctypes.c_void_p(result))

    return re.sub("[^\0\ud800-\udfff]+", converted, text)  # all that a C string in UTF-8 can hold


@cache
def _converter(conversion: str) -> ctypes.c_void_p:
    converter = _library().opencc_open(f"{conversion}.json".encode())
    if converter == FAILED:
        raise _missing()
    return ctypes.c_void_p(converter)


@cache
def _library() -> ctypes.CDLL:
    for name in LIBRARIES:
        try:
            library = ctypes.CDLL(name)
        except OSError:
            continue
        library.opencc_open.restype = library.opencc_convert_utf8.restype = ctypes.c_void_p
        return library
    raise _missing()


def _missing() -> Failure:
    return Failure(_("I need OpenCC to read Chinese. Install it with: sudo apt install opencc"))
