"""What the face can do: expressions and gaze."""

from typing import Any, NamedTuple

from pomelo_assistant.avatar.character import Expression, Gaze
from pomelo_assistant.avatar.vrm import limits
from pomelo_assistant.avatar.vrm.entries import Entry
from pomelo_assistant.avatar.vrm.legacy import RANGES
from pomelo_assistant.avatar.vrm.materials import fractions, uv_transform
from pomelo_assistant.avatar.vrm.pieces import Bind

FIELDS = {
    "color": "colour",
    "shadeColor": "shade",
    "emissionColor": "emission",
    "outlineColor": "outline",
}


class Expressions(NamedTuple):
    """Their colours refer to materials, and their morphs are still to be made from `binds`."""

    named: dict[str, Expression]
    binds: dict[str, list[Bind]]

    def animated(self) -> set[int]:
        return {material for each in self.named.values() for material, *_ in each.colours}


def read_expressions(vrm: Entry) -> Expressions:
    found = Expressions({}, {})
    budget = limits.Budget(limits.BINDS)
    groups = vrm["expressions"]
    for name, entry in (groups["custom"].members() | groups["preset"].members()).items():
        found.binds[name] = [
            Bind(bind["node"].whole(), bind["index"].whole(), bind["weight"].within(-10, 10, 1))
            for bind in entry["morphTargetBinds"].items()
            if bind["node"].names_one() and bind["index"].names_one()
        ]
        colours = _colours(entry)
        budget.spend(1 + len(found.binds[name]) + len(colours))
        overrides = (_override(entry[f"override{kind}"]) for kind in ("Blink", "LookAt", "Mouth"))
        found.named[name] = Expression((), colours, entry["isBinary"].flag(), *overrides)
    return found


def read_gaze(vrm: Entry) -> Gaze:
    by_expression = vrm["lookAt"]["type"].text() == "expression"
    ranges = []
    for each in (vrm["lookAt"][f"rangeMap{name}"] for name in RANGES):
        most = each["inputMaxValue"].within(0.01, 180, 90)
        gives = each["outputScale"].within(0, 90, 1 if by_expression else 10)
        # A weight stops at 1, which a larger scale only reaches sooner.
        ranges.append((most / gives, 1) if by_expression and gives > 1 else (most, gives))
    return Gaze("expression" if by_expression else "bone", *ranges)


def _colours(expression: Entry) -> list[tuple[int, str, list[float]]]:
    colours = []
    for bind in expression["materialColorBinds"].items():
        if (field := FIELDS.get(bind["type"].text())) and bind["material"].names_one():
            channels = 4 if field == "colour" else 3
            target = fractions(bind["targetValue"], *[1] * channels)
            colours.append((bind["material"].whole(), field, target))
    for bind in expression["textureTransformBinds"].items():
        if bind["material"].names_one():
            colours.append((bind["material"].whole(), "uv", uv_transform(bind)))
    return colours


def _override(entry: Entry) -> Any:
    return entry.text() if entry.text() in ("block", "blend") else "none"
