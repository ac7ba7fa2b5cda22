"""What holds for every table, whatever is clicked."""

import json
import random
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.playing import after_bots, answered, asking, drawn, played_out, press, reloaded, seat_for, update
from thegame import Game, Pile
from thegame.ui.jobs import JobAnswer
from thegame.ui.play.state import BotPlan, Mode

# fmt: off
BUTTONS = [
    ("end-turn", ""), ("undo", ""), ("tick", ""), ("hint", ""), ("why", ""), ("deeper", ""), ("cancel", ""),
    ("go-on", ""), ("rethink", ""), ("show-me", ""), ("cover", ""), ("look", "1"), ("look", "2"), ("first", "2"),
    ("pause", "on"), ("pause", "off"), ("coach", "watching"), ("coach", "off"), ("speed", "waiting"), ("tracker", ""),
    ("sheet", "new"), ("sheet", "share"), ("sheet", "rules"), ("close", ""), ("deal", ""), ("next-deal", ""),
    ("same-deal", ""), ("resume", ""), ("upload", ""), ("redo", ""), ("undo-turns", ""),
    ("ask", "careful"), ("ask", "keep-off"),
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
    seat = played_out(seat_for(players, bots={} if people_only else None, coach=Mode.OFF), turns)
    return press(seat, "coach", "on-request")


@pytest.mark.slow
@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(1, 3), st.booleans(), st.sampled_from([0, 2, 200]), st.lists(CLICKS, min_size=10, max_size=40))
def test_any_clicks_leave_a_legal_game_that_draws_and_survives_a_reload(players, people_only, turns, clicks):
    seat = start(players, people_only, turns)
    for (action, value), junk, index, pile, data in clicks:
        card = (*seat.view.hand, 50)[index % (len(seat.view.hand) + 1)]
        seat = press(seat, action, junk if index == 0 and junk else value, card=card, pile=pile, data=data)
        for question in asking(seat):
            if isinstance(question, BotPlan):
                seat = update(seat, JobAnswer(question, replace(question, bot="greedy").work()))
        json.dumps(drawn(seat, "ru"))
    assert seat.table.game == seat.table.game.rewound(len(seat.table.game.steps))
    assert seat.table.turns == replace(seat.table.record).turns, "a replay gives other turns"
    again = reloaded(seat)
    assert (again.table.game, again.table.people, again.error) == (seat.table.game, seat.table.people, None)


def reshuffled(seat, rng):
    """The same public history over another deal: the cards that the viewer has not seen change places."""
    game = seat.table.game
    hidden = [*game.view(seat.number).unseen, *(seat.view.hand if seat.covered else ())]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    other = Game.deal(game.rules, deck=[swap.get(card, card) for card in game.order], first=game.first)
    record = replace(seat.table.record, game=other.after(game.steps))
    return replace(seat, table=replace(seat.table, record=record))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_reshuffling_hidden_cards_changes_nothing_that_the_browser_gets(seed):
    rng = random.Random(seed)
    begun = played_out(seat_for(1 + seed % 5, seed, bots={} if seed % 4 == 3 else None), turns=1 + seed % 4)
    for seat in (begun, after_bots(begun), press(after_bots(begun), "look", str(begun.table.game.mover))):
        twin = reshuffled(seat, rng)
        assert twin.table.game.order != seat.table.game.order
        for action, value in [("hint", "")] * 3 + [("why", ""), ("sheet", "share"), ("sheet", "new")]:
            seat, twin = (answered(press(each, action, value)) for each in (seat, twin))
            assert drawn(seat) == drawn(twin)
