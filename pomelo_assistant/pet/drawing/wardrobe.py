"""Keeps the pet in the avatar that the settings name, and gives it the user's clips.

What they need is imported only once there is one, so the robot's pet stays small.
"""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pomelo_assistant import places, settings
from pomelo_assistant.avatar import repertoire
from pomelo_assistant.avatar.physique import ROBOT
from pomelo_assistant.avatar.vrm import library
from pomelo_assistant.failure import warn

if TYPE_CHECKING:
    from pomelo_assistant.avatar.character import Character
    from pomelo_assistant.avatar.clip import Clip
    from pomelo_assistant.avatar.vrm.cache import Form
    from pomelo_assistant.pet.children.conversions import Conversions
    from pomelo_assistant.pet.pet import Pet

AVATAR = ""  # its slot among the clips' names


class Wardrobe:
    def __init__(self, pet: "Pet") -> None:
        self.worn = ""  # as the setting had it; "" is the robot
        self.problem: str | None = None  # why that isn't what the setting says now
        self._pet = pet
        self._asked: dict[str, object] = {}  # for each slot, what was last asked for
        self._conversions: Conversions | None = None

    def check(self) -> None:
        """Cheap when nothing has changed."""
        path, clips = settings.AVATAR.get(), library.animations()
        for slot in self._asked.keys() - clips.keys() - ({AVATAR} if path else set()):
            self._drop(slot)
        if not (path or clips):
            return
        from pomelo_assistant.avatar.vrm import cache

        if path:
            self._ask(AVATAR, cache.avatar(self._pet.view.size), path, partial(self._wear, path))
        for name, file in clips.items():
            self._ask(name, cache.CLIP, file, partial(self._learn, name))

    def _ask(
        self, slot: str, form: "Form[Any]", path: str | Path, use: Callable[[Any], None]
    ) -> None:
        from pomelo_assistant.avatar.vrm import cache
        from pomelo_assistant.pet.children.conversions import Conversions

        try:
            wish = form.name, path, cache.stamp(os.stat(places.expanded(path)))  # noqa: PTH116
        except (OSError, ValueError):
            wish = form.name, path, ""
        if self._asked.get(slot) == wish:
            return
        self._asked[slot] = wish

        def done(found: object, complaint: bytes = b"") -> None:
            if self._asked.get(slot) is not wish:
                return
            try:
                if found is not None:
                    use(found)
                    return
            except ValueError as error:
                complaint = str(error).encode()
            warn(reason := cache.reason(path, complaint))
            if slot == AVATAR:
                self.problem = reason
                self._pet.tell_state()

        if (found := form.cached(path)) is not None:
            done(found)
            return
        self._conversions = self._conversions or Conversions(self._pet.children)
        self._conversions.run(slot, form.command(path), lambda said: done(form.cached(path), said))

    def _drop(self, slot: str) -> None:
        del self._asked[slot]
        if slot == AVATAR:
            self._wear("", None)
        elif repertoire.clips.pop(slot, None):
            self._pet.view.forget()

    def _wear(self, path: str, character: "Character | None") -> None:
        pet = self._pet
        if character:
            from pomelo_assistant.avatar.puppet import Puppet
            from pomelo_assistant.pet.drawing.swinging import Swinging

            puppet = Puppet(character)
            pet.view.wear(puppet, Swinging(puppet, pet.loop.clock))
        else:
            pet.view.wear(None)
        repertoire.worn = puppet.physique if character else ROBOT
        self.worn, self.problem = path, None
        if pet.body.pose.animation == "walk":  # with the steps of the last body
            pet.behaviour.resume()
        pet.tell_state()

    def _learn(self, name: str, clip: "Clip") -> None:
        from pomelo_assistant.avatar.retarget import as_animation

        repertoire.clips[name] = as_animation(name, clip)
        self._pet.view.forget()
