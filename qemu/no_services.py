"""A pytest plugin for qemu/test-suite, whose root has no desktop, daemon, compiler or pip."""

from pathlib import Path

import pytest

# Every X server, bus and daemon is started through `start`; the last two prepare for some.
FIXTURES = {"start", "clone", "desktop", "services"}
PLACES = (
    "tests/avatar/test_vectorized.py",  # compiles
    "tests/bridge/test_mcp.py",  # the clients of these two are on PyPI alone
    "tests/bridge/test_patience.py",
    "tests/packaging",
)


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    return str(collection_path).endswith(PLACES) or None


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Function]) -> None:
    config.hook.pytest_deselected(items=[i for i in items if FIXTURES & set(i.fixturenames)])
    items[:] = [item for item in items if not FIXTURES & set(item.fixturenames)]


def pytest_fixture_setup(fixturedef: pytest.FixtureDef) -> None:
    if fixturedef.argname in FIXTURES:  # asked for in the middle of a test
        pytest.skip("needs a service")
