import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "runs" / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in prose(PAGES[0])] == []


def test_the_readmes_table_of_products_agrees_with_the_command(memdrill):
    listed = re.findall(r"^(\S+) +(.*?): ([a-z ]+)", memdrill("drivers").stdout, re.MULTILINE)
    rows = re.findall(r"^\| `(\S+)` \| (.*) \| (.*) \|$", prose(PAGES[0]), re.MULTILINE)
    assert len(rows) == len(listed)
    for (name, product, how), (driver, title, verified) in zip(sorted(rows), listed, strict=True):
        assert (name, how) == (driver, verified)
        assert product.startswith(title)
        real = ROOT / "tests" / "real" / f"test_{name.replace('-', '_')}.py"
        assert real.exists() == (how == "run on the real product")
