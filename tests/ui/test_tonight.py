"""The path for one evening, walked by bots."""

import pytest

from tests.ui import tabs
from tests.ui.learning import Tab
from tests.ui.tabs import Profile, blocks
from thegame.bots import load_bot
from thegame.coach import advise, advise_requests
from thegame.coach.habits import Habit, by_worth, diagnose, turn_chances
from thegame.course import evening as path
from thegame.course.judging import judge
from thegame.course.lessons import syllabus
from thegame.course.progress import Evening, Progress, Stretch, Tally, write_progress
from thegame.course.puzzles import puzzles
from thegame.engine.rules import write_turn
from thegame.language import coaching, translator
from thegame.language.names import turn_words
from thegame.ui.learn.answering import Answering
from thegame.ui.learn.playing import Playing
from thegame.ui.play.page import PlayPage

weak = load_bot("greedy").plan


def good(view):
    return advise(view).advised.turn


def onward(tab):
    shown = [*blocks(tab.frame, "Button"), *blocks(tab.frame, "Link")]
    way = next(each for each in shown if each["primary"] and each["action"] == "go")
    return tab.send("go", way.get("href") or way["value"])


def begun(players, profile=None):
    return Tab("tab=tonight", profile).send("players", players).send("begin")


def ask_if(tab, asks, view):
    for each in advise_requests(view) if asks else ():
        tab.send("ask", each.request.strength.value, pile=each.request.pile)
    return tab


def step(tab, player):
    """One turn, or one press of the main button."""
    place = tab.state.place
    if isinstance(place, Answering) and place.is_right is None and not place.assignment.is_example:
        view = place.view
        if place.exercise.is_about_asking:
            return ask_if(tab, player is good, view).send("end-turn")
        return tab.play(write_turn(player(view)))
    if isinstance(place, Playing) and not place.is_over(tab.saved, table := place.table(tab.saved)):
        if table.moving_bot:
            return ask_if(tab, player is good, table.view(1)).send("pause", "off")
        return tab.play(write_turn(player(table.view(1))))
    return onward(tab)


def walked(tab, player, until):
    for _ in range(200):
        if until(tab.saved):
            return tab
        assert not step(tab, player).state.error
    raise AssertionError("the path does not end")


@pytest.mark.slow
@pytest.mark.parametrize("habit", Habit)
def test_each_position_tests_its_habit(habit):
    for exercise in (puzzles()[name] for name in path.TELLING[habit]):
        assert any(each.missed for each in turn_chances(exercise.view, exercise.tempting, only=habit))
        assert not judge(exercise, exercise.tempting).is_right
        assert exercise.view.rules.players == 1 or habit not in by_worth(1)


@pytest.mark.parametrize("players", range(1, 6))
def test_the_plan_has_what_is_lacking_first_and_only_what_the_table_needs(players):
    def plan(*lacking):
        before = {habit: Tally(0, 2, habit in lacking) for habit in Habit}
        return path.plan(Progress(evening=Evening(players=players, before=before)))

    assert plan() == path.worth_teaching(players)[:3]
    assert plan(Habit.STEPS) == [Habit.STEPS, *plan()[:2]]
    assert plan(*Habit) == list(by_worth(players)[:4])


@pytest.mark.slow
@pytest.mark.parametrize(("players", "player"), [(1, weak), (3, weak), (2, good)])
def test_the_whole_path_can_be_walked_left_and_begun_again(players, player):
    tab = walked(begun(players), player, path.before)
    lacking = {habit for habit, tally in path.before(tab.saved).items() if tally.weak}
    assert lacking >= {Habit.PAIRS, Habit.COUNTING} if player is weak else not lacking
    first = path.position(tab.saved, path.QUIZ[0])

    step(walked(tab, player, lambda saved: saved.evening.games), player)
    table = tab.state.place.table(tab.saved)
    tab.close()
    tab = onward(Tab("tab=tonight", tab.profile))
    assert tab.state.place.table(tab.saved) == table

    onward(walked(tab, player, lambda saved: saved.evening.after))
    assert [len(grid["rows"]) for grid in blocks(tab.frame, "Grid")] == [len(path.plan(tab.saved))]
    assert list(tab.saved.evening.practised) == path.plan(tab.saved)

    tab.send("new-evening").send("begin")
    assert path.next_step(tab.saved) == path.QUIZ[0] and path.position(tab.saved, path.QUIZ[0]) != first
    assert tab.saved.evening.players == players and not tab.saved.evening.games


