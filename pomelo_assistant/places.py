"""Where our files live. Each place is looked up when asked for, so it follows the environment."""

import os
from pathlib import Path

import platformdirs


def config() -> Path:
    """Shared with the rest of the Pomelo desktop."""
    return platformdirs.user_config_path() / "pomelo"


def data() -> Path:
    return platformdirs.user_data_path() / "pomelo/assistant"


def state() -> Path:
    return platformdirs.user_state_path() / "pomelo/assistant"


def cache() -> Path:
    return platformdirs.user_cache_path() / "pomelo/assistant"


def runtime() -> Path:
    """For sockets and locks. A login without a runtime folder gets a private one in the cache."""
    given = os.environ.get("XDG_RUNTIME_DIR")
    if given and os.access(given, os.W_OK):
        return Path(given)
    own = cache() / "run"
    own.mkdir(mode=0o700, parents=True, exist_ok=True)
    return own


def expanded(path: str | Path) -> Path:
    """A path as a setting gives it, which may start with ~."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path refuses an unknown ~user)


def settings_file() -> Path:
    return config() / "settings.conf"


def script_files() -> tuple[Path, Path]:
    return config() / "behavior.json", config() / "behavior.toml"


def model_socket() -> Path:
    return runtime() / "pomelo-assistant.sock"


def lease_socket() -> Path:
    """The model's supervisor listens here."""
    return runtime() / "pomelo-assistant-lease.sock"


def companion_address() -> Path:
    """The port's addresses and its token, while it is open."""
    return runtime() / "pomelo-companion.json"


def companion_socket() -> Path:
    return runtime() / "pomelo-companion.sock"


def spare_companion_socket() -> Path:
    """For when this user's pet on another display has the usual one."""
    return runtime() / f"pomelo-companion-{os.environ['DISPLAY'].rpartition(':')[2]}.sock"
