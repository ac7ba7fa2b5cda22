"""Play: one screen at a table with bots, or with other people who share it."""

from thegame.ui.pages.play.page import PlayTable, notebook_table, play_table

__all__ = ["PlayTable", "notebook_table", "play_table"]
