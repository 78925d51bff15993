"""An avatar's face: from a pose to the weights of its expressions, and on to morphs and paints."""

from array import array
from collections.abc import Mapping, Sequence

from pomelo_assistant.avatar.character import Character, Expression, Gaze, Numbers, Paint
from pomelo_assistant.avatar.poses import Acting, Pose
from pomelo_assistant.avatar.stances import Move, Stance

Weights = dict[str, float]

# For each thing that Pomi shows, the mixes that can show it, best first. The first that the
# avatar has all of is used. Names are casefolded, as a 0.x avatar's own are written any way.
NEAREST: Mapping[str, Sequence[Weights]] = {
    "happy": ({"happy": 1}, {"relaxed": 1}, {"ee": 0.7, "blink": 0.3}, {"ih": 0.7}, {"aa": 0.5}),
    "thinking": ({"thinking": 1}, {"ou": 0.35, "angry": 0.2}, {"ou": 0.45}, {"angry": 0.3}),
    "surprised": ({"surprised": 1}, {"surprise": 1}, {"oh": 0.9}, {"aa": 0.8}, {"ou": 1}),
    "sleepy": (
        {"sleepy": 1},
        {"blink": 0.6},
        {"blinkleft": 0.6, "blinkright": 0.6},
        {"relaxed": 1},
    ),
    "sad": ({"sad": 1}, {"blink": 0.35, "ou": 0.3}, {"blink": 0.35}, {"angry": 0.5}),
    "blink": ({"blink": 1}, {"blinkleft": 1, "blinkright": 1}),
    "mouth": ({"aa": 1}, {"oh": 1}, {"ee": 1}, {"ou": 1}, {"ih": 1}),
}
# The head and the eyes play along, so that a mood shows even on a face that cannot move.
BEARING: Mapping[str, Move] = {
    "happy": Move(nod=-3, tip=4),
    "thinking": Move(nod=-3, tip=-3),
    "surprised": Move(nod=-6),
    "sleepy": Move(nod=7, tip=-3),
    "sad": Move(nod=13),
}
GLANCES = {"thinking": (0.6, 0.7), "sad": (0, -0.4)}
WIDEST_GLANCE = 70  # degrees
OVERRIDDEN = {
    "override_blink": ("blink", "blinkleft", "blinkright"),
    "override_look": ("lookup", "lookdown", "lookleft", "lookright"),
    "override_mouth": ("aa", "ih", "ou", "ee", "oh"),
}


class Face:
    def __init__(self, character: Character) -> None:
        self._character = character
        self._expressions = {
            name.casefold(): each for name, each in reversed(list(character.expressions.items()))
        }
        self._nearest = {
            shown: next((mix for mix in mixes if mix.keys() <= self._expressions.keys()), {})
            for shown, mixes in NEAREST.items()
        }

    def weights(self, pose: Pose, moods: Weights, acting: Acting) -> Weights:
        """`moods` are Pomi's expressions, two of them while it blends."""
        asked = {name.casefold(): weight for name, weight in acting.expressions.items()}
        # A smile often shuts the eyes already, and a 0.x avatar has no way to say so.
        blink = pose.blink * (1 - moods.get("happy", 0) * ("happy" in self._nearest["happy"]))
        for shown, share in (*moods.items(), ("blink", blink), ("mouth", pose.mouth)):
            for name, weight in self._nearest.get(shown, {}).items():
                asked[name] = asked.get(name, 0) + share * weight
        if (gaze := self._character.gaze).kind == "expression":
            left, up = _glance(pose, acting)
            asked["lookleft" if left > 0 else "lookright"] = _mapped(left, gaze.outer)
            asked["lookup" if up > 0 else "lookdown"] = _mapped(up, _vertical(gaze, up))
        return resolved(asked, self._expressions)

    def eyes(self, pose: Pose, acting: Acting) -> Stance:
        gaze, (left, up) = self._character.gaze, _glance(pose, acting)
        if gaze.kind != "bone":
            return {}
        nod = _mapped(up, _vertical(gaze, up)) * (-1 if up > 0 else 1)
        outward, inward = _mapped(left, gaze.outer), _mapped(left, gaze.inner)
        turns = (outward, inward) if left > 0 else (-inward, -outward)
        return {"leftEye": Move(nod, turns[0]), "rightEye": Move(nod, turns[1])}

    def morphs(self, weights: Weights) -> bytes:
        summed = array("f", bytes(4 * len(self._character.morphs)))
        for name, weight in weights.items():
            for morph, share in self._expressions[name].morphs:
                summed[morph] += weight * share
        return summed.tobytes()

    def paints(self, weights: Weights) -> dict[int, Paint]:
        """Those that the expressions change. Each adds its share of the way to its target."""
        changed: dict[int, Paint] = {}
        for name, weight in weights.items():
            for index, field, target in self._expressions[name].colours:
                plain = self._character.paints[index]
                paint = changed.get(index, plain)
                values = list(getattr(paint, field))
                for at, (start, end) in enumerate(zip(getattr(plain, field), target, strict=False)):
                    values[at] += (end - start) * weight
                changed[index] = paint._replace(**{field: values})  # type: ignore[arg-type]
        return changed


def resolved(asked: Weights, expressions: Mapping[str, Expression]) -> Weights:
    """The weights that show, by VRM 1.0's rules for `isBinary` and the overrides."""
    weights = {
        name: float(weight > 0.5) if expressions[name].binary else max(0, min(1, weight))
        for name, weight in asked.items()
        if weight and name in expressions
    }
    if not weights:  # as in most frames
        return weights
    shown = dict(weights)
    for field, group in OVERRIDDEN.items():
        taken = 0.0
        for name, weight in weights.items():
            if name not in group and (how := getattr(expressions[name], field)) != "none":
                taken += weight > 0 if how == "block" else weight
        for name in weights.keys() & group:
            shown[name] *= not taken if expressions[name].binary else max(0, 1 - taken)
    return {name: weight for name, weight in shown.items() if weight}


def _glance(pose: Pose, acting: Acting) -> tuple[float, float]:
    """Degrees to its left and upward, from where the head points."""
    left, up = GLANCES.get(pose.expression, (0, 0))
    return (
        acting.gaze[0] + WIDEST_GLANCE * (pose.look_x + left),
        acting.gaze[1] + WIDEST_GLANCE * (pose.look_y + up),
    )


def _vertical(gaze: Gaze, up: float) -> Numbers:
    return gaze.up if up > 0 else gaze.down


def _mapped(angle: float, by: Numbers) -> float:
    widest = max(by[0], 1e-3)
    return min(abs(angle), widest) / widest * by[1]
