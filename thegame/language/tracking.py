"""The words of the table's charts: tooltips, legends, and what a screen reader hears instead."""

from collections.abc import Iterable
from itertools import groupby

from thegame.engine.rules import PILES, Pile, Play
from thegame.engine.view import View
from thegame.language.translator import Translator
from thegame.odds.stranded import stranded


def pile_name(pile: Pile) -> str:
    return f"{pile} {'↑' if pile.rises else '↓'}"


def runs(cards: Iterable[int]) -> str:
    """`4, 10–15, 17`."""
    parts = []
    for _, group in groupby(enumerate(sorted(cards)), lambda ranked: ranked[1] - ranked[0]):
        run = [str(card) for _, card in group]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)


def _pile_range(say: Translator, view: View, pile: Pile) -> str:
    top = view.tops[pile]
    ahead = sum(pile.jump(top, card) > 0 for card in view.live)
    if pile.rises:
        return say.plural(
            "Pile {pile} takes {n} live card above {top}.", "Pile {pile} takes {n} live cards above {top}.",
            ahead, pile=pile, top=top,
        )  # fmt: skip
    return say.plural(
        "Pile {pile} takes {n} live card below {top}.", "Pile {pile} takes {n} live cards below {top}.",
        ahead, pile=pile, top=top,
    )  # fmt: skip


def _backward_card(say: Translator, view: View, pile: Pile) -> str:
    card = pile.backward_card(view.tops[pile])
    if card is None:
        return say("Pile {pile} has no backward card.", pile=pile)
    if card in view.hand:
        return say("{card}, the backward card of pile {pile}, is in your hand.", card=card, pile=pile)
    if card in view.unseen:
        return say("{card}, the backward card of pile {pile}, is unseen.", card=card, pile=pile)
    return say("{card}, the backward card of pile {pile}, has been played.", card=card, pile=pile)


def preview(say: Translator, view: View, play: Play) -> str:
    card, pile, passed = play.card, play.pile, view.passed(play)
    if pile.jump(view.tops[pile], card) < 0:
        return say.plural(
            "{card} on {pile} would reopen {n} live card.", "{card} on {pile} would reopen {n} live cards.",
            len(passed), card=card, pile=pile,
        )  # fmt: skip
    if not passed:
        return say("{card} on {pile} would close off nothing.", card=card, pile=pile)
    return say("{card} on {pile} would close off {cards}.", card=card, pile=pile, cards=runs(passed))


def pile_in_words(say: Translator, view: View, pile: Pile, guessing: bool) -> str:
    """With `guessing`, only what the top card tells."""
    if not guessing:
        return f"{_pile_range(say, view, pile)} {_backward_card(say, view, pile)}"
    top, back = view.tops[pile], pile.backward_card(view.tops[pile])
    if pile.rises:
        takes = say("Pile {pile} takes cards above {top}.", pile=pile, top=top)
    else:
        takes = say("Pile {pile} takes cards below {top}.", pile=pile, top=top)
    return takes if back is None else f"{takes} {say('Its backward card is {card}.', card=back)}"


def ranges_in_words(say: Translator, view: View, selected: int | None = None, guessing: bool = False) -> str:
    """All that the chart of pile ranges shows."""
    sentences = [pile_in_words(say, view, pile, guessing) for pile in PILES]
    if guessing:
        return " ".join(sentences)
    lost = stranded(view)
    blocked = [card for card in view.live if not view.fits(card) and card not in lost]
    sentences += [preview(say, view, play) for play in view.legal if play.card == selected]
    if view.gone:
        sentences.append(say("Played so far: {cards}.", cards=runs(view.gone)))
    if blocked:
        sentences.append(say("No pile until a backward trick: {cards}.", cards=runs(blocked)))
    if lost:
        sentences.append(say("Stranded for good: {cards}.", cards=runs(lost)))
    return " ".join(sentences)
