"""The playable table for any notebook."""

from typing import Any

from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.view import View
from thegame.language import translator
from thegame.ui.board import Board
from thegame.ui.play.host import Host, random_seed
from thegame.ui.play.seating import dealt, seat
from thegame.ui.play.state import Form, Settings


class NotebookTable:
    """Shows itself as the last value of a cell, in Jupyter and in marimo."""

    def __init__(self, game: Game | Record | None, lang: str) -> None:
        record = Record.of(game) if isinstance(game, Game) else game or dealt(Form(), random_seed())
        self._host = Host(translator(lang), seat(record, Settings()))

    @property
    def game(self) -> Game:
        """The game as it stands now."""
        return self._host.table.game

    @property
    def view(self) -> View:
        """What the player at the screen knows now."""
        return self._host.table.view

    def _display_(self) -> Board:
        return self._host.board

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._host.board._repr_mimebundle_(**options)
