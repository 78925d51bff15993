"""Turns a pose into a picture of a VRM avatar."""

import struct
from math import atan2, degrees, dist

from pomelo_assistant.avatar import repertoire
from pomelo_assistant.avatar._rasterizer import Material, Mesh, Texture, mix_turns, motions_of
from pomelo_assistant.avatar.character import Character
from pomelo_assistant.avatar.colours import packed
from pomelo_assistant.avatar.figure import pack_bones
from pomelo_assistant.avatar.painter import WIDTH, Frame, Studio, posed
from pomelo_assistant.avatar.physique import STRIDE, WALK_SECONDS, Physique
from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.avatar.puppet import mtoon
from pomelo_assistant.avatar.puppet.expressions import BEARING, Face, Weights
from pomelo_assistant.avatar.puppet.springs import RATE, Springs, Swing
from pomelo_assistant.avatar.skins import Skin
from pomelo_assistant.avatar.stances import SIDES, Move, Stance

LIGHT = -0.22, 0.38, 0.898  # more from the front than the robot's, which suits a face
SILHOUETTE = 0.6  # pixels; enough to part it from any wallpaper
TALLEST, HEADROOM = 1.18, 1.32  # of the size: standing, and with its arms raised
STRIDE_IN_LEGS = 1.2
FINEST_OUTLINE = 0.12  # pixels; a thinner one would not show
VERTEX_WORDS = 15
RELAXED_HANDS = {
    f"{name}{finger}{joint}": Move(tip=-side * (bend + 3 * order))
    for side, name in SIDES.items()
    for order, finger in enumerate(("Index", "Middle", "Ring", "Little"))
    for joint, bend in (("Proximal", 6), ("Intermediate", 12), ("Distal", 6))
}


class Puppet:
    def __init__(self, character: Character) -> None:
        """Raises ValueError if the character doesn't hold together."""
        try:
            self._assemble(character)
            self._rehearse()
        except (LookupError, struct.error, OverflowError) as error:
            raise ValueError(f"an index or a number is out of range: {error}") from error

    def _assemble(self, character: Character) -> None:
        self._character = character
        surfaces = (struct.pack("3I", each.triangles, each.paint, 1) for each in character.patches)
        mesh = Mesh(
            character.vertices,
            character.triangles,
            pack_bones(character.bones),
            b"".join(surfaces),
            character.morphs,
            shade_darkens=False,
        )
        self.physique = _measure(character)
        parts = [patch.part for patch in character.patches]
        self._studio = Studio(mesh, self.physique, (None, *parts, *parts), LIGHT, 0, SILHOUETTE)
        self._textures = [
            Texture(texels, width, height, wrap_u, wrap_v)
            for width, height, texels, wrap_u, wrap_v in character.textures
        ]
        self._plain: dict[tuple[int, bool], Material] = {}
        self._face = Face(character)
        self.springs = Springs(character, self.physique, lambda pose: self.motions(pose)[0])

    def _rehearse(self) -> None:
        """One tiny frame with every expression on, so that no later frame can be refused."""
        weights = dict.fromkeys(map(str.casefold, self._character.expressions), 1.0)
        motions, materials = self.motions(Pose())[0], self.materials(weights, 130)
        self._studio.shoot({}, 0, 8, motions, materials, 0, self._face.morphs(weights))

    def paint(
        self,
        pose: Pose,
        skin: Skin,
        size: int,
        previous: Pose | None = None,
        blend: float = 1.0,
        turns: bytes | None = None,
    ) -> Frame:
        """As the robot's painter does. `turns` are the springs', if they are not settled."""
        if turns is None:
            turns = self.settled(pose, previous, blend)
        moods = _moods(pose, previous, blend)
        stance, pose = self._posed(pose, previous, blend)
        animation, phase = repertoire.animation(pose.animation, self.physique), pose.phase % 1
        acting = animation.acting(phase)
        weights = self._face.weights(pose, moods, acting)
        stance |= self._face.eyes(pose, acting)
        motions = motions_of(stance, self._character.bones, self.physique.leg)
        return self._studio.shoot(
            stance,
            pose.heading,
            size,
            self.springs.rig.finish(motions, turns),
            self.materials(weights, size, animation.seconds, phase),
            packed(skin.outline),
            self._face.morphs(weights),
        )

    def motions(
        self, pose: Pose, previous: Pose | None = None, blend: float = 1.0
    ) -> tuple[bytes, float]:
        """Of the humanoid bones alone; and the heading."""
        stance, pose = self._posed(pose, previous, blend)
        return motions_of(stance, self._character.bones, self.physique.leg), pose.heading

    def loosen(self, pose: Pose, previous: Pose | None = None, blend: float = 1.0) -> Swing:
        motions, heading = self.motions(pose, previous, blend)
        return self.springs.loose(motions, self.settled(pose, previous, blend), heading)

    def settled(self, pose: Pose, previous: Pose | None = None, blend: float = 1.0) -> bytes:
        turns = self.springs.settled(pose)
        return mix_turns(self.springs.settled(previous), turns, blend) if previous else turns

    def materials(
        self, weights: Weights, size: int, seconds: float = 0, phase: float = 0
    ) -> tuple[Material, ...]:
        """At that phase of a cycle of so many seconds."""
        changed, materials = self._face.paints(weights), []
        for index, paint in enumerate(self._character.paints):
            if any(paint.scroll):
                changed[index] = mtoon.scrolled(changed.get(index, paint), seconds, phase)
            key = index, paint.outline_width * size * self.physique.scale >= FINEST_OUTLINE
            if index in changed:
                materials.append(mtoon.material(changed[index], self._textures, key[1]))
                continue
            if key not in self._plain:
                self._plain[key] = mtoon.material(paint, self._textures, key[1])
            materials.append(self._plain[key])
        return tuple(materials)

    def _posed(self, pose: Pose, previous: Pose | None, blend: float) -> tuple[Stance, Pose]:
        stance, between = posed(self.physique, pose, previous, blend)
        for mood, share in _moods(pose, previous, blend).items():
            if more := BEARING.get(mood):
                head = stance["head"]
                nod, tip = head.nod + share * more.nod, head.tip + share * more.tip
                stance["head"] = head._replace(nod=nod, tip=tip)
        return RELAXED_HANDS | stance, between


