"""The tutor's charts for any notebook. Each shows itself as the last value of a cell."""

from collections.abc import Iterable

from thegame.charts.chances import card_chances
from thegame.charts.drawing import Drawing
from thegame.charts.pile_paths import pile_paths
from thegame.charts.ranges import pile_ranges
from thegame.charts.review_graph import review_graph
from thegame.coach import Review
from thegame.engine.errors import IllegalMove, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import checked_cards
from thegame.engine.view import View
from thegame.language import translator
from thegame.odds.whereabouts import whereabouts


def ranges_chart(view: View, selected: int | None = None, *, lang: str = "en") -> Drawing:
    """What each pile still takes, above the 98 cards. A `selected` card of the hand shows what it would pass."""
    if selected is not None and selected not in view.hand:
        raise IllegalMove(phrase("Seat {seat} does not hold {card}."), seat=view.seat, card=selected)
    return pile_ranges(translator(lang), view, selected)


def chances_chart(view: View, cards: Iterable[int], draws: int = 4, *, lang: str = "en") -> Drawing:
    """The exact chances that any of `cards` is with a partner, in the deck, or among this seat's next `draws`."""
    return card_chances(translator(lang), view, draws, whereabouts(view, checked_cards(cards), draws))


def paths_chart(game: Game | Record, *, lang: str = "en") -> Drawing:
    """Each pile's top card, turn by turn, with the backward tricks."""
    return pile_paths(translator(lang), Record.of(game) if isinstance(game, Game) else game)


def review_chart(review: Review, *, wins: bool = False, lang: str = "en") -> Drawing:
    """Expected cards left, or the chance of `wins`, after each turn, with the mistakes marked."""
    return review_graph(translator(lang), review, wins=wins)
