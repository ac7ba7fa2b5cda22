"""Cards and turns in words."""

from collections.abc import Iterable
from itertools import groupby
from typing import Final

from thegame.engine.rules import Play, Turn
from thegame.language.translator import Translator

_MOST_LISTED: Final = 6


def play_words(say: Translator, play: Play) -> str:
    return say("{card} on {pile}", card=play.card, pile=play.pile)


def turn_words(say: Translator, turn: Turn) -> str:
    """`20 on D, 30 on D`: the cards in playing order."""
    return ", ".join(play_words(say, play) for play in turn) if turn else say("end the turn")


def card_list(say: Translator, cards: Iterable[int]) -> str:
    """`12, 14 and 21–25`. A long list keeps its ends."""
    items: list[str] = []
    for _, group in groupby(enumerate(sorted(cards)), key=lambda numbered: numbered[1] - numbered[0]):
        run = [card for _, card in group]
        items += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else map(str, run)
    if len(items) > _MOST_LISTED:
        return f"{', '.join(items[:3])} … {items[-1]}"
    return say.listing(items)


def short_turn_words(say: Translator, turn: Turn) -> str:
    """`20, 30 on D; 7 on A`: each pile's cards in playing order."""
    piles = dict.fromkeys(play.pile for play in turn)
    runs = {pile: ", ".join(str(play.card) for play in turn if play.pile == pile) for pile in piles}
    joint = "; " if len(turn) > len(piles) else ", "
    return joint.join(say("{card} on {pile}", card=cards, pile=pile) for pile, cards in runs.items())


def either(say: Translator, cards: Iterable[int]) -> str:
    """`12, 14 or 15`."""
    *others, last = map(str, cards)
    return say("{cards} or {card}", cards=", ".join(others), card=last) if others else last
