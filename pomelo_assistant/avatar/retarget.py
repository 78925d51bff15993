"""Plays a clip on any body, as if it were one of Pomi's own animations."""

from array import array
from functools import partial
from math import asin, atan2, degrees, isfinite

from pomelo_assistant.avatar._rasterizer import mix_turns
from pomelo_assistant.avatar.clip import Clip
from pomelo_assistant.avatar.physique import Physique
from pomelo_assistant.avatar.poses import Acting, Animation, Pose
from pomelo_assistant.avatar.stances import REST, Move, Stance

Turn = tuple[float, float, float, float]

HIPS, GAZE, FIRST_TURN = slice(0, 3), slice(3, 5), 5
ROAMING, LEAP = 0.2, 0.4  # how far aside and up a clip may take the hips, as the pet stays put
# A body without one of these optional bones gives its turn to the one below or above.
TO_PARENT = {"upperChest": "chest", "chest": "spine"}
TO_CHILD = {"neck": "head", "leftShoulder": "leftUpperArm", "rightShoulder": "rightUpperArm"}
NO_TURN: Turn = (0, 0, 0, 1)


def as_animation(name: str, clip: Clip) -> Animation:
    """Raises ValueError if its rows are not whole."""
    width = FIRST_TURN + 4 * len(clip.bones) + len(clip.expressions)
    if not clip.rows or len(clip.rows) % (4 * width) or not isfinite(clip.seconds):
        raise ValueError("the clip's rows are cut short")
    rows = memoryview(clip.rows).cast("f")
    row_at = partial(_row_at, rows, width, slice(FIRST_TURN, width - len(clip.expressions)))

    def stance(phase: float, body: Physique) -> Stance:
        return _stance(clip, row_at(phase), body)

    def acting(phase: float) -> Acting:
        row = row_at(phase)
        weights = zip(clip.expressions, row[width - len(clip.expressions) :], strict=True)
        left, up = row[GAZE]
        return Acting(dict(weights), (left, up))

    return Animation(stance, clip.seconds, Pose(name, 0.4), acting)


def _row_at(rows: "memoryview[float]", width: int, turns: slice, phase: float) -> list[float]:
    last = len(rows) // width - 1
    index, share = divmod(phase * last, 1)
    a, b = (rows[n * width : (n + 1) * width] for n in (int(index), min(int(index) + 1, last)))
    row = [x + (y - x) * share for x, y in zip(a, b, strict=True)]
    row[turns] = array("f", mix_turns(bytes(a[turns]), bytes(b[turns]), share))
    return row


def _stance(clip: Clip, row: list[float], body: Physique) -> Stance:
    numbers = iter(row[FIRST_TURN:])
    turns = dict(
        zip(clip.bones, zip(numbers, numbers, numbers, numbers, strict=False), strict=False)
    )
    for bone, heir in TO_PARENT.items():
        if bone in turns and bone not in body.bones:
            turns[heir] = _after(turns.get(heir, NO_TURN), turns.pop(bone))
    for bone, heir in TO_CHILD.items():
        if bone in turns and bone not in body.bones:
            turns[heir] = _after(turns.pop(bone), turns.get(heir, NO_TURN))
    # An arm that the clip leaves alone hangs, where VRM would hold it straight out.
    stance = {bone: move for bone, move in body.standing().items() if bone.endswith("UpperArm")}
    stance |= {bone: _move(*turn) for bone, turn in turns.items()}
    x, y, z = (shift * body.hips for shift in row[HIPS])
    x, z = (max(-ROAMING, min(ROAMING, shift)) for shift in (x, z))
    y = max(-body.hips, min(LEAP, y))
    hips = stance.get("hips", REST)._replace(x=x / body.leg, y=y / body.leg, z=z / body.leg)
    return stance | {"hips": hips}


def _after(a: Turn, b: Turn) -> Turn:
    (ax, ay, az, aw), (bx, by, bz, bw) = a, b
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def _move(x: float, y: float, z: float, w: float) -> Move:
    """Of the two sets of angles that make this turn, the smaller, which blends the better."""
    sine = 2 * (w * x - y * z)
    if abs(sine) > 0.99999:  # Turning and tipping are then about the same axis.
        return Move(90 * round(sine), degrees(atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z))))
    nod = degrees(asin(sine))
    turn = degrees(atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y)))
    tip = degrees(atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z)))
    if abs(nod) + abs(turn) + abs(tip) > 270:
        return Move(-nod % 360 - 180, turn % 360 - 180, tip % 360 - 180)
    return Move(nod, turn, tip)
