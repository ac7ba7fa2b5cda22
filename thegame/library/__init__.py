"""One owner's games and progress. Nothing here overwrites a move or a comment that it has not been shown."""

from thegame.library.entry import Entry
from thegame.library.games import Library
from thegame.library.keeping import Bookmark, keep
from thegame.library.lines import bare, checked_words, link_of

__all__ = ["Bookmark", "Entry", "Library", "bare", "checked_words", "keep", "link_of"]
