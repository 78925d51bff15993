"""Side-by-side timing, shared by the benchmarks."""

import statistics
import time
from collections.abc import Callable


def race(contenders: dict[str, Callable[[], object]], rounds: int = 15) -> dict[str, float]:
    """Median seconds a call. The contenders take turns, so a busy spell slows them alike."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for run in contenders.values():
        run()
    for _ in range(rounds):
        for name, run in contenders.items():
            start = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def report(what: str, ours: float, peer_name: str, peer: float, target: float) -> None:
    verdict = "met" if peer / ours >= target else "MISSED"
    print(
        f"{what}: {duration(ours)}; {peer_name}: {duration(peer)}; "
        f"{peer / ours:.1f}x (target {target:g}x, {verdict})"
    )


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:.1f} µs" if seconds < 1e-3 else f"{seconds * 1e3:.2f} ms"
