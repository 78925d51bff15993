"""The user's own sentences, aliases and sites. A mistake costs only the entry that it is in."""

import tomllib
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.quick.slots import KINDS
from pomelo_assistant.quick.slots.names import web_address
from pomelo_assistant.quick.template import Either, Item, Mistake, marker, parse
from pomelo_assistant.text.normalize import name_key
from pomelo_assistant.tools import find_tool

LARGEST_FILE = 1024 * 1024  # bytes
LONGEST_TEMPLATE = 300  # characters


class OwnSentences:
    def __init__(self, file: Path, add: Callable[[str, Either], int]) -> None:
        """`add` takes a tool and a template, and gives the state where the template starts."""
        self.starts: list[int] = []
        self.aliases: dict[str, str] = {}
        self.sites: dict[str, str] = {}
        self.mistakes: list[str] = []
        self._file, self._add = file, add
        self._lines: list[str] = []
        for section, entries in self._read().items():
            if section not in ("sentences", "aliases", "sites") or not isinstance(entries, dict):
                self._report(_("the sections are [sentences], [aliases] and [sites]"), section)
                continue
            for key, given in entries.items():
                for text in given if isinstance(given, list) else [given]:
                    try:
                        self._take(section, key, text)
                    except (Mistake, Failure) as mistake:
                        self._report(mistake, f"[{section}", key, str(text))

    def _read(self) -> dict[str, Any]:
        try:
            if self._file.stat().st_size > LARGEST_FILE:
                raise Mistake(_("the file is larger than 1 MB"))
            self._lines = self._file.read_text("utf-8-sig").split("\n")
        except (OSError, ValueError) as error:
            if not isinstance(error, FileNotFoundError | NotADirectoryError):
                self.mistakes.append(f"{self._file}: {error}")
            return {}
        return self._parsed(list(self._lines))

    def _parsed(self, lines: list[str]) -> dict[str, Any]:
        """TOML stops at its first error, so each line that it names is left out in turn."""
        while True:
            try:
                return tomllib.loads("\n".join([*lines, ""]))
            except tomllib.TOMLDecodeError as error:
                self.mistakes.append(f"{self._file}: {error}")
                number = str(error).rpartition("at line ")[2].partition(",")[0]
                if not number.isdigit() or len(self.mistakes) > 20:
                    return {}
                lines[int(number) - 1] = ""

    def _take(self, section: str, key: str, text: object) -> None:
        if not isinstance(text, str) or not text.strip():
            raise Mistake(_("some text in quotes is needed"))
        if section == "aliases":
            self.aliases[name_key(key)] = text
        elif section == "sites":
            if not (address := web_address(text)):
                raise Mistake(_("“{text}” isn't a web address").format(text=text))
            self.sites[name_key(key)] = address
        elif len(text) > LONGEST_TEMPLATE:
            raise Mistake(_("it is too complicated"))
        else:
            template = parse(unicodedata.normalize("NFC", text))  # as a keyboard types accents
            _check(key, list(_markers(template)))
            self.starts.append(self._add(key, Either((("{own=true}", "{priority=1}", template),))))

    def _report(self, mistake: object, *trail: str) -> None:
        """`trail` is what stands in the file on the way down to the mistake."""
        at = 0
        for text in trail:
            at = next((n for n in range(at, len(self._lines)) if text in self._lines[n]), at)
        self.mistakes.append(f"{self._file}:{at + 1}: {mistake}")


def _check(tool: str, markers: list[str]) -> None:
    arguments = {argument.name: argument for argument in find_tool(tool).arguments}
    missing = {name for name, argument in arguments.items() if not argument.optional}
    for name, is_slot, content in map(marker, markers):
        if name not in arguments:
            raise Mistake(_("{tool} takes no {name}.").format(tool=tool, name=name))
        if not is_slot:
            arguments[name].check(content)
        elif content not in KINDS:
            raise Mistake(_("there is no kind of slot called {name}").format(name=content))
        missing.discard(name)
    if missing:
        raise Mistake(_("{tool} needs {name}.").format(tool=tool, name=min(missing)))


def _markers(item: Item) -> Iterator[str]:
    if isinstance(item, Either):
        for option in item.options:
            for part in option:
                yield from _markers(part)
    elif isinstance(item, str) and item.startswith("{"):
        yield item
