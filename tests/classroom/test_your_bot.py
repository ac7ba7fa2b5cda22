from itertools import pairwise
from runpy import run_path
from types import SimpleNamespace

import altair as alt
import pytest

from tests.classroom.school import NOTEBOOKS
from tests.ui.tabs import Tab
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.lab.arena import Comparison, Results, Team, play_deals
from thegame.ui.classroom.replaying import Replaying
from thegame.ui.embedding import loaded
from thegame.ui.routes import notebook_of
from thegame.ui.visit import Visit


@pytest.mark.slow
def test_each_guided_improvement_gains_on_deals_that_the_notebook_does_not_race():
    cells = run_path(str(NOTEBOOKS / "your_bot.py"))
    bots = [cells[name] for name in ("my_bot", "plays_on", "counts_cards", "looks_ahead")]
    results = [play_deals(Team(bot), Rules(3), range(5000, 5400)) for bot in bots]
    for before, after in pairwise(results):
        gain = Comparison(before, after).cards_left
        assert gain.mean > gain.margin


def test_no_address_opens_the_workshop():
    for params in ({"page": "your_bot"}, {"demo": "your_bot"}, {"page": "review", "tab": "your_bot"}):
        assert notebook_of(params, NOTEBOOKS).name != "your_bot.py"


def test_a_game_is_watched_to_its_end():
    game = play_out(Game.deal(Rules(2), 1), load_bot("greedy"))
    tab = Tab(lambda visit: Replaying(visit, game)).press("next")
    assert game.steps[0].card in [pile["top"] for pile in tab.frame["table"]["piles"]]
    tab.press("run")
    while tab.frame["tick"]:
        tab.press("tick")
    assert str(game.cards_left) in tab.frame["message"] and not tab.press("back").frame["message"]


def test_results_draw_themselves():
    few, many = Results((0, 2, 2, 4)), Results((10, 11, 13, 14))
    picture = few._repr_html_()
    assert "25.0%" in picture and "<title>2: 2</title>" in picture
    assert "-10.0 ± 0.8" in (picture := Comparison(few, many)._repr_html_()) and "First leaves fewer" in picture
    assert "do not tell" in Comparison(few, few)._repr_html_()
    assert "Разница" in Comparison(few, many, lang="ru")._repr_html_()
    assert "0 games" in Results(())._repr_html_()


@pytest.mark.slow
def test_the_race_draws_an_interval_for_each_bot_and_compares_two():
    given = {"visit": Visit(), "deals": SimpleNamespace(value=2), "start": SimpleNamespace(value=True)}
    outputs, names = loaded(NOTEBOOKS / "your_bot.py").run(defs=given)
    (chart,) = (output.to_dict() for output in outputs if isinstance(output, alt.LayerChart))
    assert all(f"'bot': '{name}'" in str(chart) for name in names["results"]) and len(names["results"]) == 7
    assert outputs[-1] == Comparison(names["results"]["my_bot"], names["results"]["greedy"])
    picture = outputs[-1]._repr_html_()
    assert "my_bot" in picture and "greedy" in picture and "First" not in picture and "Second" not in picture
