import csv
from fractions import Fraction
from pathlib import Path

import pytest

from pomelo_assistant.text.normalize import words_of

TABLE = Path(__file__).parents[3] / "shared/cases/numbers.tsv"
SUFFIXES = {"number": "", "percent": "%", "seconds": "s"}


@pytest.mark.skipif(not TABLE.exists(), reason="the outside table of numbers is absent")
def test_every_row_is_one_word_with_its_value():
    with TABLE.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        [word] = words_of(row["text"])
        number = word.rstrip("%s")
        assert word == number + SUFFIXES[row["kind"]], row
        assert Fraction(number) == Fraction(row["value"]), row
