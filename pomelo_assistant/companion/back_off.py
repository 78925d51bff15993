"""How long to wait before trying again."""

FIRST, LONGEST = 0.5, 30.0  # seconds
STEADY = 20  # seconds: an attempt that lasted this long had worked


class BackOff:
    def __init__(self) -> None:
        self._pause = 0.0

    def after(self, lasted: float) -> float:
        self._pause = FIRST if lasted >= STEADY else min(max(FIRST, 2 * self._pause), LONGEST)
        return self._pause
