import os
import signal

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = [
    "support.desktop",
    "support.input_methods",
    "support.model",
    "support.pet",
    "support.services",
    "support.speech",
    "support.listening",  # last, as it imports the others
]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A run in the background ignores Ctrl+C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

INHERITED = ("XDG_", "LC_", "LANG", "DISPLAY", "WAYLAND", "DBUS_", "PULSE_", "GTK_", "GDK_", "XMOD")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test is a new user with no desktop, and can't reach the real user's."""
    root = tmp_path_factory.mktemp("u")  # short, as socket paths are
    for name in [name for name in os.environ if name.startswith(INHERITED)]:
        monkeypatch.delenv(name)
    for folder in ("家 home", "run", "share"):
        (root / folder).mkdir(mode=0o700)
    for name, value in {
        "HOME": root / "家 home",
        "XDG_RUNTIME_DIR": root / "run",
        "XDG_DATA_DIRS": root / "share",
        "XDG_CONFIG_DIRS": root / "etc",
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={root}/no-bus",
        "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={root}/no-bus",
        "PULSE_SERVER": f"unix:{root}/run/pulse/native",
        "LANG": "C.UTF-8",
        "NO_AT_BRIDGE": "1",
        "ORT_DISABLE_TELEMETRY": "1",
    }.items():
        monkeypatch.setenv(name, str(value))
    return root / "家 home"
