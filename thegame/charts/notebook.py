"""The tutor's charts for any notebook. Each shows itself as the last value of a cell.

Their designs are written once, in the notebooks that the pages run, and these functions call those.
"""

from collections.abc import Iterable

from thegame.charts.drawing import CELL_WIDTH, Drawing
from thegame.charts.situation import Situation
from thegame.coach import Review
from thegame.engine.errors import IllegalMove, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import Turn, checked_cards
from thegame.engine.view import View


def ranges_chart(view: View, selected: int | None = None, *, turn: Turn = (), lang: str = "en") -> Drawing:
    """What each pile still takes. A `selected` card shows what it would skip, and a `turn` is drawn as arrows."""
    if selected is not None and selected not in view.hand:
        raise IllegalMove(phrase("Player {seat} does not hold {card}."), seat=view.seat, card=selected)
    return _drawn("charts", "ranges", lang, Situation(view, selected, tuple(turn)), CELL_WIDTH)


def chances_chart(view: View, cards: Iterable[int], draws: int = 4, *, lang: str = "en") -> Drawing:
    """The exact chances that any of `cards` is with a partner, in the deck, or among this seat's next `draws`."""
    return _drawn("charts", "whereabouts", lang, view, checked_cards(cards), draws)


def paths_chart(game: Game | Record, *, lang: str = "en") -> Drawing:
    """Each pile's top card, turn by turn, with the backward tricks."""
    return _drawn("review", "pile_paths", lang, Record.of(game) if isinstance(game, Game) else game)


def review_chart(review: Review, *, wins: bool = False, lang: str = "en") -> Drawing:
    """Expected cards left, or the chance of `wins`, after each turn, with the mistakes marked."""
    return _drawn("review", "prospects", lang, review, wins)


def _drawn(notebook: str, function: str, lang: str, *facts: object) -> Drawing:
    from thegame.ui.embedding import functions_of
    from thegame.ui.launching import NOTEBOOKS
    from thegame.ui.visit import Visit

    drawing: Drawing = getattr(functions_of(NOTEBOOKS / f"{notebook}.py"), function)(Visit({"lang": lang}), *facts)
    return drawing
