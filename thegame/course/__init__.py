"""Lessons, puzzles and example games, as data files in both languages."""
