"""The rows and words of the chart of who probably holds what."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from thegame.engine.view import View
from thegame.language import Translator
from thegame.language.partners import seat_name, sign_words
from thegame.search import Holdings, is_ready
from thegame.search.holdings import SignKind, signs
from thegame.ui.drawing import Row

MOST_REASONS: Final = 3


def read_partners(view: View | None, silence: bool = False) -> Holdings | None:
    """The estimate, or None if nothing points anywhere and the flat chances are exact.

    It never waits for the compiler: until the search is ready, the turns are left out.
    """
    if view is None or not 0 < len(view.unseen) != view.deck_size:
        return None
    found = Holdings(view if is_ready() else replace(view, history=()), silence)
    return found if found.is_informed else None


def holder_rows(say: Translator, holdings: Holdings, names: Sequence[str] = ()) -> tuple[list[Row], list[str]]:
    """A row for each unseen card, with its chance to be in a partner's hand; and the weightiest reasons."""
    view, found = holdings.view, signs(holdings)
    words = [sign_words(say, sign, names) for sign in found]
    flat, rows = 1 - view.deck_size / len(view.unseen), list[Row]()
    for card, chance in holdings.held().items():
        # Only an exact answer may call a card certain or impossible.
        seats = (
            f"{seat_name(say, seat, names)} ≈{say.percent(min(max(chances[card], 1e-4), 1 - 1e-4))}"
            for seat, chances in holdings.by_seat.items()
            if view.hand_sizes[seat - 1]
        )
        why = next((each for sign, each in zip(found, words, strict=True) if card in sign.cards), "")
        tip = f"{card}: {', '.join(seats)}. {why}".strip()
        rows.append({"card": card, "chance": round(chance, 3), "flat": round(flat, 3), "tip": tip})
    # That awkward cards gather is true of every game, so what happened at this table comes first.
    ranked = sorted(zip(found, words, strict=True), key=lambda each: each[0].kind == SignKind.AWKWARD)
    return rows, [each for _, each in ranked[:MOST_REASONS]]
