"""The manual's examples run, its links lead somewhere, and its names and figures are those of the code."""

import ast
import doctest
import json
import re
import shlex
import sys
from functools import cache
from pathlib import Path

import pytest

from research import benchmarks, measures, screenshots
from thegame.cli import COMMANDS, load_command, main
from thegame.coach.grades import CARDS_LOST, WIN_CHANCE_LOST
from thegame.course.judging import judge
from thegame.course.lessons import read_lesson
from thegame.engine.notation import read, read_turn

ROOT = Path(__file__).parents[1]
PAGES = sorted(
    page.relative_to(ROOT).as_posix()
    for pattern in ("README*.md", "CHANGELOG.md", "docs/*.md", "research/**/*.md")
    for page in ROOT.glob(pattern)
)
GUIDES = [f"docs/{name}.md" for name in ("playing", "review", "learning", "teaching", "coach")]
READMES = ["README.md", "README.ru.md"]
STRENGTH = "research/results/strength.md"


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", text(page), re.S | re.M)
    assert found
    return found


def row(page, start):
    """The other cells of the first row that begins so."""
    return re.search(rf"^\| {re.escape(start)}.*", text(page), re.M)[0].split("|")[2:-1]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", text(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@cache
def words_on_the_page():
    files = [*ROOT.glob("thegame/ui/**/*.py"), *ROOT.glob("thegame/language/*.py"), *ROOT.glob("notebooks/*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(text(file))))
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command line in a folder with the files that the manual tells its reader to save."""
    for page in ("docs/formats.md", "docs/api.md"):
        for name, content in re.findall(r"Save this as `(\S+)`:\s+```\w+\n(.*?)```", text(page), re.S):
            (tmp_path / name).write_text(content, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def command(line):
        with pytest.raises(SystemExit) as ending:
            main(shlex.split(line)[1:])
        printed = capsys.readouterr()
        assert (ending.value.code, printed.err) == (0, ""), line
        return printed.out

    return command


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!http)([^)\s]+)\)", text(page)):
        file, _, heading = link.partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists() and (not heading or heading in anchors(target)), link


def test_the_pictures_shown_are_those_that_the_script_makes():
    shown = {name for page in PAGES if "results" not in page for name in re.findall(r"images/(\S+)\)", text(page))}
    assert shown == set(screenshots.SHOTS) == {file.name for file in screenshots.IMAGES.iterdir()}


@pytest.mark.slow
@pytest.mark.parametrize("page", GUIDES)
def test_every_label_in_bold_is_on_the_page(page):
    labels = {" ".join(label.split()) for label in re.findall(r"\*\*(.+?)\*\*", text(page), re.S)}
    unknown = labels - words_on_the_page() - {"Run all"}  # That one is marimo's.
    assert labels and not unknown


@pytest.mark.parametrize("page", READMES)
def test_the_readmes_cell_is_the_notebooks(page):
    assert blocks(page, "py")[0] in text("notebooks/start_here.py")


@pytest.mark.parametrize("page", READMES)
def test_the_readmes_wins_are_the_measured_ones(page):
    teams = ("`expert`, no requests", "`expert`, requests", "`greedy`")
    measured = re.findall(r"\*\*([\d.]+%)", "".join(cell for team in teams for cell in row(STRENGTH, team)))
    assert len(measured) == 14
    assert re.findall(r"\| ([\d.]+%)", text(page).replace(",", ".")) == measured


def test_the_grades_thresholds_are_the_coachs():
    rows = [row("docs/coach.md", f"`{grade}`") for grade in ("fine", "inaccuracy", "mistake")]
    stated = [tuple(float(cell.split()[-1]) for cell in cells) for cells in rows]
    assert stated == [(cards, round(100 * wins)) for cards, wins in zip(CARDS_LOST, WIN_CHANCE_LOST, strict=True)]


@pytest.mark.slow
def test_the_python_session_prints_what_it_shows():
    session = doctest.DocTestParser().get_doctest(blocks("docs/api.md", "pycon")[0], {}, "api.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(session)
    assert tried and not failed


@pytest.mark.slow
@pytest.mark.parametrize("code", blocks("docs/api.md", "python"), ids=lambda code: code.splitlines()[0])
def test_each_python_example_runs_by_itself(code):
    exec(code, {})


def test_the_game_files_read_without_a_warning():
    records = [read(example) for example in blocks("docs/formats.md", "game")]
    assert [(len(record.turns), list(record.warnings)) for record in records] == [(3, []), (0, []), (2, [])]


def test_the_lesson_opens_and_its_tempting_turn_is_wrong():
    lesson = read_lesson("club.toml", blocks("docs/learning.md", "toml")[0])
    (exercise,) = lesson.exercises
    assert not lesson.notes and not judge(exercise, exercise.tempting).is_right
    assert judge(exercise, read_turn("18a 20a")).is_right


@pytest.mark.slow
@pytest.mark.parametrize("line", blocks("docs/formats.md", "sh")[0].splitlines() + blocks("docs/api.md", "sh"))
def test_each_command_shown_answers(run, line):
    assert run(line)


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "check evening.game",
        'hint now.game --try "41b 44b"',
        "review evening.game",
        "arena --bot greedy --games 2",
        "hindsight --games 1",
    ],
)
def test_the_json_fields_listed_are_those_printed(run, line):
    listed = set(re.findall(r"`(\w+)`", re.sub(r"\(.*?\)", "", row("docs/formats.md", f"`{line.split()[0]}")[-1])))
    assert set(json.loads(run(f"thegame {line} --json"))) == listed - {"burning", "fire_due"}  # Only On Fire.


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_of_a_command_is_documented(name):
    manual = text("docs/formats.md") + text("docs/install.md")
    options = {option for each in load_command(name).params for option in each.opts}
    assert {option for option in options if option.startswith("--")} <= set(re.findall(r"--[a-z-]+", manual))
    assert f"`{name}" in manual


@pytest.mark.parametrize("name", measures.NAMES)
def test_every_study_has_its_results_or_its_method(name):
    results = text(STRENGTH).partition(f"<!-- {name} -->")[2].partition(f"<!-- /{name} -->")[0]
    has_figures = re.search(r"\d ± \d|\d \(\d|\d%\** \(\d|% ± \d", results)
    assert has_figures if results else f"\n- `{name}` " in text(STRENGTH)


def test_every_benchmark_has_its_method():
    methods = text("research/results/benchmarks.md").partition("## Methods")[2].partition("\n## ")[0]
    assert sorted(re.findall(r"^\| `(\w+)` \|", methods, re.M)) == benchmarks.names()


def test_the_architecture_names_only_files_that_exist():
    paths = re.findall(r"`([\w/.]+(?:/|\.py|\.js))`", text("docs/architecture.md"))
    folders = (ROOT, ROOT / "thegame", ROOT / "thegame/ui")
    assert paths and not [path for path in paths if not any((folder / path).exists() for folder in folders)]
