"""Becomes this display's pet, or hands the request to the one that is there."""

from pomelo_assistant import places, settings
from pomelo_assistant.desktop.x11 import Screen, connected
from pomelo_assistant.pet import instance, login
from pomelo_assistant.storage import locked


def start_or_summon(request: instance.Request, text: str | None = None) -> None:
    with connected(patient=True) as screen:
        _start(screen, request, text)


def start_at_login() -> None:
    if login.is_wanted():
        with connected(patient=True) as screen:
            login.wait_for_window_manager(screen)
            _start(screen, None, None)


def _start(screen: Screen, request: instance.Request | None, text: str | None) -> None:
    with locked(places.runtime()):  # of several that start at once, one becomes the pet
        if window := instance.running_pet(screen):
            if request:
                instance.send(screen, window, request, text)
            return
        from pomelo_assistant.pet.pet import Pet

        pet = Pet(screen)
    if (request, text) == ("ask", None):  # to walk in is answer enough
        request = None if settings.PET.get() else "chat"
    pet.run(request, text)
