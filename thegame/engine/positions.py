"""A position as a person describes it, and following a game with cardboard cards from there.

A position is checked against the rules, and completed by guesses if the played cards are forgotten.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import Enum
from hashlib import sha256
from typing import Final, TypeAlias

from thegame.engine.errors import GameError, IllegalMove, ImpossiblePosition, phrase
from thegame.engine.rules import CARDS, END_TURN, PILES, START_TOPS, Pile, Request, Rules, Step, Tops, checked_cards
from thegame.engine.view import View

GUESSES: Final = 16

# How readily a forgotten card is taken to be live, by the number of piles that still accept it. A card ahead of
# all four can hardly have been played, and players take care not to leave one behind all four.
_ODDS_OF_BEING_LIVE: Final = (0.1, 0.7, 2.0, 6.0, 200.0)


@dataclass(frozen=True, slots=True)
class Position:
    """What seat 1 knows. Build one with `position`, which checks it. `unseen` is None if played cards are forgotten."""

    rules: Rules
    tops: Tops
    hand: tuple[int, ...]
    unseen: tuple[int, ...] | None
    deck_size: int
    others: tuple[int, ...]
    played: int = 0
    requests: tuple[Request, ...] = ()
    mover: int = 1
    due: tuple[Pile, ...] = ()

    @classmethod
    def of(cls, view: View) -> "Position":
        """A view as a position, with the seats renumbered so that its own is 1."""
        number = {seat: new for new, seat in enumerate((view.seat, *view.partners), 1)}
        requests = _in_order(request._replace(seat=number[request.seat]) for request in view.requests)
        others = tuple(view.hand_sizes[seat - 1] for seat in view.partners)
        return cls(
            view.rules, view.tops, view.hand, view.unseen, view.deck_size, others, view.played, requests,
            number[view.mover], view.due,
        )  # fmt: skip

    @property
    def guessing(self) -> bool:
        return self.unseen is None

    @property
    def view(self) -> View:
        """The view; if the played cards are forgotten, the first guess."""
        return self.views(1)[0]

    def views(self, count: int = GUESSES, live: Collection[int] = ()) -> tuple[View, ...]:
        """The one true view, or `count` equally weighted guesses, always the same, in which `live` are unplayed."""
        sets = (self._guess(index, live) for index in range(count)) if self.unseen is None else [self.unseen]
        sizes = (len(self.hand), *self.others)
        return tuple(
            View(self.rules, self.tops, self.hand, unseen, sizes, 1, self.mover, self.played, self.requests, self.due)
            for unseen in sets
        )

    def _guess(self, index: int, live: Collection[int]) -> tuple[int, ...]:
        def rank(card: int) -> tuple[bool, float]:
            # The largest values of u ** (1 / weight) are a weighted sample without replacement.
            uniform = int.from_bytes(sha256(f"thegame/guess/{index}/{card}".encode()).digest()[:6]) / 2**48
            fits = sum(pile.jump(self.tops[pile], card) > 0 for pile in PILES)
            return card in live, uniform ** (1 / _ODDS_OF_BEING_LIVE[fits])

        unknown = sorted((card for card in CARDS if card not in self.hand + self.tops), key=rank, reverse=True)
        return tuple(sorted(unknown[: self.deck_size + sum(self.others)]))


def position(
    rules: Rules,
    *,
    tops: Iterable[int],
    hand: Iterable[int],
    unseen: Iterable[int] | None = None,
    gone: Iterable[int] | None = None,
    deck_size: int | None = None,
    others: Iterable[int] | None = None,
    played: int = 0,
    requests: Iterable[Request] = (),
    mover: int = 1,
    due: Iterable[Pile] | None = None,
) -> Position:
    """A checked position. It needs one of `unseen`, `gone` (the tops go without saying) and `deck_size`.

    `due` are the burning piles that this turn must cover: all of them, unless some were lit by the cards just played.
    An `ImpossiblePosition` names the entry at fault, as files spell it, in `facts["key"]`.
    """
    tops, hand = _checked_tops(tuple(tops)), _checked("hand", hand)
    _check_apart("hand", hand, tops, phrase("Card {card} is both in the hand and on top of a pile."))
    if mover not in rules.seats:
        raise _refusal("first", phrase("There is no player {seat} at this table."), seat=mover)
    if others is None:
        others = (rules.hand_size - played * (seat == mover) for seat in rules.seats[1:])
    others = tuple(others)
    if len(others) != rules.players - 1:
        template = phrase("Give one hand size for each other player: {wanted} in all, not {given}.")
        raise _refusal("others", template, wanted=rules.players - 1, given=len(others))
    cards = _unseen(tops, hand, unseen, gone)
    source = "unseen" if unseen is not None else "gone" if gone is not None else "deck-size"
    size = _deck_size(cards, deck_size, sum(others), source)
    found = Position(rules, tops, hand, cards, size, others, played, mover=mover)
    _check_hands(found)
    found = replace(found, due=_checked_due(found, due))
    _check_played(found, source)
    view = found.view
    for request in requests:
        try:
            view = view.with_request(request)
        except GameError as error:
            raise _refusal("requests", error.template, **error.facts) from None
    return replace(found, requests=view.requests)


def _in_order(requests: Iterable[Request]) -> tuple[Request, ...]:
    return tuple(sorted(requests, key=lambda request: (request.seat, request.pile)))


def _refusal(key: str, template: str, /, **facts: object) -> ImpossiblePosition:
    return ImpossiblePosition(template, line=None, key=key, **facts)


def _checked(key: str, cards: Iterable[int]) -> tuple[int, ...]:
    try:
        return tuple(sorted(checked_cards(cards)))
    except GameError as error:
        raise _refusal(key, error.template, **error.facts) from None


def _check_apart(key: str, cards: Iterable[int], elsewhere: Iterable[int], template: str) -> None:
    if shared := set(cards).intersection(elsewhere):
        raise _refusal(key, template, card=min(shared))


def _checked_tops(tops: Tops) -> Tops:
    if len(tops) != len(PILES):
        raise _refusal("tops", phrase("Give four tops, for piles A, B, C and D, not {given}."), given=len(tops))
    for pile, top in zip(PILES, tops, strict=True):
        if top != START_TOPS[pile] and top not in CARDS:
            template = phrase("Pile {pile} cannot show {top}: it starts at {start}, and the cards are 2 to 99.")
            raise _refusal("tops", template, pile=pile, top=top, start=START_TOPS[pile])
    _checked("tops", (top for top in tops if top in CARDS))
    return tuple(map(int, tops))


def _unseen(
    tops: Tops, hand: tuple[int, ...], unseen: Iterable[int] | None, gone: Iterable[int] | None
) -> tuple[int, ...] | None:
    if unseen is not None:
        unseen = _checked("unseen", unseen)
        _check_apart(
            "unseen", unseen, hand, phrase("Card {card} is both in the hand and among the cards still to come.")
        )
        _check_apart(
            "unseen", unseen, tops, phrase("Card {card} is both on top of a pile and among the cards still to come.")
        )
    if gone is None:
        return unseen
    gone = _checked("gone", gone)
    _check_apart("gone", gone, hand, phrase("Card {card} is both in the hand and among the played cards."))
    rest = set(CARDS).difference(tops, hand, gone)
    if unseen is not None and (odd := rest.symmetric_difference(unseen)):
        raise _refusal(
            "gone", phrase("Card {card} must be listed once: as still to come, or as played."), card=min(odd)
        )
    return tuple(sorted(rest))


def _deck_size(unseen: tuple[int, ...] | None, stated: int | None, held: int, source: str) -> int:
    if unseen is None:
        if stated is None or stated < 0:
            template = phrase("A position needs the deck's size or the played cards: “deck-size: 50”, or “gone: 2-11”.")
            raise _refusal(source, template)
        return stated
    if len(unseen) < held:
        template = phrase(
            "Your partners cannot hold more cards ({held}) than are still to come ({unseen}). Check the sizes"
            " of their hands."
        )
        raise _refusal(source, template, held=held, unseen=len(unseen))
    if stated not in (None, len(unseen) - held):
        template = phrase("The listed cards leave {size} in the deck, not {stated}.")
        raise _refusal("deck-size", template, size=len(unseen) - held, stated=stated)
    return len(unseen) - held


def _check_hands(found: Position) -> None:
    full = found.rules.hand_size
    if not 0 <= found.played <= full:
        template = phrase("One turn plays from 0 to {full} cards, not {played}.")
        raise _refusal("played", template, full=full, played=found.played)
    sizes = (len(found.hand), *found.others)
    for seat, size in enumerate(sizes, 1):
        key, most = "hand" if seat == 1 else "others", full - found.played * (seat == found.mover)
        if not 0 <= size <= most:
            template = phrase("The hand of player {seat} can have a size of at most {most} here, not {size}.")
            raise _refusal(key, template, seat=seat, most=most, size=size)
        if found.deck_size and size < most:
            template = phrase(
                "The deck is not empty, so the hand of player {seat} must have a size of {most}, not {size}. "
                "Check the hand, and the number of cards played in this turn."
            )
            raise _refusal(key, template, seat=seat, most=most, size=size)
    if any(sizes) and not sizes[found.mover - 1] and not found.played:
        raise _refusal("hand", phrase("Player {seat} has no cards, and so cannot be to move."), seat=found.mover)


def _checked_due(found: Position, named: Iterable[Pile] | None) -> tuple[Pile, ...]:
    burning = found.rules.burning(found.tops)
    due = burning if named is None else tuple(sorted(set(map(Pile, named))))
    if cold := [pile for pile in due if pile not in burning]:
        template = phrase("Pile {pile} is not burning: that takes On Fire, and 22, 33, 44, 55, 66 or 77 on top.")
        raise _refusal("fire-due", template, pile=cold[0])
    if len(fresh := [pile for pile in burning if pile not in due]) > found.played:
        template = phrase("The fire on pile {pile} must be covered now, unless a card played in this turn lit it.")
        raise _refusal("fire-due", template, pile=fresh[-1])
    return due


def _check_played(found: Position, source: str) -> None:
    live = len(found.hand) + sum(found.others) + found.deck_size
    gone, showing = len(CARDS) - live, sum(top in CARDS for top in found.tops)
    if gone < showing:
        template = phrase("The deck can have a size of at most {most} here, not {size}.")
        raise _refusal(source, template, most=found.deck_size - showing + gone, size=found.deck_size)
    if gone and not showing:
        raise _refusal("tops", phrase("Cards have been played, but all four piles are still empty."))
    if gone < found.played:
        template = phrase("This turn cannot have played more cards ({played}) than the whole game ({gone}).")
        raise _refusal("played", template, played=found.played, gone=gone)
    if 0 < gone - found.played < (minimum := found.rules.minimum()):
        template = phrase("The first turn plays at least {minimum} cards, but earlier turns account for only {count}.")
        raise _refusal(source, template, minimum=minimum, count=gone - found.played)


@dataclass(frozen=True, slots=True)
class Draw:
    """The end of the followed seat's turn, with the cards that it drew."""

    cards: tuple[int, ...]

    def __str__(self) -> str:
        return " ".join(f"+{card}" for card in self.cards)


