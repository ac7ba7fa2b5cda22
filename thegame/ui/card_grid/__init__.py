"""All 98 cards as buttons, ten to a row, so that a backward trick is the cell above or below."""

from thegame.ui.card_grid.cells import GRID_CSS, GRID_JS, Cell, cells_of

__all__ = ["GRID_CSS", "GRID_JS", "Cell", "cells_of"]
