"""Every exercise and puzzle that ships can arise in a game, and teaches what it says."""

import re
from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta

import pytest

from research.strategy.dilemmas import case_of, dilemmas, reading_case
from research.strategy.mining import is_on_topic, write_exercises
from thegame import END_TURN, Game, Pile, Play
from thegame.coach import Theme, advise_requests
from thegame.course.exercises import Need, Shortfall, read_exercises
from thegame.course.judging import REPLAYS, flaws, judge, measured, model_advice
from thegame.course.lessons import syllabus
from thegame.course.puzzles import following, puzzle_of_day, puzzles
from thegame.course.reading import LastTurn, asked_for, held_chances
from thegame.course.topics import Skill
from thegame.engine.notation import read_turn
from thegame.language import coaching, translator

LESSONS, ADVANCED = syllabus().lessons, syllabus().advanced
BOTH_COURSES = LESSONS | {f"A{number}": lesson for number, lesson in ADVANCED.items()}
EXERCISES = {
    f"lesson {number}.{index}": exercise
    for number, lesson in BOTH_COURSES.items()
    for index, exercise in enumerate((lesson.example, *lesson.exercises))
    if exercise
}
EVERYTHING = EXERCISES | {f"puzzle {name}": puzzle for name, puzzle in puzzles().items()}


def game_reaching(view):
    """A legal game that ends in the view of a position with cards in the deck. Its piles only ever go forwards."""
    piles = {pile: [] for pile in Pile}
    for card in view.gone:
        passed_by = (pile for pile in Pile if pile.jump(card, view.tops[pile]) > 0)
        piles[Pile(view.tops.index(card)) if card in view.tops else next(passed_by)].append(card)
    plays = [Play(card, pile) for pile, cards in piles.items() for card in sorted(cards, reverse=not pile.rises)]
    earlier, players, size = plays[: len(plays) - view.played], view.rules.players, view.rules.hand_size
    turns = [earlier[start : start + 2] for start in range(0, len(earlier) - 1, 2)]
    if len(earlier) % 2:
        turns[-1].append(earlier[-1])
    seats = [(view.mover - 1 - len(turns) + index) % players + 1 for index in range(len(turns) + 1)]
    # Each seat receives the cards that it plays, in order, and then those that it ends with.
    receives = defaultdict(list)
    for seat, turn in zip(seats, [*turns, plays[len(earlier) :]], strict=True):
        receives[seat] += [play.card for play in turn]
    receives[view.seat] += view.hand
    unseen, deck = list(view.unseen), []
    draws = [(seat, size) for seat in view.rules.seats] + list(zip(seats, map(len, turns), strict=False))
    for seat, count in draws:
        deck += [(receives[seat] or unseen).pop(0) for _ in range(count)]
    steps = [step for turn in turns for step in (*turn, END_TURN)] + plays[len(earlier) :] + list(view.requests)
    return Game.deal(view.rules, deck=deck + unseen, first=seats[0]).after(steps)


@pytest.mark.parametrize("name", EVERYTHING)
def test_it_is_reachable_and_its_answers_hold(name):
    exercise = EVERYTHING[name]
    view = exercise.view
    assert (exercise.record.game or game_reaching(view)).view(view.seat) == view
    if exercise.is_about_asking:
        assert advise_requests(view)
    elif exercise.cards:
        unlikely, likely = sorted(held_chances(view, exercise.cards).values())
        assert likely > 2 * unlikely
    else:
        assert (exercise.accepted or exercise.answer) and exercise.tempting is not None
        assert [str(flaw) for flaw in flaws(exercise)] == []
        assert name in EXERCISES or is_on_topic(exercise)


@pytest.mark.parametrize("theme", [Theme.SMALL_STEPS, Theme.REQUESTS, Theme.ENDGAME, Theme.JUDGEMENT])
def test_a_puzzle_under_another_theme_is_found_out(theme):
    about_a_trick = EXERCISES["lesson 5.3"]
    assert is_on_topic(about_a_trick) and not is_on_topic(replace(about_a_trick, theme=theme))


