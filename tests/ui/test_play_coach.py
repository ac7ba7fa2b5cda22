"""The coach at the Play table, with the real search."""

import json
import threading
import time

import pytest

from tests.ui.playing import after_bots, answered, buttons, drawn, lay, played_out, press, table_for
from thegame import GameError, search
from thegame.coach import advise
from thegame.engine.notation import Record, read
from thegame.language import translator
from thegame.ui.play.host import Host
from thegame.ui.play.questions import Advance, Answer, Hint
from thegame.ui.play.seating import seat
from thegame.ui.play.state import Mode, Settings
from thegame.ui.play.update import update

BLUNDER = "77a 84b"


def hinted(table, steps=3):
    for _ in range(steps):
        table = answered(press(table, "hint"))
    return table


def marked(table):
    return {card["card"]: card["hint"] for card in drawn(table)["table"]["hand"] if card.get("hint")}


def test_a_hint_gives_the_turn_away_only_at_its_third_step():
    nudge, idea, whole = (hinted(table_for(), steps) for steps in (1, 2, 3))
    assert len({drawn(table)["gist"] for table in (nudge, idea, whole)}) == 3
    assert not any(card["lit"] for card in drawn(nudge)["table"]["hand"])
    assert marked(nudge) == marked(idea) == {}
    best = advise(whole.view).best.turn
    assert marked(whole) == {card: {"order": order, "pile": pile.name} for order, (card, pile) in enumerate(best, 1)}


def test_a_hint_goes_on_while_it_is_followed_and_finishes_a_turn_that_i_began():
    table = hinted(table_for())
    assert answered(lay(table, str(table.advice.best.turn[0]))).advice.view.played == 1
    strayed = lay(table, "63a")
    assert strayed.advice is None
    assert hinted(strayed).advice == advise(strayed.view)


def test_a_late_hint_is_never_shown():
    asked = press(table_for(), "hint")
    (question,) = asked.open_questions
    moved = press(lay(asked, "9a"), "hint")
    assert update(moved, Answer(question, question.work())).advice is None
    assert update(moved, Advance(question, 0.5)) is moved


def test_a_coach_that_is_off_says_nothing():
    table = press(press(lay(table_for(coach=Mode.OFF), "9a"), "hint"), "why")
    assert table.questions == ()
    assert "hint" not in [button["action"] for button in buttons(drawn(table)["actions"])]


def test_why_not_my_move_judges_my_last_turn_even_after_the_bots_have_played():
    table = after_bots(press(lay(table_for(), BLUNDER), "end-turn"))
    table = answered(press(table, "why"))
    assert table.graded.grade.is_costly
    assert "Better: " in json.dumps(drawn(table)["panel"])


def test_a_watching_coach_stops_a_costly_turn_before_the_draw():
    start = table_for(coach=Mode.WATCHING)
    laid = lay(start, BLUNDER)
    stopped = answered(press(laid, "end-turn"))
    assert stopped.game == laid.game
    assert "Better: " not in json.dumps(drawn(stopped))
    assert press(stopped, "end-turn").game == laid.game
    assert press(stopped, "go-on").game.mover == 2
    assert (press(stopped, "rethink").game, press(stopped, "rethink").record.practice) == (start.game, False)
    assert marked(answered(press(stopped, "show-me")))


def test_a_watching_coach_lets_a_good_turn_through():
    table = table_for(coach=Mode.WATCHING)
    while turn := advise(table.view).best.turn:
        table = lay(table, str(turn[0]))
    assert answered(press(table, "end-turn")).game.mover == 2


def test_a_watching_coach_holds_the_card_that_would_lose_the_game():
    deck = [2, 3, 4, 50, 51, 97, 98, 99, 60, 61, 62, 63]
    deck += [card for card in range(2, 100) if card not in deck]
    record = read(f"deck: {' '.join(map(str, deck))}\n99a 98b 2c")
    table = seat(Record.of(record.game), Settings(Mode.WATCHING))
    held = lay(table, "3d")
    assert (held.over, held.game) == (False, table.game)
    assert press(held, "go-on").over


def test_a_coach_that_fails_holds_nothing_up():
    table = press(lay(table_for(coach=Mode.WATCHING), BLUNDER), "end-turn")
    table = update(table, Answer(table.counsel.verdict, GameError("No answer.")))
    assert (table.game.mover, drawn(table)["message"]) == (2, "No answer.")


def test_a_deep_look_shows_progress_beside_the_quick_answer_and_can_be_cancelled():
    quick = hinted(table_for())
    deep = update(press(quick, "deeper"), Advance(Hint(quick.view, deep=True), 0.4))
    assert deep.advice == quick.advice
    assert '"share": 0.4' in json.dumps(drawn(deep)["panel"])
    assert press(deep, "cancel").open_questions == ()


def test_a_hint_while_i_wait_stops_the_bots_and_says_what_to_ask():
    table = press(press(lay(table_for(), "9a 42a"), "end-turn"), "hint")
    assert table.paused
    assert drawn(table)["gist"].startswith("Ask ")


def test_the_end_screen_names_something_done_well_and_something_to_practise():
    panel = json.dumps(drawn(answered(played_out(table_for(players=1))))["panel"])
    assert "Well played" in panel
    assert "To practise" in panel


@pytest.fixture
def host():
    search.warm_up()
    return Host(translator("en"), table_for())


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_the_table_plays_on_while_a_hint_is_being_worked_out(host, monkeypatch):
    started, release, work = threading.Event(), threading.Event(), Hint.work

    def slow(question):
        started.set()
        release.wait(60)
        return work(question)

    monkeypatch.setattr(Hint, "work", slow)
    host.board.receive({"action": "hint"})
    assert started.wait(60)
    host.board.receive({"action": "play", "card": 9, "pile": "a", "revision": 1})
    assert host.board.frame["table"]["piles"][0]["top"] == 9
    host.board.receive({"action": "hint"})
    release.set()
    eventually(lambda: host.board.frame["gist"])
    assert host.table.advice.view.played == 1


def test_a_hint_asked_during_compilation_says_so_and_then_comes_by_itself(host, monkeypatch):
    with monkeypatch.context() as compiling:
        compiling.setattr(search, "is_ready", lambda: False)
        host.board.receive({"action": "hint"})
        assert "starting up" in host.board.frame["gist"]
    eventually(lambda: host.table.advice)
