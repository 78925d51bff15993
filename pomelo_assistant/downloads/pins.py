"""The parts that can be downloaded, each pinned to the size and SHA256 of its files."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pomelo_assistant.downloads import machine
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

TABLE = Path(__file__).with_name("pins.toml")


class File(NamedTuple):
    url: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


class Part(NamedTuple):
    """The fields are explained at the top of pins.toml."""

    name: str
    entry: str
    files: tuple[File, ...]
    architecture: str = ""
    glibc: str = ""
    shelf: str = "parts"
    licence: str = ""

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def archive(self) -> File | None:
        """A part is either one archive or plain files."""
        return self.files[0] if ".tar." in self.files[0].name else None


def parts() -> dict[str, Part]:
    """The parts for this architecture, by name."""
    suitable = ("", machine.architecture())
    return {part.name: part for part in read(TABLE) if part.architecture in suitable}


def is_pinned(name: str) -> bool:
    return name in parts()


def named(names: Iterable[str]) -> list[Part]:
    """Each part once, in order. Raises Failure for a name that this computer can't have."""
    return list(dict.fromkeys(_find(name.lower()) for name in names))


@cache
def read(table: Path) -> list[Part]:
    """The parts for every architecture."""
    import tomllib  # too slow an import for commands that need no part

    entries = tomllib.loads(table.read_text(encoding="utf-8"))["part"]
    return [Part(files=tuple(File(**file) for file in e.pop("file")), **e) for e in entries]


def _find(name: str) -> Part:
    if is_pinned(name):
        return parts()[name]
    if any(part.name == name for part in read(TABLE)):
        message = _("There is no {name} download for this computer's processor ({architecture}).")
        raise Failure(message.format(name=name, architecture=machine.architecture()))
    message = _("No download is called “{name}”. The names are: {names}")
    raise Failure(message.format(name=name, names=", ".join(parts())))
