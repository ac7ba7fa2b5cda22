"""One thing that can be said about a turn."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Final, TypeAlias

from thegame.engine.rules import Pile, Turn

Cards: TypeAlias = tuple[int, ...]


class Kind(Enum):
    """What the turn does. The comments say what a point's fields hold."""

    WINS = auto()
    GETS_STUCK = auto()  # with `count` cards left
    BURNS = auto()  # it ends with fire due on `pile`
    COVERS_FIRE = auto()  # on `pile`
    LEAVES_FIRE = auto()  # on `pile`; `count` is the chance that the next hand cannot cover it
    RISKS_STUCK = auto()  # `count` is the chance
    STRANDS = auto()  # no chain of tricks brings a pile back to `cards`
    LEAVES_NO_PILE = auto()  # for `cards`
    LEAVES_FEW_PILES = auto()  # just `count`, one or two, for `cards`
    LEAVES_ONE_WAY = auto()  # neither `pile` nor its twin takes `cards`
    SPENDS_FRESH_PILE = auto()  # `pile`; if the other turn starts on it too, `against` is how far
    USES_UP = auto()  # `pile` takes only `count` live cards
    PASSES = auto()  # `cards`, which are `count`; perhaps none
    TALLY = auto()  # it passes `count` live cards net of `runs`, `cards` on two piles. `piles` still take them all
    REGAINS = auto()  # `count` places for live cards
    MOVES = auto()  # the piles by `count`: all that can be said when the played cards are not known
    EMPTIES_HAND = auto()  # with nothing left to draw
    MAKES_TRICK = auto()  # `runs`, and wins back `cards`
    SPENDS_TRICK = auto()  # after a trick on `pile`, it goes on over `count` live cards
    PASSES_UP_TRICK = auto()  # `runs`
    PUTS_OFF_TRICK = auto()  # `runs` could be played before the turn, and still can
    KEEPS_TRICK = auto()  # `runs` can be played as the piles are left
    SAVES_TRICK = auto()  # the same, in place of making it now; it would win back `count`
    SKIPS_FOR_TRICK = (
        auto()
    )  # it jumps over the held `cards`, which `runs` can then play, the first winning back `count`
    SKIPS_IN_HOPE = auto()  # it jumps over the held first of `cards`; the others are unseen and 10 from it
    OPENS_TRICK = auto()  # `pile` is left at `count`, and its backward card, in `cards`, is unseen
    AWAITS_PAIR = auto()  # it keeps the first of `cards`; the others are unseen and 10 from it
    PLAYS_MORE = auto()  # `count` cards more than the other turn; `cards`, if it only adds those
    KEEPS_CHEAP = auto()  # `runs` pass at most `count` live cards each
    LINES_UP = auto()  # the held cards of `runs` then pass `count` live cards, and `against` after the other turn
    KEEPS_EASIER = auto()  # the held cards of `runs` are nearer to a pile than `cards`, which the other turn keeps
    KEEPS_FAR = auto()  # the play of `runs` is the cheapest for its card, and would pass `count`
    PUTS_OFF_JUMP = auto()  # the same, where the other turn only adds such cards
    KEEPS_CRAMPED = auto()  # the play of `runs` is the only one for its card
    EASES_NEXT = auto()  # the held cards' cheapest next turn passes `count`, thanks to keeping `cards`
    JUMPS_OWN = auto()  # `cards` of the hand
    OVERRULES = auto()  # keep off, on `pile`
    IGNORES_CARE = auto()  # careful, on `pile`; with none, on a different pile in each of two turns
    STOPS = auto()  # the cheapest further play, in `runs`, would pass `count`
    MAY_STOP = auto()


STORING: Final = (Kind.KEEPS_TRICK, Kind.SAVES_TRICK, Kind.SKIPS_FOR_TRICK)
HOPING: Final = (Kind.OPENS_TRICK, Kind.AWAITS_PAIR)
UNPLACING: Final = (Kind.STRANDS, Kind.LEAVES_NO_PILE)
CRAMPING: Final = (Kind.LEAVES_FEW_PILES, Kind.LEAVES_ONE_WAY, Kind.USES_UP)
REQUESTS: Final = (Kind.OVERRULES, Kind.IGNORES_CARE)


@dataclass(frozen=True)
class Point:
    """A fact about `turn`. `against` is the other turn's figure in place of `count`, if two are compared."""

    kind: Kind
    turn: Turn
    cards: Cards = ()
    runs: tuple[Turn, ...] = ()
    pile: Pile | None = None
    piles: tuple[Pile, ...] = ()
    count: float = 0
    against: float | None = None

    @property
    def held(self) -> frozenset[int]:
        """The cards of the hand that it names."""
        if self.kind == Kind.SKIPS_IN_HOPE:
            return frozenset(self.cards[:1])
        own = self.cards if self.kind in (Kind.JUMPS_OWN, Kind.PLAYS_MORE, Kind.EASES_NEXT) else ()
        return frozenset(play.card for run in self.runs for play in run).union(own)
