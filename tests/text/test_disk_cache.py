from itertools import count

import pytest

from pomelo_assistant import places
from pomelo_assistant.text.disk_cache import cached


@pytest.fixture
def derivations(home):
    counter = count(1)
    return lambda: cached("table", [home / "source"], lambda: next(counter))


def test_it_is_derived_again_only_when_a_source_changes(home, derivations):
    assert [derivations(), derivations()] == [1, 1]
    (home / "source").write_text("new")
    assert [derivations(), derivations()] == [2, 2]


@pytest.mark.parametrize("damage", [lambda kept: b"", lambda kept: kept[:-1] + b"\x07"])
def test_a_damaged_copy_is_replaced(derivations, damage):
    derivations()
    file = places.cache() / "table"
    file.write_bytes(damage(file.read_bytes()))
    assert [derivations(), derivations()] == [2, 2]


def test_a_cache_that_cannot_be_written_costs_only_time(home, derivations):
    (home / ".cache").write_text("a file, where the folder should be")
    assert [derivations(), derivations()] == [1, 2]
