"""A VRM file of either version, as a Character."""

from collections.abc import Mapping, Sequence

import numpy as np

from pomelo_assistant.avatar.character import Character, Expression
from pomelo_assistant.avatar.vrm import legacy, limits
from pomelo_assistant.avatar.vrm.credits import read_credits
from pomelo_assistant.avatar.vrm.expressions import read_expressions, read_gaze
from pomelo_assistant.avatar.vrm.glb import Glb
from pomelo_assistant.avatar.vrm.images import Images
from pomelo_assistant.avatar.vrm.materials import read_materials
from pomelo_assistant.avatar.vrm.meshes import Geometry, read_geometry
from pomelo_assistant.avatar.vrm.nodes import REQUIRED, Tree
from pomelo_assistant.avatar.vrm.painting import CLEAR, SOLID, Painting
from pomelo_assistant.avatar.vrm.parts import parts_of
from pomelo_assistant.avatar.vrm.patches import patchwork
from pomelo_assistant.avatar.vrm.simplifying import simplified
from pomelo_assistant.avatar.vrm.skeleton import Skeleton, Space
from pomelo_assistant.failure import Failure
from pomelo_assistant.i18n import _

LIGHT_ENOUGH = 6000  # triangles
FULL_DETAIL = 800  # from this size up


def read_avatar(content: bytes, size: int) -> Character:
    """With the detail that shows at that size. Raises Failure with the reason."""
    glb = Glb(content)
    extensions = glb.root["extensions"]
    if not (extensions["VRMC_vrm"] or extensions["VRM"]):
        if extensions["VRMC_vrm_animation"]:
            raise Failure(_("It is an animation, not an avatar."))
        raise Failure(_("It is a 3D model, but not a VRM avatar."))
    tree, is_old = Tree(glb.root), not extensions["VRMC_vrm"]
    root = legacy.upgraded(glb.root, tree) if is_old else glb.root
    vrm = root["extensions"]["VRMC_vrm"]
    humanoid = tree.humanoid(vrm)
    if missing := [name for name in REQUIRED if name not in humanoid]:
        raise Failure(_("It lacks a bone that every avatar needs: {bone}").format(bone=missing[0]))

    expressions = read_expressions(vrm)
    materials = read_materials(root, expressions.animated())
    geometry = _visible(read_geometry(glb, tree, materials, expressions.binds))
    limits.MATERIALS.check(len(np.unique(geometry.materials)))
    scale = _space(geometry, tree, humanoid, turn_round=is_old).scale
    painting = Painting(Images(glb), materials, geometry, scale, size)
    painting.thin_outlines(geometry)
    geometry = _visible(geometry.only(painting.coverage(geometry) != CLEAR))
    # Measured again without what never shows: a short dress is often a long one, partly clear.
    space = _space(geometry, tree, humanoid, turn_round=is_old)
    _move(geometry, space)
    skeleton = Skeleton(root, tree, humanoid, geometry.vertices["bones"], space)
    geometry.vertices["bones"] = skeleton.bone_of_node[geometry.vertices["bones"]]
    if size < FULL_DETAIL and len(geometry.triangles) > LIGHT_ENOUGH:
        geometry = _visible(simplified(geometry, skeleton.bones, painting, size))

    parts = parts_of(geometry, skeleton.bones, skeleton.labels)
    solid = painting.coverage(geometry) == SOLID
    work = patchwork(materials, painting.paints, geometry.materials, parts, solid)
    geometry = geometry.only(work.order)
    morphs = {name: moves.tobytes() for name, moves in geometry.morphs.items() if len(moves)}
    return Character(
        geometry.vertices.tobytes(),
        geometry.triangles.astype(np.uint32).tobytes(),
        skeleton.bones,
        work.patches,
        work.paints,
        painting.textures,
        list(morphs.values()),
        _renumbered(expressions.named, list(morphs), work.paint_of),
        read_gaze(vrm),
        skeleton.colliders,
        skeleton.joints,
        skeleton.constraints,
        read_credits(extensions),
    )


def _visible(geometry: Geometry) -> Geometry:
    if not len(geometry.triangles):
        raise Failure(_("There is nothing in it to draw."))
    return geometry


def _space(geometry: Geometry, tree: Tree, humanoid: Mapping[str, int], turn_round: bool) -> Space:
    """In it the figure stands on the origin, one unit tall unless it reaches out farther."""
    joints = [tree.place(humanoid[name]) for name in REQUIRED]
    points = np.vstack([geometry.vertices["position"], joints])
    origin = tree.place(humanoid["hips"])
    origin[1] = points[:, 1].min()
    x, y, z = (points - origin).T
    extent = max(y.max(), np.hypot(x, z).max() / 0.95)
    if not 1e-6 < extent < 1e12:
        raise Failure(_("There is nothing in it to draw."))
    return Space(origin, np.array([-1, 1, -1] if turn_round else [1, 1, 1]), float(1 / extent))


def _move(geometry: Geometry, space: Space) -> None:
    vertices = geometry.vertices
    vertices["position"] = space.point(vertices["position"])
    vertices["normal"] *= space.facing
    for moves in geometry.morphs.values():
        moves["position"] = space.shift(moves["position"])
        moves["normal"] *= space.facing


def _renumbered(
    expressions: Mapping[str, Expression], morphs: Sequence[str], paint_of: Mapping[int, int]
) -> dict[str, Expression]:
    """Without those that turn out to change nothing."""
    morph_of = {name: [(number, 1.0)] for number, name in enumerate(morphs)}
    found = {}
    for name, each in expressions.items():
        colours = [
            (paint_of[n], field, target) for n, field, target in each.colours if n in paint_of
        ]
        if name in morph_of or colours:
            found[name] = each._replace(morphs=morph_of.get(name, []), colours=colours)
    return found