REASONS = {
    "skips": "1.1 1.2 1.3 6.1 6.2 7.1 7.2 7.3 8.3 A2.4 A3.4 A6.4",
    "misses_trick": "2.1 2.2 2.3 4.1 4.2 4.3 5.3 6.3 A2.0 A2.1 A2.2 A2.3",
    "pile_back": "3.1 3.2 3.3 10.3",
    "plays_on": "5.1 5.2",
    "keep_off": "8.2",
    "loses": "9.1 10.1 A1.4",
    "last_chance": "9.2 9.3",
    "trick_to_come": "10.2",
    "one_pile": "A1.0 A1.1 A1.2",
    "closes": "A1.3 A6.0 A6.2",
    "puts_off": "A3.0 A3.1 A6.1 A6.3",
    "next_turn": "A3.2",
    "far": "A3.3",
    "spends_easy": "A4.0 A4.1 A4.2 A4.3",
    "leaves_out": "A4.4",
}
"""What each exercise's tempting turn was designed to get wrong."""


@pytest.mark.parametrize("name", [name for name, each in EXERCISES.items() if each.wants_a_turn])
def test_the_designed_wrong_answer_gets_its_reason_and_the_second_hint_is_about_that(name):
    exercise = EXERCISES[name]
    (designed,) = (kind for kind, names in REASONS.items() if name.split()[1] in names.split())
    wrong, advice = judge(exercise, exercise.tempting).answer, model_advice(exercise)
    assert wrong.drawbacks[0].kind == designed and wrong.tip and advice.advised.turn == exercise.answer
    assert not exercise.answer or coaching.the_idea(translator(), advice).startswith(wrong.tip.value)


@pytest.mark.parametrize("name", [name for name, each in EVERYTHING.items() if each.cards])
def test_the_clue_to_a_partners_card_points_at_the_answer(name):
    view, cards = EVERYTHING[name].view, EVERYTHING[name].cards
    unlikely, likely = sorted(cards, key=held_chances(view, cards).get)
    asked = [card for card in cards if asked_for(view, card) is not None]
    if len(asked) == 1:
        assert asked == [likely]
    else:
        assert reading_case(LastTurn.before(view), unlikely) < reading_case(LastTurn.before(view), likely)


@pytest.mark.parametrize(
    "name", [name for name, each in EXERCISES.items() if each.needs and isinstance(each.theme, Theme)]
)
def test_a_basic_lesson_accepts_its_idea_with_cards_added_that_skip_nothing(name):
    exercise = EXERCISES[name]
    view, turn = exercise.view.after(exercise.answer), exercise.answer
    while play := next((each for each in view.legal if not view.passed(each)), None):
        view, turn = view.play(play), (*turn, play)
        assert judge(exercise, turn).is_right, turn


def test_spare_cards_are_named_and_a_card_that_skips_is_not_spare():
    run = judge(EXERCISES["lesson 3.3"], read_turn("60a 61a 62a 63a 64a"))
    assert run.is_right and run.spare == read_turn("62a 63a 64a")
    assert not judge(EXERCISES["lesson 3.3"], read_turn("60a 61a 64a")).is_right


@pytest.mark.parametrize(("name", "turn"), [("3.2", "60c 52c"), ("A1.1", "10c 2c"), ("A3.4", "34a 41a")])
def test_no_answer_is_told_to_play_on_where_the_coach_would_stop(name, turn):
    answer = judge(EXERCISES[f"lesson {name}"], read_turn(turn)).answer
    playing_on = {"leaves_out", "fewer_cards"}
    assert len(answer.coach) > len(answer.turn) or playing_on.isdisjoint(each.kind for each in answer.drawbacks)


def test_an_advanced_lesson_has_an_example_and_exercises_on_both_sides_of_its_rule():
    assert [lesson.theme.lesson for lesson in ADVANCED.values()] == list(ADVANCED) == [1, 2, 3, 4, 5, 6]
    for lesson in ADVANCED.values():
        assert [each.contrary for each in (lesson.example, *lesson.exercises)] == [False] * 4 + [True]
        for exercise in (each for each in (lesson.example, *lesson.exercises) if each.wants_a_turn):
            bold = exercise.tempting if exercise.contrary else exercise.answer
            (count,) = (each.price for each in dilemmas(exercise.view, [bold]) if each.skill == lesson.theme)
            holds = case_of(lesson.theme, count) == 0 and not (lesson.theme == Skill.FUEL and exercise.view.partners)
            assert holds != exercise.contrary, exercise.why


