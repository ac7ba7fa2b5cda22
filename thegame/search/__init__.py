"""The advisor's judgement: a compiled search, its value network and an exact solver.

Importing this package is cheap. The first question loads numba and compiles, or reads the compiled code from its cache.
"""

from collections.abc import Callable, Sequence
from threading import Event

from thegame.engine.errors import IllegalMove, phrase
from thegame.engine.rules import CARDS, START_TOPS, Pile, Play, Rules, Turn
from thegame.engine.view import View
from thegame.search.estimates import Cancelled, Estimate, Evaluation, Method, Progress, is_rough
from thegame.search.holdings import Holdings

__all__ = [
    "Cancelled",
    "Estimate",
    "Evaluation",
    "Holdings",
    "Method",
    "best_turn",
    "evaluate",
    "is_ready",
    "is_rough",
    "quick_loss",
    "warm_up",
]

_ready = Event()


def evaluate(
    view: View,
    tried: Sequence[Turn] = (),
    *,
    deep: bool = False,
    progress: Progress | None = None,
    trusted: Turn | None = None,
) -> Evaluation:
    """The mover's leading turns, and the prospects of each tried one; one that owes cards is completed at its best.

    If the `trusted` turn is among them, the network's word on it gets no second opinion.
    """
    from thegame.search import advisor

    _check_has_a_move(view)
    return advisor.evaluate(view, [tuple(turn) for turn in tried], deep, progress or (lambda share: None), trusted)


def best_turn(view: View) -> Turn:
    """The turn that `evaluate` puts first."""
    from thegame.search import advisor

    _check_has_a_move(view)
    return advisor.best_turn(view)


def quick_loss(view: View, turn: Turn) -> float:
    """The cards that a turn loses by the network alone: too coarse for a grade, but cheap enough for a whole game."""
    from thegame.search import quick

    _check_has_a_move(view)
    return max(0.0, quick.judged(view, tuple(turn)).cards_left - quick.leading_turns(view, 1)[0].cards_left)


def warm_up(on_ready: Callable[[], object] = lambda: None) -> None:
    """Compile all that hints and grades need. The quick look comes first, and `on_ready` hears of it."""
    from thegame.search.rollouts import second_opinion

    opening = View(Rules(), START_TOPS, tuple(CARDS[:8]), tuple(CARDS[8:]), (8,))
    best = evaluate(opening).options[0]
    _ready.set()
    on_ready()
    second_opinion(opening, best.turn, best)
    Holdings(_after_a_turn()).held()
    evaluate(View(Rules(), START_TOPS, tuple(CARDS[:2]), (), (2,)))


def _after_a_turn() -> View:
    view = View(Rules(2), START_TOPS, tuple(CARDS[:7]), tuple(CARDS[7:]), (7, 7))
    return view.after(Play(card, Pile.A) for card in CARDS[:2]).end_turn(CARDS[7:9])


def is_ready() -> bool:
    """Whether `warm_up` has compiled the quick look. Other work may wait some seconds more."""
    return _ready.is_set()


def _check_has_a_move(view: View) -> None:
    view.check_not_over()
    if view.seat != view.mover:
        raise IllegalMove(phrase("It is player {seat}'s turn."), seat=view.mover)
