"""Hair, tails and skirts: an avatar's spring bones, settled into a pose or swinging freely."""

import struct
from collections.abc import Callable
from functools import lru_cache
from math import radians

from pomelo_assistant.avatar import repertoire
from pomelo_assistant.avatar._rasterizer import Rig
from pomelo_assistant.avatar.character import Character
from pomelo_assistant.avatar.figure import pack_bones
from pomelo_assistant.avatar.physique import Physique
from pomelo_assistant.avatar.poses import Animation, Pose

RATE, STEPS = 20, 3  # frames a second, and the rig's steps to each
SETTLING = 40  # frames
STRETCH = 48  # frames of an animation that are worked out together
KINDS = ("roll", "aim", "rotation")
NO_TURN = struct.pack("4f", 0, 0, 0, 1)


class Springs:
    """A frame's turns, a quaternion for each joint, depend on its pose alone. So a picture can be
    kept and shown again, and the hair still bounces in step with the walk."""

    def __init__(
        self, character: Character, body: Physique, motions_of: Callable[[Pose], bytes]
    ) -> None:
        self._arrays = _arrays(character)
        self.rig = Rig(*self._arrays)
        self.at_rest = NO_TURN * len({joint.bone for joint in character.joints})
        self._body, self._motions_of = body, motions_of
        self._stretch = lru_cache(maxsize=12)(self._simulate)

    def settled(self, pose: Pose) -> bytes:
        if not self.at_rest:
            return b""
        animation = repertoire.animation(pose.animation, self._body)
        frames = _frames(animation)
        stretch, frame = divmod(round(pose.phase * frames) % frames, STRETCH)
        return self._stretch(pose.animation, animation, stretch * STRETCH)[frame]

    def loose(self, motions: bytes, turns: bytes, heading: float) -> "Swing":
        return Swing(Rig(*self._arrays), motions, turns, heading)

    def _simulate(self, name: str, animation: Animation, first: int) -> list[bytes]:
        """Plays the frames before these too, until the springs have forgotten how they began."""
        frames = _frames(animation)
        forward = self._body.stride / self._body.scale / frames if name == "walk" else 0

        @lru_cache
        def motions(frame: int) -> bytes:
            return self._motions_of(Pose(name, frame / frames))

        played = [n % frames for n in range(first - SETTLING, min(first + STRETCH, frames))]
        # From standing, so that a leg lifts a skirt rather than starts on its far side.
        self.rig.start(self._motions_of(Pose()), self.at_rest, 0)
        self.rig.swing(motions(played[0]), 0, 0, 0, 0, 10 * STEPS)
        return [self.rig.swing(motions(n), 0, 0, 0, forward, STEPS) for n in played][SETTLING:]


class Swing:
    """Springs that follow what really happens, a frame at a time."""

    def __init__(self, rig: Rig, motions: bytes, turns: bytes, heading: float) -> None:
        self._rig = rig
        rig.start(motions, turns, radians(heading))

    def follow(self, motions: bytes, heading: float, right: float, up: float) -> bytes:
        """The figure has come so far since the last frame, in its own heights."""
        return self._rig.swing(motions, radians(heading), right, up, 0, STEPS)


def _frames(animation: Animation) -> int:
    return max(1, round(animation.seconds * RATE))


def _arrays(character: Character) -> tuple[bytes, bytes, bytes, bytes, bytes]:
    joints = [joint for _, joint in sorted({each.bone: each for each in character.joints}.items())]
    touches = [collider for joint in joints for collider in joint.colliders]
    return (
        pack_bones(character.bones),
        b"".join(
            struct.pack("3I8f", bone, source, KINDS.index(kind), weight, *axis, *frame)
            for kind, bone, source, weight, axis, frame in character.constraints
        ),
        b"".join(
            struct.pack("2Ii9f", bone, len(hit), centre, *tail, *gravity, stiffness, drag, radius)
            for bone, tail, stiffness, drag, gravity, radius, hit, centre in joints
        ),
        b"".join(
            struct.pack("I7f", bone, *start, *end, radius)
            for bone, start, end, radius in character.colliders
        ),
        struct.pack(f"{len(touches)}I", *touches),
    )
