"""Learn: the guided game, the lessons, the puzzles, the strategy card and the learner's progress."""
