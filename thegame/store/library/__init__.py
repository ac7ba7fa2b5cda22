"""One owner's games and progress. Nothing here overwrites a move or a comment that it has not been shown."""

from thegame.store.library.entry import Entry
from thegame.store.library.games import Library
from thegame.store.library.keeping import Bookmark, keep
from thegame.store.library.merging import bare, checked_words, link_of

__all__ = ["Bookmark", "Entry", "Library", "bare", "checked_words", "keep", "link_of"]
