"""Puzzles for the advanced course: turns in which a lesson's rule departs from the first strategy card."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import inf
from random import Random
from typing import Final

from research.strategy.dilemmas import Dilemma, dilemmas, reading_case, turn_starts
from thegame.bots import load_bot, play_out
from thegame.coach.grades import size
from thegame.course.exercises import Exercise
from thegame.course.reading import LastTurn, held_chances
from thegame.course.topics import LIMITS, Skill
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import Rules
from thegame.engine.view import View
from thegame.search import quick

_CLEAR_GAIN: Final = 0.52
"""By `grades.size`: a little more than an inaccuracy."""
_PROMISING: Final = 0.2
_SWAPS: Final = 25
_LONGEST_ANSWER: Final = 4
_MOST_CARDS_LEFT: Final = 15
_TIMES_LIKELIER: Final = 3


def candidates(wanted: Collection[Skill], players: int, seed: int) -> Iterator[Exercise]:
    """One game's positions in which an idea holds, not yet measured."""
    random = Random(seed)
    if Skill.READING in wanted:
        yield from _readings(Rules(players, requests=False), seed)
    if not (skills := set(wanted) - {Skill.READING}):
        return
    three = Skill.THREE_CARDS in skills and random.random() < 1.5 / len(skills)
    rules = Rules(players, "expert" if three else "standard")
    moments = [each for each in turn_starts(play_out(Game.deal(rules, seed), load_bot("card"))) if len(each.deck) > 20]
    for moment in random.sample(moments, len(moments)):
        view = moment.view()
        best, plain = quick.leading_turns(view, 1)[0], quick.judged(view, load_bot("card").plan(view))
        promising = size(plain.cards_left - best.cards_left, best.win_chance - plain.win_chance) > _PROMISING
        for dilemma in dilemmas(view, [best.turn]) if promising else ():
            near_its_rule = dilemma.skill in skills and dilemma.price <= LIMITS[dilemma.skill][-1]
            if near_its_rule and (game := sharpened(moment, dilemma, random)):
                skills.remove(dilemma.skill)
                position = Exercise.position_of(Record.of(game))
                yield Exercise(position, dilemma.skill, accepted=(dilemma.bold,), tempting=dilemma.plain)


def sharpened(game: Game, dilemma: Dilemma, random: Random) -> Game | None:
    """The game with some of the mover's other cards swapped with the deck's, until the idea clearly gains.

    In most real positions these ideas gain a fraction of a card, which is too little to call an answer wrong.
    """
    view, order = game.view(), list(game.order)
    involved = {card for card, _ in dilemma.bold + dilemma.plain}
    gain, deck = _gain(view, dilemma), list(game.deck)
    for _ in range(_SWAPS if gain > -1 and len(involved) < len(view.hand) else 0):
        if gain >= _CLEAR_GAIN:
            break
        held, drawn = random.choice([card for card in view.hand if card not in involved]), random.choice(deck)
        swap = {held: drawn, drawn: held}
        hand, unseen = (tuple(sorted(swap.get(card, card) for card in each)) for each in (view.hand, view.unseen))
        if (more := _gain(other := replace(view, hand=hand, unseen=unseen), dilemma)) > gain:
            view, gain = other, more
            order, deck = ([swap.get(card, card) for card in each] for each in (order, deck))
    return Game.deal(game.rules, deck=order).after(game.steps) if gain >= _CLEAR_GAIN else None


def _gain(view: View, dilemma: Dilemma) -> float:
    """What the idea gains over the plain turn, less twice its own loss. At most 0 unless its rule calls for it."""
    skill, bold, plain, _ = dilemma
    counts = [each.price for each in dilemmas(view, [bold]) if (each.skill, each.plain) == (skill, plain)]
    if len(bold) > _LONGEST_ANSWER or not counts:
        return -inf
    best, idea, usual = quick.leading_turns(view, 1)[0], quick.judged(view, bold), quick.judged(view, plain)
    if best.cards_left > _MOST_CARDS_LEFT:
        return -inf
    gain = size(usual.cards_left - idea.cards_left, idea.win_chance - usual.win_chance)
    gain -= 2 * size(idea.cards_left - best.cards_left, best.win_chance - idea.win_chance)
    excess = counts[0] - LIMITS[skill][0]
    return gain if excess <= 0 else min(gain, 0) - excess / 10


def _readings(rules: Rules, seed: int) -> Iterator[Exercise]:
    """A card that the last player let go by, and one nearby that they had no use for."""
    moments, random = list(turn_starts(play_out(Game.deal(rules, seed), load_bot("card"))))[2:30], Random(seed)
    for moment in random.sample(moments, len(moments)):
        if (last := LastTurn.before(view := moment.view())) is None:
            continue
        cases = {card: reading_case(last, card) for card in view.unseen}
        if not (let_go := [card for card, case in cases.items() if case == 0]):
            continue
        cheap = random.choice(let_go)
        chances = held_chances(view, view.unseen)
        likely = (
            card for card, case in cases.items() if case == 2 and chances[card] > _TIMES_LIKELIER * chances[cheap]
        )
        if other := min(likely, key=lambda card: abs(card - cheap - random.choice((-15, 15))), default=None):
            cards = min(cheap, other), max(cheap, other)
            yield Exercise(Exercise.position_of(Record.of(moment)), Skill.READING, 2, cards=cards)
