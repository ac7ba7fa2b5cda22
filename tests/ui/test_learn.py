"""The Learn page without a browser: events in, frames and storage out."""

import re
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tables import quick
from tests.ui import tabs
from tests.ui.learning import Clock, Tab
from tests.ui.tabs import Profile, blocks
from thegame import GameError, Pile
from thegame.coach import advise
from thegame.course.lessons import syllabus
from thegame.course.progress import Progress, read_progress
from thegame.course.puzzles import puzzle_of_day, puzzles
from thegame.engine.rules import write_turn
from thegame.language import coaching, translator
from thegame.language.course import topic_name
from thegame.language.names import turn_words
from thegame.ui import loop
from thegame.ui.games import GamesPage
from thegame.ui.jobs import JobAnswer
from thegame.ui.learn.guided import Guided, Stage, scripted_turns
from thegame.ui.learn.page import PARAMETERS, LearnPage

SAMPLES = Path(__file__).parents[1] / "samples"
SAVED = (SAMPLES / "progress-1.json").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(loop, "datetime", clock := Clock(datetime(2027, 3, 1, 12)))
    return clock


def having(text):
    return Profile({"thegame/progress": text})


@pytest.mark.parametrize("mirror", range(4))
def test_the_guided_game_can_be_won_on_either_twin_pile_and_reloaded_at_every_stage(mirror):
    tab, met = Tab("guide=1"), []
    while (guided := tab.state.place).stage is not Stage.SCORE:
        met.append(guided.stage)
        turn = scripted_turns(mirror)[guided.scripted.turn]
        if guided.scripted.by_learner:
            tab.play(write_turn(turn.plays))
        elif guided.stage is Stage.ASKING:
            tab.send("ask", "keep-off", pile=turn.steps[0].pile)
        else:
            for _ in turn.plays:
                tab.send("tick")
            tab.send("tick" if guided.scripted.by_partner else "leap")
        assert tab.state.place.stage.value == guided.stage.value + 1
        assert tab.reloaded().state.place == tab.state.place
    assert met == list(Stage)[:-1] and tab.saved.guided and tab.state.place.view.outcome.won


def test_the_guided_game_lets_a_detour_be_laid_but_not_kept():
    tab = Tab("guide=1").play("3a 38a")
    assert "38 fits on A, but there is a better move" in tab.message and tab.state.place.stage is Stage.DIRECTIONS
    assert tab.send("undo").play("97d").state.place.stage is Stage.DRAWING
    assert "does not fit pile B" in Tab("guide=3").lay("4b").message
    assert "overrule" in Tab("guide=5").lay("86d").message
    asking = Tab("guide=6")
    assert "cannot take C back" in asking.send("ask", "keep-off", pile=Pile.C).message
    assert "The right pile" in asking.send("ask", "careful", pile=Pile.B).message


@pytest.mark.parametrize(("laid", "lit"), [("3a 38a", False), ("3a 97d", True), ("3a 97d 38a", False)])
def test_end_turn_is_lit_in_the_guided_game_only_if_it_ends_the_turn(laid, lit):
    tab = Tab("guide=1").lay(laid)
    (end,) = (each for each in blocks(tab.frame, "Button") if each["action"] == "end-turn")
    assert end["enabled"] == end["primary"] == lit == (tab.send("end-turn").state.place.stage is Stage.DRAWING)


def test_a_wrong_answer_gets_its_own_reasons_and_chart_but_not_the_answer():
    tab = Tab("lesson=2&exercise=2").play("74c 84d")
    assert tab.message.startswith("Not yet") and "backward trick" in tab.words
    assert list(tab.turns) == ["Your turn"] and "84 on C" not in tab.words and "84C" not in tab.words
    assert tab.saved == Progress()


