"""The addresses at which a pinned file is looked for, in order."""

import os
import re
from urllib.parse import urlsplit

from pomelo_assistant import settings
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

HUB = "https://huggingface.co/"


def addresses(url: str) -> list[str]:
    mirrors = {settings.MIRROR.key: settings.MIRROR.get()}
    if url.startswith(HUB):
        mirrors["HF_ENDPOINT"] = os.environ.get("HF_ENDPOINT", "").strip()
    path = urlsplit(url).path
    mirrored = [_origin(name, text) + path for name, text in mirrors.items() if text]
    return list(dict.fromkeys([*mirrored, url]))


def host(address: str) -> str:
    """For messages, so without any password."""
    return urlsplit(address).netloc.rpartition("@")[2]


def _origin(name: str, text: str) -> str:
    origin = (text if "://" in text else f"https://{text}").rstrip("/")
    try:
        pieces = urlsplit(origin)
        if pieces.hostname and pieces.port != 0 and re.fullmatch(r"(?i)https?://[^\s?#]+", origin):
            return origin
    except ValueError:
        pass
    raise Failure(_("{name} should be a web address that starts with https://.").format(name=name))
