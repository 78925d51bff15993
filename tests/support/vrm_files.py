"""Generated avatars and animations, laid out as real exporters lay theirs out."""

import numpy as np

from support import vrm_shapes as shapes
from support.gltf import Gltf
from support.vrm_shapes import BONES, MORPHS, NODES, STRANDS

ALPHAS = {"skin": "OPAQUE", "clothes": "MASK", "hair": "MASK", "eyes": "BLEND", "mouth": "OPAQUE"}
OUTLINED = ("skin", "clothes")
HUMAN = {name: node for name, node in NODES.items() if not name.startswith("hair")}
OLD_PRESETS = {"blink": "blink", "happy": "joy", "sad": "sorrow", "aa": "a", "oh": "o"}
ATTRIBUTES = ("POSITION", "NORMAL", "TEXCOORD_0", "JOINTS_0", "WEIGHTS_0")
SHADE = (0.8, 0.7, 0.8)  # as VRM 0.x gives it, before gamma
TILT = np.array([0.5, 0.5, 0.5, 0.5])  # a third of a turn: x to y, y to z, z to x
TILT_MATRIX = np.array([[0, 0, 1], [1, 0, 0], [0, 1, 0]])


def humanoid(version=1, triangles=1500, texture=32):
    """The same girl in either version, with textures, morphs and springy hair."""
    sides = dict.fromkeys(ALPHAS, texture) | dict.fromkeys(("eyes", "mouth"), min(texture, 512))
    looks = {name: (ALPHAS[name], shapes.picture(name, side)) for name, side in sides.items()}
    return assembled(version, list(shapes.sheets(triangles, shapes.girl())), looks)


def assembled(version, sheets, looks):
    """`looks` has each material's alpha mode and picture.

    In 0.x she faces -Z and her primitives share one array of vertices. In 1.0 her bones have rest
    rotations and her morphs are sparse.
    """
    file = Gltf()
    facing = np.array([1, 1, 1] if version else [-1, 1, -1])
    inverses = _skeleton(file, facing, TILT_MATRIX if version else np.eye(3))
    skin = {"joints": list(NODES.values()), "inverseBindMatrices": file.accessor(inverses)}
    for name, (alpha, picture) in looks.items():
        plain = {"baseColorTexture": {"index": file.texture(picture)}}
        material = {"name": name, "alphaMode": alpha, "doubleSided": alpha == "MASK"}
        file.add("materials", material | {"pbrMetallicRoughness": plain})
    groups = [[sheet] for sheet in sheets] if version else [sheets]
    primitives = [each for group in groups for each in _primitives(file, group, facing, version)]
    body = {"mesh": file.add("meshes", {"primitives": primitives}), "skin": file.add("skins", skin)}
    node = file.add("nodes", body)
    file.json["scene"] = file.add("scenes", {"nodes": [0, node]})
    file.json["extensions"] = _new_extensions(file, node) if version else _old_extensions(looks)
    return file


def heavy():
    """The avatar of the benchmarks."""
    return humanoid(triangles=60_000, texture=4096)


def _skeleton(file, facing, turn):
    """Gives the inverse bind matrices. Every bone has the same rotation in the world."""
    inverses = []
    for name, (parent, place) in BONES.items():
        offset = turn.T @ ((place - BONES[parent][1]) * facing) if parent else place * facing
        children = [NODES[child] for child in BONES if BONES[child][0] == name]
        node = {"name": name, "translation": offset.tolist(), "children": children}
        file.add("nodes", node | ({} if parent or turn[0, 0] else {"rotation": TILT.tolist()}))
        world = np.eye(4)
        world[:3, :3], world[:3, 3] = turn, place * facing
        inverses.append(np.linalg.inv(world).T)
    return inverses


def _primitives(file, sheets, facing, sparse):
    arrays = [np.concatenate([sheet[field] for sheet in sheets]) for field in range(1, 6)]
    arrays[0], arrays[1] = arrays[0] * facing, arrays[1] * facing
    attributes = {
        name: file.accessor(array, "u2" if name == "JOINTS_0" else "f4")
        for name, array in zip(ATTRIBUTES, arrays, strict=True)
    }
    morphs = [np.concatenate([shapes.morph(sheet, name) for sheet in sheets]) for name in MORPHS]
    targets = [{"POSITION": file.accessor(each * facing, sparse=sparse)} for each in morphs]
    first = 0
    for sheet in sheets:
        yield {
            "attributes": dict(attributes),
            "targets": targets,
            "indices": file.accessor(sheet.triangles.ravel() + first, "u4"),
            "material": [each["name"] for each in file.json["materials"]].index(sheet.material),
        }
        first += len(sheet.positions)