def test_hints_come_in_steps_and_survive_a_reload_with_the_cards_laid():
    tab = Tab("lesson=2&exercise=2").send("hint")
    assert "10 apart" in tab.frame["gist"] and not re.search("[0-9]{2} on", str(tab.frame["panel"]))
    tab.send("hint").send("hint")
    assert tab.frame["gist"] == "Play 74, 84 on C, then end your turn."
    assert tab.lay("74c").reloaded().frame["table"] == tab.frame["table"]
    assert tab.play("84c").reloaded().message == "Right! No turn is better."


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, 11))
def test_each_lesson_can_be_finished_in_russian_from_its_hints_alone(number):
    tab, lesson = Tab(f"lesson={number}&lang=ru"), syllabus().lesson(number)
    for exercise in lesson.exercises:
        if exercise.is_about_asking:
            assert tab.send("end-turn").send("reveal").state.place.misses == 1
            for pile in re.findall("[A-D]", tab.frame["gist"]):
                sentence = next(each for each in tab.frame["gist"].split(". ") if pile in each)
                tab.send("ask", "keep-off" if "трога" in sentence else "careful", pile=Pile[pile])
            tab.send("end-turn")
        else:
            assert tab.play(write_turn(exercise.tempting)).frame["tone"] == "warn"
            tab.play(write_turn(tab.send("reveal").state.place.advice.advised.turn))
        assert tab.message.startswith("Верно!") and not re.search("[a-z]{3}", tab.frame["gist"])
        tab.send("go", tab.frame["actions"][-1]["value"])
    assert tab.saved.lessons == (lesson.name,) and "Урок пройден" in tab.words and "Что это даёт" in tab.words


def test_a_cell_can_read_the_cards_that_the_whole_hint_skips():
    tab = Tab("lesson=1&hints=2")
    assert not tab.state.place.marks.passed and tab.send("hint").state.place.marks.passed == {2, 99}


def test_if_the_coach_fails_the_cards_go_back_and_no_miss_is_counted():
    tab = Tab("puzzles=3")
    right, hand = write_turn(tab.state.place.exercise.accepted[0]), tab.hand
    tab.lay(right).press("end-turn").feed(JobAnswer(tab.jobs.pop().question, GameError("It failed.")))
    assert (tab.message, tab.hand) == ("It failed.", hand)
    assert [each.clean for each in tab.play(right).saved.puzzles.values()] == [True]


def test_asking_for_too_much_or_too_little_is_explained():
    tab = Tab("lesson=8&exercise=4").send("ask", "keep-off", pile=Pile.B).send("ask", "careful", pile=Pile.D)
    faults = tab.send("end-turn").reloaded().words
    assert "B is the right pile" in faults and "nothing about C" in faults and "nothing close to D" in faults


def test_a_puzzle_is_clean_only_at_the_first_try(clock):
    daily = puzzle_of_day(clock.now().date())
    right, wrong = write_turn(daily.accepted[0]), write_turn(daily.tempting)
    assert Tab("puzzles=daily").play(right).saved.puzzles[daily.name].clean
    tab = Tab("puzzles=daily").play(wrong).reloaded().send("retry").play(right)
    assert not tab.saved.puzzles[daily.name].clean
    assert "Solved! There is a new one tomorrow." in tab.send("go", "tab=puzzles").words
    assert Tab(f"puzzles={int(daily.theme)}", tab.profile).state.place.assignment.name != daily.name


def test_a_puzzle_is_not_clean_after_its_answer_was_seen_on_an_earlier_visit():
    tab = Tab("puzzles=3").send("reveal")
    puzzle = tab.state.place.exercise
    again = Tab(f"puzzle={puzzle.name}", tab.profile).play(write_turn(puzzle.accepted[0]))
    assert again.message.startswith("Right") and not again.saved.puzzles[puzzle.name].clean


def test_a_mistake_comes_back_until_it_is_solved_without_the_answer(clock):
    tab = Tab("puzzles=mistakes", having(SAVED)).send("reveal").play("38a 40a")
    assert tab.message.startswith("Right") and tab.saved.open_mistakes
    tab = Tab("puzzles=mistakes", tab.profile).play("38a 40a")
    assert not tab.saved.open_mistakes and "In the game you played 38 on B, 40 on A" in tab.words
    assert "None is waiting" in Tab("puzzles=mistakes", tab.profile).words
    clock.time += timedelta(1)
    assert "From your game" in Tab("puzzles=train", tab.profile).words


