"""Checks a script, and compiles it into the program that the pet runs."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.actions.parameters import Number, Object, Text
from pomelo_assistant.pet.conduct.habits import MOODS, PAUSES, PLACES
from pomelo_assistant.pet.script.facts import Condition
from pomelo_assistant.pet.script.steps import Step
from pomelo_assistant.scripts import conditions, deeds, words
from pomelo_assistant.scripts.words import Mistake, unknown

VERSION = 1
MOST_RULES = 2000
MOST_WINDOWS = 200
EVENT_COOLDOWN, COOLDOWN, TALKING_COOLDOWN = 1, 30, 600  # seconds

Route = tuple[str | int, ...]  # the keys and indexes that lead to a value
Check = Callable[[Any], Any]  # raises Mistake, or ValueError with what it wants


class Finding(NamedTuple):
    route: Route
    message: str
    at: int | None = None  # characters into the string there
    in_key: bool = False

    def __str__(self) -> str:
        steps = (
            f"[{step}]" if isinstance(step, int) else f".{words.shown(step)}" for step in self.route
        )
        place = "".join(steps).removeprefix(".") or "script"
        if self.at is not None:
            place = _("{place}, character {number}").format(place=place, number=self.at + 1)
        return f"{place}: {self.message}"


class Items(NamedTuple):
    each: "Shape"
    most: int


class Table(NamedTuple):
    keys: "dict[str, Shape]"
    required: tuple[str, ...] = ()


Shape = Check | Items | Table


def _version(value: object) -> None:
    if type(value) in (int, float) and value == VERSION:
        return
    if type(value) is int and value > VERSION:
        raise Mistake(_("this script is for a later release of Pomi"))
    raise Mistake(_("must be {value}").format(value=VERSION))


def _one_of(names: Iterable[str]) -> Check:
    def check(value: object) -> str:
        name = Text("", 100).parse(value).translate(words.HALF_WIDTH).strip().casefold()
        if name not in names:
            raise unknown(name, names)
        return name

    return check


def _parsed(parse: Callable[[str], object]) -> Check:
    return lambda value: parse(Text("", words.LONGEST).parse(value))


SECONDS = Number("", 0, 7 * conditions.DAY).parse
WINDOWS = Items(Text("", 200).parse, MOST_WINDOWS)
COMMENT = Text("", words.LONGEST).parse  # which JSON has no other way to hold
RULE: dict[str, Shape] = {
    "if": _parsed(conditions.parse),
    "then": _parsed(deeds.parse),
    "cooldown_seconds": SECONDS,
    "comment": COMMENT,
}
IDLE_BEHAVIOR: dict[str, Shape] = {
    "default_position": _one_of(PLACES),
    "walk_frequency": _one_of(PAUSES),
    "sleep_after_idle_seconds": SECONDS,
}
SCRIPT = Table(
    {
        "version": _version,
        "comment": COMMENT,
        "mood": _one_of(MOODS),
        "window_preferences": Table({"preferred": WINDOWS, "avoid": WINDOWS}),
        "idle_behavior": Table(IDLE_BEHAVIOR),
        "rules": Items(Table(RULE, required=("if", "then")), MOST_RULES),
    }
)


def check(script: object) -> tuple[Payload | None, list[Finding]]:
    """The program, or else every mistake."""
    findings: list[Finding] = []
    checked = _walk(script, SCRIPT, (), findings)
    return (None if findings else _program(checked)), findings


def _walk(value: Any, shape: Shape, route: Route, findings: list[Finding]) -> Any:
    try:
        if isinstance(shape, Table):
            return dict(_entries(Object("").parse(value), shape, route, findings))
        if not isinstance(shape, Items):
            return shape(value)
        if not isinstance(value, list) or len(value) > shape.most:
            raise Mistake(_("must be a list of at most {most}").format(most=shape.most))
        return [_walk(item, shape.each, (*route, n), findings) for n, item in enumerate(value)]
    except Mistake as mistake:
        findings.append(Finding(route, str(mistake), mistake.at))
    except ValueError as wanted:
        findings.append(Finding(route, str(wanted)))
    return None


def _entries(
    table: Payload, shape: Table, route: Route, findings: list[Finding]
) -> Iterator[tuple[str, Any]]:
    seen = set()
    for key, value in table.items():
        name = key.casefold()
        if name in seen:
            findings.append(Finding((*route, key), given_twice(key), in_key=True))
        elif name in shape.keys:
            yield name, _walk(value, shape.keys[name], (*route, key), findings)
        else:
            findings.append(Finding((*route, key), str(unknown(name, shape.keys)), in_key=True))
        seen.add(name)
    for name in shape.required:
        if name not in seen:
            findings.append(Finding(route, _("“{name}” is missing").format(name=name)))


def given_twice(key: object) -> str:
    return _("“{name}” is given twice").format(name=words.shown(str(key)))


def _program(script: Payload) -> Payload:
    habits = {**script.get("window_preferences", {}), **script.get("idle_behavior", {})}
    if "mood" in script:
        habits["mood"] = script["mood"]
    rules = [
        _rule(rule["if"], rule["then"][0], rule["then"][1], rule.get("cooldown_seconds"))
        for rule in script.get("rules", [])
    ]
    if habits.get("avoid"):
        in_front = ["or", *(["window", name] for name in habits["avoid"])]
        rules.insert(0, _rule(in_front, [["step_aside"]], {"idle_behavior": "still"}, 0))
    thresholds = _thresholds(leaf for rule in rules for leaf in conditions.leaves(rule["if"]))
    sensors = {name for rule in rules for name in rule["uses"]} - set(thresholds)
    return {"habits": habits, "sensors": sorted(sensors), "thresholds": thresholds, "rules": rules}


def _rule(
    condition: Condition, steps: list[Step], claim: dict[str, str], cooldown: float | None
) -> Payload:
    leaves = list(conditions.leaves(condition))
    uses = {leaf[1] for leaf in leaves if leaf[0] != "window"}
    if any(leaf[0] == "window" for leaf in leaves):
        uses |= {"active_window", "fullscreen"}
    if cooldown is None and any(leaf[0] == "event" for leaf in leaves):
        cooldown = EVENT_COOLDOWN
    elif cooldown is None:
        talks = any(step[:2] in (["action", "show_bubble"], ["action", "say"]) for step in steps)
        cooldown = TALKING_COOLDOWN if talks else COOLDOWN
    return {
        "if": condition,
        "uses": sorted(uses),
        "claim": claim,
        "steps": steps,
        "cooldown": cooldown,
    }


def _thresholds(leaves: Iterable[Condition]) -> dict[str, list[int]]:
    """A clock also has one where it starts again."""
    ends = {"clock": {conditions.DAY}, "week": {7 * conditions.DAY}}
    marks: dict[str, set[int]] = {}
    for kind, quantity, *bounds in leaves:
        if kind == "range":
            marks.setdefault(quantity, ends.get(quantity, set())).update(bounds)
    return {name: sorted(each - {0, conditions.EVER}) for name, each in marks.items()}
