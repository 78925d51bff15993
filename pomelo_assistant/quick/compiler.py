"""From the sentence files to the index.

A file has [rules] (named parts of templates), [signs] (phrases to look out for) and [sentences]
(templates by tool). Rules and signs of one name are joined across the files, so languages mix.
"""

import marshal
import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from pomelo_assistant.quick.automaton import END, Builder, Edges
from pomelo_assistant.quick.grammar import LANGUAGES, SITES, Index
from pomelo_assistant.quick.own_sentences import OwnSentences
from pomelo_assistant.quick.template import Either, Rule, marker, parse
from pomelo_assistant.text.normalize import name_key
from pomelo_assistant.tools.outcome import Value


def compile_index(own_file: Path) -> Index:
    builder = Builder(definitions("rules"))
    starts = [
        builder.before(template, ending(builder, tool))
        for tool, templates in definitions("sentences").items()
        for template in templates
    ]
    own = OwnSentences(own_file, lambda tool, item: builder.before(item, ending(builder, tool)))
    start = builder.union(starts + own.starts)
    signs = {
        name: _pattern(
            builder.paths(builder.union([builder.before(p, builder.end) for p in parts]))
        )
        for name, parts in definitions("signs").items()
    }
    return Index(
        [_packed(edges) for edges in builder.reachable(start)],
        list(builder.paths(builder.before(Rule("filler"), builder.end))),
        signs,
        own.aliases,
        dict(_sites()) | own.sites,
        own.mistakes,
    )


def definitions(section: str) -> dict[str, list[Either]]:
    """Each entry is a text with one template to a line."""
    found: dict[str, list[Either]] = {}
    for file in LANGUAGES:
        for name, text in tomllib.loads(file.read_text("utf-8")).get(section, {}).items():
            found.setdefault(name, []).extend(map(parse, text.strip().splitlines()))
    return found


def ending(builder: Builder, tool: str) -> int:
    return builder.before(f"{{tool={tool}}}", builder.end)


def _packed(edges: Edges) -> bytes:
    words: Edges = {}
    slots: list[tuple[str, Value, int]] = []
    values: list[tuple[str, Value, int]] = []
    for label, target in edges.items():
        if len(label) > 1 and label[0] == "{":
            argument, is_slot, content = marker(label)
            (slots if is_slot else values).append((argument, content, target))
        elif label != END:
            words[label] = target
    loose = bool(slots) or any(argument != "tool" for argument, _value, _target in values)
    return marshal.dumps((words, tuple(sorted(slots)), tuple(values), END in edges, loose))


def _pattern(phrases: Iterable[tuple[str, ...]]) -> str:
    """Grouped by first word, so that most places in a long text are soon ruled out."""
    rests: dict[str, list[str]] = {}
    for first, *rest in phrases:
        rests.setdefault(first, []).append(re.escape(" ".join([*rest, ""])))
    groups = (f"{re.escape(first)} (?:{'|'.join(rest)})" for first, rest in rests.items())
    return f" (?:{'|'.join(groups)})"


def _sites() -> Iterator[tuple[str, str]]:
    for line in SITES.read_text("utf-8").splitlines():
        address, *names = line.split("\t")
        yield from ((name_key(name), f"https://{address}") for name in names)
