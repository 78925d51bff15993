"""Every animation that can be played by name: Pomi's own, and the user's clips."""

from math import radians, sin

from pomelo_assistant.avatar.physique import ROBOT, Physique
from pomelo_assistant.avatar.poses import ANIMATIONS, Animation, Pose
from pomelo_assistant.avatar.stances import REST, Stance

clips: dict[str, Animation] = {}
worn: Physique = ROBOT  # the body that the pet has now


def cycles() -> dict[str, float]:
    """The seconds that each takes; 0 for a still pose."""
    return {name: animation(name).seconds for name in (*ANIMATIONS, *clips)}


def animation(name: str, body: Physique | None = None) -> Animation:
    """A clip may be deleted while it plays, and is then only standing."""
    if name == "walk":
        return ANIMATIONS[name]._replace(seconds=(body or worn).walk_seconds)
    return _named(name)


def stride() -> float:
    """The ground that one walk cycle covers, as a fraction of the size."""
    return worn.stride


def stance_of(pose: Pose, body: Physique = ROBOT) -> Stance:
    stance = _named(pose.animation).stance(pose.phase % 1, body)
    head = stance.get("head", REST)
    # Like an actor, it keeps some of its face to the audience when it stands sideways.
    turn = head.turn + 22 * pose.look_x - 24 * sin(radians(pose.heading))
    stance["head"] = head._replace(nod=head.nod - 12 * pose.look_y, turn=turn)
    return stance


def _named(name: str) -> Animation:
    return ANIMATIONS.get(name) or clips.get(name) or ANIMATIONS["idle"]
