"""The vocabulary of the game, and the rules that need no table."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum
from typing import Final, NamedTuple, NoReturn, TypeAlias

from thegame.engine.errors import IllegalMove, ImpossiblePosition, phrase

CARDS: Final = range(2, 100)
TRICK: Final = 10
ALMOST_WON_BELOW: Final = 10
MOST_PLAYERS: Final = 5
RULE_SETS: Final = ("standard", "expert", "expert-short")

Tops: TypeAlias = tuple[int, ...]
START_TOPS: Final[Tops] = (1, 1, 100, 100)


def checked_cards(cards: Iterable[int]) -> tuple[int, ...]:
    """The same cards, if each exists and none comes twice."""
    listed = tuple(cards)
    for card, times in Counter(listed).items():
        if card not in CARDS:
            raise ImpossiblePosition(phrase("There is no card {card}: the cards are 2 to 99."), card=card)
        if times > 1:
            raise ImpossiblePosition(phrase("Card {card} appears more than once."), card=card)
    return tuple(map(int, listed))


class Pile(IntEnum):
    """A and B rise, C and D fall. A pile is its own index into `Tops`."""

    A = 0
    B = 1
    C = 2
    D = 3

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise IllegalMove(phrase("There is no pile {pile}: the piles are A, B, C and D."), pile=value)

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        return format(self.name, spec)

    @property
    def letter(self) -> str:
        """The pile as files and links write it."""
        return self.name.lower()

    @property
    def rises(self) -> bool:
        return self < 2

    def jump(self, top: int, card: int) -> int:
        """How far `card` moves the pile along its direction; a backward trick is -10."""
        return card - top if self < 2 else top - card

    def backward_card(self, top: int) -> int | None:
        """The card that rewinds the pile, if the deck has such a number."""
        card = top - TRICK if self < 2 else top + TRICK
        return card if card in CARDS else None

    def accepts(self, top: int, card: int) -> bool:
        jump = self.jump(top, card)
        return jump > 0 or jump == -TRICK


PILES: Final = tuple(Pile)


class Play(NamedTuple):
    """One card onto one pile."""

    card: int
    pile: Pile

    def __str__(self) -> str:
        return f"{self.card}{self.pile.letter}"


class Strength(StrEnum):
    """What a request asks for; `CLEAR` withdraws it."""

    CAREFUL = "careful"
    KEEP_OFF = "keep-off"
    CLEAR = "clear"


class Request(NamedTuple):
    """A seat's public, non-binding wish about a pile."""

    seat: int
    strength: Strength
    pile: Pile

    def __str__(self) -> str:
        return f"{self.seat} {self.strength} {self.pile.letter}"


class EndTurn(Enum):
    """The step that ends a turn and draws."""

    END_TURN = "end-turn"


END_TURN: Final = EndTurn.END_TURN

Step: TypeAlias = Play | Request | EndTurn
Turn: TypeAlias = tuple[Play, ...]
"""The cards that are still to be played in a turn, in order. Empty means: stop now."""


def write_turn(turn: Turn) -> str:
    """A turn as in files: `20d 30d`."""
    return " ".join(map(str, turn))


@dataclass(frozen=True, slots=True)
class Rules:
    """How many play, by which rule set, and whether they may make requests."""

    players: int = 1
    name: str = "standard"
    requests: bool = True

    def __post_init__(self) -> None:
        if type(self.players) is not int or not 1 <= self.players <= MOST_PLAYERS:
            raise ImpossiblePosition(phrase("The game is for 1 to 5 players, not {players}."), players=self.players)
        if self.name not in RULE_SETS:
            raise ImpossiblePosition(
                phrase("There are no rules called “{name}”: choose standard, expert or expert-short."), name=self.name
            )

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)

    @property
    def hand_size(self) -> int:
        size = {1: 8, 2: 7}.get(self.players, 6)
        return size - 1 if self.name == "expert-short" else size

    def minimum(self, deck_size: int) -> int:
        """The cards that a turn must play when it begins with this many in the deck."""
        if deck_size == 0:
            return 1
        return 2 if self.name == "standard" else 3


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended: the score, and the seat that could not play if it was lost."""

    cards_left: int
    stuck_seat: int | None = None

    @property
    def won(self) -> bool:
        return self.cards_left == 0

    @property
    def almost_won(self) -> bool:
        return 0 < self.cards_left < ALMOST_WON_BELOW
