"""A game's turns as plain rows, for a reader's own charts and tables."""

from collections.abc import Mapping
from itertools import accumulate

from thegame.coach import Review
from thegame.coach.facts import PlayKind, play_facts
from thegame.engine.game import Game
from thegame.engine.notation import Record, RecordedTurn
from thegame.engine.rules import PILES, write_turn
from thegame.engine.view import View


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
