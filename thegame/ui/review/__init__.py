"""Review: a game on the analysis board, with every turn graded, retries and comments."""

from thegame.ui.review.page import ReviewTable, review_table

__all__ = ["ReviewTable", "review_table"]
