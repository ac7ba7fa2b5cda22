"""Who waits under a crowd."""

import threading
from functools import partial

import pytest

from thegame.ui.runtime.pacing import CROWD, Pacer


def pacer_after(messages, waited):
    now = [0.0]
    pacer = Pacer(lambda: now[0])
    for _ in range(messages):
        with pacer.timing():
            now[0] += waited
    return pacer


@pytest.mark.parametrize(("messages", "waited"), [(CROWD - 1, 0.03), (2 * CROWD, 0.001)])
def test_cells_run_at_once_on_a_slow_machine_without_a_crowd_and_in_a_crowd_that_is_served(messages, waited):
    ran = []
    pacer_after(messages, waited).soon(lambda: ran.append(threading.current_thread()))
    assert ran == [threading.current_thread()]


def test_in_a_waiting_crowd_tables_take_turns_and_each_runs_once():
    pacer, ran, gate, done = pacer_after(2 * CROWD, 0.03), [], threading.Event(), threading.Event()
    first, second = partial(ran.append, "first"), partial(ran.append, "second")
    for rerun in (gate.wait, first, second, first, first, done.set):
        pacer.soon(rerun)
    gate.set()
    assert done.wait(60) and ran == ["first", "second"]
