"""Loads and draws damaged VRM files: fuzz_vrm.py SECONDS FOLDER [FILE…]

Generated files are damaged, and any that are named. One that does anything but load or be refused
with a reason, or that takes long over it, is saved in FOLDER.
"""

import random
import sys
import time
import traceback
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support import vrm_files
from support.vrm_damage import damaged, load_and_draw

from pomelo_assistant.avatar.puppet import Puppet
from pomelo_assistant.avatar.vrm import avatar

SLOW = 3  # seconds of CPU


def fuzz(seconds: float, folder: Path, files: list[Path]) -> bool:
    avatar.LIGHT_ENOUGH = 1000  # so that small files are simplified too
    made = vrm_files.elaborate(), vrm_files.humanoid(0, 300, 8), vrm_files.humanoid(1, 1500, 8)
    originals = [(bytes(file), ".vrm") for file in made] + [(bytes(vrm_files.animation()), ".vrma")]
    originals += [(file.read_bytes(), file.suffix) for file in files]
    puppet = Puppet(avatar.read_avatar(originals[0][0], 60))
    outcomes: Counter[str] = Counter()
    deadline, chance = time.monotonic() + seconds, random.Random()
    while time.monotonic() < deadline:
        original, suffix = chance.choice(originals)
        content, start = damaged(original, chance), time.process_time()
        try:
            outcome = "loaded" if load_and_draw(content, suffix == ".vrma", puppet) else "refused"
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            outcome = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
        outcome = "slow" if time.process_time() - start > SLOW else outcome
        if outcome not in ("loaded", "refused", *outcomes):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{outcome}{suffix}").write_bytes(content)
        outcomes[outcome] += 1
    for outcome, count in outcomes.most_common():
        print(f"{count:6} {outcome}")
    return outcomes.keys() <= {"loaded", "refused"}


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit(not fuzz(float(sys.argv[1]), Path(sys.argv[2]), [*map(Path, sys.argv[3:])]))
