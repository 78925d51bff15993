"""Has another process do what would slow the pet, or stay in its memory."""

import os
from collections.abc import Callable

from pomelo_assistant.pet.loop import Loop
from pomelo_assistant.storage import memory_file


def run_child(loop: Loop, command: list[str], given: bytes, done: Callable[[bytes], None]) -> None:
    """`given` is its input, and `done` gets all of its output. Raises OSError if it can't start."""
    reader, writer = os.pipe()
    output = bytearray()

    def readable() -> None:
        if data := os.read(reader, 65536):
            output.extend(data)
        else:
            loop.selector.unregister(reader)
            os.close(reader)
            done(bytes(output))

    try:
        with memory_file() as memory:
            memory.write(given)
            memory.seek(0)
            files = [(os.POSIX_SPAWN_DUP2, memory.fileno(), 0), (os.POSIX_SPAWN_DUP2, writer, 1)]
            os.posix_spawn(command[0], command, os.environ, file_actions=files)
    except OSError:
        os.close(reader)
        raise
    finally:
        os.close(writer)
    loop.watch(reader, readable)
