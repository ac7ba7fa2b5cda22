"""Requests that were missed or overruled, and what talk reveals."""

from dataclasses import replace

import pytest

from tests.tables import view_of
from thegame import END_TURN, Game, Pile, Play, Request, Rules, Strength
from thegame.bots import load_bot, play_out
from thegame.coach import review
from thegame.coach.teamwork import tells, unasked
from thegame.engine.notation import Record
from thegame.language import translator
from thegame.language.reviewing import summary
from thegame.language.teamwork import team_remarks, tell_words

EN = translator("en")
FIRST = (30, 35, 50, 60, 90, 95, 99, 20, 41, 43, 45, 47, 49, 71)
DEAL = Game.deal(Rules(2), deck=[*FIRST, *(card for card in range(2, 100) if card not in FIRST)])


def missed(*steps):
    return list(unasked(Record.of(DEAL.after([Play(30, Pile.A), *steps, Play(99, Pile.C), END_TURN])), [2]))


def test_a_trick_that_silence_lost_is_found():
    (found,) = missed(Play(35, Pile.A))
    assert (found.number, found.advised.cards, found.advised.trick, found.play) == (1, (20,), True, Play(35, Pile.A))


def test_nothing_is_missed_by_a_seat_that_asked_or_lost_nothing():
    assert not missed(Request(2, Strength.KEEP_OFF, Pile.A), Play(35, Pile.A)) and not missed()


@pytest.mark.slow
def test_a_silent_team_hears_of_it_in_the_review_and_a_talking_one_does_not():
    silent, talking = (review(play_out(Game.deal(Rules(3), 2), load_bot(name))) for name in ("greedy", "card"))
    assert silent.unasked and not talking.unasked
    assert all(words in summary(EN, silent) for _, words in team_remarks(EN, silent))


def test_a_request_overruled_at_a_cost_is_found():
    asked = [Play(30, Pile.A), Request(2, Strength.KEEP_OFF, Pile.A)]
    found = review(DEAL.after([*asked, Play(60, Pile.A), END_TURN]))
    assert [(each.number, each.pile) for each in found.overruled] == [(1, Pile.A)]
    assert "overruled “keep off” on A" in team_remarks(EN, found)[0][1]


def test_a_request_raises_a_chance_and_silence_lowers_one():
    view = view_of(
        "players: 2/bots: 2 expert/tops: 20 30 90 80/hand: 44 47 50 55 60 64 68/gone:/requests: 2 keep-off a"
    )
    asked, silent = tells(view, [Pile.A, Pile.B])
    assert asked.cards == (10,) and asked.chance > 3 * asked.flat
    assert tell_words(EN, silent) == "Player 2 is silent on B: the chance that they hold 31 or 32 is 0%, not 16%."
    assert not tells(replace(view, rules=Rules(2, requests=False), requests=()))
