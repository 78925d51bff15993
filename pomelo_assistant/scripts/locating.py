"""Where each key and value stands in valid JSON or TOML, which neither parser tells."""

import json
import re
import tomllib
from collections import Counter

from pomelo_assistant.scripts.checking import Finding, Route

TOKEN = re.compile(
    r"""\#.* | "{3}(?:\\[\s\S]|[^\\])*?"{3,5} | '{3}[\s\S]*?'{3,5} | "(?:\\.|[^"\\])*" | '[^']*'
    | [][{},:=.] | [\w+-]+""",
    re.VERBOSE,
)
# What a plain value, such as 1.5 or a date and time, takes up.
PLAIN_VALUE = re.compile(r"[^]},#\n]*")
# What makes one character of a string in double quotes, with any line break that is escaped.
CHARACTER = re.compile(
    r"(?:\\[ \t]*\n\s*)*(?:\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u.{4}|\\U.{8}|\\.|[\s\S])"
)


class Places:
    def __init__(self, text: str, toml: bool) -> None:
        self.repeated: list[tuple[str | int, int]] = []  # keys, which JSON lets replace each other
        self._text = text
        self._toml = toml
        self._keys: dict[Route, int] = {}
        self._values: dict[Route, int] = {}
        self._move_to(0)
        if toml:
            self._tables()
        else:
            self._value(())

    def of(self, finding: Finding) -> int:
        """Characters into the text."""
        start = (self._keys if finding.in_key else self._values).get(finding.route, 0)
        if finding.at is None:
            return start
        opening = re.compile(r"""("{3}|'{3})\n?|.""").match(self._text, start)
        at = opening.end() if opening else start
        if self._text[start] == "'":
            return at + finding.at
        for _character in range(finding.at):
            at = found.end() if (found := CHARACTER.match(self._text, at)) else at
        return at

    def _move_to(self, at: int) -> None:
        found = TOKEN.search(self._text, at)
        while found and found[0].startswith("#"):
            found = TOKEN.search(self._text, found.end())
        self._token, self._at = (found[0], found.start()) if found else ("", len(self._text))

    def _take(self) -> str:
        token = self._token
        self._move_to(self._at + len(token))
        return token

    def _skip(self, token: str) -> bool:
        return self._token == token and bool(self._take())

    def _tables(self) -> None:
        table: Route = ()
        lengths: Counter[Route] = Counter()
        while self._token:
            start = self._at
            if self._skip("["):
                listed = self._skip("[")
                table = self._key(())
                if listed:
                    lengths[table] += 1
                    table = (*table, lengths[table] - 1)
                self._values[table] = start
                self._move_to(self._at + 1 + listed)
            else:
                self._entry(table)

    def _key(self, route: Route) -> Route:
        while True:
            start, token = self._at, self._take()
            name = next(iter(tomllib.loads(f"{token}=0"))) if self._toml else json.loads(token)
            route = (*route, name)
            if route in self._keys and not self._toml:
                self.repeated.append((name, start))
            self._keys[route] = self._values[route] = start
            if not self._skip("."):
                return route

    def _entry(self, table: Route) -> None:
        route = self._key(table)
        self._take()
        self._value(route)

    def _value(self, route: Route) -> None:
        self._values[route] = self._at
        if self._skip("{"):
            while not self._skip("}"):
                self._entry(route)
                self._skip(",")
        elif self._skip("["):
            index = 0
            while not self._skip("]"):
                self._value((*route, index))
                index += self._skip(",")
        elif self._token[0] in "\"'":
            self._take()
        elif plain := PLAIN_VALUE.match(self._text, self._at):
            self._move_to(plain.end())
