"""The Files family. Importing it declares its tools."""

from pomelo_assistant.tools.files import appending, creating, finding, moving, opening

__all__ = ["appending", "creating", "finding", "moving", "opening"]
