"""Pomi's body. Run as a module, it writes the packed figure to standard output."""

import sys
from collections.abc import Callable

import numpy as np

from pomelo_assistant.avatar.modelling import (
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
from pomelo_assistant.avatar.proportions import ANKLE, LEG, SCREEN_HEIGHT, SCREEN_WIDTH

HIP = ANKLE + LEG
NECK = 0.43
HEAD = 0.695
HEAD_RADII = np.array([0.345, 0.285, 0.295])
HEAD_POWER = 2.5
SCREEN_DROP = 0.025  # A face set low looks young.
CROWN = HEAD + HEAD_RADII[1]
BULB = CROWN + 0.15
SIDES: dict[str, Callable[[Shape], Shape]] = {"left": lambda shape: shape, "right": Shape.mirrored}


def build() -> bytes:
    model = Model()
    for add in (_skeleton, _head, _headphones, _antenna, _trunk, _arms, _legs):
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
        model.bone(f"{side}UpperArm", "spine", (0.145 * x, 0.36, 0))
        model.bone(f"{side}LowerArm", f"{side}UpperArm", (0.21 * x, 0.36, 0))
        model.bone(f"{side}Hand", f"{side}LowerArm", (0.275 * x, 0.36, 0))
        model.bone(f"{side}UpperLeg", "hips", (0.088 * x, HIP, 0))
        model.bone(f"{side}LowerLeg", f"{side}UpperLeg", (0.088 * x, HIP - LEG / 2, 0))
        model.bone(f"{side}Foot", f"{side}LowerLeg", (0.088 * x, ANKLE, 0))


def _on_head(x: Array, y: Array) -> Array:
    """The point of the front of the head, seen straight on at (x, y) from its centre."""
    rest = 1 - abs(x / HEAD_RADII[0]) ** HEAD_POWER - abs(y / HEAD_RADII[1]) ** HEAD_POWER
    return vectors(x, y, HEAD_RADII[2] * rest ** (1 / HEAD_POWER))


def _screen(angle: Array, t: Array) -> Array:
    x, y = squircle(angle, 3.1)
    cheeks = 1 - 0.04 * y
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
    screen = rings(_screen, 36, 4)
    x, y, _ = screen.points.T
    uv = np.stack([x / SCREEN_WIDTH, -(y + SCREEN_DROP) / SCREEN_HEIGHT], axis=-1) * 0.96 + 0.5
    model.add(screen.moved(y=HEAD), "face", "head", "screen", "head", uv=uv)
    for index in range(6):
        wedge = _wedge(np.pi * index / 3).turned("y", 180).moved(y=HEAD, z=-0.003)
        model.add(wedge, "emblem", "head", "head", "head")


def _wedge(direction: float) -> Shape:
    """One segment of the slice of pomelo on the back of the head."""

    def place(angle: Array, t: Array) -> Array:
        out, across = squircle(angle, 2.7)
        radius = 0.072 + 0.05 * t * out
        turn = direction + 0.44 * t * across * (0.85 + 0.15 * t * out)
        return _on_head(radius * np.cos(turn), radius * np.sin(turn))

    return rings(place, 14, 1)


def _headphones(model: Model) -> None:
    def band(angle: Array, t: Array) -> Array:
        x, y = squircle(np.pi * (0.08 + 0.84 * t), HEAD_POWER)
        out, z = squircle(-angle, 3)
        lift = 0.008 + 0.022 * out
        return vectors(x * (HEAD_RADII[0] + lift), HEAD + y * (HEAD_RADII[1] + lift), -0.052 * z)

    model.add(rings(band, 8, 16), "trim", "head", "band", "head")
    for side, sided in SIDES.items():
        for radius, thickness, x, material, group, around, along in (
            (0.135, 0.036, 0.335, "limb", "cushion", 18, 4),
            (0.118, 0.05, 0.378, "accent", "cup", 18, 7),
            (0.056, 0.014, 0.421, "shell", "cup", 14, 3),
        ):
            disc = superellipsoid((radius, thickness, radius), around, along, 2.8)
            disc = disc.turned("z", -90).moved(x, HEAD - 0.02)
            model.add(sided(disc), material, "head", side + group, "ear")


def _antenna(model: Model) -> None:
    stem = superellipsoid((0.013, 0.06, 0.013), 6, 4, 4).moved(y=CROWN + 0.06)
    model.add(stem, "limb", "antenna", "stem", "head")
    fruit = superellipsoid((0.06, 0.058, 0.06), 14, 8, taper=0.1).moved(y=BULB)
    model.add(fruit, "bulb", "bulb", "bulb", "head")

    def blade(angle: Array, t: Array) -> Array:
        width = 0.034 * np.sin(np.pi * t**0.85)
        arch = 0.014 * np.sin(np.pi * t)
        return vectors(0.115 * t, arch + width * np.cos(angle), -0.6 * width * np.sin(angle))

    leaf = rings(blade, 6, 6).turned("z", 24).turned("y", 30).moved(y=BULB + 0.048)
    model.add(leaf, "leaf", "bulb", "leaf", "head")
    for degrees in (-105, -8, 30, 68, 105):
        ray = superellipsoid((0.011, 0.024, 0.011), 4, 4, 3).moved(y=0.122).turned("z", degrees)
        model.add(ray.moved(y=BULB), "ray", "rays", "", "head")


def _under_chin(shape: Shape) -> Array:
    return 0.9 * smoothstep(0.31, 0.41, shape.points[:, 1])


def _trunk(model: Model) -> None:
    trunk = superellipsoid((0.178, 0.165, 0.155), 20, 10, 2.35, taper=0.13).moved(y=0.29)
    model.add(trunk, "shell", "spine", "trunk", shade=_under_chin(trunk))
    badge = superellipsoid((0.04, 0.014, 0.04), 12, 4).turned("x", 86).moved(y=0.285, z=0.153)
    model.add(badge, "accent", "spine", "badge")
    pack = superellipsoid((0.095, 0.045, 0.085), 14, 5, 3).turned("x", -84).moved(0, 0.285, -0.155)
    model.add(pack, "accent", "spine", "pack")


def _arms(model: Model) -> None:
    arm = capsule(0.125, 0.038, 0.054, 12).turned("z", -90).moved(0.15, 0.36)
    elbow = smoothstep(0.16, 0.24, arm.points[:, 0])
    wrist = smoothstep(0.22, 0.28, arm.points[:, 0])
    for side, sided in SIDES.items():
        weights = {"UpperArm": 1 - elbow, "LowerArm": elbow * (1 - wrist), "Hand": elbow * wrist}
        bones = {side + name: weight for name, weight in weights.items()}
        model.add(sided(arm), "shell", bones, side + "arm")


def _legs(model: Model) -> None:
    leg = superellipsoid((0.043, LEG / 2 + 0.02, 0.043), 8, 6, 4).moved(0.088, ANKLE + LEG / 2)
    knee = smoothstep(HIP - 0.2 * LEG, HIP - 0.8 * LEG, leg.points[:, 1])
    boot = superellipsoid((0.066, 0.049, 0.086), 14, 7, 2.6, taper=0.16).moved(0.092, 0.049, 0.02)
    for side, sided in SIDES.items():
        bones = {f"{side}UpperLeg": 1 - knee, f"{side}LowerLeg": knee}
        model.add(sided(leg), "limb", bones, side + "leg")
        model.add(sided(boot), "boot", f"{side}Foot", side + "boot")


if __name__ == "__main__":
    sys.stdout.buffer.write(build())
