"""The order of the deck. A seed deals the same cards for ever, so no library's shuffle is involved."""

from collections.abc import Iterable
from datetime import date
from hashlib import sha256
from typing import Final

from thegame.engine.errors import ImpossiblePosition, phrase
from thegame.engine.rules import CARDS, checked_cards

LAST_SEED: Final = 2**63 - 1


def shuffled(seed: int) -> tuple[int, ...]:
    """The 98 cards in the dealing order of a seed."""
    if type(seed) is not int or not 0 <= seed <= LAST_SEED:
        raise ImpossiblePosition(
            phrase("A seed is a whole number from 0 to {last}, not {seed}."), last=LAST_SEED, seed=seed
        )
    return tuple(sorted(CARDS, key=lambda card: sha256(f"thegame/deal/1/{seed}/{card}".encode("ascii")).digest()))


def seed_of_day(day: date) -> int:
    """The seed of the deal of the day: the date's digits, such as 20270131."""
    return day.year * 10_000 + day.month * 100 + day.day


def checked_deck(cards: Iterable[int]) -> tuple[int, ...]:
    """The same cards, if they are the whole deck."""
    deck = checked_cards(cards)
    if missing := set(CARDS).difference(deck):
        raise ImpossiblePosition(phrase("The deck lacks card {card}: it needs all of 2 to 99."), card=min(missing))
    return deck
