"""Progress: what games add to it, how two of them add up, and its stored text."""

import json
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tables import quick
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.coach import Theme, review
from thegame.coach.figures import figures
from thegame.course.judging import judge
from thegame.course.lessons import built_in_files, read_lesson, syllabus
from thegame.course.level import level
from thegame.course.progress import Progress, Solved, read_progress, solving, unsolved, write_progress
from thegame.course.strategy import advanced
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, from_link
from thegame.language import translator
from thegame.language.course import level_words

SAMPLE = (Path(__file__).parents[1] / "samples/progress-1.json").read_text(encoding="utf-8")
THIRD = (Path(__file__).parents[1] / "samples/progress-3.json").read_text(encoding="utf-8")
SECOND = (Path(__file__).parents[1] / "samples/progress-2.json").read_text(encoding="utf-8")
SOME = read_progress(SAMPLE)
DAY = date(2027, 1, 5)


@cache
def reviewed():
    """A weak player in seat 2 of a whole game."""
    game = play_out(Game.deal(Rules(2), 7), load_bot("greedy"))
    return review(Record.of(game, bots={1: "greedy"}))


def test_progress_of_version_1_opens_for_ever():
    assert (SOME.guided, SOME.lessons, SOME.mended) == (True, ("small-steps",), ("6e7f8a9b",))
    assert SOME.puzzles == {"4e5f6a7b": Solved(Theme.FRESH_PILE, clean=True)}
    assert SOME.games["8c9d0e1f"].loss_per_turn == 0.75
    assert SOME.mistakes["2a3b4c5d"].exercise.view.tops == (31, 4, 90, 97)
    assert read_progress(write_progress(SOME)) == SOME and SOME.drills["4e5f6a7b"].due is None


def test_progress_of_version_2_opens_for_ever():
    progress = read_progress(SECOND)
    assert (progress.drills["5f6a7b8c"].due, progress.games["8c9d0e1f"].own_turns) == (date(2026, 12, 28), 18)
    assert json.loads(write_progress(progress)).items() >= (json.loads(SECOND) | {"version": 3}).items()


def test_progress_of_version_3_opens_for_ever():
    progress = read_progress(THIRD)
    assert (progress.evening.players, progress.evening.before["pairs"].chances) == (3, 4)
    assert from_link(progress.evening.games["pairs-play"].link).rules.players == 3
    assert json.loads(write_progress(progress)) == json.loads(THIRD)


def test_version_1_keeps_the_exercises_whose_positions_were_replaced():
    progress = read_progress(
        SAMPLE.replace('"small-steps"', "").replace('"0a1b2c3d"', '"d9d0b2b9", "61ec172e", "dd2929df"')
    )
    assert [unsolved(syllabus().lesson(number), progress) for number in (1, 5, 8)] == [[2, 3], [1, 3], [1, 2, 4]]


def test_version_1_keeps_a_teachers_exercise():
    lesson = read_lesson("club.toml", (Path(__file__).parents[1] / "samples/lesson-1.toml").read_bytes())
    assert unsolved(lesson, read_progress(SAMPLE.replace("0a1b2c3d", "02972991"))) == [2]


def test_a_teachers_copy_and_our_lesson_do_not_solve_each_other_and_new_positions_undo_a_finished_lesson():
    text = built_in_files()[0].read_text(encoding="utf-8").replace("Small steps", "Club steps")
    ours, copy, progress = syllabus().lesson(1), read_lesson("club.toml", text), Progress()
    for exercise in copy.exercises:
        progress += solving(copy, exercise, progress)
    assert (unsolved(copy, progress), unsolved(ours, progress)) == ([], [1, 2, 3])
    assert unsolved(copy, solving(ours, ours.exercises[0], Progress())) == [1, 2, 3]
    assert unsolved(replace(copy, exercises=syllabus().lesson(2).exercises), progress) == [1, 2, 3]


@pytest.mark.slow
def test_hinted_turns_and_other_rules_count_for_no_level():
    first, *others = reviewed().own_turns
    hinted = Progress.of_hint(first.advice.view.after(first.played[:1])).hinted
    (game,) = Progress.of_review(reviewed(), DAY, hinted).games.values()
    assert (game.turns, game.own_turns) == (len(others) + 1, len(others))
    assert game.own_loss == pytest.approx(sum(turn.loss for turn in others), abs=0.01)
    hard = review(play_out(Game.deal(Rules(1, "expert"), 7), load_bot("greedy")))
    assert level(Progress.of_review(hard, DAY).games.values(), team=False) is None


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "players"), [("planner", 1), ("card2", 1), ("card", 3)])
def test_the_level_finds_a_bot_in_its_own_game(bot, players):
    game = play_out(Game.deal(Rules(players), 7), load_bot(bot))
    progress = Progress.of_review(review(Record.of(game, bots=dict.fromkeys(range(2, players + 1), bot))), DAY)
    found = level(read_progress(write_progress(progress)).games.values(), team=players > 1)
    assert found.bot == bot and found.marks["greedy"] > found.loss > found.marks["expert"] == 0


