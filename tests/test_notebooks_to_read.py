"""start_here.py and how_the_coach_thinks.py run from top to bottom, and their numbers are right."""

import re
from dataclasses import replace
from statistics import mean
from types import SimpleNamespace

import altair as alt
import marimo as mo
import pytest

from thegame import Game, IllegalMove, Rules
from thegame.bots import load_bot, play_out
from thegame.coach import race_turns
from thegame.coach.facts import endings
from thegame.engine.notation import read_turn
from thegame.odds import at_least_one
from thegame.ui.embedding import loaded
from thegame.ui.launching import APP_FOLDER
from thegame.ui.visit import Visit

pytestmark = pytest.mark.slow
START, COACH = (APP_FOLDER / "notebooks" / name for name in ("start_here.py", "how_the_coach_thinks.py"))
both = pytest.mark.parametrize("notebook", [START, COACH], ids=["start", "coach"])


def run(notebook, lang="en", played=None, **sliders):
    """Every cell's output as text, and the notebook's names. `played` is the game on the reader's table."""
    given = {name: SimpleNamespace(value=value) for name, value in sliders.items()}
    if played:
        given["mine"] = SimpleNamespace(game=played, view=played.view(1))
    if played and notebook == COACH:
        given["game"] = Game.deal(Rules(), 1)
    outputs, names = loaded(notebook).run(defs={"visit": Visit({"lang": lang}), **given})
    shown = (each for each in outputs if each is not None)
    return [each.to_json() if isinstance(each, alt.TopLevelMixin) else mo.as_html(each).text for each in shown], names


@both
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_every_cell_runs_in_the_readers_language(notebook, lang):
    shown, names = run(notebook, lang)
    prose = [each for each in shown if each.startswith('<div class="tg-prose">')]
    labels = [names["tr"](label) for _, label in re.findall(r"""\btr\((["'])(.+?)\1""", notebook.read_text("utf-8"))]
    assert len(prose) > 7 and len(labels) > 8
    assert {bool(re.search("[а-я]", words)) for words in prose + labels} == {lang == "ru"}


@both
def test_a_broken_cell_fails_the_run(notebook, tmp_path):
    broken = tmp_path / notebook.name
    broken.write_text(notebook.read_text("utf-8").replace("view.tops", "view.topz"), "utf-8")
    with pytest.raises(AttributeError, match="topz"):
        run(broken)


def expert_until(rules, seed, stop):
    finished = play_out(Game.deal(rules, seed), load_bot("expert"))
    return next(game for game in finished.history() if stop(game))


TABLES = {
    "untouched": (Rules(), 1, lambda game: True),
    "free to stop": (Rules(), 1, lambda game: game.played == 2),
    "partner to move": (Rules(3), 1, lambda game: game.mover == 2),
    "ending on fire": (Rules(2, fire=True), 1, lambda game: game.due or game.outcome),
    "last card": (Rules(), 39, lambda game: game.cards_left == 1),
    "won": (Rules(), 39, lambda game: game.outcome),
    "lost": (Rules(1, "expert-short"), 1, lambda game: game.outcome),
}


@both
@pytest.mark.parametrize("name", TABLES)
def test_the_cells_follow_any_table(notebook, name):
    game = expert_until(*TABLES[name])
    shown, names = run(notebook, played=game)
    waiting = notebook == COACH and (game.outcome or game.mover != 1)
    assert names["view"] == (Game.deal(Rules(), 1) if waiting else game).view(1)
    assert not re.search(r"\bnan\b", " ".join(shown), re.I)


def test_the_formula_and_the_simulation_agree():
    _, names = run(START, draws=7)
    assert names["view"].tops == (40, 16, 94, 100) and {6, 30} < set(names["view"].unseen)
    assert names["chance"] == pytest.approx(at_least_one(74, 2, 7)) == pytest.approx(names["share"], abs=0.01)
    assert names["chances"][0]["chance"] == 0 < names["chances"][-1]["chance"]


def test_the_coachs_notebook_shows_what_its_words_promise():
    _, names = run(COACH, shuffles=400)
    margins = {each["n"]: each["margin"] for each in names["so_far"]}
    assert margins[400] < 0.6 * margins[100] and names["so_far"][-1]["low"] > 0
    assert min(saved := [deck["saved"] for deck in names["decks"]]) < 0 < mean(saved)
    top, *_, bottom = names["options"]
    assert top.exact and top.win_chance > bottom.win_chance > 0
    for option in (top, bottom):
        assert mean(names["chances_by_draw"](names["ending"], option.turn).values()) == pytest.approx(option.win_chance)


def test_a_deal_that_the_expert_loses_still_gives_a_position_with_a_turn_to_play():
    position = run(COACH)[1]["position"]
    games = [position(seed, deck_size=0) for seed in range(6)]
    assert any(game.deck for game in games) and not any(game.outcome for game in games)


def test_the_possible_turns_are_those_that_the_engine_allows():
    _, names = run(COACH, played=expert_until(Rules(), 39, lambda game: game.cards_left == 6))
    ends = {(end.hand, *sorted(end.tops[:2]), *sorted(end.tops[2:])) for end in endings(names["view"])}
    assert names["possible"] == len(ends) > 5


def test_the_order_of_the_real_deck_changes_nothing():
    game = Game.deal(Rules(), 5)
    assert run(COACH, played=game)[1]["decks"] == run(COACH, played=replace(game, deck=game.deck[::-1]))[1]["decks"]


def test_a_race_takes_whole_turns_and_gives_them_the_same_shuffles():
    view, turn = Game.deal(Rules(), 42).view(), read_turn("9a 22a")
    first, second = race_turns(view, [turn, turn], 10, to_the_end=True)
    assert list(first) == list(second) == list(first.round()) and len(set(first)) > 1
    with pytest.raises(IllegalMove):
        race_turns(view, [turn[:1]], 10)
