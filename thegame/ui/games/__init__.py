"""My games: the owner's library, to search, resume, review, rename, delete, export and import."""

from thegame.ui.games.page import GameList, my_games

__all__ = ["GameList", "my_games"]
