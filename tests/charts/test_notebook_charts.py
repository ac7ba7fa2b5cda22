import json

import pytest

from thegame import Game, GameError, Rules
from thegame.charts import chances_chart, paths_chart, ranges_chart

GAME = Game.deal(Rules(players=2), seed=42)


def test_a_chart_brings_its_own_colours_and_width_to_marimo_and_jupyter():
    chart = paths_chart(GAME, lang="ru")
    for spec in (json.loads(chart._mime_()[1]), chart._repr_mimebundle_()["application/vnd.vegalite.v5+json"]):
        assert "var(--" not in json.dumps(spec) and isinstance(spec["width"], int)


def test_the_chances_are_exact():
    assert "7.7% (1/13)" in chances_chart(GAME.view(), [2]).description


def test_cards_that_make_no_sense_are_refused():
    with pytest.raises(GameError, match="no card 100"):
        chances_chart(GAME.view(), [100])
    with pytest.raises(GameError, match="does not hold 10"):
        ranges_chart(GAME.view(), 10)
