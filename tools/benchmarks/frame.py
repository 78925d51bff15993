"""A finished frame, beside Mesa's llvmpipe on one thread.

Ours is all of `Painter.paint`: posing, skinning, filling at 2x, toon light, the face decal,
outlines, downsampling, the mask and the part map. llvmpipe is handed ready-made bone matrices,
ramps and faces; it skins, fills, lights and textures the same mesh at 2x with back faces culled,
and its pixels are read back. It draws no outlines and does not downsample. Both draw the walk,
in which the face doesn't change, and three runs in which it changes every frame. There we draw
each face, and llvmpipe only uploads it.
"""

import moderngl
import numpy as np
from _llvmpipe import bone_matrices, check_same_picture, open_context
from _timing import race, report

from pomelo_assistant.avatar import painter
from pomelo_assistant.avatar.figure import Figure, load_robot
from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.avatar.repertoire import stance_of
from pomelo_assistant.avatar.robot.modelling import VERTEX
from pomelo_assistant.avatar.skins import make_skin

TARGET_SIZE = 130
SKIN = make_skin(0, False, "")
WALK = [Pose("walk", index / 14, heading) for heading in (0, 60, 200) for index in range(14)]
FACES = {
    "talking": [Pose(mouth=index / 20) for index in range(20)],
    "looking round": [Pose(look_x=index / 10 - 1, look_y=index % 3 / 3) for index in range(20)],
    "blinking": [Pose(blink=index / 20) for index in range(20)],
}

VERTEX_SHADER = """#version 330
uniform mat4 bones[%d];
uniform vec4 window;
uniform vec2 lens;
in vec3 position, normal; in vec2 uv; in float shade, row; in vec4 weights; in uvec4 joints;
out vec2 place, level;
void main() {
    mat4 skin = bones[joints.x] * weights.x + bones[joints.y] * weights.y
        + bones[joints.z] * weights.z + bones[joints.w] * weights.w;
    vec3 p = (skin * vec4(position, 1)).xyz;
    float light = dot(normalize(mat3(skin) * normal), vec3(-0.45, 0.66, 0.6)) - shade;
    level = vec2(light / 2 + 0.5, row);
    place = uv;
    vec2 seen = (p.xy - vec2(0, lens.y)) * lens.x / (lens.x - p.z) + vec2(0, lens.y);
    gl_Position = vec4(seen * window.xy + window.zw, -p.z, 1);
}"""
FRAGMENT_SHADER = """#version 330
uniform sampler2D image;
in vec2 place, level; out vec4 colour;
void main() { colour = vec4(texture(image, %s).rgb, 1); }"""


class Llvmpipe:
    """Two draw calls, the face and all the rest, each with one texture look-up a sample."""

    def __init__(self, context: moderngl.Context, figure: Figure, size: int) -> None:
        ours = painter.Painter(figure)
        frame = ours.paint(WALK[0], SKIN, size)
        face = figure.materials.index("face")
        changing = [pose for poses in FACES.values() for pose in poses]
        self.faces = {
            pose: ours.materials(pose, SKIN, size)[face].texture.texels for pose in changing
        }
        self.matrices = {
            pose: bone_matrices(figure.bones, ours.motions(stance_of(pose), pose), pose.heading)
            for pose in WALK + changing
        }
        self.target = context.simple_framebuffer((2 * frame.width, 2 * frame.height))
        self.pixels = bytearray(16 * frame.width * frame.height)
        materials = ours.materials(WALK[0], SKIN, size)
        ramps = context.texture((256, len(materials)), 4, b"".join(m.ramp for m in materials))
        ramps.filter = moderngl.NEAREST, moderngl.NEAREST
        ramps.repeat_x = False
        decal = materials[face].texture
        self.face = texture = context.texture((decal.width, decal.height), 4, decal.texels)

        triangles = np.frombuffer(figure.triangles, "u4").reshape(-1, 3)
        material = np.repeat(
            [figure.materials.index(surface.material) for surface in figure.surfaces],
            [surface.triangles for surface in figure.surfaces],
        )
        rows = np.zeros(len(figure.vertices) // VERTEX.itemsize, "f4")
        rows[triangles] = (material[:, None] + 0.5) / len(materials)
        vertices, row_buffer = context.buffer(figure.vertices), context.buffer(rows)
        self.passes = []
        for image, lookup, chosen, layout, names in (
            (texture, "place", material == face, "3f 24x 4f 4u2", "position weights joints"),
            (
                ramps,
                "level",
                material != face,
                "3f 3f 8x f 4f 4u2",
                "position normal shade weights joints",
            ),
        ):
            program = context.program(VERTEX_SHADER % len(figure.bones), FRAGMENT_SHADER % lookup)
            x, y = 2 * frame.feet[0] / frame.width - 1, 1 - 2 * frame.feet[1] / frame.height
            program["window"] = 2 * size / frame.width, 2 * size / frame.height, x, y
            program["lens"] = painter.DISTANCE, painter.EYE_LEVEL
            extra = (vertices, "24x 2f 28x", "uv") if image is texture else (row_buffer, "f", "row")
            content = [(vertices, layout, *names.split()), extra]
            array = context.vertex_array(program, content, context.buffer(triangles[chosen]))
            self.passes.append((image, program["bones"], array))

    def draw(self, pose: Pose) -> None:
        self.target.use()
        self.target.clear()
        if pose in self.faces:
            self.face.write(self.faces[pose])
        for image, bones, array in self.passes:
            image.use()
            bones.write(self.matrices[pose])
            array.render()
        self.target.read_into(self.pixels, components=4)


def compare(context: moderngl.Context, figure: Figure, size: int) -> None:
    ours, peer = painter.Painter(figure), Llvmpipe(context, figure, size)
    frame = ours.paint(WALK[20], SKIN, size)
    peer.draw(WALK[20])
    check_same_picture(frame, peer.pixels)
    print(f"a {frame.width}x{frame.height} frame")
    for what, poses in {"walking": WALK, **FACES}.items():
        seconds = race(
            {
                "ours": lambda poses=poses: [ours.paint(pose, SKIN, size).width for pose in poses],
                "peer": lambda poses=poses: [peer.draw(pose) for pose in poses],
            }
        )
        mine, theirs = (seconds[who] / len(poses) for who in ("ours", "peer"))
        report(f"  {what}", mine, "llvmpipe", theirs, 3 if size == TARGET_SIZE else 2)


def main() -> None:
    context = open_context()
    figure = load_robot()
    print(f"{len(figure.triangles) // 12} triangles; {context.info['GL_RENDERER']}")
    for size in (TARGET_SIZE, 60, 400):
        compare(context, figure, size)


if __name__ == "__main__":
    main()
