"""Moves, visits and crowds on a real server. These guard the patches that make them cheap and safe."""

import os
import re
import signal
import sys

import pytest

from research.benchmarks._visitors import hold_class
from research.browser import TUTOR, Server
from research.caller import Caller
from tests.server.test_middleware import eventually

COUNTING = """
import gc, signal
from marimo._cli.cli import main
def count(*_):
    signal.signal(signal.SIGUSR1, signal.SIG_IGN)
    gc.collect()
    print("Sessions:", sum(type(each).__name__ == "SessionImpl" for each in gc.get_objects()), flush=True)
    signal.signal(signal.SIGUSR1, count)
signal.signal(signal.SIGUSR1, count)
main()
"""


class Listener(Caller):
    heard = ()

    def _take(self, text):
        self.heard += (text,)
        super()._take(text)


@pytest.mark.slow
def test_a_move_sends_no_news_of_cells_and_a_visit_that_has_ended_is_freed():
    with Server(command=(sys.executable, "-c", COUNTING, "run", str(TUTOR), "--no-check")) as server:
        for _ in range(3):
            with Listener(server, "seed=1") as caller:
                caller.heard, changes = (), caller.state["changes"]
                caller.send("play", card=caller.frame["table"]["hand"][0]["card"], pile="a")
                assert caller.state["changes"] > changes
                # One run takes the move, and the next is that of the cells which read the table.
                caller.wait_for(lambda: sum('"completed-run"' in text[:80] for text in caller.heard) >= 2)
        assert not [text for text in caller.heard if re.match(r'{"event":"(execution|output)', text)]

        def freed():
            os.kill(server.pid, signal.SIGUSR1)
            return "Sessions: 0" in server.log

        eventually(freed, 60)


# A collection of garbage in the middle of parsing lets another thread in, which otherwise happens only now and then.
INTERRUPTING = """
import gc, sys, time
from marimo._cli.cli import main
gc.set_threshold(100)
gc.callbacks.append(lambda *_: sys._getframe(1).f_code.co_name in ("parse", "ast_compile") and time.sleep(0.01))
main()
"""


@pytest.mark.slow
def test_everybody_in_a_crowd_gets_a_table_however_their_threads_interrupt_each_other():
    with Server(command=(sys.executable, "-c", INTERRUPTING, "run", str(TUTOR), "--no-check")) as server:
        load = hold_class(server, 15, 0, 0)
        assert "Traceback" not in server.log
    assert len(load.arrivals) == 15
