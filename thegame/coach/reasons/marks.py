"""Which cards and piles a reason is about."""

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from thegame.coach.reasons import Reason, drawbacks, facts
from thegame.engine.rules import Pile, Play


class Marks(NamedTuple):
    """What to light up: cards of the hand, piles, and the live cards that are passed, stranded or won back."""

    cards: frozenset[int] = frozenset()
    piles: frozenset[Pile] = frozenset()
    passed: frozenset[int] = frozenset()


def marks(reasons: Iterable[Reason]) -> Marks:
    """All that these reasons point at."""
    total = Marks()
    for each in map(_marks, reasons):
        total = Marks(total.cards | each.cards, total.piles | each.piles, total.passed | each.passed)
    return total


def _marks(reason: Reason) -> Marks:
    match reason:
        case facts.BackwardTrick(play, top, prepared, regained):
            return _of_plays([play, Play(top, play.pile)] if prepared else [play], regained)
        case drawbacks.MissesTrick(play, top, prepared):
            return _of_plays([play, Play(top, play.pile)] if prepared else [play])
        case (
            facts.PassesLiveCards(play, passed)
            | drawbacks.StopsEarly(play, passed)
            | drawbacks.PassesMore(play, passed)
        ):
            return _of_plays([play], passed)
        case facts.FreePlay(play) | facts.Jump(play) | facts.KeepsTrick(play) | drawbacks.OverrulesRequest(play):
            return _of_plays([play])
        case facts.InvitesTrick(play) | drawbacks.ClosesTrick(play):
            return Marks(piles=frozenset([play.pile]), passed=frozenset([play.card]))
        case drawbacks.SkipsOwnCard(play, card):
            return _of_plays([play, Play(card, play.pile)])
        case drawbacks.StopsLate(plays, passed):
            return _of_plays(plays, passed)
        case (
            facts.Wins(plays)
            | facts.SharesJump(plays)
            | drawbacks.MissesWin(plays)
            | drawbacks.WrongOrder(plays)
            | drawbacks.JumpsFurther(plays)
            | drawbacks.AwkwardHand(plays)
        ):
            return _of_plays(plays)
        case facts.KeepsPair(one, other) | drawbacks.BreaksPair(one, other) | drawbacks.KeepsCrampedCard(one, other):
            return Marks(cards=frozenset([one, other]))
        case facts.Stops(_, cards) | drawbacks.StrandsCards(cards) | drawbacks.LeavesOnePile(cards):
            return Marks(passed=frozenset(cards))
        case facts.KeepsPileFresh(pile) | drawbacks.UsesUpPile(pile):
            return Marks(piles=frozenset([pile]))
        case drawbacks.SpendsFreshPile(pile, _, passed):
            return Marks(piles=frozenset([pile]), passed=frozenset(passed))
        case facts.HeedsRequest(request):
            return Marks(piles=frozenset([request.pile]))
        case facts.GetsStuck() | facts.NothingOwed() | drawbacks.EndsGameEarly() | drawbacks.RiskOfStuck():
            return Marks()
        case _:
            assert_never(reason)


def _of_plays(plays: Iterable[Play], passed: Iterable[int] = ()) -> Marks:
    listed = tuple(plays)
    return Marks(frozenset(play.card for play in listed), frozenset(play.pile for play in listed), frozenset(passed))