@pytest.mark.slow
def test_going_back_to_last_evening_s_game_leaves_out_no_lesson_of_the_next():
    tab = begun(2).send("new-evening").send("begin")
    address = "tab=tonight&habit=pairs&step=play"
    assert tab.send("go", address).saved.evening.games
    assert path.resumed(tab.saved.evening, Habit.PAIRS) == path.practice(Habit.PAIRS)[0]


def test_a_wrong_answer_is_told_the_better_turn_at_once():
    tab = Tab("tab=tonight&habit=counting&step=1")
    verdict = tab.play(write_turn(tab.state.place.exercise.tempting)).state.place.verdict
    assert not verdict.is_right and turn_words(translator(), verdict.rival.turn) in tab.frame["message"]
    assert verdict.rival.turn in tab.turns.values()


def test_a_wrong_request_is_told_the_right_one_and_why_at_once():
    tab = Tab("tab=tonight&habit=requests&step=1").send("end-turn")
    place, (wanted,) = tab.state.place, advise_requests(tab.state.place.view)
    assert place.is_right is False and tab.message == coaching.request_words(translator(), wanted)
    assert str(place.exercise.why) in tab.words


def test_only_the_first_try_without_a_hint_counts():
    tab = onward(begun(1))
    view = tab.state.place.view
    tab.send("hint").play(write_turn(good(view)))
    assert tab.state.place.is_right
    Tab("tab=tonight&step=1", tab.profile).play(write_turn(good(view)))
    assert tab.saved.evening.done == {"1": False}


@pytest.mark.parametrize("habit", Habit)
def test_a_habits_address_opens_its_practice_without_an_evening(habit):
    tab = Tab(f"tab=tonight&habit={habit}")
    assert (
        tab.state.place.assignment.is_example
        and tab.state.place.exercise in syllabus().lesson(int(habit.theme)).exercises
    )


@pytest.mark.slow
@pytest.mark.parametrize("habit", Habit)
def test_real_play_begins_with_a_chance_for_the_habit(habit):
    for players in (1, 5):
        view = path.dealt(habit, players, 7).view(1)
        assert turn_chances(view, good(view), only=habit)


@pytest.mark.parametrize("query", ["step=1", "step=play", "habit=x", "step=99"])
def test_an_address_that_makes_no_sense_yet_opens_the_first_questions(query):
    assert Tab(f"tab=tonight&{query}").state.place.params == {"tab": "tonight"}


@pytest.mark.slow
def test_a_damaged_game_is_dealt_again():
    broken = Evening().changed(games={"pairs-play": Stretch("1.x", 1)})
    tab = Tab("tab=tonight&habit=pairs&step=play", Profile({"thegame/progress": write_progress(broken)}))
    assert tab.state.place.table(broken) is None and tab.state.place.table(tab.saved) and tab.hand
    assert tab.saved.evening.edits > broken.evening.edits


def test_two_tabs_share_one_evening():
    one = begun(4, Profile(late=True))
    other = Tab("tab=tonight", one.profile).send("new-evening")
    one.send("go", "tab=tonight&step=1")
    assert not one.saved.evening.begun and one.state.place == other.state.place


@pytest.mark.slow
def test_a_game_of_mine_stands_for_the_positions():
    play = tabs.Tab(PlayPage, seed=3, players=1)
    while not play.state.table.over:
        play.lay(write_turn(weak(play.state.view))).press("end-turn")
    play.close()
    tab = begun(1, play.profile).send("use-game")
    assert path.before(tab.saved) == path.tallies(diagnose(play.state.table.record))
    assert path.next_step(tab.saved) == path.Step(Habit.PAIRS, path.LESSON)
