"""The training stream, over many days."""

from collections import Counter
from datetime import date, timedelta
from statistics import fmean

from thegame.coach import Theme
from thegame.course.progress import Progress
from thegame.course.puzzles import due, next_puzzle, puzzles

DAY = date(2027, 1, 5)


def trained(solves, count):
    """The puzzles that a learner is given in one answering."""
    progress, name, given = Progress(), "", []
    for _ in range(count):
        given.append(puzzle := puzzles()[name := next_puzzle(progress, DAY, name)])
        progress += progress.drilled(name, DAY, clean=solves(puzzle))
    return given


def test_a_miss_comes_back_at_growing_intervals_and_then_stays_away():
    name = next(iter(puzzles()))
    progress, days = Progress().drilled(name, DAY, clean=False), []
    for offset in range(80):
        if due(progress, today := DAY + timedelta(offset)):
            assert next_puzzle(progress, today) == name
            days.append(offset)
        progress += progress.drilled(name, today, clean=True)
    assert days == [1, 4, 11, 27]


def test_the_stream_is_mixed_and_follows_the_learner():
    strong, weak = (trained(lambda puzzle, solves=solves: solves, 40) for solves in (True, False))
    assert len({puzzle.name for puzzle in strong}) == 40 and len({puzzle.theme for puzzle in strong}) >= 8
    assert fmean(each.difficulty for each in strong[20:]) > 2.4 > 1.7 > fmean(each.difficulty for each in weak[20:])
    assert all(isinstance(puzzle.theme, Theme) for puzzle in weak)


def test_it_leans_on_a_weak_theme():
    given = Counter(puzzle.theme for puzzle in trained(lambda puzzle: puzzle.theme != Theme.FRESH_PILE, 80))
    assert given.most_common(1)[0][0] == Theme.FRESH_PILE
