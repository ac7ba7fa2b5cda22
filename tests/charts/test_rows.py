import html
import json
import re

import altair as alt
import marimo as mo
import pytest

from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.charts import review_rows, turn_rows
from thegame.coach import review
from thegame.engine.notation import read, read_turn

FOLLOWED = "players: 2\ntops: 1 1 100 100\nhand: 9 39 42 63 77 84 90\ndeck-size: 84\nfollowing: on\n"


def three_turns():
    game = Game.deal(Rules(), 42)
    for turn in ("9a 22a", "36a 39a"):
        game = game.play_turn(read_turn(turn))
    return game.after(read_turn("42a"))


def test_a_row_holds_a_turn_and_the_table_before_it():
    game = three_turns()
    first, second, unfinished = turn_rows(game)
    assert first.view == Game.deal(Rules(), 42).view()
    assert second == {
        **{"turn": 2, "seat": 1, "played": "36a 39a", "cards": 2, "skips": 13 + 2, "tricks": 0},
        **{"A": 22, "B": 1, "C": 100, "D": 100, "hand": "36 39 42 43 63 66 77 84", "deck_size": 88, "cards_left": 96},
    }
    assert unfinished["played"] == "42a" and turn_rows(game.rewound()) == []


def test_one_seats_rows_hold_no_other_hand():
    game = play_out(Game.deal(Rules(3), 1), load_bot("planner"))
    rows = turn_rows(game)
    assert sum(row["cards"] for row in rows) == 98 - game.cards_left and sum(row["tricks"] for row in rows) > 0
    assert turn_rows(game, seat=2) == [row for row in rows if row.view.seat == 2] != []


def test_a_followed_game_has_rows_for_the_partner_without_a_hand():
    record = read(FOLLOWED + "\n9a 90c draw 50 51\n12a 2a")
    mine, theirs = turn_rows(record)
    assert (mine["seat"], theirs["seat"], theirs["hand"], theirs["tricks"]) == (1, 2, None, 1)


def test_altair_and_marimos_table_show_every_column():
    rows = turn_rows(three_turns())
    spec = alt.Chart(alt.Data(values=rows)).mark_line().encode(x="turn:Q", y="skips:Q").to_dict()
    assert json.loads(json.dumps(spec["data"]["values"])) == rows
    sent = html.unescape(re.search(r"data-data='(.*?)'", mo.ui.table(rows).text)[1])
    assert json.loads(json.loads(sent)) == rows


@pytest.mark.slow
def test_a_reviews_rows_add_up_to_its_result():
    game = play_out(Game.deal(Rules(2), 1), load_bot("greedy"))
    rows = review_rows(reviewed := review(game))
    assert all(plain.items() < row.items() for plain, row in zip(turn_rows(game), rows, strict=True))
    assert rows[0]["expected_left"] + sum(row["loss"] + row["luck"] for row in rows) == pytest.approx(game.cards_left)
    assert json.loads(json.dumps(rows)) == rows and review_rows(reviewed, seat=2) == rows[1::2]
