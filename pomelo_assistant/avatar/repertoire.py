"""Every animation that can be played by name: Pomi's own, and the user's clips."""

from typing import TYPE_CHECKING

from pomelo_assistant.avatar.poses import ANIMATIONS

if TYPE_CHECKING:
    from pomelo_assistant.avatar.clip import Clip

clips: "dict[str, Clip]" = {}


def cycles() -> dict[str, float]:
    """The seconds that each takes; 0 for a still pose."""
    return {name: each.seconds for name, each in (*ANIMATIONS.items(), *clips.items())}
