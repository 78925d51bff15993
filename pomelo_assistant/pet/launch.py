"""Becomes this display's pet, or hands the request to the one that is there."""

from pomelo_assistant import places
from pomelo_assistant.desktop.x11 import connected
from pomelo_assistant.pet import instance
from pomelo_assistant.storage import locked


def start_or_summon(request: instance.Request, text: str | None = None) -> None:
    with connected(patient=True) as screen:
        with locked(places.runtime()):  # of several that start at once, one becomes the pet
            if window := instance.running_pet(screen):
                instance.send(screen, window, request, text)
                return
            from pomelo_assistant.pet.pet import Pet

            pet = Pet(screen)
        pet.run(None if (request, text) == ("ask", None) else request, text)
