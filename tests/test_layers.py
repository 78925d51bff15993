"""Imports point downward, as docs/architecture.md draws them."""

import re
from pathlib import Path

import pytest

import pomelo_assistant

PACKAGE = Path(pomelo_assistant.__file__).parent
BELOW = {
    "text": set(),
    "bridge": {"pet", "companion"},
    "scripts": {"pet", "avatar", "companion", "desktop"},
    "audio": {"desktop", "downloads", "text"},
    "avatar": set(),
    "downloads": set(),
    "desktop": {"text"},
    "companion": {"desktop"},
    "tools": {"companion", "desktop", "text"},
    "quick": {"tools", "desktop", "text"},
    "model": {"tools", "downloads", "desktop", "text"},
    "assistant": {"quick", "model", "tools", "audio", "companion", "desktop", "text"},
    "pet": {"avatar", "audio", "companion", "desktop"},
}


@pytest.mark.parametrize("layer", BELOW)
def test_a_layer_imports_only_those_below_it(layer):
    source = "".join(file.read_text() for file in (PACKAGE / layer).rglob("*.py"))
    imported = set(re.findall(r"from pomelo_assistant\.(\w+)", source)) & {*BELOW, "ui"}
    assert imported - {layer} <= BELOW[layer]
    assert not re.search(r"import .*\bGtk\b", source)
