"""Pomi's body. Run as a module, it writes the packed figure to standard output."""

import sys
from collections.abc import Callable

import numpy as np

from pomelo_assistant.avatar.robot.modelling import (
    Array,
    Model,
    Shape,
    capsule,
    rings,
    smoothstep,
    squircle,
    superellipsoid,
    unit,
    vectors,
)
from pomelo_assistant.avatar.robot.proportions import ANKLE, LEG, SCREEN_HEIGHT, SCREEN_WIDTH

HIP = ANKLE + LEG
BELLY = 0.28
SHOULDER = 0.338
NECK = 0.4
HEAD = 0.655
HEAD_RADII = np.array([0.345, 0.278, 0.295])
HEAD_POWER = 2.4
SCREEN_DROP = 0.018  # A face set low looks young.
CROWN = HEAD + HEAD_RADII[1]
BULB = CROWN + 0.15
SIDES: dict[str, Callable[[Shape], Shape]] = {"left": lambda shape: shape, "right": Shape.mirrored}


def build(refinements: int = 0) -> bytes:
    model = Model(refinements)
    for add in (_skeleton, _head, _emblem, _headphones, _antenna, _trunk, _arms, _legs):
        add(model)
    return model.packed()


def _skeleton(model: Model) -> None:
    model.bone("hips", None, (0, HIP, 0))
    model.bone("spine", "hips", (0, HIP, 0))
    model.bone("head", "spine", (0, NECK, 0))
    model.bone("antenna", "head", (0, CROWN, 0))
    model.bone("bulb", "antenna", (0, BULB, 0))
    model.bone("rays", "bulb", (0, BULB, 0))
    for side, x in (("left", 1), ("right", -1)):
        model.bone(f"{side}UpperArm", "spine", (0.145 * x, SHOULDER, 0))
        model.bone(f"{side}LowerArm", f"{side}UpperArm", (0.205 * x, SHOULDER, 0))
        model.bone(f"{side}Hand", f"{side}LowerArm", (0.26 * x, SHOULDER, 0))
        model.bone(f"{side}UpperLeg", "hips", (0.088 * x, HIP, 0))
        model.bone(f"{side}LowerLeg", f"{side}UpperLeg", (0.088 * x, HIP - LEG / 2, 0))
        model.bone(f"{side}Foot", f"{side}LowerLeg", (0.088 * x, ANKLE, 0))


def _on_head(x: Array, y: Array) -> Array:
    """The point of the front of the head, seen straight on at (x, y) from its centre."""
    rest = 1 - abs(x / HEAD_RADII[0]) ** HEAD_POWER - abs(y / HEAD_RADII[1]) ** HEAD_POWER
    return vectors(x, y, HEAD_RADII[2] * rest ** (1 / HEAD_POWER))


def _screen(angle: Array, t: Array) -> Array:
    x, y = squircle(angle, 2.9)
    cheeks = 1 - 0.04 * y  # wider at the bottom
    return _on_head(t * x * cheeks * SCREEN_WIDTH / 2, t * y * SCREEN_HEIGHT / 2 - SCREEN_DROP)


def _shell(angle: Array, t: Array) -> Array:
    """From the rim of the screen round to the back of the head."""
    rim = unit(_screen(angle, np.ones_like(t)) / HEAD_RADII)
    arc = np.arccos(rim[:, 2]) * (1 - t) + np.pi * t
    x, y = unit(rim[:, :2]).T * np.sin(arc)
    way = vectors(x, y, np.cos(arc))
    return np.asarray(way * HEAD_RADII / np.linalg.norm(way, HEAD_POWER, axis=-1, keepdims=True))


def _head(model: Model) -> None:
    model.add(rings(_shell, 36, 11).moved(y=HEAD), "shell", "head", "head", "head")
    screen = rings(lambda angle, t: _screen(angle, t**0.7), 36, 4)
    x, y, _ = screen.points.T
    uv = np.stack([x / SCREEN_WIDTH, -(y + SCREEN_DROP) / SCREEN_HEIGHT], axis=-1) * 0.96 + 0.5
    model.add(screen.moved(y=HEAD), "face", "head", "screen", "head", uv=uv)


def _emblem(model: Model) -> None:
    """A slice of pomelo on the back of the head."""

    def rind(angle: Array, t: Array) -> Array:
        radius = 0.118 + 0.02 * t
        return _on_head(radius * np.cos(angle), radius * np.sin(angle))

    def segment(angle: Array, t: Array) -> Array:
        out, across = squircle(angle, 2.8)
        radius = 0.062 + 0.042 * t * out
        turn = 0.46 * t * across * (0.8 + 0.2 * t * out)
        return vectors(radius * np.cos(turn), radius * np.sin(turn), 0)

    shapes = [rings(rind, 24, 1)]
    for degrees in range(30, 360, 60):
        flat = rings(segment, 12, 1).turned("z", degrees)
        points = _on_head(flat.points[:, 0], flat.points[:, 1])
        shapes.append(Shape(points, unit(points), flat.triangles))
    for shape in shapes:
        model.add(shape.turned("y", 180).moved(y=HEAD, z=-0.003), "emblem", "head", "head", "head")


