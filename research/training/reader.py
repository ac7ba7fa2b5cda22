"""Fits the small model that weighs what a turn says about each card, on games of several kinds of player."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from research.training.learner import Soap
from thegame.bots import load_bot, play_out
from thegame.engine.game import Game
from thegame.engine.rules import CARDS, END_TURN, RULE_SETS, TRICK, Play, Rules
from thegame.search.kernel.bridge import opening
from thegame.search.kernel.compiler import Struct, compiled, new
from thegame.search.kernel.reading import READING, STRONGEST, describe_card, note_card, note_end, survey
from thegame.search.network import CUES, READER_SHAPES, Floats, Layers

GAMES: Final = 2400
PARTNERS: Final = {"expert": 0.42, "card": 0.38, "planner": 0.12, "greedy": 0.08}
"""No single way of playing dominates, so the model cannot become a code among experts."""

# A card's chance before a turn is a cue, and comes from the model itself: so it is fitted again on its own chances.
_RATES = (0.01, 0.006, 0.003, 0.0007)
_TURNS_PER_BATCH = 64


class _Turn(NamedTuple):
    """For each live card at the end of a turn: its cues, its log odds before, and whether the mover kept it."""

    cues: Floats
    before: Floats
    kept: NDArray[np.bool_]


def example_game(seed: int) -> Game:
    random = Random(f"reader {seed}")
    name = random.choices(RULE_SETS, (0.7, 0.2, 0.1))[0]
    rules = Rules(random.choice((2, 2, 2, 3, 3, 4, 5)), name, random.random() < 0.25)
    return play_out(Game.deal(rules, seed), load_bot(random.choices(list(PARTNERS), list(PARTNERS.values()))[0]))


@compiled
def describe_cards(reading: Struct, seat: int, cues: Floats) -> None:
    """The cues of the turn that is about to end, in a row for each card."""
    survey(reading)
    for card in range(2, 100):
        if reading.live[card + TRICK]:
            describe_card(reading, seat, card, cues[card])


def _turns(game: Game, layers: Layers) -> Iterator[_Turn]:
    reading, cues = new(READING), np.zeros((CARDS.stop, CUES), np.float32)
    if opening(game.view(), reading, layers) is None:
        return
    dealt = game.rewound()
    hands, deck = [set(hand) for hand in dealt.hands], iter(dealt.deck)
    for event in game.view().history:
        seat = event.mover - 1
        if isinstance(event.step, Play):
            note_card(reading, seat, event.step.card, int(event.step.pile))
            hands[seat].remove(event.step.card)
        elif event.step is END_TURN:
            live = np.flatnonzero(reading["live"]) - TRICK
            if 0 < len(hands[seat]) < len(live):
                describe_cards(reading, seat, cues)
                chances = np.clip(reading["chances"][seat, live], 1e-4, 1 - 1e-3)
                yield _Turn(cues[live], np.log(chances / (1 - chances)), np.isin(live, list(hands[seat])))
            note_end(reading, seat)
            hands[seat].update(next(deck) for _ in range(event.drawn))


def _gradients(layers: Layers, turns: Sequence[_Turn]) -> Layers:
    """Of the cross-entropy, after shifting each turn's log odds so that its chances add up to the cards kept."""
    cues, before, kept = (np.concatenate(column) for column in zip(*turns, strict=True))
    which = np.repeat(np.arange(len(turns)), [len(turn.kept) for turn in turns])
    units = np.maximum(cues @ layers[0][:-1] + layers[0][-1], 0)
    total = units @ layers[1]
    softening = STRONGEST / (STRONGEST + np.abs(total))
    odds = np.exp(before + total * softening)
    for _ in range(6):
        chances = odds / (1 + odds)
        step = np.bincount(which, kept - chances) / (np.bincount(which, chances * (1 - chances)) + 1e-3)
        odds *= np.exp(np.clip(step, -1.5, 1.5))[which]
    error = ((odds / (1 + odds) - kept) * softening**2 / len(turns)).astype(np.float32)
    inner = np.outer(error, layers[1]) * (units > 0)
    return [np.vstack([cues.T @ inner, inner.sum(axis=0)]), error @ units]


def fit_reader(games: Sequence[Game]) -> Layers:
    random = np.random.default_rng(0)
    layers = [(random.standard_normal(READER_SHAPES[0]) / 4).astype(np.float32), np.zeros(READER_SHAPES[1], np.float32)]
    optimisers = [Soap(np.atleast_2d(layer).shape) for layer in layers]
    for rate in _RATES:
        turns = [turn for game in games for turn in _turns(game, layers)]
        for _ in range(2):
            for batch in np.array_split(random.permutation(len(turns)), 1 + len(turns) // _TURNS_PER_BATCH):
                found = _gradients(layers, [turns[index] for index in batch])
                for soap, layer, gradient in zip(optimisers, layers, found, strict=True):
                    soap.step(np.atleast_2d(layer), np.atleast_2d(gradient), rate)
    return layers
