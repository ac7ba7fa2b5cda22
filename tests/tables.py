"""Games and positions for tests to start from."""

from dataclasses import replace
from random import Random

from hypothesis import settings
from hypothesis import strategies as st

from thegame import END_TURN, Game, Pile, Request, Rules, Strength
from thegame.engine.notation import read
from thegame.engine.rules import RULE_SETS

quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)
any_rules = st.builds(Rules, st.integers(1, 5), st.sampled_from(RULE_SETS), st.booleans())
house_rules = st.builds(
    Rules,
    st.integers(1, 5),
    st.sampled_from(RULE_SETS),
    st.booleans(),
    fire=st.booleans(),
    house_hand_size=st.none() | st.integers(4, 8),
    house_minimum=st.none() | st.integers(1, 4),
)
"""Any table at all: with or without On Fire and house rules."""


def view_of(text):
    """The view of a position whose lines are separated by slashes."""
    return read(text.replace("/", "\n")).view


def staged(tops, hands, deck=(), name="standard", **options):
    """A game in progress, with no history."""
    return replace(Game.deal(Rules(len(hands), name, **options), 0), tops=tops, hands=tuple(hands), deck=tuple(deck))


def some_step(game, random):
    """A legal step: mostly a small jump, at times a request or a stop."""
    view = game.view()
    waiting = [seat for seat in view.partners if game.hands[seat - 1]]
    if game.rules.requests and waiting and random.random() < 0.15:
        return Request(random.choice(waiting), random.choice(list(Strength)), random.choice(list(Pile)))
    if (covers := [play for play in view.legal if play.pile in view.due]) and random.random() < 0.95:
        return min(covers, key=lambda play: play.pile.jump(view.tops[play.pile], play.card))
    if not view.owed and (not view.legal or random.random() < 0.8):
        return END_TURN
    return min(view.legal, key=lambda play: play.pile.jump(view.tops[play.pile], play.card) + random.random() * 4)


@st.composite
def games(draw, tables=any_rules):
    """A legal game of any length. A third of the decks are nearly sorted, so that play reaches the end."""
    rules, seed = draw(tables), draw(st.integers(0, 10**6))
    random, first = Random(seed), draw(st.sampled_from(rules.seats))
    if seed % 3:
        game = Game.deal(rules, seed, first=first)
    else:
        game = Game.deal(rules, deck=sorted(range(2, 100), key=lambda card: card + random.random() * 3), first=first)
    for _ in range(draw(st.sampled_from([0, 1, 5, 30, 80, 130, 400]))):
        if game.outcome is None:
            game = game.play(some_step(game, random))
    return game


def reshuffled(game, seat, random):
    """The same game to that seat, with every card that it cannot see dealt anew."""
    hidden = list(game.view(seat).unseen)
    random.shuffle(hidden)
    hands = tuple(
        hand if other == seat else tuple(sorted(hidden.pop() for _ in hand)) for other, hand in enumerate(game.hands, 1)
    )
    return replace(game, hands=hands, deck=tuple(hidden), seed=None, order=())
