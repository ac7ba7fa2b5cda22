"""The loop under every page, and its pools."""

import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass, field, replace

import pytest

from tests.ui.tabs import Profile, Tab
from thegame import GameError, search
from thegame.course.progress import Progress, write_progress
from thegame.store.database import Store
from thegame.ui import jobs
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Paragraph
from thegame.ui.browser import Event, Hello
from thegame.ui.jobs import Job, JobAnswer, JobQuestion
from thegame.ui.keeping import with_progress
from thegame.ui.loop import Loop, Page, State
from thegame.ui.play.page import PlayPage, PlayTable
from thegame.ui.visit import Visit

PATIENCE = 60


@dataclass(frozen=True)
class Square(JobQuestion):
    number: int

    needs_search = False

    def work(self, progress=None):
        return self.number**2


@dataclass(frozen=True)
class Count(State):
    number: int = 0


class Counting(Page):
    keeps = True

    def arrive(self, blank):
        return Count()

    def update(self, state, event):
        if event.action == "refuse":
            raise GameError("No.")
        if event.action == "learn":
            return with_progress(state, Progress(lessons=(event.value,)))
        return replace(state, number=int(event.value)) if event.action == "set" else state

    def scene(self, state):
        return Scene(None, panel=[Paragraph(str(state.answer(Square(state.number), int)))])

    def questions(self, state):
        return [Square(state.number)]

    def read_by_cells(self, state):
        return state.number


def test_work_that_is_no_longer_wanted_is_cancelled_and_its_late_answer_dropped():
    tab = Tab(Counting).press("set", 3).press("set", 4)
    assert [(job.question.number, job.cancelled) for job in tab.jobs] == [(0, True), (3, True), (4, False)]
    assert tab.feed(JobAnswer(Square(3), 9)).state.answers == {}
    assert tab.answer().frame["panel"][0]["text"] == "16"
    assert tab.press("set", 5).state.answers == {}


def test_a_refusal_stays_through_a_tick_and_goes_with_the_next_event():
    tab = Tab(Counting).press("refuse")
    assert (tab.press("tick").frame["error"], tab.press("other").frame["error"]) == ("No.", "")


def test_a_fault_in_a_page_is_shown_and_logged_and_loses_nothing(caplog):
    tab = Tab(Counting).press("set", 3).press("set", "three")
    assert (tab.state.number, "nothing has changed" in tab.frame["error"]) == (3, True)
    assert "ValueError" in caplog.text


def test_cells_run_again_only_when_what_they_follow_changes():
    tab = Tab(Counting).press("set", 3).answer().press("set", 3).press("other")
    assert tab.loop.board.changes == 1


def test_choosing_a_card_touches_no_store_builds_no_link_and_runs_only_cells_that_have_read_it(monkeypatch):
    tab = Tab(PlayPage, Profile(late=True), seed=42, players=1).lay("9a")
    monkeypatch.setattr("thegame.ui.loop.Loop", lambda page: tab.loop)
    table, board, (one, other, *_) = PlayTable(tab.loop.page), tab.loop.board, tab.state.view.hand
    for needless in ("ui.loop.read_library", "ui.loop.save_library", "store.library.merging.to_link"):
        monkeypatch.setattr(f"thegame.{needless}", None)
    assert table.view.played == 1
    before = board.changes
    assert (tab.press("select", card=one).state.error, board.changes, table.selected) == (None, before, one)
    assert (tab.press("select", card=other).state.error, board.changes) == (None, before + 1)


def test_two_tabs_that_add_progress_at_one_instant_both_count():
    profile = Profile(late=True)
    one, other = Tab(Counting, profile), Tab(Counting, profile)
    one.press("learn", "a"), other.press("learn", "b"), profile.catch_up()
    assert profile.library.progress.lessons == ("a", "b")


