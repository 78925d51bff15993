"""Having the pet act, over its socket and with the same actions as any agent."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial

from pomelo_assistant import places
from pomelo_assistant.companion.client import Connection
from pomelo_assistant.companion.messages import Message
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

SECONDS = 5


@contextmanager
def acting() -> Iterator[Callable[..., None]]:
    """Gives `act(action, **params)`, which returns once the pet has begun it, or else fails."""
    pet = Connection(places.companion_socket())
    with closing(pet.socket):
        pet.socket.settimeout(SECONDS)
        yield partial(_act, pet)


@contextmanager
def away() -> Iterator[None]:
    """The pet, if there is one, hides meanwhile: a mode ends with its connection."""
    with ExitStack() as connection:
        with suppress(Failure, OSError):
            connection.enter_context(acting())("set_mode", mode="away")
        yield


def _act(pet: Connection, action: str, **params: object) -> None:
    pet.send(Message("action", {"action": action, "params": params}, action))
    while (messages := pet.receive()) is not None:
        for result in (message.payload for message in messages if message.id == action):
            if not result["ok"]:
                raise Failure(result["error"])
            return
    raise Failure(_("Pomi isn't running."))
