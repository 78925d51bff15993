"""A generated avatar with the habits of VRoid Studio's exports.

Nearly everything is a two-sided mask. Textures are atlases, black and clear between their islands.
The face is thin layers, ordered by render queue. The hair is many primitives, the skirt follows the
legs, and there are many colliders, unused morphs, black placeholders and a part that never shows.
The hair has a matcap, and the hair and the clothes a thin rim light.
"""

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from support import vrm_files
from support import vrm_shapes as shapes
from support.vrm_shapes import NODES

SKIN, IRIS, BROW = (255, 224, 204), (32, 160, 96), (200, 0, 200)
RIMMED = ("hair", "clothes")
CELLS = 4  # islands along each side of an atlas
MARGIN = 0.12  # of a cell, on each side of its island
LAYERS = {  # of the face: metres above the skin, and the render queue
    "eyes highlight": (0.0007, -1),
    "eyes iris": (0.0005, -2),
    "eyes white": (0.0003, 0),
    "brows": (0.0003, 0),
}


def studio(version=1, triangles=40_000, texture=2048):
    sheets = list(shapes.sheets(triangles, _surfaces()))
    for material in ("skin", "clothes"):
        for cell, sheet in enumerate(each for each in sheets if each.material == material):
            sheet.uv[:] = (sheet.uv * (1 - 2 * MARGIN) + MARGIN + divmod(cell, CELLS)) / CELLS
    _hang_from_the_legs(sheets[4])
    looks = {
        "skin": ("MASK", _atlas(shapes.picture("skin", 8), texture)),
        "clothes": ("MASK", _atlas(shapes.picture("clothes", 256), texture)),
        "hair": ("MASK", shapes.picture("hair", texture // 2)),
        "mouth": ("MASK", shapes.picture("mouth", 64)),
        "eyes highlight": ("BLEND", _spot((255, 255, 255), (70, 50, 120, 100), (0, 0, 0))),
        "eyes iris": ("BLEND", _spot(IRIS, (48, 16, 208, 240), (255, 255, 255))),
        "eyes white": ("MASK", _spot((255, 255, 255), (0, 0, 255, 255), (0, 0, 0))),
        "brows": ("BLEND", _spot(BROW, (0, 32, 255, 224), (0, 0, 0))),
        "unworn": ("MASK", Image.new("RGBA", (8, 8))),
    }
    file = vrm_files.assembled(version, sheets, looks)
    black, gloss = file.texture(np.zeros((8, 8, 3))), file.texture(_gloss())
    (_finish_new if version else _finish_old)(file, black, gloss)
    for primitive in file.json["meshes"][0]["primitives"]:
        targets = [each | {"NORMAL": each["POSITION"]} for each in primitive["targets"]]
        primitive["targets"] = targets * 9
    return file


def _surfaces():
    for material, share, surface, chain in shapes.girl():
        if material == "hair" and len(chain) > 1:
            for n in range(12):
                yield material, share / 12, _lock(surface, n / 12, 1 / 12), chain
        elif material != "eyes":
            yield material, share, surface, chain
    for x in (0.4, -0.4):
        for material, (raised, _queue) in LAYERS.items():
            latitude, high = (0.24, 0.05) if material == "brows" else (-0.08, 0.22)
            yield material, 0.004, shapes.on_head(x, latitude, 0.19, high, raised), {"head": 0}
    yield "unworn", 0.004, shapes.on_head(0, 0, np.pi, np.pi / 2, 0.3), {"head": 0}


def _lock(strand, start, share):
    return lambda u, v: strand(start + share * u, v)


def _hang_from_the_legs(skirt):
    x, y, _z = skirt.positions.T
    legs, left = ((0.88 - y) / 0.15).clip(0, 1), (0.5 + x / 0.1).clip(0, 1)
    skirt.joints[:, :3] = [NODES[name] for name in ("hips", "leftUpperLeg", "rightUpperLeg")]
    skirt.weights[:, :3] = np.column_stack([1 - legs, legs * left, legs * (1 - left)])


def _atlas(picture, side):
    """Each island is painted two texels past its edge."""
    atlas, cell = Image.new("RGBA", (side, side)), side // CELLS
    inset = int(cell * MARGIN) - 2
    island = picture.resize((cell - 2 * inset,) * 2)
    for row, column in np.ndindex(CELLS, CELLS):
        atlas.paste(island, (column * cell + inset, row * cell + inset))
    return atlas


def _spot(colour, box, unseen):
    image = Image.new("RGBA", (256, 256), (*unseen, 0))
    ImageDraw.Draw(image).ellipse(box, colour)
    return image


def _gloss():
    """A ring of light over the crown."""
    image = Image.new("RGB", (256, 256))
    ImageDraw.Draw(image).arc((-40, 50, 296, 400), 225, 315, (150, 140, 120), 22)
    return image.filter(ImageFilter.GaussianBlur(5))


def _finish_new(file, black, gloss):
    for material in file.json["materials"]:
        material |= {"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": black}}
        material["extensions"]["VRMC_materials_mtoon"] |= {
            "renderQueueOffsetNumber": LAYERS.get(material["name"], (0, 0))[1],
            "matcapTexture": {"index": gloss if material["name"] == "hair" else black},
            "parametricRimColorFactor": [0.5**2.2 * (material["name"] in RIMMED)] * 3,
            "parametricRimFresnelPowerFactor": 20,
            "parametricRimLiftFactor": 0.1,
            "outlineWidthFactor": 0.0008,
        }
    springs = file.json["extensions"]["VRMC_springBone"]
    springs["colliders"] *= 28
    springs["colliderGroups"] = [{"colliders": list(range(28))}]
    for spring in springs["springs"]:
        spring["center"] = NODES["hips"]


def _finish_old(file, black, gloss):
    vrm = file.json["extensions"]["VRM"]
    for material in vrm["materialProperties"]:
        material["renderQueue"] = 3000 + LAYERS.get(material["name"], (0, 0))[1]
        material["floatProperties"]["_OutlineWidth"] = 0.08
        material["vectorProperties"]["_EmissionColor"] = [1, 1, 1, 1]
        material["floatProperties"] |= {"_RimFresnelPower": 20, "_RimLift": 0.1}
        material["vectorProperties"]["_RimColor"] = [0.5 * (material["name"] in RIMMED)] * 4
        matcap = gloss if material["name"] == "hair" else black
        material["textureProperties"] |= {"_EmissionMap": black, "_SphereAdd": matcap}
    vrm["secondaryAnimation"]["colliderGroups"][0]["colliders"] *= 28
