"""The manual leads nowhere that does not exist, and its generated sections are filled."""

import re
from pathlib import Path

import pytest

from research import benchmarks, measures

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("research/**/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!http)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        file, _, heading = link.partition("#")
        target = page.parent / file if file else page
        assert target.is_file() and (not heading or heading in anchors(target)), link


@pytest.mark.parametrize("name", ["README.md", "README.ru.md"])
def test_the_readmes_cell_is_the_notebooks(name):
    cell = re.search(r"```py\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.S)[1]
    assert any(cell in notebook.read_text(encoding="utf-8") for notebook in ROOT.glob("notebooks/*.py"))


@pytest.mark.parametrize("name", measures.NAMES)
def test_every_study_has_its_findings(name):
    text = (ROOT / "research/results/strength.md").read_text(encoding="utf-8")
    assert "%" in text.partition(f"<!-- {name} -->")[2].partition(f"<!-- /{name} -->")[0]


@pytest.mark.parametrize("name", benchmarks.names())
def test_every_benchmark_is_reported(name):
    assert f"python -m research bench {name}`" in (ROOT / "research/results/benchmarks.md").read_text(encoding="utf-8")


def test_the_architecture_names_only_files_that_exist():
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`([\w/.]+(?:/|\.py|\.js))`", text)
    folders = (ROOT, ROOT / "thegame", ROOT / "thegame/ui")
    assert paths and not [path for path in paths if not any((folder / path).exists() for folder in folders)]
