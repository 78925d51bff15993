"""The processes that handle sound, so that an engine's crash or memory is nobody else's."""

import resource
import sys
from importlib import import_module

from pomelo_assistant.audio.listening.process import tell
from pomelo_assistant.failure import Failure

resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a dump would put the recording on disk
try:
    import_module(f"{__package__}.{sys.argv[1]}").main()
except (Failure, OSError) as failure:
    tell("failed", str(failure))
    sys.exit(1)
