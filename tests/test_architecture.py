"""The layout that docs/architecture.md describes."""

import re


def test_the_page_lists_every_stage(repository):
    page = (repository / "docs" / "architecture.md").read_text(encoding="utf-8")
    packages = {path.parent.name for path in (repository / "extract").glob("*/__init__.py")}
    assert set(re.findall(r"^\|[^|]*\| `(_\w+)` \|", page, re.MULTILINE)) == packages != set()


def test_the_toolkit_names_no_game(repository):
    sources = [
        *(repository / "extract").rglob("*.py"),
        *(repository / "lean/Extract").rglob("*.lean"),
    ]
    assert len(sources) > 100
    assert [path for path in sources if re.search("tn36|ft09|ls20", path.read_text("utf-8"))] == []


def test_every_link_in_the_manual_leads_somewhere(repository):
    patterns = ("*.md", "docs/*.md", "examples/**/README.md")
    pages = [page for pattern in patterns for page in repository.glob(pattern)]
    link = re.compile(r"\]\((?!https?:)([^)#]+)")
    targets = [page.parent / to for page in pages for to in link.findall(page.read_text("utf-8"))]
    assert len(targets) > 50
    assert [target for target in targets if not target.exists()] == []
