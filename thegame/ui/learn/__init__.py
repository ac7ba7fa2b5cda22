"""Learn: the guided game, the lessons, the puzzles, the strategy card and the learner's progress."""

from thegame.ui.learn.page import CourseTable, course_table

__all__ = ["CourseTable", "course_table"]