def _headphones(model: Model) -> None:
    def band(angle: Array, t: Array) -> Array:
        x, y = squircle(np.pi * (0.08 + 0.84 * t), HEAD_POWER)
        lift, z = 0.006 + 0.03 * np.cos(angle), 0.062 * np.sin(angle)
        return vectors(x * (HEAD_RADII[0] + lift), HEAD + y * (HEAD_RADII[1] + lift), z)

    model.add(rings(band, 6, 16), "limb", "head", "band", "head")
    cushion = superellipsoid((0.138, 0.04, 0.138), 20, 2, 2.6, span=(0.32, 0.66)).moved(y=0.338)
    cup = superellipsoid((0.122, 0.074, 0.122), 20, 5, 2.6, span=(0.14, 0.55)).moved(y=0.372)
    cap = superellipsoid((0.122, 0.074, 0.122), 20, 2, 2.6, span=(0, 0.14)).moved(y=0.372)
    for side, sided in SIDES.items():
        for disc, material, group in (
            (cushion, "limb", "cushion"),
            (cup, "accent", "cup"),
            (cap, "shell", "cup"),
        ):
            placed = sided(disc.turned("z", -90).moved(y=HEAD - 0.02))
            model.add(placed, material, "head", side + group, "ear")


def _antenna(model: Model) -> None:
    stem = capsule(0.11, 0.021, 0.014, 6).moved(y=CROWN)
    model.add(stem, "boot", "antenna", "stem", "head")
    fruit = superellipsoid((0.064, 0.06, 0.064), 14, 8, taper=0.1).moved(y=BULB)
    model.add(fruit, "bulb", "bulb", "bulb", "head")

    def blade(angle: Array, t: Array) -> Array:
        width = 0.033 * np.sin(np.pi * t**0.9) ** 0.85
        arch = 0.016 * np.sin(np.pi * t)
        return vectors(0.118 * t, arch + width * np.cos(angle), -0.7 * width * np.sin(angle))

    leaf = rings(blade, 4, 8).turned("z", 18).turned("y", 10).moved(y=BULB + 0.054)
    model.add(leaf, "leaf", "bulb", "leaf", "head")
    for degrees in (-118, -86, 22, 54, 86, 118):
        ray = superellipsoid((0.012, 0.025, 0.012), 4, 3, 3).moved(y=0.12).turned("z", degrees)
        model.add(ray.moved(y=BULB, z=-0.03), "ray", "rays", "", "head")


def _trunk(model: Model) -> None:
    trunk = superellipsoid((0.184, 0.154, 0.164), 20, 9, 2.2, taper=0.14, span=(0.12, 1))
    under_chin = 0.75 * smoothstep(0.02, 0.12, trunk.points[:, 1])
    model.add(trunk.moved(y=BELLY), "shell", "spine", "trunk", shade=under_chin)
    badge = superellipsoid((0.042, 0.022, 0.042), 16, 2, span=(0, 0.55))
    model.add(badge.turned("x", 87).moved(y=BELLY - 0.006, z=0.162), "accent", "spine", "badge")

    def battery(angle: Array, t: Array) -> Array:
        x, y = squircle(-angle, 4)
        depth, radius = squircle(0.5 * np.pi * t**0.6, 2.6)
        return vectors(0.098 * radius * x, BELLY + 0.08 * radius * y, -0.135 - 0.085 * depth)

    model.add(rings(battery, 16, 3), "accent", "spine", "battery")


def _arms(model: Model) -> None:
    sleeve = capsule(0.115, 0.045, 0.036, 8).turned("z", -90).moved(0.15, SHOULDER)
    mitten = superellipsoid((0.055, 0.055, 0.055), 12, 7).turned("z", -90).moved(0.278, SHOULDER)
    elbow = smoothstep(0.15, 0.22, sleeve.points[:, 0])
    wrist = smoothstep(0.21, 0.26, sleeve.points[:, 0])
    for side, sided in SIDES.items():
        weights = {"UpperArm": 1 - elbow, "LowerArm": elbow * (1 - wrist), "Hand": elbow * wrist}
        bones = {side + name: weight for name, weight in weights.items()}
        model.add(sided(sleeve), "shell", bones, side + "arm")
        model.add(sided(mitten), "boot", f"{side}Hand", side + "hand")


def _legs(model: Model) -> None:
    leg = capsule(LEG, 0.048, 0.04, 8).turned("x", 180).moved(0.088, HIP)
    knee = smoothstep(HIP - 0.2 * LEG, HIP - 0.8 * LEG, leg.points[:, 1])
    boot = superellipsoid((0.07, 0.05, 0.086), 14, 7, 2.4, taper=0.2).moved(0.092, 0.05, 0.02)
    for side, sided in SIDES.items():
        bones = {f"{side}UpperLeg": 1 - knee, f"{side}LowerLeg": knee}
        model.add(sided(leg), "limb", bones, side + "leg")
        model.add(sided(boot), "boot", f"{side}Foot", side + "boot")


if __name__ == "__main__":
    sys.stdout.buffer.write(build(int(sys.argv[1])))
