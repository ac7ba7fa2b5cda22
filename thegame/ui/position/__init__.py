"""Any position: an editor, advice and charts for someone with cardboard cards, and a way to follow their game."""

from thegame.ui.position.page import PositionPage

__all__ = ["PositionPage"]
