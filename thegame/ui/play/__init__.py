"""Play: one screen at a table with bots, with people who share it, or with friends at their own."""

from thegame.ui.play.page import PlayTable, notebook_table, play_table

__all__ = ["PlayTable", "notebook_table", "play_table"]
