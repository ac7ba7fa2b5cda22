"""The words of the number line: its labels, its tooltips, and what a screen reader hears instead."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from thegame.coach.facts import PlayFacts, PlayKind, with_piles
from thegame.engine.rules import PILES, Pile
from thegame.engine.view import View
from thegame.language.translator import Translator
from thegame.odds.key_cards import stranded


def pile_name(pile: Pile) -> str:
    return f"{pile} {'↑' if pile.rises else '↓'}"


def runs(cards: Iterable[int]) -> str:
    """`4, 10–15, 17`."""
    parts = []
    for _, group in groupby(enumerate(sorted(cards)), lambda ranked: ranked[1] - ranked[0]):
        run = [str(card) for _, card in group]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)


def pile_in_words(say: Translator, view: View, pile: Pile, counted: bool) -> str:
    """Unless the played cards are `counted`, only what the top card tells."""
    top, card = view.tops[pile], pile.backward_card(view.tops[pile])
    if pile.rises:
        takes = say("Pile {pile} takes cards above {top}.", pile=pile, top=top)
    else:
        takes = say("Pile {pile} takes cards below {top}.", pile=pile, top=top)
    if card is None:
        return takes
    if card in view.hand:
        trick = say("Its trick card, {card}, is in your hand.", card=card)
    elif not counted:
        trick = say("Its trick card is {card}.", card=card)
    elif card in view.unseen:
        trick = say("Its trick card, {card}, is still to come.", card=card)
    else:
        trick = say("Its trick card, {card}, has been played.", card=card)
    return f"{takes} {trick}"


def piles_in_words(say: Translator, view: View, counted: bool) -> str:
    sentences = [pile_in_words(say, view, pile, counted) for pile in PILES]
    if counted and view.unseen:
        sentences.append(say("Still to come: {cards}.", cards=runs(view.unseen)))
    for piles in (1, 0):
        if counted and (cards := with_piles(view, piles)):
            sentences.append(f"{short_of_piles(say, len(cards), piles)}: {runs(cards)}.")
    if counted and (lost := stranded(view)):
        sentences.append(f"{never_played(say, len(lost))}: {runs(lost)}.")
    return " ".join(sentences)


def never_played(say: Translator, cards: int) -> str:
    return say.plural("{n} card can never be played", "{n} cards can never be played", cards)


def short_of_piles(say: Translator, cards: int, piles: int) -> str:
    if piles:
        return say.plural("{n} card has one pile left", "{n} cards have one pile left", cards)
    return say.plural("{n} card has no pile", "{n} cards have no pile", cards)


def step_label(say: Translator, step: PlayFacts, detail: int) -> str:
    """With `detail` 0 only the card, with 1 also a count, and with 2 a whole phrase."""
    card, count = step.play.card, len(step.skipped)
    if not detail:
        return str(card)
    if step.kind == PlayKind.TRICK:
        return say("{card} is a backward trick", card=card) if detail > 1 else say("{card}: trick", card=card)
    if detail == 1:
        return say("{card} skips {count}", card=card, count=count)
    if not count:
        return say("{card} skips nothing", card=card)
    return say.plural("{card} skips {n} card", "{card} skips {n} cards", count, card=card)


def steps_in_words(say: Translator, name: str, steps: Sequence[PlayFacts], counted: bool) -> str:
    told = [say("On {pile}, {step}.", pile=step.play.pile, step=step_label(say, step, 2 * counted)) for step in steps]
    return " ".join([f"{name}:", *told] if name else told)
