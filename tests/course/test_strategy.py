"""The shipped figures and puzzles show what the course says of them."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from research.strategy.mining import is_separated
from thegame.bots.card2 import ALONE, IN_A_TEAM, LOW_DECK, OPENINGS, STEP
from thegame.coach.figures import figures
from thegame.coach.themes import Theme
from thegame.course.puzzles import puzzles
from thegame.course.strategy import CARD, SECOND_CARD, advanced
from thegame.course.topics import Skill
from thegame.engine.rules import TRICK
from thegame.language import translator
from thegame.language.course import strength_rows, worth_words


def test_the_card_has_one_rule_for_each_lesson():
    assert [rule.theme for rule in CARD] == list(Theme)


def test_the_second_card_prints_the_prices_that_its_bot_plays_by():
    solo, team = ALONE, IN_A_TEAM
    assert [[int(number) for number in re.findall("[0-9]+", rule.text)] for rule in SECOND_CARD] == [
        [TRICK, OPENINGS],
        [1, solo.twin],
        [solo.two_piles, solo.last_pile, solo.no_pile],
        [solo.played, solo.played_late, LOW_DECK, team.played],
        [solo.near_card, STEP],
        [solo.stored_trick, solo.pair, TRICK],
        [solo.half_pair, TRICK, team.half_pair],
        [solo.open_trick, TRICK],
        [team.keep_off, team.careful],
        [solo.played_last],
    ]
    assert team == replace(solo, played=team.played, played_late=team.played, half_pair=team.half_pair, near_card=0)


def test_each_advanced_rule_separates_the_cases():
    for skill in (each for each in Skill if each is not Skill.STORE):
        cases = [each for each in advanced().cases if each.skill == skill]
        first, *_, last = (each for each in cases if each.players == cases[0].players)
        if skill is Skill.READING:
            assert 2 * first.right / first.turns < last.right / last.turns
        else:
            assert first.cards > 0 > last.cards, skill


def test_the_card_beats_the_planner_at_every_table_size():
    pairs = list(zip(figures().by_bot["card"], figures().by_bot["planner"], strict=True))
    assert [card.players for card, _ in pairs] == [1, 2, 3, 4, 5]
    assert all(card.cards_left + card.margin < planner.cards_left - planner.margin for card, planner in pairs)


@pytest.mark.parametrize("theme", [theme for theme in Theme if theme != Theme.JUDGEMENT])
def test_every_habit_is_worth_something_and_says_how_much(theme):
    clear = [worth for size in (1, 3) if (worth := figures().worth(theme, size)) and worth.is_clear]
    words = worth_words(translator("ru"), theme)
    assert len(clear) == words.count("экономит") > 0
    assert all(translator("ru").number(worth.cards, 1) in words for worth in clear)


def test_a_habit_that_hurts_a_team_says_so():
    for worth in (each for each in figures().habits if each.players == 3):
        assert ("even costs" in worth_words(translator(), worth.theme)) == (worth.cards < -worth.margin)


def test_judging_decisions_claims_no_cards():
    assert "saves no cards" in worth_words(translator(), Theme.JUDGEMENT)


def test_the_results_table_has_a_cell_for_each_bot_and_table_size():
    head, rows = strength_rows(translator("ru"))
    assert (head[-1], [len(row) for row in rows]) == ("5 игроков", [6] * 5)


def test_the_puzzles_are_many_and_varied():
    found = [puzzle for puzzle in puzzles().values() if isinstance(puzzle.theme, Theme)]
    assert len(found) >= 200
    themes, levels = Counter(puzzle.theme for puzzle in found), Counter(puzzle.difficulty for puzzle in found)
    sizes = Counter(puzzle.position.partition("players: ")[2][0] for puzzle in found)
    assert (len(themes), len(levels), len(sizes)) == (10, 3, 5)
    assert min(*themes.values(), *levels.values(), *sizes.values()) >= 15
    skills = Counter(puzzle.theme for puzzle in puzzles().values() if isinstance(puzzle.theme, Skill))
    assert len(skills) == 6 and min(skills.values()) >= 8


def test_every_puzzle_is_separated_by_twice_its_margin():
    assert [name for name, puzzle in puzzles().items() if puzzle.gap and not is_separated(puzzle.gap)] == []
