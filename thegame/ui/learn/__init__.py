"""The Learn page: the guided game, lessons, puzzles, the strategy card and progress."""
