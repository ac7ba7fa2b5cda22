"""The page: state, widgets, and all that touches marimo."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from thegame.engine.game import Game
    from thegame.engine.notation import Record
    from thegame.ui.play import PlayTable

__all__ = ["table"]


def table(game: "Game | Record | None" = None, lang: str = "en") -> "PlayTable":
    """A playable table with its coach, for Jupyter or `marimo edit`. By default a random deal for two.

    You take seat 1 and the expert the others, unless a record names its bots. Read `.game` and `.view` at any time;
    in marimo, a cell that does runs again after every step.
    """
    from thegame.ui.play import notebook_table

    return notebook_table(game, lang)
