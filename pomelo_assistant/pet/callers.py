"""Who is asking something of the pet, and who wins."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pomelo_assistant.companion.server import Client

# The user's own hand outranks them all.
SCRIPT, AGENT, ASSISTANT = range(3)


class Caller(NamedTuple):
    rank: int
    client: Client | None = None  # the script has none

    @property
    def is_ours(self) -> bool:
        """Whether it is the pet itself, or a process that the pet started."""
        if self.client is None or self.rank == ASSISTANT:
            return True
        with suppress(OSError):
            status = Path(f"/proc/{self.client.process}/stat").read_bytes()
            return int(status.rpartition(b")")[2].split()[1]) == os.getpid()
        return False
