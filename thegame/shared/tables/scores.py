"""The finished games of some tables, for a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from thegame.engine.rules import MOST_PLAYERS
from thegame.language import Translator
from thegame.shared.tables.state import TableState


def scores_csv(say: Translator, states: Sequence[TableState]) -> str:
    """One row for each game. A Russian spreadsheet expects semicolons, and every one needs the mark to read UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if say.language == "ru" else ",", quoting=csv.QUOTE_NONNUMERIC)
    seats = [say("Seat {seat}", seat=seat) for seat in range(1, MOST_PLAYERS + 1)]
    writer.writerow([say("Table"), say("Deal"), say("Cards left"), say("Practice"), *seats])
    for number, state in enumerate(states, 1):
        for deal, names, cards_left, practice in state.scores:
            players = [_cell(say, seat, name) for seat, name in enumerate(names, 1)]
            writer.writerow([number, deal, cards_left, int(practice), *players, *[""] * (MOST_PLAYERS - len(names))])
    return "\ufeff" + text.getvalue()


def _cell(say: Translator, seat: int, name: str | None) -> str:
    if not name:
        return say("Bot {seat}", seat=seat) if name is None else say("Player {seat}", seat=seat)
    # A spreadsheet would run it as a formula.
    return f"'{name}" if name[0] in "=+-@＝＋－＠" else name
