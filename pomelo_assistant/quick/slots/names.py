"""Slots that name something: a program, a site, a place or a file."""

import re
from functools import cache
from pathlib import Path

from pomelo_assistant.quick.slots.said import HIDDEN, Said, quoted
from pomelo_assistant.text.normalize import fold, name_key

PLACES = Path(__file__).parents[1] / "places.txt"
# Without www or http, only these endings make an address: notes.md and run.sh are files.
DOMAINS = (
    "com|org|net|edu|gov|io|dev|app|ai|co|me|tv|info|tw|cn|hk|jp|kr|sg|uk|us|ca|au|nz|de|fr|eu"
)
HOST = r"(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+"
ADDRESS = (
    r"(?:https?://[a-z0-9][a-z0-9.-]*"
    rf"|www\.{HOST}[a-z]{{2,}}|{HOST}(?:{DOMAINS})|ptt\.cc|(?:\d{{1,3}}\.){{3}}\d{{1,3}}|localhost)(?::\d{{1,5}})?(?:[/?#][!-~]*)?"
)
DIVISION = "(?:特区|地区|市区|[市县省区镇乡州])$|city$"


def app(said: Said) -> str | None:
    from pomelo_assistant.desktop.app_names import find_app

    name = _name(said)
    found = find_app(name) if name else None
    return found and found.id


def app_with_window(said: Said) -> str | None:
    from pomelo_assistant.desktop.app_names import find_open_app

    name = _name(said)
    found = find_open_app(name) if name else None
    return found and found.id


def site(said: Said) -> str | None:
    return said.grammar.sites.get(name_key(_name(said)))


def url(said: Said) -> str | None:
    return web_address(_name(said))


def web_address(text: str) -> str | None:
    if not re.fullmatch(ADDRESS, text, re.IGNORECASE | re.ASCII):
        return None
    return text if re.match("https?://", text, re.IGNORECASE) else f"https://{text}"


def file(said: Said) -> str | None:
    """Only its name for now: where to look depends on the rest of the sentence."""
    name = _name(said)
    if not name or name.startswith(".") or HIDDEN.search(name):
        return None
    # Each name costs a look at the disk, and 好了，在日記 or 瀏覽器嗎 is none.
    bare = "." not in name and name == said.typed
    return None if bare and ("，" in name or said.shows("not_file")) else name


def city(said: Said) -> str | None:
    """A known place, alone or beside the larger one that it is in: 高雄左營, Bristol VT."""
    name = re.sub("['’]s$", "", _name(said))
    if not name[:1].isalnum():  # a key has no marks, so the comma before it would pass
        return None
    key = place_key(name)
    if _is_place(key):
        return name
    cuts = [len(place_key(name[:at])) for at in range(2, len(name)) if not name[at].isascii()]
    cuts += [len(place_key(name[: space.start()])) for space in re.finditer(" ", name)]
    for cut in cuts:
        if _is_place(key[:cut]) and (_is_place(key[cut:]) or f",{key[cut:]}" in _places()):
            return name
    return None


def place_key(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


def _is_place(key: str) -> bool:
    return key in _places() or re.sub(DIVISION, "", key) in _places()


@cache
def _places() -> frozenset[str]:
    return frozenset(PLACES.read_text("utf-8").partition("\n\n")[2].split())


def _name(said: Said) -> str:
    if not said.is_whole():
        return ""
    typed = said.typed
    name = quoted(typed) or typed
    aliases = said.grammar.aliases
    return aliases.get(name_key(name), name) if aliases else name
