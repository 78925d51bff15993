"""The pet as its clients see it. docs/socket.md describes the fields that an agent may rely on."""

from typing import TYPE_CHECKING

from pomelo_assistant.avatar import repertoire
from pomelo_assistant.avatar.poses import ANIMATIONS
from pomelo_assistant.companion.messages import Payload
from pomelo_assistant.pet.conduct.modes import IDLE_BEHAVIORS

if TYPE_CHECKING:
    from pomelo_assistant.pet.pet import Pet

SEATED = ("sit", "perch", "sleep")
HEADROOM = 0.1  # in sizes


def outward(pet: "Pet") -> Payload:
    """All that a window beside it needs to know."""
    body = pet.body
    return {
        "position": {"x": round(body.position.x), "y": round(body.position.y)},
        "size": body.size,
        "height": _height(pet),
        "area": body.field.monitor.free._asdict(),
        "visible": pet.visible,
        "fullscreen": pet.fullscreen,
        "dark": pet.appearance.dark,
        "accent": pet.appearance.accent,
        "scale": pet.scale,
    }


def whole(pet: "Pet") -> Payload:
    behaviour, pose, overlay = pet.behaviour, pet.body.pose, pet.body.overlay
    return {
        **outward(pet),
        "held": behaviour.held,
        "attention": behaviour.attention,
        "mode": behaviour.modes.mode,
        "idle_behavior": behaviour.modes.now.idle_behavior or IDLE_BEHAVIORS[0],
        "mood": behaviour.leisure.habits.mood,
        "on_window": behaviour.perch.seated,
        "animation": pose.animation,
        "animations": [*ANIMATIONS, *repertoire.clips],
        "expression": overlay.get("expression", pose.expression),
        "mouth": overlay.get("mouth", pose.mouth),
        "avatar": pet.wardrobe.worn,
        "avatar_problem": pet.wardrobe.problem,
        "frames_painted": pet.view.frames_painted,
        "locked": pet.lock.locked,
        "microphone": pet.hearing.microphone,
        "hotkey_grabbed": pet.hotkey.grabbed,
        "script_mistakes": pet.script.mistakes,
        "agents": [client.agent.name for client in pet.sessions.agents],
    }


def _height(pet: "Pet") -> int:
    """On its feet, its whole window's, so that a bubble doesn't bob with every step and wave."""
    body, window = pet.body, pet.view.window
    standing = round(-window.reach.top * body.size / body.ground.size)
    if body.pose.animation in SEATED and pet.behaviour.free and window.drawn_height:
        return min(standing, window.drawn_height + round(HEADROOM * body.size))
    return standing
