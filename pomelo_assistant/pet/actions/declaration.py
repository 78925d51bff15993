"""An action is declared once. Its check, its MCP tool and its row in the docs come from that."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _
from pomelo_assistant.pet.actions.parameters import REQUIRED, Parameter, Schema
from pomelo_assistant.pet.conduct.callers import ASSISTANT, Caller

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

Run = TypeVar("Run", bound=Callable[..., Payload | None])


class Action(NamedTuple):
    run: Callable[..., Payload | None]  # given the pet, the caller and the parameters
    description: str
    parameters: dict[str, Parameter]
    public: bool  # or else only for Pomi's own processes

    def schema(self) -> Schema:
        return {
            "type": "object",
            "properties": {name: each.schema() for name, each in self.parameters.items()},
            "required": [
                name for name, each in self.parameters.items() if each.default is REQUIRED
            ],
        }

    def parse(self, given: Payload) -> dict[str, Any]:
        """Params that belong to other actions are passed over, if there is one of its own."""
        params = {}
        for name, parameter in self.parameters.items():
            value = given.get(name)
            defaulted = value is None and parameter.default is not REQUIRED
            try:
                params[name] = parameter.default if defaulted else parameter.parse(value)
            except ValueError as wanted:
                raise Failure(f"{name}: {wanted}") from None
        if given and params and given.keys().isdisjoint(params):  # a misspelling, most likely
            message = _("There is no param “{name}”, only {names}.")
            raise Failure(message.format(name=next(iter(given))[:80], names=", ".join(params)))
        return params


ACTIONS: dict[str, Action] = {}


def action(
    description: str, /, *, public: bool = True, **parameters: Parameter
) -> Callable[[Run], Run]:
    """The function's name is the action's. What it returns is added to the result."""

    def declare(run: Run) -> Run:
        ACTIONS[run.__name__] = Action(run, description, parameters, public)
        return run

    return declare


def public_actions() -> dict[str, Action]:
    return {name: each for name, each in ACTIONS.items() if each.public}


def perform(pet: "Pet", caller: Caller, name: object, given: object) -> Payload | None:
    found = ACTIONS.get(name) if isinstance(name, str) else None
    if (
        not found
        or not (found.public or caller.rank == ASSISTANT)
        or not isinstance(given, dict | None)
    ):
        message = _("An action is one of {names}, and its params are an object.")
        raise Failure(message.format(names=", ".join(public_actions())))
    return found.run(pet, caller, **found.parse(given or {}))
