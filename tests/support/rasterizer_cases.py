"""Random and often hostile input for every entry of the rasterizer. A case is its seed.

It takes the module as an argument, so that tools/fuzz_rasterizer.py can give it a checked build.
"""

import math
import struct
from contextlib import suppress
from random import Random

EXTREMES = (0, -0.0, 1, -1, 1e-30, 1e-6, 0.999999, 255, 1e6, -1e6)
FORBIDDEN = (math.nan, math.inf, -math.inf, 3e38)


class Case:
    def __init__(self, seed):
        self.random = Random(seed)
        self.wildness = self.random.choice((0, 0.02, 0.3))
        self.damaged = self.random.random() < 0.3
        self.bone_count = self.random.randint(1, 9)
        self.bones = self.records(
            struct.pack("i", self.random.randrange(-1, n)) + self.floats(3)
            for n in range(self.bone_count)
        )

    def number(self, low=-1, high=1):
        if self.damaged and self.random.random() < 0.001:
            return self.random.choice(FORBIDDEN)
        if self.random.random() < self.wildness:
            return self.random.choice(EXTREMES)
        return self.random.uniform(low, high)

    def floats(self, count, low=-1, high=1):
        return struct.pack(f"{count}f", *(self.number(low, high) for _ in range(count)))

    def indices(self, form, *counts):
        return struct.pack(form, *map(self.random.randrange, counts))

    def records(self, each):
        content = bytearray(b"".join(each))
        if content and self.damaged and self.random.random() < 0.15:
            at = self.random.randrange(len(content))
            content[at : at + self.random.choice((1, 1, 1, 5))] = [self.random.randrange(256)]
        return bytes(content)

    def some(self, most, fewest=0):
        return range(self.random.randint(fewest, most))

    def motions(self):
        count = self.bone_count
        return self.records(self.floats(7, -0.6, 0.6) + self.floats(3, 0.5) for _ in range(count))

    def material(self, module, swell=0):
        choice = self.random.choice

        def texture():
            width, height = choice(((1, 1), (3, 2), (64, 64), (4096, 1), (1, 4096)))
            wraps = self.random.choices(("repeat", "clamp", "mirror"), k=2)
            return module.Texture(self.random.randbytes(4 * width * height), width, height, *wraps)

        hull = not swell and self.random.random() < 0.3
        return module.Material(
            self.random.randbytes(1024),
            *(texture() if self.random.random() < 0.6 else None for _ in range(2)),
            two_toned=choice((False, True)),
            alpha=choice(("opaque", "mask", "blend", "blend with depth")),
            opacity=choice((0, 1, 1, self.random.random())),
            cutoff=choice((0, 0.5, 1, 1e6)),
            two_sided=choice((False, True)),
            uv=[self.number(-3, 3) for _ in range(4)],
            swell=swell,
            hull=self.material(module, choice((1e-30, 0.01, 0.2, 1))) if hull else None,
            sheen=texture() if self.random.random() < 0.3 else None,
            sheen_mask=texture() if self.random.random() < 0.3 else None,
        )

    def draw(self, module):
        """The frame's width and height, and what `draw` gave."""
        choice, count = self.random.choice, self.random.randint(3, 24)
        vertices = self.records(
            self.floats(9) + self.floats(4, 0, 0.5) + self.indices("4H", *[self.bone_count] * 4)
            for _ in range(count)
        )
        sizes = [self.random.randint(1, 3) for _ in self.some(choice((4, 4, 4, 255)), 1)]
        triangles = self.records(self.indices("3I", *[count] * 3) for _ in range(sum(sizes)))
        surfaces = self.records(struct.pack("I", n) + self.indices("2I", 3, 128) for n in sizes)
        morphs = [
            self.records(self.indices("I", count) + self.floats(6) for _ in self.some(6))
            for _ in self.some(3)
        ]
        mesh = module.Mesh(vertices, triangles, self.bones, surfaces, morphs, choice((False, True)))
        width, height = choice(
            ((1, 1), (4096, 2), (2, 4096), *[self.random.sample(range(1, 90), 2)] * 9)
        )
        silhouette = choice((0, 0.6, 2, 2, 32))
        camera = module.Camera(
            width=width,
            height=height,
            x=self.number(0, width),
            y=self.number(0, height),
            scale=abs(self.number(1, 90)),
            distance=choice((2, 5, 1e6)),
            eye_level=self.number(),
            yaw=self.number(-4, 4),
            pitch=self.number(),
            line=silhouette * self.random.random(),
            silhouette=silhouette,
            light=[self.number() for _ in range(3)],
        )
        materials = tuple(self.material(module) for _ in range(3))
        return (
            width,
            height,
            mesh.draw(self.motions(), camera, materials, 0, self.floats(len(morphs))),
        )

    def swing(self, module):
        """The motions after a few frames."""
        bones = self.bone_count
        rules = self.records(
            self.indices("3I", bones, bones, 3) + self.floats(8) for _ in self.some(3)
        )
        colliders = [self.indices("I", bones) + self.floats(7) for _ in self.some(3, 1)]
        touching = {n: len(self.some(3)) for n in range(bones) if self.random.random() < 0.6}
        joints = self.records(
            struct.pack("2Ii", bone, count, self.random.randrange(-1, bones)) + self.floats(9)
            for bone, count in touching.items()
        )
        touches = self.records(
            self.indices("I", len(colliders)) for _ in range(sum(touching.values()))
        )
        rig = module.Rig(self.bones, rules, joints, self.records(colliders), touches)
        turns = self.floats(4 * len(touching))
        rig.start(self.motions(), turns, self.number())
        for _ in self.some(4):
            travel = [self.number() for _ in range(4)]
            swung = rig.swing(self.motions(), *travel, self.random.randint(1, 60))
            turns = module.mix_turns(turns, swung, self.number(0))
        return rig.finish(self.motions(), turns)


def check(module, seed):
    """Whatever isn't refused gives a sound result. Returns how many of the two were taken."""
    taken = 0
    with suppress(ValueError):
        width, height, (pixels, _, owners, (x, y, across, down)) = Case(seed).draw(module)
        assert (len(pixels), len(owners)) == (4 * width * height, width * height)
        assert 0 <= x <= x + across <= width and 0 <= y <= y + down <= height
        alphas = pixels[3::4]
        assert all(all(map(int.__le__, pixels[channel::4], alphas)) for channel in range(3))
        taken += 1
    with suppress(ValueError):
        assert all(map(math.isfinite, memoryview(Case(seed).swing(module)).cast("f")))
        taken += 1
    return taken
