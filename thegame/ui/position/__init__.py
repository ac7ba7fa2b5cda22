"""Any position: an editor and advice for someone with cardboard cards, and a way to follow their game."""

from thegame.ui.position.page import PositionPage, position_table

__all__ = ["PositionPage", "position_table"]
