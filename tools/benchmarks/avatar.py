"""VRM avatars: a frame beside llvmpipe, loading, and what the wandering pet spends on one.

Usage: avatar.py [SECONDS TO WATCH EACH PET [AVATAR.vrm…]]

Ours is all of `Puppet.paint`. llvmpipe is handed ready-made bone matrices, and draws the same
mesh with the same textures, tones, alpha and hulls at 2x; its pixels are read back. It draws no
silhouette, matcap or rim light, and does not downsample.
"""

import sys
import time
from pathlib import Path

import moderngl
import numpy as np
from _desktop import COMMAND, act, cpu_seconds, desktop, dirty_mib, running, wait_for
from _llvmpipe import bone_matrices, check_same_picture, open_context
from _timing import duration, race, report

from pomelo_assistant import places, settings
from pomelo_assistant.avatar import painter, puppet
from pomelo_assistant.avatar._rasterizer import Material
from pomelo_assistant.avatar.character import Character, Paint
from pomelo_assistant.avatar.poses import Pose
from pomelo_assistant.avatar.skins import make_skin
from pomelo_assistant.avatar.vrm import cache

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from support import vrm_files

SIZE = 130
SKIN = make_skin(0, False, "")
WALK = [Pose("walk", index / 10, heading) for heading in (0, 60, 200) for index in range(10)]

VERTEX_SHADER = """#version 330
uniform mat4 bones[%d];
uniform vec4 window; uniform vec3 sun; uniform vec2 lens; uniform float swell;
in vec3 position, normal; in vec2 uv; in vec4 weights; in uvec4 joints;
out vec2 place; out float level;
void main() {
    mat4 skin = bones[joints.x] * weights.x + bones[joints.y] * weights.y
        + bones[joints.z] * weights.z + bones[joints.w] * weights.w;
    vec3 n = normalize(mat3(skin) * normal), p = (skin * vec4(position, 1)).xyz + n * swell;
    level = dot(n, sun) / 2 + 0.5;
    place = uv;
    vec2 seen = (p.xy - vec2(0, lens.y)) * lens.x / (lens.x - p.z) + vec2(0, lens.y);
    gl_Position = vec4(seen * window.xy + window.zw, -p.z, 1);
}"""
FRAGMENT_SHADER = """#version 330
uniform sampler2D ramp, image;
in vec2 place; in float level; out vec4 colour;
void main() { colour = vec4(texture(ramp, vec2(level, 0.5)).rgb, 1) * texture(image, place); %s }"""
ENDINGS = {
    "opaque": "colour.a = 1;",
    "mask": "if (colour.a < 0.5) discard; colour.a = 1;",
    "blend": "",
}


