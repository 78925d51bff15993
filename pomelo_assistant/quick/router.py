"""From a sentence to the call that it asks for, or to nothing, which leaves it to the model."""

import os
import re
from functools import cache
from typing import Any

from pomelo_assistant.failure import Failure
from pomelo_assistant.quick.bare_hours import settled
from pomelo_assistant.quick.finishing import FINISHES
from pomelo_assistant.quick.grammar import Grammar, load, own_sentences
from pomelo_assistant.quick.remarks import requests
from pomelo_assistant.quick.slots import KINDS
from pomelo_assistant.quick.slots.said import Arguments, Said
from pomelo_assistant.text.disk_cache import stamp
from pomelo_assistant.text.normalize import Sentence
from pomelo_assistant.tools import find_tool
from pomelo_assistant.tools.outcome import Call, Context

Parts = tuple[tuple[str, Any], ...]  # a reading, as Matcher gives it

MOST_READINGS = 24
# In chat, a space between Chinese words stands for the comma after an opening clause.
PAUSE = re.compile(r"(.{2,30}?[^\0-~])\s+(?=[^\0-~])")
# Filed in the sentence files as if they were tools.
VETO, ANSWER = "model", "answer"


class Router:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._own_sentences = own_sentences()
        self._own_name = str(self._own_sentences)

    def route(self, text: str, last_resort: bool = False) -> list[Call]:
        """Changes nothing, and uses no network. It is the `last_resort` if there is no model."""
        if "\0" in text:
            return []
        # Most users have no such file, which `access` tells much sooner than a failing `stat`.
        exists = os.access(self._own_name, os.F_OK)
        grammar = load(self._own_sentences, stamp(self._own_sentences) if exists else ())
        sentence = grammar.normalize(text)
        call = self._best(sentence, grammar)
        if not call and not text.isascii() and (pause := PAUSE.match(text)):
            call = self._best(grammar.normalize(f"{pause[1]},{text[pause.end() :]}"), grammar)
        if not call or call.tool == "web_search":
            call = self._among_remarks(sentence, grammar, call)
        if call and call.tool == "remind":
            call = settled(call, sentence.words, grammar, last_resort)
        return [call] if call and call.tool != VETO else []

    def _among_remarks(
        self, sentence: Sentence, grammar: Grammar, search: Call | None
    ) -> Call | None:
        """A search takes in a closing remark as its own words, so a shorter one is preferred."""
        for request in requests(sentence, grammar):
            call = self._best(request.sentence, grammar)
            if not call or not request.allows(call, _answers_questions(call.tool), grammar):
                continue
            if call.tool == "web_search":
                search = call
            elif not search:
                return call
        return search

    def _best(self, sentence: Sentence, grammar: Grammar) -> Call | None:
        for parts in grammar.readings(sentence)[:MOST_READINGS]:
            if parts[-1][1] != ANSWER and (call := self._call(parts, sentence, grammar)):
                return call
        return None

    def _call(self, parts: Parts, sentence: Sentence, grammar: Grammar) -> Call | None:
        tool = str(parts[-1][1])
        own = parts[0][0] == "own"
        if not own and _only_asks(parts, sentence, grammar) and not _answers_questions(tool):
            return None
        args: Arguments = {}
        try:
            for argument, part in parts[own:-1]:
                if isinstance(part, tuple):
                    kind, first, stop = part
                    if (value := KINDS[kind].read(Said(sentence, first, stop, grammar))) is None:
                        return None
                    args[argument] = value
                elif args.setdefault(argument, part) != part:
                    return None  # as in "turn up the volume down"
            tool = tool if tool == VETO else args.pop("as", tool)
            finish = FINISHES.get(tool)
            finished = finish(args, self._context) if finish and not own else args
        except (Failure, OSError):  # a forbidden path, for one
            return None
        return None if finished is None else Call(tool, finished)


@cache
def _answers_questions(tool: str) -> bool:
    """With the others, a question has to be a polite request."""
    try:
        return tool == "web_search" or find_tool(tool).effect != "change"
    except Failure:  # a heading of the sentence files that stands for several tools
        return False


def _only_asks(parts: Parts, sentence: Sentence, grammar: Grammar) -> bool:
    """「藍牙關了嗎」 asks, while 「可以把藍牙關了嗎」 requests."""
    words = sentence.words
    if not grammar.shows("question", words):
        return False
    for _argument, part in parts:
        if isinstance(part, tuple) and part[0] in ("text", "line", "quotation"):
            words = words[: part[1]] + words[part[2] :]  # what is dictated may be a question
    return grammar.shows("question", words) and not grammar.shows("request", words)
