"""How a tool is declared. The argument checks, the model's prompt and the docs come from here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from inspect import Parameter, signature
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.tools.outcome import Context, Proposal, Question, Result, Value

LONGEST_TEXT = 60 * 1024  # bytes

Action = TypeVar("Action", bound=Callable[..., Result | Proposal])
Doubt = Callable[[Mapping[str, Any], str], Question | None]
Effect = Literal["change", "lookup", "none"]


class Between(NamedTuple):
    """An integer argument's range, as in `Annotated[int, Between(0, 100)]`."""

    low: int
    high: int


@dataclass(frozen=True)
class Argument:
    name: str
    kind: type
    optional: bool
    choices: tuple[str, ...] = ()
    limits: Between | None = None

    @classmethod
    def of(cls, parameter: Parameter) -> "Argument":
        name, hint = parameter.name, parameter.annotation
        optional = parameter.default is not Parameter.empty
        if get_origin(hint) in (Union, type(int | None)):
            hint = get_args(hint)[0]
        if get_origin(hint) is Literal:
            return cls(name, str, optional, choices=get_args(hint))
        if get_origin(hint) is Annotated:
            return cls(name, int, optional, limits=get_args(hint)[1])
        return cls(name, hint, optional)

    def check(self, value: object) -> None:
        if type(value) is not self.kind or (self.choices and value not in self.choices):
            raise Failure(_("{name} can't be “{value}”.").format(name=self.name, value=value))
        if isinstance(value, int) and self.limits and not self.limits[0] <= value <= self.limits[1]:
            message = _("{name} must be from {low} to {high}.")
            raise Failure(message.format(name=self.name, **self.limits._asdict()))
        if isinstance(value, str):
            self._check_text(value)

    def _check_text(self, text: str) -> None:
        if "\0" in text:
            raise Failure(_("{name} can't contain a NUL character.").format(name=self.name))
        if len(text.encode(errors="replace")) > LONGEST_TEXT:
            message = _("{name} is longer than {size} KB.")
            raise Failure(message.format(name=self.name, size=LONGEST_TEXT // 1024))


@dataclass(frozen=True)
class Tool:
    name: str
    summary: str
    action: Callable[..., Result | Proposal]
    arguments: tuple[Argument, ...]
    takes_context: bool
    examples: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    cues: str = ""
    effect: Effect = "change"
    doubt: Doubt | None = None
    costly: bool = False
    ends_turn: bool = False
    reversal: Callable[..., Result] | None = None
    notes_intent: bool = False

    def check(self, args: Mapping[str, Value]) -> None:
        if unknown := args.keys() - {argument.name for argument in self.arguments}:
            raise Failure(_("{tool} takes no {name}.").format(tool=self.name, name=min(unknown)))
        for argument in self.arguments:
            if argument.name in args:
                argument.check(args[argument.name])
            elif not argument.optional:
                raise Failure(_("{tool} needs {name}.").format(tool=self.name, name=argument.name))

    def start(self, args: Mapping[str, Value], context: Context) -> Result | Proposal:
        return self.action(context, **args) if self.takes_context else self.action(**args)


DECLARED: dict[str, Tool] = {}


def tool(
    summary: str,
    *,
    examples: Mapping[str, Mapping[str, Value]] | None = None,
    cues: str = "",
    effect: Effect = "change",
    doubt: Doubt | None = None,
    costly: bool = False,
    ends_turn: bool = False,
    reversal: Callable[..., Result] | None = None,
    notes_intent: bool = False,
) -> Callable[[Action], Action]:
    """Declares a function as a tool; its parameters are the tool's arguments.

    It returns a `Result`, returns a `Proposal` to ask first, or raises `Failure`.

    summary: one short line, marked with `N_`.
    examples: requests and their arguments, to show the model. A tool with none isn't offered.
    cues: more words that bring those examples to mind. Chinese needs only one script.
    effect: a lookup changes nothing, and gives data that the model may put into words.
    doubt: given a model's arguments and the user's sentence, what to ask before trusting them.
    costly: a mistake is hard to put right, so a spoken request is doubted too.
    ends_turn: whatever comes of it, the model makes no further call for that sentence.
    reversal: undoes the action, given its result's `undo` as keywords.
    notes_intent: it calls `journal.intend`, so it can be undone even if it is killed.
    """

    def declare(action: Action) -> Action:
        parameters = signature(action).parameters
        arguments = tuple(Argument.of(p) for name, p in parameters.items() if name != "context")
        DECLARED[action.__name__] = Tool(
            action.__name__,
            summary,
            action,
            arguments,
            "context" in parameters,
            examples or {},
            cues,
            effect,
            doubt,
            costly,
            ends_turn,
            reversal,
            notes_intent,
        )
        return action

    return declare