class Llvmpipe:
    """A draw call for each paint, and another for its hull."""

    def __init__(self, context: moderngl.Context, character: Character, size: int) -> None:
        ours = puppet.Puppet(character)
        frame = ours.paint(WALK[0], SKIN, size)
        self.context, self.passes, self.programs = context, [], {}
        self.target = context.simple_framebuffer((2 * frame.width, 2 * frame.height))
        self.pixels = bytearray(16 * frame.width * frame.height)
        self.matrices = {}
        for pose in WALK:
            motions = ours.springs.rig.finish(ours.motions(pose)[0], ours.settled(pose))
            self.matrices[pose] = bone_matrices(character.bones, motions, pose.heading)
        scale = 2 * size * ours.physique.scale
        x, y = 2 * frame.feet[0] / frame.width - 1, 1 - 2 * frame.feet[1] / frame.height
        for alpha in {paint.alpha for paint in character.paints}:
            program = self.programs[alpha] = context.program(
                VERTEX_SHADER % len(character.bones), FRAGMENT_SHADER % ENDINGS[alpha]
            )
            program["window"] = scale / frame.width, scale / frame.height, x, y
            program["lens"] = painter.DISTANCE, painter.EYE_LEVEL
            program["sun"], program["image"] = puppet.LIGHT, 1
        self.vertices = context.buffer(character.vertices)
        triangles = np.frombuffer(character.triangles, "u4").reshape(-1, 3)
        counts, paints, _ = zip(*character.patches, strict=True)
        materials = ours.materials({}, size)
        for index in dict.fromkeys(paints):
            paint, material = character.paints[index], materials[index]
            indices = context.buffer(triangles[np.repeat(paints, counts) == index])
            self._add(paint, material, indices, 0)
            if material.hull:
                self._add(paint, material.hull, indices, paint.outline_width)

    def _add(
        self, paint: Paint, material: Material, indices: moderngl.Buffer, swell: float
    ) -> None:
        ramp = self.context.texture((256, 1), 4, material.ramp)
        ramp.filter, ramp.repeat_x = (moderngl.NEAREST, moderngl.NEAREST), False
        lit = material.texture
        image = ((lit.width, lit.height), 4, lit.texels) if lit else ((1, 1), 4, b"\xff" * 4)
        layout = "3f 3f 2f 4x 4f 4u2", "position", "normal", "uv", "weights", "joints"
        program = self.programs[paint.alpha]
        array = self.context.vertex_array(program, [(self.vertices, *layout)], indices)
        flags = moderngl.DEPTH_TEST | moderngl.BLEND * (paint.alpha == "blend")
        flags |= moderngl.CULL_FACE * (swell > 0 or not paint.two_sided)
        solid = paint.alpha != "blend" or paint.writes_depth
        self.passes.append((array, ramp, self.context.texture(*image), flags, swell, solid))

    def draw(self, pose: Pose) -> None:
        self.target.depth_mask = True
        self.target.use()
        self.target.clear()
        for program in self.programs.values():
            program["bones"].write(self.matrices[pose])
        for array, ramp, image, flags, swell, writes_depth in self.passes:
            self.target.depth_mask = writes_depth
            ramp.use(0)
            image.use(1)
            self.context.enable_only(flags)
            self.context.cull_face = "front" if swell else "back"
            array.program["swell"] = swell
            array.render()
        self.target.read_into(self.pixels, components=4)


def loading(path: Path) -> None:
    """Until the first frame is painted."""
    for what, target in (("the first time", 3), ("from the cache", 0.1)):
        start = time.perf_counter()
        puppet.Puppet(cache.avatar(SIZE).load(path)).paint(Pose(), SKIN, SIZE)
        seconds = time.perf_counter() - start
        print(f"  loading {what}: {duration(seconds)} (target {duration(target)})")


def frames(context: moderngl.Context, path: Path, size: int) -> None:
    character = cache.avatar(size).load(path)
    ours, peer = puppet.Puppet(character), Llvmpipe(context, character, size)
    peer.draw(WALK[12])
    check_same_picture(ours.paint(WALK[12], SKIN, size), peer.pixels)
    seconds = race(
        {
            "ours": lambda: [ours.paint(pose, SKIN, size).width for pose in WALK],
            "peer": lambda: [peer.draw(pose) for pose in WALK],
        },
        rounds=5,
    )
    what = f"  a frame at size {size}, of {len(character.triangles) // 12:,} triangles"
    report(what, seconds["ours"] / len(WALK), "llvmpipe", seconds["peer"] / len(WALK), 2)


def wandering(path: Path, seconds: float) -> None:
    """From its entrance, when every picture is new to it."""
    heavy = len(cache.avatar(SIZE).load(path).triangles) // 12 > 8000
    target = "5%, 50 MiB" if heavy else "1.5%, 25 MiB"
    settings.AVATAR.set(str(path))
    with running(COMMAND) as pet:
        wait_for(places.companion_socket().exists)
        wait_for(lambda: act("get_state")["state"]["avatar"])
        before = cpu_seconds(pet.pid)
        time.sleep(seconds)
        share, memory = (cpu_seconds(pet.pid) - before) / seconds, dirty_mib(pet.pid)
        painted = act("get_state")["state"]["frames_painted"]
    print(
        f"  wandering for {seconds:g} s: {share:.2%} of a core, {memory:.1f} MiB private dirty, "
        f"{painted} frames painted (target {target})"
    )


def main(seconds: str = "18", *files: str) -> None:
    context = open_context()
    with desktop():
        light, heavy = Path.home() / "light.vrm", Path.home() / "heavy.vrm"
        vrm_files.humanoid(triangles=4000, texture=1024).save(light)
        vrm_files.heavy().save(heavy)
        for path in [*(Path(file).resolve() for file in files)] or [light, heavy]:
            print(path.name)
            loading(path)
            for size in (SIZE, 400):
                frames(context, path, size)
            wandering(path, float(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