class Stuck(Enum):
    """A partner who owes a card says that none fits, which ends the game."""

    STUCK = "stuck"


STUCK: Final = Stuck.STUCK

SeenStep: TypeAlias = Step | Draw | Stuck


def follow(view: View, step: SeenStep) -> View:
    """The view after whatever happens next. `END_TURN` ends a partner's turn, or one's own if nothing is drawn."""
    if isinstance(step, Draw):
        return view.end_turn(step.cards)
    if step is END_TURN:
        return view.end_turn()
    view.check_not_over()
    if step is STUCK:
        return _with_partner_stuck(view)
    return view.with_request(step) if isinstance(step, Request) else view.with_card(step)


def may_be_stuck(view: View, guessing: bool = False) -> bool:
    """Whether the partner to move owes a card, and could hold only cards that fit nowhere."""
    if view.outcome or view.seat == view.mover or not view.owed:
        return False
    return guessing or sum(not view.fits(card) for card in view.unseen) >= view.hand_sizes[view.mover - 1]


def check_stuck(view: View, guessing: bool) -> None:
    """Raise if the cards prove that the mover is not stuck. Guessed cards prove nothing, so `follow` does not ask."""
    follow(view, STUCK)
    if not may_be_stuck(view, guessing):
        template = phrase("Player {seat} must hold a card that fits: nearly every card still to come fits some pile.")
        raise IllegalMove(template, seat=view.mover)


def _with_partner_stuck(view: View) -> View:
    if view.seat == view.mover:
        raise IllegalMove(
            phrase("You can mark only a partner as stuck. Whether you are stuck is clear from your own cards.")
        )
    if not view.owed:
        raise IllegalMove(phrase("Player {seat} owes no card, and so may simply end the turn."), seat=view.mover)
    return replace(view, lost=True)
