"""MToon's matcap and rim light. Both depend only on a normal, so one picture holds their sum."""

from typing import NamedTuple

import numpy as np

from pomelo_assistant.avatar.vrm import tints
from pomelo_assistant.avatar.vrm.glb import Array

WIDEST = 256  # texels
FAINTEST = 0.004  # Less doesn't show, and exporters fill an unused slot with a black image.


class Sheen(NamedTuple):
    matcap: tuple[float, ...] = (1, 1, 1)  # multiplies its texture
    rim: tuple[float, ...] = (0, 0, 0)
    power: float = 5
    lift: float = 0

    def picture(self, matcap: Array | None, size: int) -> Array | None:
        """RGBA, laid out as rasterizer/sheen.pxi reads it; or None if it wouldn't show."""
        side = min(size, WIDEST)
        grid = (2 * np.indices((side, side)) + 1) / side - 1
        places = grid / np.maximum(np.hypot(*grid), 1)
        stretch = 2 / (1 + (places**2).sum(0))
        (down, right), facing = places * stretch, stretch - 1
        rim = (1 - facing + self.lift).clip(0, 1) ** max(self.power, 1e-5)
        light = rim[..., None] * self.rim
        if matcap is not None:
            rows, columns = (
                ((0.5 + 0.495 * way) * count).astype(int)
                for way, count in zip((down, right), matcap.shape[:2], strict=True)
            )
            light += tints.LINEAR[matcap[rows, columns, :3]] * self.matcap
        if (light.max(2) * facing).max() < FAINTEST:  # What is seen edge on covers few pixels.
            return None
        return np.dstack([tints.as_bytes(light), np.full((side, side), 255)]).astype(np.uint8)
