"""Rewrites what a VRM 0.x file says in the terms of 1.0, so that one reader serves for both.

Where a value is carried over as an Entry, it keeps its true place for a complaint.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from pomelo_assistant.avatar.vrm import limits
from pomelo_assistant.avatar.vrm.entries import Entry
from pomelo_assistant.avatar.vrm.nodes import Tree

Json = dict[str, Any]

PRESETS = {
    "joy": "happy",
    "angry": "angry",
    "sorrow": "sad",
    "fun": "relaxed",
    "surprised": "surprised",  # not a preset then, but VRoid has it under this name
    "neutral": "neutral",
    "a": "aa",
    "i": "ih",
    "u": "ou",
    "e": "ee",
    "o": "oh",
    "blink": "blink",
    "blink_l": "blinkLeft",
    "blink_r": "blinkRight",
    "lookup": "lookUp",
    "lookdown": "lookDown",
    "lookleft": "lookLeft",
    "lookright": "lookRight",
}
COLOURS = {
    "_Color": "color",
    "_ShadeColor": "shadeColor",
    "_EmissionColor": "emissionColor",
    "_OutlineColor": "outlineColor",
}
RANGES = ("HorizontalInner", "HorizontalOuter", "VerticalDown", "VerticalUp")
# A width was in centimetres, or in hundredths of half the screen.
OUTLINES = {1.0: ("worldCoordinates", 0.01), 2.0: ("screenCoordinates", 0.005)}
UNLIT_ALPHAS = {"Cutout": "MASK", "Transparent": "BLEND", "TransparentZWrite": "BLEND"}


def upgraded(root: Entry, tree: Tree) -> Entry:
    old = root["extensions"]["VRM"]
    materials: list[Entry | Json] = [*root["materials"].items()]
    for number, properties in enumerate(old["materialProperties"].items()[: len(materials)]):
        shader = properties["shader"].text()
        if shader == "VRM/MToon" or shader.startswith("VRM/Unlit"):
            materials[number] = _material(properties, shader)
    vrm = {
        "humanoid": {"humanBones": dict(_bones(old["humanoid"]))},
        "expressions": {"custom": _expressions(old, root, tree)},
        "lookAt": _gaze(old["firstPerson"]),
    }
    springs = _springs(old["secondaryAnimation"], tree)
    extensions = {"VRMC_vrm": vrm, "VRMC_springBone": springs}
    return Entry(root.value | {"materials": materials, "extensions": extensions})


def _bones(humanoid: Entry) -> Iterator[tuple[str, Entry]]:
    for bone in humanoid["humanBones"].items():
        name = bone["bone"].text().replace("ThumbProximal", "ThumbMetacarpal")
        yield name.replace("ThumbIntermediate", "ThumbProximal"), bone


def _material(properties: Entry, shader: str) -> Json:
    floats, vectors = properties["floatProperties"], properties["vectorProperties"]
    transform = {"KHR_texture_transform": _transform(vectors["_MainTex"])}

    def texture(name: str) -> Json:
        return {"index": properties["textureProperties"][name], "extensions": transform}

    colour = _linear(vectors["_Color"], 1, 1, 1, 1)
    toon: Json = {"renderQueueOffsetNumber": properties["renderQueue"]}
    material: Json = {
        "name": properties["name"],
        "pbrMetallicRoughness": {
            "baseColorFactor": colour,
            "baseColorTexture": texture("_MainTex"),
        },
        "alphaCutoff": floats["_Cutoff"],
        "extensions": {"VRMC_materials_mtoon": toon},
    }
    if shader != "VRM/MToon":
        toon["shadeColorFactor"], toon["shadeMultiplyTexture"] = colour, texture("_MainTex")
        toon["transparentWithZWrite"] = shader.endswith("ZWrite")
        return material | {"alphaMode": UNLIT_ALPHAS.get(shader.removeprefix("VRM/Unlit"))}

    shift = floats["_ShadeShift"].within(-1, 1, 0)
    toony = floats["_ShadeToony"].within(0, 1, 0.9)
    toony += (1 - toony) * (0.5 + 0.5 * shift)
    # Many files name no shade texture, and would lose their picture away from the light.
    shaded = (
        "_ShadeTexture"
        if properties["textureProperties"]["_ShadeTexture"].names_one()
        else "_MainTex"
    )
    outline, per_unit = OUTLINES.get(floats["_OutlineWidthMode"].number(0), (None, 0))
    toon |= {
        "transparentWithZWrite": floats["_ZWrite"],
        "shadeColorFactor": _linear(vectors["_ShadeColor"], 0.97, 0.81, 0.86),
        "shadeMultiplyTexture": texture(shaded),
        "shadingShiftFactor": toony - shift - 1,
        "shadingToonyFactor": toony,
        "matcapTexture": texture("_SphereAdd"),
        "parametricRimColorFactor": _linear(vectors["_RimColor"], 0, 0, 0),
        "parametricRimFresnelPowerFactor": floats["_RimFresnelPower"].number(1),
        "parametricRimLiftFactor": floats["_RimLift"],
        "rimMultiplyTexture": texture("_RimTexture"),
        "uvAnimationMaskTexture": texture("_UvAnimMaskTexture"),
        "uvAnimationScrollXSpeedFactor": floats["_UvAnimScrollX"],
        "uvAnimationScrollYSpeedFactor": -floats["_UvAnimScrollY"].number(0),
        "outlineWidthMode": outline,
        "outlineWidthFactor": floats["_OutlineWidth"].number(0) * per_unit,
        "outlineWidthMultiplyTexture": texture("_OutlineWidthTexture"),
        "outlineColorFactor": _linear(vectors["_OutlineColor"], 0, 0, 0),
        "outlineLightingMixFactor": floats["_OutlineColorMode"].flag()
        and floats["_OutlineLightingMix"],
    }
    keywords, mode = properties["keywordMap"], floats["_BlendMode"].number(0)
    if keywords["_ALPHABLEND_ON"].flag() or mode >= 2:
        material["alphaMode"] = "BLEND"
    elif keywords["_ALPHATEST_ON"].flag() or mode == 1:
        material["alphaMode"] = "MASK"
    return material | {
        "doubleSided": floats["_CullMode"].number(2) != 2,
        "emissiveFactor": vectors["_EmissionColor"],  # the one colour that was linear already
        "emissiveTexture": texture("_EmissionMap"),
    }


def _linear(colour: Entry, *default: float) -> list[float]:
    values = colour.numbers(*default)
    return [min(max(value, 0), 10) ** 2.2 for value in values[:3]] + [*values[3:]]


def _transform(vector: Entry, scale_first: bool = False) -> Json:
    """Unity's v runs upward."""
    if scale_first:
        width, height, left, bottom = vector.numbers(1, 1, 0, 0)
    else:
        left, bottom, width, height = vector.numbers(0, 0, 1, 1)
    return {"scale": [width, height], "offset": [left, 1 - height - bottom]}


