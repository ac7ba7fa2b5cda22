"""The Review page's slow work: it reports progress, can be cancelled, and a late answer is dropped."""

import pytest

from tests.ui.reviewing import GAME, LINK, graded, opened, tab, tried
from tests.ui.tabs import blocks
from thegame import GameError
from thegame.engine.notation import Record
from thegame.engine.rules import write_turn
from thegame.ui.jobs import JobAnswer, PartDone
from thegame.ui.review.state import Grading


def late(page, job):
    """The answer of work that was too far on to be stopped."""
    return page.feed(JobAnswer(job.question, job.question.work(lambda share: None)))


def test_the_table_works_while_a_review_waits_and_a_cancelled_one_can_be_restarted():
    page = tab(g=LINK).press("turn", 3).press("comment-3", "Hm")
    [job] = page.jobs
    page.feed(PartDone(job.question, 0.5))
    assert page.address["turn"] == "3" and next(blocks(page.frame, "ProgressBar"))["share"] == 0.5
    page.press("cancel")
    assert job.cancelled and late(page, job).state.review is None
    assert page.press("review").answer().state.graded.number == 3
    assert str(page.state.review.record.comments[3]) == "Hm"


def test_the_review_of_an_earlier_game_is_never_shown_for_a_later_one():
    page = tab(g=LINK)
    [job] = page.jobs
    page.press("upload", data=b"seed: 42\n\n9a 84c")
    assert late(page, job).state.review is None
    assert [turn.number for turn in late(page.answer(), job).state.review.turns] == [1]


def test_the_verdict_on_an_abandoned_try_is_dropped():
    first, second = graded().moments[:2]
    page = opened().press("retry", first).lay(write_turn(graded().turn(first).advice.best.turn)).press("end-turn")
    [job] = page.jobs
    trial = late(page.press("retry", second), job).state.trial
    assert trial.advice is None and not page.state.revealed


def test_a_failed_review_says_why_and_can_be_asked_for_again():
    page = tab(g=LINK, turn=2, mode="retry")
    page.feed(JobAnswer(page.jobs.pop().question, GameError("Out of order.")))
    assert page.frame["message"] == "Out of order." and "Grade the turns" in page.words
    assert page.press("review").answer().state.graded.number == 2


@pytest.mark.slow
def test_a_retry_is_judged_as_deeply_as_its_turn():
    turn = graded().turn(graded().moments[0])
    page = opened(turn=turn.number).press("reveal").press("deep").answer()
    assert page.state.graded.deep
    assert tried(page.press("retry", turn.number), turn.played).state.trial.advice.rollouts


def test_visitors_share_a_grading_only_if_they_have_the_same_reviewer():
    one, other = (lambda record, progress: None for _ in range(2))
    assert Grading.of(Record.of(GAME), one) == Grading.of(Record.of(GAME), one) != Grading.of(Record.of(GAME), other)


@pytest.mark.slow
@pytest.mark.parametrize("params", [{"g": "1.broken"}, {"example": "99"}, {"example": "x"}])
def test_a_bad_address_gets_its_cause_and_the_ways_to_open_a_game(params):
    page = tab(opened().profile, **params)
    assert page.frame["error"] == str(page.state.error) and "tab=games" in page.words
    assert page.press("last-game").address["g"] == LINK and page.state.error is None
