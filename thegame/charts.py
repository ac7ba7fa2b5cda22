"""The tutor's charts for any notebook, and a game's turns as plain rows for a reader's own charts and tables.

Each chart shows itself as the last value of a cell. Its design is written once, in a notebook that the pages run.
"""

from collections.abc import Iterable, Mapping
from itertools import accumulate

from thegame.coach import Review
from thegame.coach.facts import PlayKind, play_facts
from thegame.engine.errors import IllegalMove, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.rules import PILES, Turn, checked_cards, write_turn
from thegame.engine.view import View
from thegame.ui.drawing import CELL_WIDTH, Drawing
from thegame.ui.drawing.situation import Situation

__all__ = [
    "Drawing",
    "Situation",
    "chances_chart",
    "paths_chart",
    "ranges_chart",
    "review_chart",
    "review_rows",
    "turn_rows",
]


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
    # These load marimo, which a program that wants only rows need not wait for.
    from thegame.ui.embedding import functions_of
    from thegame.ui.launching import NOTEBOOKS
    from thegame.ui.visit import Visit

    drawing: Drawing = getattr(functions_of(NOTEBOOKS / f"{notebook}.py"), function)(Visit({"lang": lang}), *facts)
    return drawing


class TurnRow(dict[str, object]):
    """Numbers and text alone, since Altair and `mo.ui.table` take nothing else. So the `view` is no key of it."""

    def __init__(self, view: View, columns: Mapping[str, object]) -> None:
        super().__init__(columns)
        self.view = view

    def _marimo_serialize_(self) -> dict[str, object]:
        """marimo would show an object's attributes in place of its items."""
        return dict(self)


def turn_rows(game: Game | Record, seat: int | None = None) -> list[TurnRow]:
    """One row for each turn, or for each of one seat's. Its `view` is what the player knew before the turn."""
    record = Record.of(game) if isinstance(game, Game) else game
    played = (turn for turn in record.turns if turn.plays and seat in (None, turn.seat))
    return [TurnRow(turn.before, _columns(turn, record.guessing)) for turn in played]


def review_rows(review: Review, seat: int | None = None) -> list[TurnRow]:
    """The same rows for the turns that were graded, with the coach's verdict and its forecast before each."""
    rows = []
    for graded in (each for each in review.turns if seat in (None, each.seat)):
        turn = review.record.turns[graded.number - 1]
        verdict = {
            "best": write_turn(graded.best),
            "grade": graded.grade.value,
            "loss": graded.loss,
            "win_loss": graded.win_loss,
            "luck": graded.luck,
            "draws": graded.draws,
            "expected_left": graded.before.cards_left,
            "win_chance": graded.before.win_chance,
        }
        rows.append(TurnRow(turn.before, _columns(turn, review.record.guessing) | verdict))
    return rows


def _columns(turn: RecordedTurn, guessing: bool) -> dict[str, object]:
    view = turn.before
    # Unlike `View.play`, this also follows a partner's cards, which a position shows from seat 1.
    steps = list(map(play_facts, accumulate(turn.plays, View.with_card, initial=view), turn.plays))
    return {
        "turn": turn.number,
        "seat": turn.seat,
        "played": write_turn(turn.plays),
        "cards": len(steps),
        "skips": None if guessing else sum(len(step.skipped) for step in steps),
        "tricks": sum(step.kind == PlayKind.TRICK for step in steps),
        **{pile.name: view.tops[pile] for pile in PILES},
        "hand": " ".join(map(str, view.hand)) if view.seat == turn.seat else None,
        "deck_size": view.deck_size,
        "cards_left": view.cards_left,
    }
