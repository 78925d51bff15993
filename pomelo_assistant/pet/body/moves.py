"""The single things that the pet can do, each a routine that ends by itself."""

import math
from collections.abc import Callable
from itertools import count
from random import Random

from pomelo_assistant.avatar import repertoire
from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.desktop.geometry import Point
from pomelo_assistant.pet.body import FRAME, Body
from pomelo_assistant.pet.clock import Routine

WIDEST_TURN = math.radians(70)  # walking across, it still shows its face
FORESHORTENING = 0.55  # a step toward the viewer covers this much of a step across
NEAR = 2.5  # body heights within which the pointer is worth watching
INTEREST_SECONDS = 5  # in a pointer that has stopped
BLINK_SECONDS = 0.12
FASTEST_PACE = 3  # beyond this the legs would be a blur
GRAVITY = 0.06  # sizes a frame, each frame


def frames_of(animation: str) -> int:
    return max(round(repertoire.animation(animation).seconds / FRAME), 1)


def walk(body: Body, target: Point, pace: int = 1, expression: str = "neutral") -> Routine:
    """Covers just the ground that the legs do, so the feet don't slide."""
    frames = frames_of("walk")
    for frame in count(0, pace):
        across, down = target.x - body.position.x, target.y - body.position.y
        steps = _effort(across, down) / (repertoire.stride() * body.size * pace / frames)
        if steps < 1:
            break
        if frame == 0:
            body.become(_walking(across, down, expression))
        body.set(phase=frame % frames / frames)
        body.step_to(Point(body.position.x + across / steps, body.position.y + down / steps))
        yield FRAME
    body.step_to(target)


def hurry(body: Body, target: Point, expression: str) -> Routine:
    far = math.dist(body.position, target) > 4 * body.size
    return walk(body, target, FASTEST_PACE if far else 2, expression)


def seconds_to_walk(body: Body, target: Point, pace: int) -> float:
    effort = _effort(target.x - body.position.x, target.y - body.position.y)
    return effort / (repertoire.stride() * body.size * pace) * frames_of("walk") * FRAME


def glide(body: Body, target: Point, seconds: float, expression: str) -> Routine:
    """Arrives on time, on any monitor. The legs keep up as well as they can."""
    start, frames, steps = body.position, frames_of("walk"), math.ceil(seconds / FRAME)
    across, down = target.x - start.x, target.y - start.y
    if not (across or down):
        return
    pace = min(seconds_to_walk(body, target, 1) / seconds, FASTEST_PACE)
    body.become(_walking(across, down, expression))
    for step in range(1, steps + 1):
        body.set(phase=round(step * pace) % frames / frames)
        body.place(Point(start.x + across * step / steps, start.y + down * step / steps))
        yield FRAME


def fall(body: Body) -> Routine:
    """To the bottom of its monitor, where it lands on its seat."""
    body.become(acting("dragged"))
    for frame in count(1):
        x, y = body.position
        body.step_to(Point(x, min(y + GRAVITY * body.size * frame, body.field.feet.bottom)))
        yield FRAME
        if body.position.y >= body.field.feet.bottom:
            break
    yield from hold(body, Pose("sit", expression="surprised"), 0.8)


def acting(animation: str) -> Pose:
    """An animation with the face that goes with it."""
    return repertoire.animation(animation).portrait._replace(phase=0, glow=0)


def hold(body: Body, pose: Pose, seconds: float) -> Routine:
    body.become(pose)
    yield seconds


def perform(body: Body, pose: Pose, seconds: float = math.inf) -> Routine:
    """Plays the pose's animation in whole cycles, for at least `seconds`."""
    frames = frames_of(pose.animation)
    body.become(pose)
    if frames == 1:  # a still pose needs no frames
        yield seconds
        return
    for frame in count(1):
        yield FRAME
        if frame % frames == 0 and frame * FRAME >= seconds:
            return
        body.set(phase=frame % frames / frames)


def stand(
    body: Body, pose: Pose, seconds: float, pointer: Callable[[], Point], random: Random
) -> Routine:
    """Keeps still but to blink, to look round and to watch a pointer that is near."""
    body.become(pose)
    blink_in, glance_in = random.uniform(1, 3), random.uniform(1, 4)
    glance, still_for = (0.0, 0.0), 0.0
    seen: Point | None = None
    while seconds > 0:
        before, seen = seen, pointer()
        still_for = still_for if seen == before else 0
        interesting = still_for < INTEREST_SECONDS and math.hypot(*_from_eyes(body, seen)) <= NEAR
        watched = gaze_at(body, seen) if interesting else None
        if glance_in <= 0:
            looking = glance != (0, 0)
            glance = (0, 0) if looking else (random.choice((-0.75, 0.75)), random.choice((0, 0.25)))
            glance_in = random.uniform(10, 20) if looking else 1.4
        look_x, look_y = watched or glance
        body.become(pose._replace(look_x=look_x, look_y=look_y))
        wait = 0.15 if watched and seen != before else 1.4
        if still_for >= INTEREST_SECONDS:  # a mouse that lies idle isn't worth waking for
            wait = min(blink_in, glance_in)
        wait = min(wait, seconds)
        yield wait
        seconds, blink_in, glance_in = seconds - wait, blink_in - wait, glance_in - wait
        still_for += wait
        if blink_in <= 0:
            yield from blink(body)
            blink_in = random.uniform(2.5, 5.5)


def blink(body: Body) -> Routine:
    body.set(blink=1.0)
    yield BLINK_SECONDS
    body.set(blink=0.0)


def think(body: Body) -> Routine:
    """Few frames, as the model needs the processor."""
    body.become(Pose("think", expression="thinking", look_x=0.25, look_y=0.75, glow=1.0))
    while True:
        yield 0.35
        body.set(glow=1.0 - body.pose.glow)


def talk(body: Body, random: Random) -> Routine:
    body.become(Pose(glow=1.0))
    while True:
        body.set(mouth=random.choice([m for m in (0.0, 0.5, 1.0) if m != body.pose.mouth]))
        yield 2 * FRAME


def gaze_at(body: Body, point: Point) -> tuple[float, float]:
    """In quarters, so that a trembling pointer redraws nothing."""
    right, up = _from_eyes(body, point)
    distance = max(math.hypot(right, up), 1)
    return round(4 * right / distance) / 4, round(4 * up / distance) / 4


def _from_eyes(body: Body, point: Point) -> tuple[float, float]:
    """To the right and up, in sizes."""
    right, up = point.x - body.position.x, body.position.y - point.y
    return right / body.size, up / body.size - repertoire.worn.eye_level


def _effort(across: float, down: float) -> float:
    """The pixels of stride that it takes."""
    return max(abs(across) / math.sin(WIDEST_TURN), abs(down) / FORESHORTENING)


def _walking(across: float, down: float, expression: str) -> Pose:
    heading = 5 * round(math.degrees(math.asin(across / _effort(across, down))) / 5)
    away = -down > abs(across) / 3
    return Pose("walk", 0, 180 - heading if away else heading, expression=expression)
