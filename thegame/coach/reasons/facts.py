"""What can be said about one turn."""

from dataclasses import dataclass
from typing import TypeAlias

from thegame.engine.rules import Pile, Play, Request, Turn

Cards: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Wins:
    """The turn plays the last cards of the game."""

    plays: Turn


@dataclass(frozen=True)
class GetsStuck:
    """The turn still owes a card when nothing fits."""

    cards_left: int


@dataclass(frozen=True)
class BackwardTrick:
    """`play` rewinds its pile from `top`. If `prepared`, this turn put `top` there."""

    play: Play
    top: int
    prepared: bool
    regained: Cards


@dataclass(frozen=True)
class FreePlay:
    """No live card lies between `top` and the card."""

    play: Play
    top: int


@dataclass(frozen=True)
class PassesLiveCards:
    """`play` passes these live cards. If `fewest`, no other play of the hand would pass fewer."""

    play: Play
    passed: Cards
    fewest: bool


@dataclass(frozen=True)
class SharesJump:
    """The first of `plays` jumps, and the others follow it on the same pile, passing only `count` live cards more."""

    plays: Turn
    count: int


@dataclass(frozen=True)
class Jump:
    """How far `play` moves its pile: all that can be said when the played cards are not known."""

    play: Play
    distance: int


@dataclass(frozen=True)
class KeepsPair:
    """Two live cards 10 apart stay in the hand."""

    low: int
    high: int


@dataclass(frozen=True)
class KeepsTrick:
    """`play` stays in the hand, and rewinds its pile as the turn leaves it."""

    play: Play


@dataclass(frozen=True)
class InvitesTrick:
    """The turn leaves a pile at `top`, whose backward card, that of `play`, is still unseen."""

    play: Play
    top: int


@dataclass(frozen=True)
class KeepsPileFresh:
    """The turn jumps on the other pile of the pair, and `pile` still takes the cards that it passes."""

    pile: Pile
    top: int


@dataclass(frozen=True)
class HeedsRequest:
    """The turn stays off a pile that a partner asked about, though a card fits there."""

    request: Request


@dataclass(frozen=True)
class Stops:
    """The turn ends by choice. `play` is the cheapest way to go on, and would pass `passed`."""

    play: Play
    passed: Cards


@dataclass(frozen=True)
class NothingOwed:
    """The turn may end. If not `can_go_on`, it must."""

    can_go_on: bool


Fact: TypeAlias = (
    Wins
    | GetsStuck
    | BackwardTrick
    | FreePlay
    | PassesLiveCards
    | SharesJump
    | Jump
    | KeepsPair
    | KeepsTrick
    | InvitesTrick
    | KeepsPileFresh
    | HeedsRequest
    | Stops
    | NothingOwed
)