def _expressions(old: Entry, root: Entry, tree: Tree) -> Json:
    nodes_of, materials_of = defaultdict(list), defaultdict(list)
    for number, node in enumerate(tree.nodes):
        nodes_of[node["mesh"].number(-1)].append(number)
    for number, material in enumerate(root["materials"].items()):
        materials_of[material["name"].text()].append(number)
    budget = limits.Budget(limits.BINDS)
    found: Json = {}
    for group in old["blendShapeMaster"]["blendShapeGroups"].items():
        morphs, colours, transforms = [], [], []
        for bind in group["binds"].items():
            nodes = nodes_of[bind["mesh"].number(-1)] if bind["mesh"].names_one() else []
            budget.spend(len(nodes))
            weight = bind["weight"].number(100) / 100
            morphs += [{"node": node, "index": bind["index"], "weight": weight} for node in nodes]
        for bind in group["materialValues"].items():
            materials, field = (
                materials_of[bind["materialName"].text()],
                bind["propertyName"].text(),
            )
            budget.spend(len(materials))
            if field == "_MainTex_ST":
                target = _transform(bind["targetValue"], scale_first=True)
                transforms += [target | {"material": material} for material in materials]
            elif field in COLOURS:
                given = bind["targetValue"]
                colour = given if field == "_EmissionColor" else _linear(given, 1, 1, 1, 1)
                target = {"type": COLOURS[field], "targetValue": colour}
                colours += [target | {"material": material} for material in materials]
        name = group["name"].text()
        preset = PRESETS.get(group["presetName"].text().lower())
        name = preset or PRESETS.get(name.lower(), name)
        if (morphs or colours or transforms) and (preset or name not in found):
            found[name] = {
                "morphTargetBinds": morphs,
                "materialColorBinds": colours,
                "textureTransformBinds": transforms,
                "isBinary": group["isBinary"],
            }
    return found


def _gaze(first_person: Entry) -> Json:
    by_expression = first_person["lookAtTypeName"].text() == "BlendShape"
    gaze: Json = {"type": "expression" if by_expression else "bone"}
    for name in RANGES:
        curve = first_person[f"lookAt{name}"]
        gaze[f"rangeMap{name}"] = {"inputMaxValue": curve["xRange"], "outputScale": curve["yRange"]}
    return gaze


def _springs(animation: Entry, tree: Tree) -> Json:
    """A group sways every node under its roots, each toward its first child."""
    colliders: list[Json] = []
    groups = []
    for group in animation["colliderGroups"].items():
        first = len(colliders)
        for sphere in group["colliders"].items() if group["node"].names_one() else ():
            shape = {"offset": _vector(sphere["offset"]), "radius": sphere["radius"]}
            colliders.append({"node": group["node"], "shape": {"sphere": shape}})
        groups.append({"colliders": list(range(first, len(colliders)))})
    springs = []
    budget = limits.Budget(limits.BINDS)
    for group in animation["boneGroups"].items():
        joint = {
            "stiffness": group["stiffiness"],
            "gravityDir": _vector(group["gravityDir"]) if group["gravityDir"] else None,
            **{key: group[key] for key in ("dragForce", "gravityPower", "hitRadius")},
        }
        shared = {"colliderGroups": group["colliderGroups"], "center": group["center"]}
        for top in filter(Entry.names_one, group["bones"].items()):
            for node in tree.below(tree.index(top)):
                budget.spend(1)
                tail = {"node": next(iter(tree.children[node]), None)}
                springs.append(shared | {"joints": [joint | {"node": node}, tail]})
    return {"colliders": colliders, "colliderGroups": groups, "springs": springs}


def _vector(entry: Entry) -> list[float]:
    """These were left in Unity's axes, whose z runs the other way."""
    return [entry["x"].number(0), entry["y"].number(0), -entry["z"].number(0)]
