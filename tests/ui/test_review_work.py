"""The Review page's slow work: it reports progress, can be cancelled, and a late answer is dropped."""

from threading import Event as Signal
from time import monotonic, sleep

import pytest

from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.engine.notation import to_link
from thegame.ui import workers
from thegame.ui.board import Event
from thegame.ui.review import ReviewPage
from thegame.ui.visit import Visit

LINK = to_link(play_out(Game.deal(Rules(2), 5), load_bot("greedy")))


def settled(page):
    deadline = monotonic() + 120
    while page.study.task is not None and monotonic() < deadline:
        sleep(0.02)
    return page.study


@pytest.fixture
def queue_held():
    """Keeps deep work waiting until the test sets it."""
    released = Signal()
    workers.deep(lambda _: released.wait(120), lambda _: None)
    yield released
    released.set()


def test_the_table_works_while_a_review_waits_and_a_cancelled_one_can_be_restarted(queue_held):
    page = ReviewPage(Visit({"g": LINK}))
    page.handle(Event("turn", "3"))
    assert page.board.address["turn"] == "3" and page.board.frame["panel"][0]["kind"] == "Progress"
    page.handle(Event("cancel"))
    queue_held.set()
    assert settled(page).review is None
    page.handle(Event("review"))
    assert settled(page).graded.number == 3


def test_the_review_of_an_earlier_game_is_never_shown_for_a_later_one(queue_held):
    page = ReviewPage(Visit({"g": LINK}))
    page.handle(Event("upload", data=b"seed: 42\n\n9a 84c"))
    queue_held.set()
    assert [turn.number for turn in settled(page).review.turns] == [1]


@pytest.mark.parametrize("params", [{"g": "1.broken"}, {"example": "99"}, {"example": "x"}])
def test_a_bad_address_gets_its_cause_and_the_ways_to_open_a_game(params):
    page = ReviewPage(Visit(params))
    page.handle(Event("recall", data=LINK.encode()))
    assert str(page.study.error) in [block.get("text") for block in page.board.frame["panel"]]
    page.handle(Event("last-game"))
    assert page.board.address["g"] == LINK and settled(page).error is None
