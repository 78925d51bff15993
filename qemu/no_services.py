"""A pytest plugin for qemu/test-suite, whose root has no desktop, daemon or compiler."""

import pytest

# Every X server, bus and daemon is started through `start`.
FIXTURES = {"start", "clone"}


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Function]) -> None:
    config.hook.pytest_deselected(items=[i for i in items if FIXTURES & set(i.fixturenames)])
    items[:] = [item for item in items if not FIXTURES & set(item.fixturenames)]
