"""A .vrma file as a Clip, freed of the proportions and rest rotations of its own skeleton."""

from collections.abc import Mapping
from math import ceil

import numpy as np

from pomelo_assistant.avatar.clip import RATE, Clip
from pomelo_assistant.avatar.vrm import limits
from pomelo_assistant.avatar.vrm.entries import Entry
from pomelo_assistant.avatar.vrm.glb import Array, Glb
from pomelo_assistant.avatar.vrm.nodes import Tree
from pomelo_assistant.avatar.vrm.rotations import (
    IDENTITY,
    as_matrices,
    dot,
    from_matrices,
    inverse,
    product,
    unit,
)
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

WIDTHS = {"rotation": 4, "translation": 3}
SHORTEST = 1.0  # seconds that a single pose is held for


def read_clip(content: bytes) -> Clip:
    """Raises Failure with the reason."""
    glb = Glb(content)
    extension, animations = glb.root["extensions"]["VRMC_vrm_animation"], glb.root["animations"]
    if not (extension and animations.items()):
        raise Failure(_("It isn't a VRM animation."))
    tree = Tree(glb.root)
    humanoid = tree.humanoid(extension)
    seconds, tracks = _tracks(glb, tree, animations.items()[0])
    rows = _rows(seconds)

    rest = from_matrices(tree.local[:, :3, :3])
    above = np.vstack([from_matrices(tree.world[:, :3, :3]), IDENTITY])[tree.parents]
    turns = {}
    for name, node in humanoid.items():
        if (node, "rotation") in tracks and not name.endswith("Eye"):  # Gaze turns the eyes.
            change = product(tracks[node, "rotation"], inverse(rest[node]))
            turns[name] = unit(
                product(product(above[node], change), inverse(above[node])), IDENTITY
            )
    weights = {}
    groups = extension["expressions"]
    for name, entry in (groups["custom"].members() | groups["preset"].members()).items():
        if (track := tracks.get((tree.index(entry["node"]), "translation"))) is not None:
            glb.spend(len(track))
            weights[name] = track[:, :1].clip(0, 1)
    shift, gaze = np.zeros((rows, 3)), np.zeros((rows, 2))
    if (humanoid.get("hips"), "translation") in tracks:
        shift = _hips_shift(tree, humanoid, tracks[humanoid["hips"], "translation"])
    eyes = extension["lookAt"]["node"]
    if eyes.names_one() and (track := tracks.get((tree.index(eyes), "rotation"))) is not None:
        x, y, z = as_matrices(track)[:, :, 2].T
        gaze = np.degrees(np.column_stack([np.arctan2(x, z), np.arcsin(y.clip(-1, 1))]))
    if not (turns or weights or shift.any() or gaze.any()):
        raise Failure(_("Nothing in it moves."))
    table = np.hstack([shift, gaze, *turns.values(), *weights.values()]).astype(np.float32)
    return Clip(seconds, list(turns), list(weights), table.tobytes())


def _rows(seconds: float) -> int:
    return ceil(seconds * RATE) + 1


def _tracks(glb: Glb, tree: Tree, animation: Entry) -> tuple[float, dict[tuple[int, str], Array]]:
    """Its length, and evenly spaced values for each node and path."""
    samplers, channels = animation["samplers"].items(), {}
    for channel in animation["channels"].items():
        node, path = channel["target"]["node"], channel["target"]["path"].text()
        if node.names_one() and path in WIDTHS:
            sampler = channel["sampler"].pick(samplers)
            times = glb.finite(sampler["input"], 1, None)[:, 0]
            if not len(times) or (np.diff(times) < 0).any():
                raise sampler["input"].damaged()
            channels[tree.index(node), path] = sampler, times
    seconds = float(max((times[-1] for _sampler, times in channels.values()), default=0))
    limits.SECONDS.check(seconds)
    seconds = seconds if seconds >= 1 / RATE else SHORTEST
    moments = np.linspace(0, seconds, _rows(seconds))
    glb.spend(len(channels) * len(moments) * 40)  # Sampling is slower than reading.
    return seconds, {
        key: _sampled(glb, sampler, times, WIDTHS[key[1]], moments)
        for key, (sampler, times) in channels.items()
    }


def _sampled(glb: Glb, sampler: Entry, times: Array, width: int, moments: Array) -> Array:
    how = sampler["interpolation"].text("LINEAR")
    count = len(times) * (3 if how == "CUBICSPLINE" else 1)
    keys = glb.finite(sampler["output"], width, count)
    before = (np.searchsorted(times, moments + 1e-6) - 1).clip(0)
    after = np.minimum(before + 1, len(times) - 1)
    span = (times[after] - times[before])[:, None]
    t = ((moments - times[before])[:, None] / np.maximum(span, 1e-9)).clip(0, 1)
    if how == "CUBICSPLINE":
        arriving, keys, leaving = keys[::3], keys[1::3], keys[2::3]
        values = keys[before] + (keys[after] - keys[before]) * t * t * (3 - 2 * t)
        values += span * t * (t - 1) * (leaving[before] * (t - 1) + arriving[after] * t)
    elif how == "STEP":
        values = keys[before]
    elif width == 4:
        a, b = unit(keys[before], IDENTITY), unit(keys[after], IDENTITY)
        cosine = dot(a, b)[:, None]
        angle = np.maximum(np.arccos(abs(cosine).clip(0, 1)), 1e-6)
        values = a * np.sin((1 - t) * angle) + np.where(cosine < 0, -b, b) * np.sin(t * angle)
    else:
        values = keys[before] * (1 - t) + keys[after] * t
    return unit(values, IDENTITY) if width == 4 else values


def _hips_shift(tree: Tree, humanoid: Mapping[str, int], places: Array) -> Array:
    hips = humanoid["hips"]
    height = tree.place(hips)[1]
    if height < 1e-3:  # Some converters leave the rest pose out.
        return np.zeros_like(places)
    above = tree.world[tree.parents[hips], :3, :3] if tree.parents[hips] >= 0 else np.eye(3)
    return np.asarray(((places - tree.local[hips, :3, 3]) @ above.T / height).clip(-100, 100))
