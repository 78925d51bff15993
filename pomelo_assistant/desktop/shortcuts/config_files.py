"""Where another program's configuration file is."""

import os
from pathlib import Path

from pomelo_assistant import places


def own(name: str) -> Path:
    return places.config().parent / name


def copies(name: str) -> list[Path]:
    """Those that exist, the user's before the system's."""
    shared = (os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")
    return list(filter(os.path.isfile, (own(name), *(Path(folder, name) for folder in shared))))
