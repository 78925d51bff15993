"""Finds the request among the remarks of a chatty sentence: 聲音關小一點，我在開會.

A remark is made of listed words alone. Any other word might be a condition, a change of mind or
another device, so it leaves the sentence to the model.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from pomelo_assistant.quick.grammar import Grammar
from pomelo_assistant.text.normalize import Sentence
from pomelo_assistant.tools.outcome import Call

LONGEST_SENTENCE = 60  # words
MOST_CUTS = 3  # at each end
PAUSES = (",", "?")
DICTATED = ("remind", "append_file", "create_file")
# Signs that a remark gives the request another meaning: "I can't see the screen, turn it up".
OTHER_MEANINGS = {
    "set_volume": "not_about_sound",
    "get_weather": "not_about_weather",
    "media_control": "not_about_music",
}


class Request(NamedTuple):
    """Part of a sentence, and the words that were left out on each side of it."""

    sentence: Sentence
    before: list[str]
    after: list[str]

    def allows(self, call: Call, only_looks: bool, grammar: Grammar) -> bool:
        """Whether `call`, read from the part alone, still holds beside the other words."""
        shows, words = grammar.shows, self.sentence.words
        if (self.after and self._may_go_on(call, grammar)) or self._names_reminder(call, grammar):
            return False
        if not (only_looks or shows("urging", words)) and self._may_be_told(call, words, grammar):
            return False
        if call.tool in OTHER_MEANINGS:
            return not shows(OTHER_MEANINGS[call.tool], self.before + self.after)
        if call.tool == "pet_control":  # in 好累，去睡覺 it is the user who goes
            return shows("addressed", words)
        return call.tool != "chat" or call.args["topic"] not in ("hello", "acknowledge")

    def _may_go_on(self, call: Call, grammar: Grammar) -> bool:
        """What follows may be the end of a dictation. Only a comma and a reason end a search."""
        gives_reason = self.after[0] == "," and grammar.shows("reason_start", self.after[1:])
        return call.tool in DICTATED or ("query" in call.args and not gives_reason)

    def _names_reminder(self, call: Call, grammar: Grammar) -> bool:
        """In 取消提醒，開會 and 開會，十分鐘後提醒我, 開會 is what the reminder is about."""
        if call.tool not in ("remind", "cancel_reminder") or call.args.keys() & {"text", "which"}:
            return False
        kinds, _normalize = grammar.remark_words
        left_out = tuple(word for word in self.before + self.after if word not in PAUSES)
        return "situation" in kinds.get(left_out, ())

    def _may_be_told(self, call: Call, words: list[str], grammar: Grammar) -> bool:
        """打開 Firefox，沒反應 tells what happened, and asks for nothing."""
        if grammar.shows("telling", self.before):
            return True
        if grammar.shows("and_then", self.before) and grammar.shows("story", words):
            return True
        objection = _objection(call)
        return bool(self.after) and (
            grammar.shows("outcome", self.after)
            or grammar.shows("subject", words)
            or (objection is not None and grammar.shows(objection, self.after))
        )


def _objection(call: Call) -> str | None:
    """The sign of a remark that complains of what `call` does: 播放音樂，好吵."""
    match call.tool, call.args:
        case _, {"level": _}:
            return "verdict"
        case "set_volume", {"change": int(change)}:
            return "too_loud" if change > 0 else "too_quiet"
        case "set_brightness", {"change": int(change)}:
            return "too_bright" if change > 0 else "too_dark"
        case ("set_mute", {"on": False}) | ("media_control", {"action": "play"}):
            return "too_loud"
        case ("set_mute", _) | ("media_control", {"action": "pause" | "stop"}):
            return "too_quiet"
        case "set_dark_mode", {"on": on}:
            return "too_dark" if on else "too_bright"
        case "set_wifi" | "set_bluetooth", {"on": False}:
            return "still_needed"
    return None


def requests(sentence: Sentence, grammar: Grammar) -> Iterator[Request]:
    """Each way to leave remarks out, with as much of the sentence's end as possible first."""
    words, count = sentence.words, len(sentence.words)
    if not 1 < count <= LONGEST_SENTENCE:
        return
    cutter = _Cutter(sentence, grammar)
    starts, stops = [0, *cutter.starts()][-MOST_CUTS:], [count, *cutter.stops()[-MOST_CUTS:]]
    for stop, first in product(stops, reversed(starts)):
        if 0 < stop - first < count:
            start, end = sentence.span(first, stop)
            part = grammar.normalize(sentence.original[start:end])
            yield Request(part, words[:first], words[stop:])


class _Cutter:
    def __init__(self, sentence: Sentence, grammar: Grammar) -> None:
        self._sentence, self._words, self._shows = sentence, sentence.words, grammar.shows
        self._kinds, normalize = grammar.remark_words
        self._skips = normalize(sentence.original).skips

    def starts(self) -> list[int]:
        """Where the request may start, earliest first."""
        found, at, in_remark, has_situation = [], 0, False, False
        while stop := self._skips[at]:
            kinds, at = self._kinds[tuple(self._words[at:stop])], stop
            if kinds == {"closer"}:
                break
            has_situation |= "situation" in kinds
            in_remark |= kinds.isdisjoint(("opener", "filler"))
            ends_remark = has_situation and self._ends_opening(stop)
            if ends_remark or (not in_remark and "opener" in kinds):
                found.append(stop)
                in_remark = has_situation = False
        return found

    def stops(self) -> list[int]:
        """Where the request may stop, latest first."""
        # The kinds of phrase from each place on, where listed words run to the end.
        ahead: dict[int, list[frozenset[str]]] = {len(self._words): []}
        found = []
        for at in range(len(self._words) - 1, 0, -1):
            if (stop := self._skips[at]) in ahead:
                ahead[at] = [self._kinds[tuple(self._words[at:stop])], *ahead[stop]]
                if self._is_closer(at, ahead[at], stop in found) or self._is_remark(at, ahead[at]):
                    found.append(at)
        return found

    def _ends_opening(self, at: int) -> bool:
        remark, rest = self._words[:at], self._words[at:]
        if not rest or rest[0] in PAUSES:
            return False
        if not self._pauses(at) and (
            not self._shows("request_start", rest) or self._shows("cue", remark)
        ):
            return False
        return not (self._shows("not_remark", remark) or self._shows("sequel", rest))

    def _is_closer(self, at: int, phrases: list[frozenset[str]], before_remark: bool) -> bool:
        """The 好了 of 關掉好了. After a pause, it might take the request back."""
        if "closer" not in phrases[0] or self._pauses(at):
            return False
        if self._shows("question", self._words[at:]) and not self._shows("request", self._words):
            return False
        return before_remark or all("filler" in kinds for kinds in phrases[1:])

    def _is_remark(self, at: int, phrases: list[frozenset[str]]) -> bool:
        if "situation" not in frozenset().union(*phrases):
            return False
        remark = self._words[at:]
        paused = remark[0] == "," or self._pauses(at)
        if not paused and (
            not self._shows("reason_start", remark) or self._shows("qualifier", remark)
        ):
            return False
        return (
            not any(kinds <= {"opener", "closer"} for kinds in phrases)  # 關藍牙，算了，我在忙
            and not self._shows("not_remark", remark)
            and not self._shows("second_thought", remark)
        )

    def _pauses(self, at: int) -> bool:
        """In chat, a space beside a Chinese word stands for a comma."""
        before, after = self._words[at - 1 : at + 1]
        if before in PAUSES:
            return True
        spaced = self._sentence.span(at - 1, at)[1] < self._sentence.span(at, at + 1)[0]
        return spaced and not (before.isascii() and after.isascii())
