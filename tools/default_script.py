"""Compiles the default behaviour script, so that the pet starts no process to read it."""

import json
import sys

from pomelo_assistant.pet.script.source import DEFAULT_PROGRAM
from pomelo_assistant.scripts.reading import read
from pomelo_assistant.scripts.service import DEFAULT

_script, program, mistakes = read(DEFAULT)
if mistakes:
    sys.exit("\n".join(mistakes))
DEFAULT_PROGRAM.write_text(json.dumps(program) + "\n")
