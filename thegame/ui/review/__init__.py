"""The Review page: a `Study` with a pure `update`, drawn on the shared card table."""

from thegame.ui.review.page import ReviewPage

__all__ = ["ReviewPage"]