def test_training_names_the_theme_only_afterwards_with_the_comparison():
    tab = Tab("puzzles=train")
    puzzle = puzzles()[tab.address["puzzle"]]
    theme = topic_name(translator(), puzzle.theme)
    assert theme not in tab.words
    assert f"Theme: {theme}" in tab.play(write_turn(puzzle.accepted[0])).words and "Why not" in tab.words


LESSON_STEPS = [
    (f"{course}lesson={number}&exercise={index}", exercise)
    for course, lessons in (("", syllabus().lessons), ("course=advanced&", syllabus().advanced))
    for number, lesson in lessons.items()
    for index, exercise in enumerate(lesson.exercises, 1)
    if exercise.wants_a_turn
]


@pytest.mark.slow
@pytest.mark.parametrize(("query", "exercise"), LESSON_STEPS, ids=[query for query, _ in LESSON_STEPS])
def test_every_accepted_turn_hears_words_about_itself(query, exercise):
    view, why = exercise.view, str(exercise.why)
    assert Tab(query).send("reveal").state.place.advice.advised.turn == exercise.answer
    for turn in dict.fromkeys((exercise.answer, *exercise.accepted)):
        tab = Tab(query).play(write_turn(turn))
        panel, after, authors = tab.frame["panel"], view.after(turn), view.after(exercise.answer)
        said = [item for each in blocks(panel, "Bullets") for item in each["items"]] or [
            next(blocks(panel, "Paragraph"))["text"]
        ]
        assert tab.message.startswith("Right") == bool(tab.saved.exercises) == exercise.is_shown_by(turn)
        if (after.hand, sorted(after.tops)) == (authors.hand, sorted(authors.tops)):
            assert said == [why]
            continue
        if exercise.is_shown_by(turn):
            assert said.pop() == f"Another way: {turn_words(translator(), exercise.answer)}. {why}"
        assert said == [coaching.praise(translator(), advise(view, turn).tried, coaching.YOURS)] and why not in said


@pytest.mark.parametrize(
    ("query", "turn"), [("2&exercise=2", "39a 40a 41a"), ("4&exercise=2", "28a 29a"), ("6&exercise=3", "33a 43a")]
)
def test_a_sound_turn_without_the_idea_is_no_mistake_and_no_solution(query, turn):
    tab = Tab(f"lesson={query}").play(turn)
    assert tab.message.startswith("That is not a mistake") and tab.saved == Progress() and "costs" not in tab.words


@pytest.mark.slow
@pytest.mark.parametrize("number", syllabus().advanced)
def test_each_advanced_lesson_can_be_finished_in_russian_from_its_example_and_hints(number):
    tab, lesson = Tab(f"course=advanced&lesson={number}&lang=ru"), syllabus().advanced[number]
    assert lesson.example.why.in_language("ru") in tab.frame["gist"] and not tab.frame["table"]["playable"]
    for exercise in lesson.exercises:
        tab.send("go", tab.frame["actions"][-1]["value"]).send("reveal")
        if exercise.cards:
            likelier = int(re.search("[0-9]+", tab.frame["gist"])[0])
            assert tab.send("guess", sum(exercise.cards) - likelier).frame["tone"] == "warn"
            tab = tab.send("retry").send("guess", likelier).reloaded()
        else:
            tab.play(write_turn(tab.state.place.advice.advised.turn))
        assert tab.message.startswith("Верно!") and not re.search("[a-z]{3}", tab.frame["gist"])
    tab.send("go", tab.frame["actions"][-1]["value"])
    assert tab.saved.lessons == (lesson.name,) and "Урок пройден" in tab.words and list(blocks(tab.frame, "Grid"))


def test_a_tab_that_missed_a_reset_adds_only_what_is_new():
    other = Tab("lesson=2", Profile({"thegame/progress": SAVED}, late=True))
    Tab("tab=progress", other.profile).send("reset").send("erase")
    other.play("18a 20a").profile.catch_up()
    assert other.saved == Progress(exercises=(other.state.place.exercise.name,))


