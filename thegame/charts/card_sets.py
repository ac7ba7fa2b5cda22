"""The sets of unseen cards that a player asks about, and the places where they may be, with their names."""

from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from thegame.charts.drawing import Row
from thegame.engine.rules import PILES
from thegame.engine.view import View
from thegame.language import Translator
from thegame.language.tracking import runs
from thegame.odds.questions import close_cards, closed_off, gentlest_play
from thegame.odds.whereabouts import Whereabouts
from thegame.search import Holdings

_LONGEST_DENOMINATOR: Final = 10**6
_SHORT_HEADING: Final = 8


class Place(NamedTuple):
    """Somewhere that holds `size` of the unseen cards."""

    name: str
    size: int
    part: Callable[[Whereabouts], Fraction | float]

    def estimate(self, deals: Holdings, cards: Collection[int]) -> float:
        """The estimated chance that it holds at least one of the cards."""
        return float(self.part(deals.whereabouts(cards, self.size)))


def card_sets(
    say: Translator, view: View, selected: int | None = None, picked: Collection[int] = ()
) -> dict[str, tuple[int, ...]]:
    """Each pile's backward card and close cards, what a `selected` card would pass, and the `picked` cards.

    Only unseen cards count, and a set without any is left out.
    """

    def unseen(cards: Collection[int | None]) -> tuple[int, ...]:
        return tuple(card for card in view.unseen if card in cards)

    found = {say("Your pick"): unseen(picked)}
    for pile in PILES:
        back = unseen([pile.backward_card(view.tops[pile])])
        found[say("{pile}: back {cards}", pile=pile, cards=runs(back))] = back
    for pile in PILES:
        close = unseen(close_cards(view, pile))
        found[say("{pile}: close {cards}", pile=pile, cards=runs(close))] = close
    if play := gentlest_play(view, selected):
        found[say("{card} on {pile} passes", card=play.card, pile=play.pile)] = unseen(closed_off(view, play))
    return {name: cards for name, cards in found.items() if cards}


def card_places(say: Translator, view: View, draws: int, names: Sequence[str] = ()) -> list[Place]:
    """The partners, the next of several, the deck, and the next draws. A place that tells nothing is left out."""
    places = [Place(say("With a partner"), len(view.unseen) - view.deck_size, lambda found: found.partners)]
    if len(view.partners) > 1:
        seat = view.partners[0]
        name = names[seat - 1] if names else say("Player {seat}", seat=seat)
        places.append(Place(name, view.hand_sizes[seat - 1], lambda found: found.seats[seat]))
    if view.partners:
        places.append(Place(say("In the deck"), view.deck_size, lambda found: found.deck))
    draws = min(draws, view.deck_size)
    name = say.plural("In your next draw", "In your next {n} draws", draws)
    return [place for place in (*places, Place(name, draws, lambda found: found.drawn)) if place.size]


def chance_rows(say: Translator, chances: Mapping[tuple[str, str], Fraction | float]) -> tuple[list[Row] | None, str]:
    """Rows and a description for a chart, from chances by set and place. A fraction is exact, a float an estimate."""
    rows: list[Row] = []
    for (cards, place), chance in chances.items():
        label = tip = say.percent(float(chance))
        if not isinstance(chance, Fraction):
            label = tip = label if label[0] in "<>" else f"≈{label}"
        elif 1 < chance.denominator < _LONGEST_DENOMINATOR:
            tip = f"{say.percent(float(chance), 1)} ({chance})"
        two_lines = _on_two_lines(place)
        figures = {"chance": float(chance), "label": label, "tip": f"{cards}. {place}: {tip}"}
        rows.append({"cards": cards, "place": two_lines, "order": len(rows), **figures})
    return rows or None, " ".join(f"{row['tip']}." for row in rows)


def _on_two_lines(heading: str) -> str:
    """Broken at the space nearest to its middle. A short one stands on the lower line."""
    spaces = [index for index, sign in enumerate(heading) if sign == " " and len(heading) > _SHORT_HEADING]
    middle = min(spaces, key=lambda index: abs(2 * index - len(heading)), default=None)
    return f"\n{heading}" if middle is None else f"{heading[:middle]}\n{heading[middle + 1 :]}"
