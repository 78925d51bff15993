"""From the sentence files to the index.

A file has [rules] (named parts of templates), [signs] (phrases to look out for) and [sentences]
(templates by tool). Rules and signs of one name are joined across the files, so languages mix.
"""

import marshal
import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path
from sys import intern

from pomelo_assistant.quick.automaton import END, Builder, Edges
from pomelo_assistant.quick.grammar import LANGUAGES, SITES, Index, Kinds
from pomelo_assistant.quick.own_sentences import OwnSentences
from pomelo_assistant.quick.template import Either, Rule, marker, parse
from pomelo_assistant.text.normalize import name_key
from pomelo_assistant.tools.outcome import Value

WILDCARDS = {"{number}": "[0-9]+", "{seconds}": "[0-9.]+s"}  # in signs
REMARK_KINDS = ("closer", "opener", "small_word", "situation", "filler")


def compile_index(own_file: Path) -> Index:
    builder = Builder(definitions("rules"))
    starts = [
        builder.before(template, ending(builder, tool))
        for tool, templates in definitions("sentences").items()
        for template in templates
    ]
    own = OwnSentences(own_file, lambda tool, item: builder.before(item, ending(builder, tool)))
    states = builder.reachable(
        builder.before(parse("[<aside>]"), builder.union(starts + own.starts))
    )
    typos = {word: _typos(word) for (word,) in builder.phrases([Rule("often_mistyped")])}
    return Index(
        [_packed(edges, typos) for edges in states],
        builder.phrases([Rule("filler")]),
        marshal.dumps(_remark_kinds(builder)),
        {name: _pattern(builder.phrases(parts)) for name, parts in definitions("signs").items()},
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


def _remark_kinds(builder: Builder) -> Kinds:
    found: Kinds = {}
    for name in REMARK_KINDS:
        kind = frozenset([name])
        for phrase in builder.phrases([Rule(name)]):
            found[phrase] = found[phrase] | kind if phrase in found else kind
    return found


def _typos(word: str) -> list[str]:
    """With two letters swapped, one doubled or, in a longer word, one left out."""
    cuts = [(word[:at], word[at], word[at + 1 :]) for at in range(1, len(word))]
    typos = [f"{head}{tail[:1]}{letter}{tail[1:]}" for head, letter, tail in cuts]
    typos += [f"{head}{letter}{letter}{tail}" for head, letter, tail in cuts]
    return typos + [head + tail for head, _letter, tail in cuts if len(word) > 5]


def _packed(edges: Edges, typos: dict[str, list[str]]) -> bytes:
    """A state as cython_ext/matcher.pxi reads it. Interned text loads as one object for all."""
    words: Edges = {}
    slots: list[tuple[str, Value, int]] = []
    values: list[tuple[str, Value, int]] = []
    for label, target in edges.items():
        if len(label) > 1 and label[0] == "{":
            argument, is_slot, content = marker(label)
            content = intern(content) if isinstance(content, str) else content
            (slots if is_slot else values).append((intern(argument), content, target))
        elif label != END:
            words = dict.fromkeys(typos[label], target) | words if label in typos else words
            words[intern(label)] = target
    return marshal.dumps((words, tuple(sorted(slots)), tuple(values), END in edges))


def _pattern(phrases: Iterable[tuple[str, ...]]) -> str:
    """Grouped by first word, so that most places in a long text are soon ruled out."""
    rests: dict[str, list[str]] = {}
    for first, *rest in phrases:
        rests.setdefault(first, []).append("".join(map(_word_pattern, rest)))
    groups = (f"{_word_pattern(first)}(?:{'|'.join(rest)})" for first, rest in rests.items())
    return f" (?:{'|'.join(groups)})"


def _word_pattern(word: str) -> str:
    return (WILDCARDS.get(word) or re.escape(word)) + " "


def _sites() -> Iterator[tuple[str, str]]:
    for line in SITES.read_text("utf-8").splitlines():
        address, *names = line.split("\t")
        yield from ((name_key(name), f"https://{address}") for name in names)
