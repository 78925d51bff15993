import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAKER = runpy.run_path(str(ROOT / "tools/doc_tables.py"))


@pytest.mark.parametrize("page", MAKER["TABLES"])
def test_the_tables_match_the_declarations(page):
    assert (ROOT / "docs" / page).read_text() == MAKER["fresh"](page), "run tools/doc_tables.py"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_between_pages_leads_somewhere():
    links = [
        (page.parent / target if target else page, anchor)
        for page in [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    ]
    assert links
    assert [page for page, _anchor in links if not page.exists()] == []
    assert [link for link in links if link[1] and link[1] not in anchors(link[0])] == []


@pytest.mark.parametrize("readme", ["README.md", "README.zh-TW.md"])
def test_the_readme_leads_to_every_page(readme):
    text = (ROOT / readme).read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in text] == []
