"""The vocabulary of the game, and the rules that need no table."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, IntEnum, StrEnum
from typing import Final, NamedTuple, NoReturn, TypeAlias

from thegame.engine.errors import IllegalMove, ImpossiblePosition, phrase

CARDS: Final = range(2, 100)
TRICK: Final = 10
ALMOST_WON_BELOW: Final = 10
MOST_PLAYERS: Final = 5
FIRE_CARDS: Final = (22, 33, 44, 55, 66, 77)
HAND_SIZES: Final = range(4, 9)
MINIMUMS: Final = range(1, 5)

# For each rule set: the minimum, and the size of a hand at a table of one to five.
_NUMBERS: Final = {
    "standard": (2, (8, 7, 6, 6, 6)),
    "expert": (3, (8, 7, 6, 6, 6)),
    "expert-short": (3, (7, 6, 5, 5, 5)),
}
RULE_SETS: Final = tuple(_NUMBERS)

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
    """How many play, by which rule set, and with which options.

    A house rule replaces the rule set's number. One that only repeats it is dropped, so that equal tables are equal.
    """

    players: int = 1
    name: str = "standard"
    requests: bool = True
    _: KW_ONLY
    fire: bool = False
    house_hand_size: int | None = None
    house_minimum: int | None = None

    def __post_init__(self) -> None:
        if type(self.players) is not int or not 1 <= self.players <= MOST_PLAYERS:
            raise ImpossiblePosition(phrase("The game is for 1 to 5 players, not {players}."), players=self.players)
        if self.name not in RULE_SETS:
            raise ImpossiblePosition(
                phrase("There are no rules called “{name}”: choose standard, expert or expert-short."), name=self.name
            )
        minimum, sizes = _NUMBERS[self.name]
        for house_rule, usual, allowed, refusal in (
            ("house_hand_size", sizes[self.players - 1], HAND_SIZES, phrase("A hand holds 4 to 8 cards, not {given}.")),
            ("house_minimum", minimum, MINIMUMS, phrase("The minimum is 1 to 4 cards a turn, not {given}.")),
        ):
            given = getattr(self, house_rule)
            if given is not None and (type(given) is not int or given not in allowed):
                raise ImpossiblePosition(refusal, given=given)
            if given == usual:
                object.__setattr__(self, house_rule, None)

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)

    @property
    def hand_size(self) -> int:
        return self.house_hand_size or _NUMBERS[self.name][1][self.players - 1]

    def minimum(self, deck_size: int = 1) -> int:
        """The cards that a turn must play when it begins with this many in the deck."""
        return (self.house_minimum or _NUMBERS[self.name][0]) if deck_size else 1

    @property
    def house(self) -> bool:
        """Whether a house rule replaces one of the rule set's numbers."""
        return bool(self.house_hand_size or self.house_minimum)

    def burns(self, card: int) -> bool:
        """Whether this card sets its pile on fire."""
        return self.fire and card in FIRE_CARDS

    def burning(self, tops: Tops) -> tuple[Pile, ...]:
        """The piles with a fire card on top."""
        return tuple(pile for pile in PILES if tops[pile] in FIRE_CARDS) if self.fire else ()


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended: the score and, if it was lost, the seat that could not play or the piles left to burn."""

    cards_left: int
    stuck_seat: int | None = None
    burnt: tuple[Pile, ...] = ()

    @property
    def won(self) -> bool:
        return self.cards_left == 0

    @property
    def almost_won(self) -> bool:
        return 0 < self.cards_left < ALMOST_WON_BELOW
