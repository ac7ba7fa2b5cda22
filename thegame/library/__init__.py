"""The games that a browser keeps. Nothing here overwrites a move or a comment that it has not been shown."""

from thegame.library.entry import PREFIX, Entry
from thegame.library.keeping import Bookmark, keep
from thegame.library.lines import bare, checked_words, link_of
from thegame.library.shelf import MOST_GAMES, Library, LibraryFull

__all__ = [
    "MOST_GAMES",
    "PREFIX",
    "Bookmark",
    "Entry",
    "Library",
    "LibraryFull",
    "bare",
    "checked_words",
    "keep",
    "link_of",
]
