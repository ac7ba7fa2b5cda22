"""Play: a game with bots, with people who share the screen, or with friends at their own screens.

`coach.py` adds the coach to the ordinary `Seat`. `state.py` makes a game at one screen of that, and `friends.py` a seat
at a friends' table. Each of the three has its view, and `page.py` puts them on the loop.
"""

from thegame.ui.play.page import PlayTable, notebook_table, play_table

__all__ = ["PlayTable", "notebook_table", "play_table"]
