"""What surrounds every page: the styles, the bar, and the browser's address."""

from thegame.ui.frame.bar import Frame, page_styles

__all__ = ["Frame", "page_styles"]
