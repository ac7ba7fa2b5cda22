"""What surrounds every page: the styles, and the bar with its tabs and switches."""

from thegame.ui.bar.widget import Bar, page_styles

__all__ = ["Bar", "page_styles"]
