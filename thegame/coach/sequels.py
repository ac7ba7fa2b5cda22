"""What follows a turn: in rollouts, or draw by draw in an exact ending."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Final, NamedTuple

from thegame.coach.advice import Option
from thegame.coach.reasons.points import Cards
from thegame.engine.history import History
from thegame.engine.rules import Turn
from thegame.engine.view import View

SHUFFLES: Final = 120
_LATE: Final = 36
"""With at most this many cards left, rollouts to the very end are quick."""
_LEAST_LEAD: Final = 0.002
"""A fifth of a card. A smaller lead would vanish in the rounding of its figures."""
_TELLING: Final = 0.12
_MOST_NAMED: Final = 4


class Sequel(NamedTuple):
    """A turn's prospects over `SHUFFLES` rollouts. It `leads` if it beats the other, and is `ahead` if clearly.

    Late in a game, `card` is the one that the first turn saves most often, and `left` is how often this one leaves it.
    """

    cards_left: float
    win_chance: float
    leads: bool
    ahead: bool
    card: int | None = None
    left: float = 0.0


class Draws(NamedTuple):
    """Of a turn's `total` draws, `sure` win whatever comes after them, and `hopeless` cannot.

    The sure ones may be just those that hold one of the cards `wanted`, or just those that hold none of the `feared`.
    """

    total: int = 1
    sure: int = 0
    hopeless: int = 0
    wanted: Cards = ()
    feared: Cards = ()


def sequels(view: View, first: Turn, second: Turn) -> tuple[Sequel, Sequel]:
    return _sequels(view, view.history, first, second)


# A page words the same advice at every redraw.
@lru_cache(maxsize=256)
def _sequels(view: View, history: History, first: Turn, second: Turn) -> tuple[Sequel, Sequel]:
    from thegame.search import network, rollouts
    from thegame.search.leftovers import left_at_the_end

    results, _ = rollouts.shuffles(view, [first, second], SHUFFLES, rollouts.horizon(view), "sequels")
    gaps = rollouts.scores(view, results[0] - results[1])
    lead, margin = float(gaps.mean()), 1.96 * float(gaps.std(ddof=1)) / SHUFFLES**0.5
    one, other = (
        Sequel(mean[network.LEFT], mean[network.WIN], gap > _LEAST_LEAD, gap > max(margin, _LEAST_LEAD))
        for mean, gap in zip(results.mean(axis=1).tolist(), (lead, -lead), strict=True)
    )
    if one.ahead and view.cards_left <= _LATE:
        own, others = left_at_the_end(view, [first, second], SHUFFLES).mean(axis=1)
        if (others - own)[card := int((others - own).argmax())] >= _TELLING:
            return one._replace(card=card, left=float(own[card])), other._replace(card=card, left=float(others[card]))
    return one, other


def draws(view: View, options: Sequence[Option]) -> list[Draws]:
    """In an exact ending. Only a solo game has draws that are still open."""
    open_turns = tuple(each.turn for each in options if 0 < each.win_chance < 1)
    found = _draws(view, open_turns) if open_turns else {}
    return [found.get(each.turn, Draws()) for each in options]


@lru_cache(maxsize=256)
def _draws(view: View, turns: tuple[Turn, ...]) -> dict[Turn, Draws]:
    from thegame.search.exact import Ending

    ending = Ending(view)
    return {turn: _summed_up(ending.wins_by_draw(turn), view.unseen) for turn in turns}


def _summed_up(chances: Mapping[Cards, Fraction], unseen: Cards) -> Draws:
    sure = {drawn for drawn, chance in chances.items() if chance == 1}

    def deciding(draws: set[Cards]) -> Cards:
        """The few cards of which any one puts a draw among these, if there is no other way in."""
        cards = {card for card in unseen if all(drawn in draws for drawn in chances if card in drawn)}
        decide = len(cards) <= _MOST_NAMED and all(cards.intersection(drawn) for drawn in draws)
        return tuple(sorted(cards)) if decide and draws else ()

    hopeless = sum(chance == 0 for chance in chances.values())
    return Draws(len(chances), len(sure), hopeless, deciding(sure), deciding(set(chances) - sure))