def _moods(pose: Pose, previous: Pose | None, blend: float) -> Weights:
    if previous is None or previous.expression == pose.expression:
        return {pose.expression: 1}
    return {previous.expression: 1 - blend, pose.expression: blend}


def _measure(character: Character) -> Physique:
    pivots = {bone.name: bone.pivot for bone in character.bones if bone.name}
    hip, knee, ankle = (pivots[f"left{bone}"] for bone in ("UpperLeg", "LowerLeg", "Foot"))
    shoulder, wrist = pivots["leftUpperArm"], pivots["leftHand"]
    leg = max(hip[1] - ankle[1], 0.01)
    numbers = memoryview(character.vertices).cast("f")
    widest = max(max(map(abs, numbers[axis::VERTEX_WORDS])) for axis in (0, 2))
    highest = shoulder[1] + 1.2 * dist(shoulder, wrist)  # its fingertips, when it stretches
    scale = min(TALLEST, 0.48 * WIDTH / max(widest, 0.01), HEADROOM / max(highest, 0.01))
    seconds = STRIDE_IN_LEGS * leg * scale / STRIDE * WALK_SECONDS
    return Physique(
        human=True,
        bones=pivots.keys(),
        scale=scale,
        hips=pivots["hips"][1],
        leg=leg,
        ankle=ankle[1],
        thigh=((knee[2] - hip[2]) / leg, (hip[1] - knee[1]) / leg),
        shin=((ankle[2] - knee[2]) / leg, (knee[1] - ankle[1]) / leg),
        arm_lift=degrees(atan2(wrist[1] - shoulder[1], abs(wrist[0] - shoulder[0]))),
        eye_level=scale * (pivots.get("leftEye") or pivots["head"])[1],
        walk_seconds=max(10, round(seconds * RATE)) / RATE,
    )
