"""Cards and turns in words."""

from collections.abc import Iterable
from itertools import groupby
from typing import Final

from thegame.engine.rules import Play, Turn
from thegame.language.translator import Translator

_MOST_LISTED: Final = 7


def play_words(say: Translator, play: Play) -> str:
    return say("{card} on {pile}", card=play.card, pile=play.pile)


def turn_words(say: Translator, turn: Turn) -> str:
    """`20, 30 on D; 7 on A`: the cards in playing order."""
    if not turn:
        return say("end the turn")
    runs = [(pile, [str(play.card) for play in run]) for pile, run in groupby(turn, key=lambda play: play.pile)]
    joint = "; " if len(runs) < len(turn) else ", "
    return joint.join(say("{card} on {pile}", card=", ".join(cards), pile=pile) for pile, cards in runs)


def card_list(say: Translator, cards: Iterable[int]) -> str:
    """`12, 14 and 21–25`. A long list is only counted."""
    cards = sorted(cards)
    items: list[str] = []
    for _, group in groupby(enumerate(cards), key=lambda numbered: numbered[1] - numbered[0]):
        run = [card for _, card in group]
        items += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else map(str, run)
    if len(items) > _MOST_LISTED:
        return say.plural(
            "{n} card from {low} to {high}", "{n} cards from {low} to {high}", len(cards), low=cards[0], high=cards[-1]
        )
    return say.listing(items)


def either(say: Translator, cards: Iterable[int]) -> str:
    """`12, 14 or 15`."""
    *others, last = map(str, cards)
    return say("{cards} or {card}", cards=", ".join(others), card=last) if others else last
