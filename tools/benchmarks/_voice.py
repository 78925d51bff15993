"""For the benchmarks of speaking and listening: the tests' engines and their sound server."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from _desktop import running

from pomelo_assistant.audio import engine_programs

ROOT = Path(__file__).parents[2]
os.environ.update(engine_programs.environment())  # for the engines that the baselines start
subprocess.run([ROOT / "tools/setup-voice"], check=True)
sys.path.append(str(ROOT / "tests"))
from support import listening, speech  # noqa: E402

__all__ = ["listening", "sound_server", "speech"]


@contextmanager
def sound_server() -> Iterator[None]:
    """For a new user, whose runtime folder is their home."""
    os.environ["PULSE_SERVER"] = f"unix:{Path.home()}/pulse/native"
    with ExitStack() as stack:
        speech.SoundServer(lambda *a, **k: stack.enter_context(running(*a, **k)), Path.home())
        yield
