"""What a turn does to the four piles: the room that each has left, and the live cards passed or won back."""

from collections.abc import Mapping
from typing import Final

from thegame.charts.drawing import Row
from thegame.charts.palette import colour
from thegame.engine.rules import PILES, Pile, Turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.language.cards import card_list

_LANE: Final = 19
_HEADING: Final = 26
_PANEL: Final = _HEADING + len(PILES) * _LANE + 8


def turn_marks(say: Translator, view: View, turns: Mapping[str, Turn]) -> tuple[dict[str, list[Row]], str]:
    """A panel for each named turn from `view`, and the same in words. `x` is a card, and `y` pixels from the top."""
    rows: dict[str, list[Row]] = {"headings": [], "lanes": [], "moves": [], "cards": []}
    told = []
    for index, (name, turn) in enumerate(turns.items()):
        heading = f"{name}: {' '.join(f'{card}{pile}' for card, pile in turn) or say('end the turn')}"
        after = view.after(turn)
        rows["headings"].append({"y": index * _PANEL + _HEADING / 2, "text": heading})
        told.append(f"{heading}.")
        for pile in PILES:
            y = index * _PANEL + _HEADING + (pile + 0.5) * _LANE
            start, top = view.tops[pile], after.tops[pile]
            crossed = [card for card in after.live if min(start, top) < card < max(start, top)]
            back = pile.jump(start, top) < 0
            paint = colour("good" if back else "bad")
            rows["lanes"].append(
                {"y": y, "x": top, "x2": 100 if pile.rises else 1, "name": f"{pile} {'↑' if pile.rises else '↓'} {top}"}
                | {"paint": colour("rise" if pile.rises else "fall")}
            )
            if start != top:
                count = f"{'+' if back else '−'}{len(crossed)}" if crossed else "0"
                rows["moves"].append(
                    {"y": y, "x": start, "x2": top, "count": count, "paint": paint if crossed else colour("good")}
                )
                told.append(_move_words(say, pile, start, top, crossed))
            rows["cards"] += [{"y": y, "x": card, "back": back} for card in crossed]
    return rows, " ".join(told)


def _move_words(say: Translator, pile: Pile, start: int, top: int, crossed: list[int]) -> str:
    facts = {"pile": pile, "start": start, "top": top, "cards": card_list(say, crossed)}
    if not crossed:
        return say("{pile} goes from {start} to {top}, past no live card.", **facts)
    if pile.jump(start, top) < 0:
        return say("{pile} goes back from {start} to {top}, and takes {cards} again.", **facts)
    return say("{pile} goes from {start} to {top}, past {cards}.", **facts)
