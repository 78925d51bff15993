import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("page", ["settings.md", "commands.md"])
def test_the_tables_match_the_declarations(page):
    fresh = runpy.run_path(str(ROOT / "tools/doc_tables.py"))["fresh"]
    assert (ROOT / "docs" / page).read_text() == fresh(page), "run tools/doc_tables.py"


def test_every_link_between_pages_leads_somewhere():
    links = [
        (page.parent / target).resolve()
        for page in [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