def _new_extensions(file, body):
    for material in file.json["materials"]:
        toon = {
            "shadeColorFactor": [channel**2.2 for channel in SHADE],
            "shadeMultiplyTexture": dict(material["pbrMetallicRoughness"]["baseColorTexture"]),
            "shadingShiftFactor": -0.05,
            "shadingToonyFactor": 0.95,
            "outlineWidthMode": "worldCoordinates" if material["name"] in OUTLINED else "none",
            "outlineWidthFactor": 0.003,
        }
        material["extensions"] = {"VRMC_materials_mtoon": toon}
    presets = {
        name: {"morphTargetBinds": [{"node": body, "index": index, "weight": 1}]}
        for index, name in enumerate(MORPHS)
    }
    joint = {"stiffness": 0.8, "dragForce": 0.4, "gravityPower": 0.1, "hitRadius": 0.02}
    springs = [
        {
            "joints": [joint | {"node": NODES[f"hair{n}_{link}"]} for link in range(4)],
            "colliderGroups": [0],
        }
        for n in range(STRANDS)
    ]
    sphere = {"offset": (TILT_MATRIX.T @ (0, 0.05, 0.01)).tolist(), "radius": 0.12}
    return {
        "VRMC_vrm": {
            "specVersion": "1.0",
            "meta": {
                "name": "Sample",
                "authors": ["A generator"],
                "licenseUrl": "https://vrm.dev/licenses/1.0/",
            },
            "humanoid": {"humanBones": {name: {"node": node} for name, node in HUMAN.items()}},
            "expressions": {"preset": presets},
        },
        "VRMC_springBone": {
            "colliders": [{"node": NODES["chest"], "shape": {"sphere": sphere}}],
            "colliderGroups": [{"colliders": [0]}],
            "springs": springs,
        },
    }


def _old_extensions(looks):
    materials = [
        {
            "name": name,
            "shader": "VRM/MToon",
            "floatProperties": {
                "_CullMode": 0 if alpha == "MASK" else 2,
                "_OutlineWidthMode": int(name in OUTLINED),
                "_OutlineWidth": 0.3,
                "_OutlineColorMode": 1,
            },
            "vectorProperties": {"_ShadeColor": [*SHADE, 1], "_MainTex": [0, 0, 1, 1]},
            "textureProperties": {"_MainTex": number, "_ShadeTexture": number},
            "keywordMap": {"_ALPHATEST_ON": alpha == "MASK", "_ALPHABLEND_ON": alpha == "BLEND"},
        }
        for number, (name, (alpha, _picture)) in enumerate(looks.items())
    ]
    groups = [
        {
            "name": name.title(),
            "presetName": OLD_PRESETS.get(name, "unknown"),
            "binds": [{"mesh": 0, "index": index, "weight": 100}],
        }
        for index, name in enumerate(MORPHS)
    ]
    hair = {
        "bones": [NODES[f"hair{n}_0"] for n in range(STRANDS)],
        "stiffiness": 0.8,
        "dragForce": 0.4,
        "gravityPower": 0.1,
        "gravityDir": {"x": 0, "y": -1, "z": 0},
        "hitRadius": 0.02,
        "center": -1,
        "colliderGroups": [0],
    }
    sphere = {"offset": {"x": 0, "y": 0.05, "z": 0.01}, "radius": 0.12}
    vrm = {
        "meta": {"title": "Sample", "author": "A generator", "licenseName": "CC0"},
        "humanoid": {"humanBones": [{"bone": name, "node": node} for name, node in HUMAN.items()]},
        "materialProperties": materials,
        "blendShapeMaster": {"blendShapeGroups": groups},
        "secondaryAnimation": {
            "boneGroups": [hair],
            "colliderGroups": [{"node": NODES["chest"], "colliders": [sphere]}],
        },
    }
    return {"VRM": vrm}