def test_two_tabs_do_not_undo_each_other():
    storage = Profile(late=True)
    one, other = Tab("lesson=1", storage), Tab("lesson=2", storage)
    one.play("3a 98c")
    other.play("18a 20a").profile.catch_up()
    assert len(other.saved.exercises) == 2


@pytest.mark.parametrize("text", ["{damaged", SAVED.replace('"version": 1', '"version": 99')], ids=["damaged", "newer"])
def test_unreadable_progress_is_left_alone_and_new_progress_is_saved_beside_it(text):
    for profile in (having(text), Profile()):
        if not profile.old:
            profile.store.replace(profile.owner, {"progress": (None, text)})
        tab = Tab("lesson=1", profile).play("3a 98c")
        assert len(tab.saved.exercises) == 1 and text in profile.library.unreadable[0]


def test_a_file_of_progress_imports_in_my_games_and_reset_asks_first():
    tab = Tab("lesson=1").play("3a 98c").send("go", "tab=progress")
    assert "?page=review&tab=games&lang=en" in [link["href"] for link in blocks(tab.frame, "Link")]
    tabs.Tab(GamesPage, tab.profile).press("import", "old.json", data=SAVED.encode()).answer()
    assert len(tab.saved.exercises) == 2 and tab.state.progress.games
    assert tab.send("erase").send("reset").send("close").saved.guided
    assert read_progress(tab.send("reset").send("export").downloads[-1]["text"]) == tab.saved
    assert tab.send("erase").saved == Progress()
    assert len(tab.send("go", "lesson=1").play("3a 98c").saved.exercises) == 1


def test_progress_stays_reset_though_a_solved_exercise_is_open_or_is_reloaded():
    solved = Tab("lesson=1").play("3a 98c")
    Tab("tab=progress", solved.profile).send("reset").send("erase")
    assert solved.saved == Progress() and solved.reloaded().message.startswith("Right") and solved.saved == Progress()


def test_an_answer_counts_if_the_page_is_reloaded_before_its_verdict():
    assert Tab("lesson=1").lay("3a 98c").press("end-turn").reloaded().saved.exercises


def test_only_another_place_is_a_step_for_back():
    tab = Tab("lesson=1")
    start = tab.loop.board.place
    assert tab.send("hint").play("3a 98c").send("go", "lesson=1").loop.board.place == start
    assert tab.send("go", "lesson=1&exercise=2").loop.board.place != start


def test_a_teachers_file_comes_back_after_a_reload_and_a_broken_one_replaces_nothing():
    tab = Tab().send("open-lesson", "club.toml", data=(SAMPLES / "lesson-1.toml").read_bytes())
    assert "bad.toml, “title”" in tab.send("open-lesson", "bad.toml", data=b"format = 1").words
    assert tab.reloaded().message == "Turn a pile back."
    assert "Our club" in Tab("", tab.profile).words


@pytest.mark.parametrize("query", ["lesson=0", "lesson=11", "lesson=x", "puzzle=nothing"])
def test_an_address_that_leads_nowhere_says_so_above_the_list(query):
    assert re.search("There is no such.*tiles", Tab(query).words)


@pytest.mark.parametrize("among", ["nothing", "18", "\ud800"], ids=ascii)
def test_an_unknown_set_of_puzzles_becomes_the_theme_of_the_puzzle(among):
    place = tabs.Tab(LearnPage, puzzles=among).state.place
    assert place.params["puzzles"] == str(int(place.assignment.exercise.theme))


@pytest.mark.slow
@quick
@given(
    st.sampled_from([{"guide": "3"}, {"lesson": "8"}, {"lesson": "9"}, {"puzzles": "daily"}, {}]),
    st.dictionaries(
        st.sampled_from(PARAMETERS),
        st.text(max_size=6) | st.sampled_from(["1", "2", "end", "own", "76a 86a", "4a 99z", "2 careful a"]),
        max_size=4,
    ),
)
def test_any_address_opens_something(start, params):
    tab = tabs.Tab(LearnPage, **start | params)
    assert tab.frame["table"] or "Strategy card" in tab.words
    assert isinstance(tab.state.place, Guided) == ("guide" in start | params)
