"""Parses a rule's `then` into the steps of pet/script/steps.py, and the mode that it claims."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pomelo_assistant.avatar.poses import EXPRESSIONS
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.actions import ACTIONS
from pomelo_assistant.pet.actions.acting import animation_names
from pomelo_assistant.pet.actions.parameters import REQUIRED, Choice, Number, Parameter
from pomelo_assistant.pet.conduct.habits import PLACES
from pomelo_assistant.pet.conduct.modes import IDLE_BEHAVIORS, MODES
from pomelo_assistant.pet.script.steps import Step
from pomelo_assistant.scripts.words import Mistake, Word, Words, unknown

FACE_SECONDS = 5


class Deed(NamedTuple):
    description: str
    parameters: tuple[Parameter, ...] = ()
    step: Callable[..., Step] | None = None  # by default, its own name and arguments


def _seconds(default: Any = REQUIRED) -> Parameter:
    return Number("seconds", 0.1, 3600, default)


def _action(name: str, **params: object) -> Step:
    return ["action", name, params]


def _short_for(name: str) -> Deed:
    return Deed(f"Short for animation: {name}.", (_seconds(2),), lambda s: ["animation", name, s])


def _as_in(action: str, parameter: str) -> Parameter:
    return ACTIONS[action].parameters[parameter]


DEEDS = {
    "walk_near": Deed("Walks up to the pointer."),
    "move_to_edge": Deed("Walks to the nearer side of its monitor."),
    "walk_to": Deed("Walks to a part of its monitor.", (Choice("place", PLACES),)),
    "go_home": Deed("Walks to its default position."),
    "animation": Deed(
        "Plays an animation, in whole cycles.",
        (Choice("name", animation_names), _seconds(2)),
    ),
    **{name: _short_for(name) for name in ("wave", "dance", "stretch")},
    "wait": Deed("Stays as it is.", (_seconds(),)),
    "expression": Deed("Changes its face.", (Choice("name", EXPRESSIONS), _seconds(None))),
    "look_at_pointer": Deed(
        "Follows the pointer with its eyes.",
        (_seconds(3),),
        lambda seconds: _action("look_at", duration_ms=1000 * seconds),
    ),
    "bubble": Deed(
        "Shows a bubble that takes no focus.",
        (_as_in("show_bubble", "text"), _seconds(None)),
        lambda text, seconds: _action(
            "show_bubble", text=text, duration_ms=seconds and 1000 * seconds
        ),
    ),
    "say": Deed(
        "Speaks, if speech is on.",
        (_as_in("say", "text"),),
        lambda text: _action("say", text=text),
    ),
    "sound": Deed(
        "Plays a sound effect.",
        (_as_in("play_sound", "sound"),),
        lambda sound: _action("play_sound", sound=sound),
    ),
}
CLAIMS = {
    **{f"{mode}_mode": {"mode": mode} for mode in MODES},
    **{name: {"idle_behavior": name} for name in IDLE_BEHAVIORS},
}


def parse(source: str) -> tuple[list[Step], dict[str, str]]:
    words = Words(source)
    steps: list[Step] = []
    claim: dict[str, str] = {}
    while not (steps or claim) or words.next.kind != "end":
        if words.next.kind != "name":
            raise words.wanted(_("something to do"))
        name = words.take()
        if name.value in CLAIMS:
            _checked(name, (), _arguments(words))
            claim |= CLAIMS[name.value]
        elif deed := DEEDS.get(name.value):
            values = _checked(name, deed.parameters, _arguments(words))
            steps.append(deed.step(*values) if deed.step else [name.value, *values])
        else:
            raise unknown(name.value, [*DEEDS, *CLAIMS], name.at)
        if words.next.kind != "end":
            words.expect(",")
    return _with_faces_timed(steps, claim), claim


def _with_faces_timed(steps: list[Step], claim: dict[str, str]) -> list[Step]:
    """A face with no time of its own lasts as long as its rule's mode, if that has one."""
    timed = []
    for step in steps:
        match step:
            case ["expression", name, None] if claim:
                claim["expression"] = name
            case ["expression", name, None]:
                timed.append(["expression", name, FACE_SECONDS])
            case _:
                timed.append(step)
    return timed


def _arguments(words: Words) -> list[Word]:
    """`name: one`, `name 'one'` or `name(one, two)`."""
    if words.skip(":") or words.next.kind in ("text", "number"):
        return [_argument(words)]
    if not words.skip("(") or words.skip(")"):
        return []
    given = [_argument(words)]
    while words.skip(","):
        given.append(_argument(words))
    words.expect(")")
    return given


def _argument(words: Words) -> Word:
    if words.next.kind not in ("text", "name", "number"):
        raise words.wanted(_("a name, a number or a text in quotes"))
    return words.take()


def _checked(name: Word, parameters: tuple[Parameter, ...], given: list[Word]) -> list[object]:
    if len(given) > len(parameters):
        message = _("{name} has no use for this").format(name=name.value)
        raise Mistake(message, given[len(parameters)].at)
    missing = parameters[len(given) :]
    if any(parameter.default is REQUIRED for parameter in missing):
        raise Mistake(_("{name} needs something in brackets").format(name=name.value), name.at)
    return [*map(_value, parameters, given), *(parameter.default for parameter in missing)]


def _value(parameter: Parameter, word: Word) -> object:
    if isinstance(parameter, Choice):
        if word.value.casefold() not in parameter.names():
            raise unknown(word.value, parameter.names(), word.at)
        return word.value.casefold()
    if word.kind == "name" and not isinstance(parameter, Number):
        raise Mistake(_("some text in quotes is needed"), word.at)
    try:
        return parameter.parse(word.number if word.kind == "number" else word.value)
    except ValueError as wanted:
        raise Mistake(str(wanted), word.at) from None