def animation(seconds=2):
    """The hips sink by a tenth of their height, the left arm rises 60° and a smile grows."""
    file = Gltf()
    _skeleton(file, np.ones(3), TILT_MATRIX)
    smile, eyes = file.add("nodes", {}), file.add("nodes", {})
    file.add("animations", {"channels": [], "samplers": []})
    file.json["extensions"]["VRMC_vrm_animation"] = {
        "specVersion": "1.0",
        "humanoid": {"humanBones": {name: {"node": node} for name, node in HUMAN.items()}},
        "expressions": {"preset": {"happy": {"node": smile}}},
        "lookAt": {"node": eyes},
    }
    about_z = [*TILT_MATRIX.T @ (0, 0, 0.5), 0.75**0.5]
    animate(file, NODES["leftUpperArm"], "rotation", {0: (0, 0, 0, 1), seconds: about_z})
    animate(file, NODES["hips"], "translation", {0: (0, 0.85, 0), seconds: (0, 0.765, 0)})
    animate(file, smile, "translation", {0: (0, 0, 0), seconds: (1, 0, 0)})
    return file


def animate(file, node, path, keys, interpolation="LINEAR"):
    values = np.reshape(list(keys.values()), (-1, 4 if path == "rotation" else 3))
    sampler = {"input": file.accessor(list(keys)), "output": file.accessor(values)}
    (clip,) = file.json["animations"]
    clip["channels"].append(
        {"sampler": len(clip["samplers"]), "target": {"node": node, "path": path}}
    )
    clip["samplers"].append(sampler | {"interpolation": interpolation})


def elaborate():
    """A small avatar that also has constraints, a capsule, MToon's extras and colour binds."""
    file = humanoid(triangles=300, texture=8)
    for node, kind, source, axis in (
        ("hair0_0", "roll", "leftLowerArm", "X"),
        ("hair1_0", "aim", "hair0_2", "NegativeY"),
        ("hair2_0", "rotation", "hair1_0", ""),
    ):
        constrain(file, node, kind, source, **{f"{kind}Axis": axis, "weight": 0.5})
    springs = file.json["extensions"]["VRMC_springBone"]
    capsule = {"offset": [0, 0, 0], "tail": [0.1, 0, 0], "radius": 0.05}
    springs["colliders"].append({"node": NODES["neck"], "shape": {"capsule": capsule}})
    springs["colliderGroups"][0]["colliders"].append(1)
    springs["springs"][5]["center"] = NODES["hips"]
    skin = file.json["materials"][0]
    skin |= {"emissiveFactor": [0.2, 0, 0], "emissiveTexture": {"index": 1}}
    skin["extensions"]["VRMC_materials_mtoon"]["outlineWidthMultiplyTexture"] = {"index": 2}
    for number, material in enumerate(file.json["materials"]):
        material["extensions"]["VRMC_materials_mtoon"] |= {
            "matcapTexture": {"index": number},
            "rimMultiplyTexture": {"index": 2},
            "parametricRimColorFactor": [0.2, 0.1, 0],
            "parametricRimFresnelPowerFactor": 2,
            "parametricRimLiftFactor": 0.1,
            "uvAnimationScrollXSpeedFactor": number % 2,
        }
    transform = {"KHR_texture_transform": {"scale": [2, 1], "offset": [0, 0.5], "rotation": 0.1}}
    skin["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = transform
    presets(file)["happy"] |= {
        "materialColorBinds": [{"material": 4, "type": "color", "targetValue": [1, 0, 0, 1]}],
        "textureTransformBinds": [{"material": 3, "scale": [1, 1], "offset": [0.5, 0]}],
        "overrideBlink": "block",
    }
    file.json["meshes"][0]["weights"] = [0.1] * len(MORPHS)
    file.json["nodes"][NODES["neck"]]["scale"] = [1, 1, 1]
    file.json["nodes"][-1]["matrix"] = np.eye(4).ravel().tolist()
    strand = file.json["meshes"][0]["primitives"][-1]
    strand |= {"mode": 5, "material": file.add("materials", {})}
    strand["attributes"]["COLOR_0"] = strand["attributes"]["NORMAL"]
    return file


def constrain(file, bone, kind, source, **more):
    rule = {"constraint": {kind: {"source": NODES[source], **more}}}
    file.json["nodes"][NODES[bone]]["extensions"] = {"VRMC_node_constraint": rule}


def presets(file):
    return file.json["extensions"]["VRMC_vrm"]["expressions"]["preset"]