@pytest.mark.parametrize(
    ("need", "met"),
    [
        ("29a 19a", True),
        ("19a 29a", False),
        ("19 not b", True),
        ("not 28", False),
        ("29 19 stop", False),
        ("A stop", True),
    ],
)
def test_what_an_exercise_needs(need, met):
    assert Need.read(need).is_met_by(read_turn("28a 29a 19a")) == met


def test_ten_lessons_follow_the_themes_with_exercises_of_rising_difficulty():
    assert [lesson.theme for lesson in LESSONS.values()] == list(Theme) and not syllabus().broken
    assert len({exercise.name for exercise in EXERCISES.values()}) == len(EXERCISES)
    for lesson in LESSONS.values():
        assert [exercise.difficulty for exercise in lesson.exercises][:3] == [1, 2, 3]


def test_every_text_of_a_lesson_is_in_both_languages():
    texts = [text for each in BOTH_COURSES.values() for text in (each.title, each.goal, each.idea, each.rule)]
    texts += [text for each in EXERCISES.values() for text in (each.task or each.why, each.hint or each.why, each.why)]
    assert [text for text in texts if not (text.original and text.translations.get("ru"))] == []
    jargon = r"(?i)\b(pass(es|ed|ing)?|live|unseen|fresh|points|free)\b|\b(пропу[сщ]|жив[аоуы]|свеж|даров|очк)"
    assert [text for text in texts if re.search(jargon, f"{text.original} {text.translations['ru']}")] == []


def test_an_unsound_exercise_is_found_out():
    sound = EXERCISES["lesson 3.1"]
    swapped = replace(sound, accepted=(sound.tempting,), tempting=sound.accepted[0], answer=None)
    assert [str(flaw) for flaw in flaws(swapped)] == [
        "The coach does not accept “38b 40a”.",
        "The coach accepts the tempting turn “38a 40a”.",
    ]
    assert "beyond its margin" in str(next(flaws(replace(sound, gap=Shortfall(0.5, 0.6, 0.01, 0.02, 200)))))


def test_an_ending_is_measured_exactly_and_a_middle_game_by_rollouts():
    assert measured(EXERCISES["lesson 9.1"]).gap == Shortfall(1, 0, 1, 0, 0)
    gap = measured(EXERCISES["lesson 3.1"], shuffles=40).gap
    assert gap.shuffles == 40 and gap.cards > gap.margin > 0


def test_a_turn_as_good_as_the_best_is_accepted_although_no_file_lists_it():
    exercise = replace(EXERCISES["lesson 1.1"], accepted=())
    verdict = judge(exercise, (Play(98, Pile.D), Play(3, Pile.B)))
    assert verdict.is_right and verdict.rival.turn == exercise.tempting


def test_a_wrong_turn_is_held_against_the_best():
    exercise = EXERCISES["lesson 2.1"]
    verdict = judge(exercise, exercise.tempting)
    assert not verdict.is_right and verdict.rival.turn == exercise.answer


def test_the_right_turn_loses_some_replays_and_each_shuffle_is_new():
    exercise = EXERCISES["lesson 10.1"]
    first, again, second = (judge(exercise, exercise.accepted[0], shuffle).replays for shuffle in (0, 0, 1))
    assert 0 < first[0].count(0) < REPLAYS and first[1].count(0) == 0
    assert first == again != second


def test_puzzles_read_back_as_they_were_written():
    some = tuple(puzzles().values())[:5]
    assert read_exercises("puzzles.toml", write_exercises(some)) == some


def test_no_puzzle_of_the_day_comes_twice_before_all_have_come():
    basic = {name for name, puzzle in puzzles().items() if isinstance(puzzle.theme, Theme)}
    days = [date(2027, 1, 1) + timedelta(offset) for offset in range(len(basic))]
    assert {puzzle_of_day(day).name for day in days} == basic


@pytest.mark.parametrize(("current", "solved", "wanted"), [("b", "c", "a"), ("", "a", "b"), ("a", "bc", None)])
def test_the_next_puzzle_is_the_first_unsolved_one_going_round(current, solved, wanted):
    assert following(list("abc"), current, set(solved)) == wanted