def test_the_same_loss_is_a_better_level_in_harder_positions():
    game = replace(SOME.games["8c9d0e1f"], own_turns=20, own_loss=4)
    easy, hard = (level([replace(game, rivals=each)] * 10, team=True) for each in ((4, 1, 0.5, 0.4), (30, 14, 7, 4)))
    assert (easy.bot, hard.bot, hard.marks["card"]) == ("greedy", "card2", 0.35)


def test_a_faultless_game_is_no_beginners_even_if_no_bot_would_have_erred():
    game = replace(SOME.games["8c9d0e1f"], own_turns=20, own_loss=0, rivals=(0, 0, 0, 0))
    assert level([game], team=True).bot == "expert"


def test_a_level_is_of_the_last_ten_games_and_narrows_with_more_of_them():
    mark = next(each.loss for each in advanced().marks if (each.bot, each.team) == ("planner", False))
    game = replace(SOME.games["8c9d0e1f"], players=1, own_turns=40, own_loss=40 * mark)
    few, many = (level(games, team=False) for games in ([game] * 2, [replace(game, own_loss=0), *[game] * 10]))
    assert few.bot == many.bot == "planner" and many.loss == pytest.approx(mark) and few.margin > 2 * many.margin > 0
    assert level([game], team=True) is None
    wins = figures().by_bot["planner"][0]
    assert f"wins about {100 * wins.wins / wins.games:.0f} games in 100" in level_words(translator(), many)


def test_a_game_adds_its_losses_and_its_moments_as_puzzles_with_no_hidden_card():
    progress = read_progress(write_progress(Progress.of_review(reviewed(), DAY)))
    (game,) = progress.games.values()
    assert game.loss_per_turn == pytest.approx(reviewed().loss_per_turn, abs=0.01)
    assert (game.turns, game.cards_left) == (len(reviewed().own_turns), reviewed().result)
    assert len(reviewed().moments) >= len(progress.mistakes) > 0
    for mistake in progress.mistakes.values():
        assert mistake.exercise.record.game is None
        assert not judge(mistake.exercise, mistake.played).is_right


def test_a_second_review_neither_counts_the_game_again_nor_revives_a_mended_mistake():
    first = Progress.of_review(reviewed(), DAY)
    mended = first + Progress(mended=tuple(first.mistakes))
    assert not mended.mistakes and mended + Progress.of_review(reviewed(), DAY + timedelta(3)) == mended


def test_practice_and_games_of_bots_stay_off_the_chart():
    def added(**changes):
        return Progress.of_review(replace(reviewed(), record=replace(reviewed().record, **changes)), DAY)

    assert added(practice=True).mistakes and not added(practice=True).games
    assert added(bots={1: "greedy", 2: "greedy"}) == Progress()


def test_adding_loses_nothing_in_either_order():
    other = Progress(lessons=("order",), puzzles={"4e5f6a7b": Solved(Theme.FRESH_PILE, clean=False)})
    for total in (SOME + other, other + SOME):
        assert set(total.lessons) == {"small-steps", "order"} and total.puzzles == SOME.puzzles and total.guided


def test_no_game_or_mistake_is_dropped_to_make_room():
    game, mistake = SOME.games["8c9d0e1f"], SOME.mistakes["2a3b4c5d"]
    many = Progress(games={f"g{n}": game for n in range(400)}, mistakes={f"m{n}": mistake for n in range(70)})
    total = read_progress(write_progress(many + SOME))
    assert (len(total.games), len(total.mistakes)) == (401, 71)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"mended": ["6e7f8a9b"]\n}', "", "cut short"),
        ("thegame-progress", "recipes", "not saved progress"),
        ('"version": 1', '"version": 4', "Format 4 is newer"),
        ('"turns": 20', '"turns": 0', "“games” is damaged"),
        ('"loss": 15.0', '"loss": NaN', "“games” is damaged"),
        ('"theme": 3, "clean"', '"theme": 33, "clean"', "“puzzles” is damaged"),
        ("38b 40a", "39b", "“mistakes” is damaged"),
        ('["small-steps"]', '"small-steps"', "“lessons” is damaged"),
        ("true,\n", "[" * 100_000, "damaged"),
    ],
    ids=lambda text: text[:20],
)
def test_damaged_progress_is_refused_with_its_cause(old, new, message):
    with pytest.raises(GameError, match=message):
        read_progress(SAMPLE.replace(old, new))


@pytest.mark.slow
@quick
@given(st.data())
def test_any_value_in_any_place_is_read_or_refused_in_words(data):
    place = entries = json.loads(data.draw(st.sampled_from([SAMPLE, SECOND, THIRD])))
    while isinstance(place[key := data.draw(st.sampled_from(sorted(place)))], dict) and data.draw(st.integers(0, 4)):
        place = place[key]
    scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
    place[key] = data.draw(scalars | st.lists(scalars, max_size=2) | st.dictionaries(st.just("a"), scalars))
    try:
        progress = read_progress(json.dumps(entries))
    except GameError as error:
        assert translator("ru").error(error) != str(error)
    else:
        assert read_progress(write_progress(progress)) == progress
