"""The shipped figures and puzzles show what the course says of them."""

from collections import Counter

import pytest

from thegame.coach.themes import Theme
from thegame.course.puzzles import puzzles
from thegame.course.strategy import CARD, figures
from thegame.lab.strategy.mining import is_separated
from thegame.language import translator
from thegame.language.strategy import strength_rows, worth_words


def test_the_card_has_one_rule_for_each_lesson():
    assert [rule.theme for rule in CARD] == list(Theme)


def test_the_card_beats_the_planner_at_every_table_size():
    pairs = list(zip(figures().by_bot["card"], figures().by_bot["planner"], strict=True))
    assert [card.players for card, _ in pairs] == [1, 2, 3, 4, 5]
    assert all(card.cards_left + card.margin < planner.cards_left - planner.margin for card, planner in pairs)


@pytest.mark.parametrize("theme", [theme for theme in Theme if theme != Theme.JUDGEMENT])
def test_every_habit_is_worth_something_and_says_how_much(theme):
    clear = [worth for worth in figures().habits if worth.theme == theme and worth.is_clear]
    words = worth_words(translator("ru"), theme)
    assert len(clear) == words.count("экономит") > 0
    assert all(translator("ru").number(worth.cards, 1) in words for worth in clear)


def test_a_habit_that_hurts_a_team_says_so():
    for worth in (each for each in figures().habits if each.players > 1):
        assert ("even costs" in worth_words(translator(), worth.theme)) == (worth.cards < -worth.margin)


def test_judging_decisions_claims_no_cards():
    assert "saves no cards" in worth_words(translator(), Theme.JUDGEMENT)


def test_the_results_table_has_a_cell_for_each_bot_and_table_size():
    head, rows = strength_rows(translator("ru"))
    assert (head[-1], [len(row) for row in rows]) == ("5 игроков", [6] * 4)


def test_the_puzzles_are_many_and_varied():
    found = puzzles().values()
    assert len(found) >= 200
    themes, levels = Counter(puzzle.theme for puzzle in found), Counter(puzzle.difficulty for puzzle in found)
    sizes = Counter(puzzle.position.partition("players: ")[2][0] for puzzle in found)
    assert (len(themes), len(levels), len(sizes)) == (10, 3, 5)
    assert min(*themes.values(), *levels.values(), *sizes.values()) >= 15


def test_every_puzzle_is_separated_by_twice_its_margin():
    assert [name for name, puzzle in puzzles().items() if not is_separated(puzzle.gap)] == []
