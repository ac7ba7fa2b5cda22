"""What holds for every table, whatever is clicked."""

import json
import random
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.playing import after_bots, answered, drawn, played_out, press, table_for
from thegame import Game, Pile
from thegame.ui.play.questions import Answer, Plan
from thegame.ui.play.seating import address, arrive
from thegame.ui.play.state import Mode
from thegame.ui.play.update import update

# fmt: off
BUTTONS = [
    ("end-turn", ""), ("undo", ""), ("tick", ""), ("hint", ""), ("why", ""), ("deeper", ""), ("cancel", ""),
    ("go-on", ""), ("rethink", ""), ("show-me", ""), ("cover", ""), ("look", "1"), ("look", "2"), ("first", "2"),
    ("pause", "on"), ("pause", "off"), ("coach", "watching"), ("coach", "off"), ("speed", "waiting"), ("tracker", ""),
    ("sheet", "new"), ("sheet", "share"), ("help", ""), ("close", ""), ("deal", ""), ("next-deal", ""),
    ("same-deal", ""), ("resume", ""), ("upload", ""), ("recall", ""), ("ask", "careful"), ("ask", "keep-off"),
    ("ask", "clear"), ("select", ""), ("play", ""), ("form-players", "5"), ("form-seat-2", "person"),
    ("form-seat-1", "greedy"), ("form-rules", "expert"), ("form-requests", "off"), ("form-seed", "12"),
]
# fmt: on
CLICKS = st.tuples(
    st.sampled_from(BUTTONS + [("play", ""), ("end-turn", ""), ("tick", "")] * 8),
    st.none() | st.text(max_size=4),
    st.integers(0, 8),
    st.sampled_from([*Pile, None]),
    st.binary(max_size=4),
)


@cache
def start(players, people_only, turns):
    table = played_out(table_for(players, bots={} if people_only else None, coach=Mode.OFF), turns)
    return press(table, "coach", "on-request")


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(1, 3), st.booleans(), st.sampled_from([0, 2, 200]), st.lists(CLICKS, min_size=10, max_size=40))
def test_any_clicks_leave_a_legal_game_that_draws_and_survives_a_reload(players, people_only, turns, clicks):
    table = start(players, people_only, turns)
    for (action, value), junk, index, pile, data in clicks:
        card = (*table.view.hand, 50)[index % (len(table.view.hand) + 1)]
        table = press(table, action, junk if index == 0 and junk else value, card=card, pile=pile, data=data)
        for question in table.open_questions:
            if isinstance(question, Plan):
                table = update(table, Answer(question, replace(question, bot="greedy").work()))
        json.dumps(drawn(table, "ru"))
    assert table.game == table.game.rewound(len(table.game.steps))
    assert table.turns == table.record.turns
    again = arrive({name: value for name, value in address(table).items() if value}, 0)
    assert (again.game, again.people, again.error) == (table.game, table.people, None)


def reshuffled(table, rng):
    """The same public history over another deal: the cards that the viewer has not seen change places."""
    game = table.game
    hidden = [*game.view(table.viewer).unseen, *(table.view.hand if table.covered else ())]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    other = Game.deal(game.rules, deck=[swap.get(card, card) for card in game.order], first=game.first)
    record = replace(table.record, game=other.after(game.steps))
    return replace(table, record=record, turns=record.turns)


@pytest.mark.parametrize("seed", range(8))
def test_reshuffling_hidden_cards_changes_nothing_that_the_browser_gets(seed):
    rng = random.Random(seed)
    begun = played_out(table_for(1 + seed % 5, seed, bots={} if seed % 4 == 3 else None), turns=1 + seed % 4)
    for table in (begun, after_bots(begun), press(after_bots(begun), "look", str(begun.game.mover))):
        twin = reshuffled(table, rng)
        assert twin.game.order != table.game.order
        for action, value in [("hint", "")] * 3 + [("why", ""), ("sheet", "share"), ("sheet", "new")]:
            table, twin = (answered(press(each, action, value)) for each in (table, twin))
            assert drawn(table) == drawn(twin)
