"""What can be said against a turn, beside a better one."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from thegame.coach.reasons.facts import Cards
from thegame.engine.rules import Pile, Play, Request, Turn


@dataclass(frozen=True)
class MissesWin:
    """The better turn, `plays`, wins at once."""

    plays: Turn


@dataclass(frozen=True)
class EndsGameEarly:
    """The turn gets stuck with `cards_left`; the better one goes further."""

    cards_left: int


@dataclass(frozen=True)
class StrandsCards:
    """After the turn these live cards fit no pile, and after the better one they do.

    If `for_good`, no chain of backward tricks can bring them back, so the game cannot be won.
    """

    cards: Cards
    for_good: bool


@dataclass(frozen=True)
class RiskOfStuck:
    """The exact chance that the next to move cannot play the minimum, if unseen cards lie at random."""

    own: bool
    risk: Fraction
    better_risk: Fraction


@dataclass(frozen=True)
class MissesTrick:
    """The better turn rewinds a pile from `top` with `play`. If not `thrown_away`, the trick is only put off."""

    play: Play
    top: int
    prepared: bool
    thrown_away: bool


@dataclass(frozen=True)
class WrongOrder:
    """The same cards on the same pile leave it at `top`, and in the order of `plays` at `better_top`."""

    plays: Turn
    top: int
    better_top: int


@dataclass(frozen=True)
class BreaksPair:
    """The better turn keeps these two cards, 10 apart, in the hand."""

    low: int
    high: int


@dataclass(frozen=True)
class ClosesTrick:
    """The better turn leaves `play` open as a backward trick, for whoever holds or draws the card."""

    play: Play
    top: int


@dataclass(frozen=True)
class SpendsFreshPile:
    """After the turn neither pile of this direction takes `passed`; after the better turn one does."""

    pile: Pile
    top: int
    passed: Cards


@dataclass(frozen=True)
class OverrulesRequest:
    """`play` goes against a request that the better turn heeds."""

    play: Play
    request: Request


@dataclass(frozen=True)
class StopsEarly:
    """The turn could go on with `play`, which the better one plays. It passes few cards, or only `sheltered` ones,
    which all keep another pile."""

    play: Play
    passed: Cards
    sheltered: bool = False


@dataclass(frozen=True)
class SkipsOwnCard:
    """`play` jumps over `card` of the same hand, which could go first at no cost. The better turn plays it."""

    play: Play
    card: int


@dataclass(frozen=True)
class StopsLate:
    """`plays` were not owed and pass `passed`; the better turn keeps those cards."""

    plays: Turn
    passed: Cards


@dataclass(frozen=True)
class PassesMore:
    """The turn leaves `count` live cards behind its piles, the better one `better_count`; tricks count against.

    `play` is the costliest card. If `looks_shorter`, the turn moves the piles no further than the better one.
    """

    play: Play
    passed: Cards
    count: int
    better_count: int
    looks_shorter: bool


@dataclass(frozen=True)
class JumpsFurther:
    """The piles move `distance` in all, and `better_distance` in the better turn."""

    plays: Turn
    distance: int
    better_distance: int


@dataclass(frozen=True)
class LeavesOnePile:
    """After the turn these live cards have a single pile left; after the better one they have more."""

    cards: Cards


@dataclass(frozen=True)
class UsesUpPile:
    """After the turn `pile` takes `count` live cards, next to none, and after the better one `better_count`."""

    pile: Pile
    count: int
    better_count: int


@dataclass(frozen=True)
class KeepsCrampedCard:
    """The turn spends `easy`, which had several piles, and keeps `cramped`, which has one. The better one plays it."""

    easy: int
    cramped: int


@dataclass(frozen=True)
class AwkwardHand:
    """The cheapest next `plays` of the kept cards pass `count` live cards, and after the better turn `better_count`."""

    plays: Turn
    count: int
    better_count: int


Drawback: TypeAlias = (
    MissesWin
    | EndsGameEarly
    | StrandsCards
    | RiskOfStuck
    | MissesTrick
    | WrongOrder
    | BreaksPair
    | ClosesTrick
    | SpendsFreshPile
    | OverrulesRequest
    | StopsEarly
    | SkipsOwnCard
    | StopsLate
    | PassesMore
    | JumpsFurther
    | LeavesOnePile
    | UsesUpPile
    | KeepsCrampedCard
    | AwkwardHand
)