def test_progress_made_before_the_browser_has_spoken_is_added_to_what_it_holds():
    loop = Loop(Counting(Visit()), start=lambda job: None, store=Store(None))
    loop.feed(Event("learn", "b"))
    loop.feed(Hello(texts={"thegame/progress": write_progress(Progress(lessons=("a",)))}))
    assert loop.state.library.progress.lessons == ("b", "a")


@dataclass(eq=False)
class Doing(JobQuestion):
    deed: object
    slow: bool = False
    needs_search: bool = False
    heard: list = field(default_factory=list)

    def work(self, progress=None):
        return self.deed(progress)

    def started(self, gone=lambda: False):
        job = Job(self, lambda told: self.heard.append(getattr(told, "result", None) or told.share), gone)
        job.start()
        return job


def test_slow_work_waits_its_turn_however_much_there_is_and_does_not_delay_quick_work():
    release = threading.Event()
    try:
        jobs = [Doing(lambda _: release.wait(PATIENCE), slow=True).started() for _ in range(60)]
        assert (quick := Doing(lambda _: "hint").started()).future.result(PATIENCE) is None
        assert quick.question.heard == ["hint"]
        jobs[2].cancelled = True
    finally:
        release.set()
    jobs[-1].future.result(PATIENCE)
    assert [job.question.heard for job in jobs] == [[True], [True], [], *[[True]] * 57]


def test_a_shared_question_is_worked_out_once_for_all_who_stay():
    release, runs, heard = threading.Event(), [], []

    @dataclass(frozen=True)
    class Same(JobQuestion):
        slow, shared, needs_search = True, True, False

        def work(self, progress=None):
            release.wait(PATIENCE)
            progress(0)
            runs.append(True)
            return "review"

    jobs = [Job(Same(), lambda told: heard.append(told.result), lambda: False) for _ in range(31)]
    for job in jobs[:30]:
        job.start()
    jobs[0].cancelled = True
    release.set()
    jobs[29].future.result(PATIENCE)
    jobs[30].start()
    jobs[30].future.result(PATIENCE)
    assert (runs, heard) == ([True], ["review"] * 30)


@pytest.mark.parametrize("leaves", [False, True], ids=["cancelled", "gone"])
def test_unwanted_work_stops_at_its_next_report_and_gives_no_answer(leaves):
    started, unwanted = threading.Event(), threading.Event()

    def deed(progress):
        progress(0.1)
        started.set()
        unwanted.wait(PATIENCE)
        progress(0.2)
        return "went on"

    job = Doing(deed, slow=True).started(lambda: leaves and unwanted.is_set())
    started.wait(PATIENCE)
    job.cancelled = not leaves
    unwanted.set()
    job.future.result(PATIENCE)
    assert job.question.heard == [0.1]


def test_a_failure_is_reported_and_logged(caplog):
    job = Doing(lambda _: 1 / 0).started()
    job.future.result(PATIENCE)
    assert str(job.question.heard[0]) == "The analysis failed. The server's log says why."
    assert "ZeroDivisionError" in caplog.text


def test_a_question_asked_during_compilation_holds_no_thread_and_then_starts_by_itself(monkeypatch):
    compiled = Future()
    monkeypatch.setattr(search, "is_ready", lambda: False)
    monkeypatch.setattr(jobs, "warm_up_search", lambda: compiled)
    job = Doing(lambda _: "hint", needs_search=True).started()
    waiting = job.future
    assert not waiting.running() and not waiting.done()
    compiled.set_result(None)
    job.future.result(PATIENCE)
    assert job.question.heard == ["hint"]


def test_the_page_goes_on_while_its_work_runs(monkeypatch):
    release, work = threading.Event(), Square.work
    monkeypatch.setattr(Square, "work", lambda *given: release.wait(PATIENCE) and work(*given))
    loop = Loop(Counting(Visit()))
    loop.board.receive({"action": "set", "value": "7"})
    assert (loop.state.number, loop.state.answers) == (7, {})
    release.set()
    deadline = time.monotonic() + PATIENCE
    while loop.board.frame["panel"][0]["text"] != "49":
        assert time.monotonic() < deadline
        time.sleep(0.01)
