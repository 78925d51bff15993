"""Turns a pose into a picture."""

from math import ceil, radians
from typing import NamedTuple

from pomelo_assistant.avatar._rasterizer import Camera, Material, Mesh, motions_of
from pomelo_assistant.avatar.colours import packed
from pomelo_assistant.avatar.figure import Figure, Part
from pomelo_assistant.avatar.physique import ROBOT, Physique
from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.avatar.repertoire import stance_of
from pomelo_assistant.avatar.robot import materials
from pomelo_assistant.avatar.robot.face import Face, decal
from pomelo_assistant.avatar.skins import Skin
from pomelo_assistant.avatar.stances import REST, SEAT, Move, Stance, blended

# In units of the size: the frame, the room under the feet, and where the camera is.
WIDTH, HEIGHT, FOOTROOM = 163 / 130, 189 / 130, 0.1
DISTANCE, EYE_LEVEL, PITCH = 5.0, 0.5, radians(6)
LIGHT = -0.45, 0.66, 0.6  # toward it, from the upper left of the viewer


class Frame(NamedTuple):
    width: int
    height: int
    pixels: bytes  # cairo's ARGB32, premultiplied
    mask: bytes  # cairo's A1, cut at alpha 128
    feet: tuple[int, int]  # the ground between them, or the edge that it sits on
    bounds: tuple[int, int, int, int]  # x, y, width and height of what is drawn
    owners: bytes  # for each pixel, an index into `parts`
    parts: tuple[Part | None, ...]

    def part_at(self, x: int, y: int) -> Part | None:
        if not (0 <= x < self.width and 0 <= y < self.height):
            return None
        if memoryview(self.pixels).cast("I")[y * self.width + x] >> 24 < 128:
            return None
        # The outline lies outside the mesh, and belongs to whatever is nearest.
        for reach in range(self.width):
            for row in range(max(0, y - reach), min(self.height, y + reach + 1)):
                line = self.owners[row * self.width : (row + 1) * self.width]
                if owner := max(line[max(0, x - reach) : x + reach + 1]):
                    return self.parts[owner]
        return None


class Studio(NamedTuple):
    """How one figure is framed, lit and inked."""

    mesh: Mesh
    physique: Physique
    parts: tuple[Part | None, ...]
    light: tuple[float, float, float] = LIGHT
    line: float = 1  # pixels, at the usual size
    silhouette: float = 1.55

    def shoot(
        self,
        stance: Stance,
        heading: float,
        size: int,
        motions: bytes,
        materials: tuple[Material, ...],
        ink: int,
        morphs: bytes = b"",
        slid: tuple[int, int] | None = None,
    ) -> Frame:
        """A figure that an edge would cut is drawn again, slid toward the other edge."""
        width, height = round(size * WIDTH), round(size * HEIGHT)
        x, y = slid or (width // 2, height - max(3, 1 + int(size * FOOTROOM)))
        # Below 48, whole pixels use up the margins.
        scale = self.physique.scale * min(size, 1.1 * size - 4.8)
        thickness = (size / 130) ** 0.8  # Lines thicken more slowly than the figure grows.
        camera = Camera(
            width=width,
            height=height,
            x=x,
            y=y,
            scale=scale,
            distance=DISTANCE,
            eye_level=EYE_LEVEL,
            yaw=radians(heading % 360),
            pitch=PITCH,
            line=self.line * thickness,
            silhouette=self.silhouette * thickness,
            light=self.light,
        )
        pixels, mask, owners, bounds = self.mesh.draw(motions, camera, materials, ink, morphs)
        left, top, wide, high = bounds
        fits = x + _slide(left, width - left - wide), y + _slide(top, height - top - high)
        if fits != (x, y) and not slid:
            return self.shoot(stance, heading, size, motions, materials, ink, morphs, fits)
        feet = x, y - round(stance.get(SEAT, REST).y * self.physique.leg * scale)
        return Frame(width, height, pixels, mask, feet, bounds, owners, self.parts)


class Painter:
    """Of the robot. An avatar's is in puppet/."""

    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._studio = Studio(figure.mesh, ROBOT, (None, *(each.part for each in figure.surfaces)))

    def paint(
        self, pose: Pose, skin: Skin, size: int, previous: Pose | None = None, blend: float = 1.0
    ) -> Frame:
        """`blend` goes from `previous` at 0 to `pose` at 1."""
        stance, pose = posed(ROBOT, pose, previous, blend)
        motions, materials = self.motions(stance, pose), self.materials(pose, skin, size)
        return self._studio.shoot(
            stance, pose.heading, size, motions, materials, packed(skin.outline)
        )

    def motions(self, stance: Stance, pose: Pose) -> bytes:
        # The leaf and the rays are flat, so they turn back to the viewer.
        stance = stance | {
            "bulb": Move(turn=-pose.heading % 360, size=1 + 0.12 * pose.glow),
            "rays": Move(size=0.7 + 0.3 * pose.glow if pose.glow > 0.4 else 0),
        }
        return motions_of(stance, self._figure.bones, ROBOT.leg)

    def materials(self, pose: Pose, skin: Skin, size: int) -> tuple[Material, ...]:
        face = Face(pose.expression, pose.blink, pose.mouth, pose.look_x, pose.look_y)
        # About a texel to a sample, in steps so that a change of size seldom redraws it.
        named = materials.painted(skin) | {
            "face": decal(face, skin, 32 * ceil(size / 28)),
            "bulb": materials.bulb(pose.glow),
        }
        return tuple(named[name] for name in self._figure.materials)


def posed(body: Physique, pose: Pose, previous: Pose | None, blend: float) -> tuple[Stance, Pose]:
    stance = stance_of(pose, body)
    if previous is None or blend >= 1:
        return stance, pose
    return blended(stance_of(previous, body), stance, blend), _between(previous, pose, blend)


def _slide(before: int, after: int) -> int:
    """From the empty pixels on either side. It uses up all but one of them."""
    return 0 if before and after else max(0, after - 1) - max(0, before - 1)


def _between(a: Pose, b: Pose, share: float) -> Pose:
    """The heading and the face of a blend. Its limbs are blended as stances."""
    turn = (b.heading - a.heading + 180) % 360 - 180
    eased = {
        field: getattr(a, field) + (getattr(b, field) - getattr(a, field)) * share
        for field in ("look_x", "look_y", "blink", "mouth", "glow")
    }
    return (a if share < 0.5 else b)._replace(heading=a.heading + turn * share, **eased)
