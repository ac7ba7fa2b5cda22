"""Every byte that one seat's page receives, for two deals that differ only in cards that this seat never saw."""

import json
import re
import sys

import pytest

from research.benchmarks._visitors import warmed
from research.browser import Server
from research.caller import Caller

SEEN, DRAWN = [10, 20, 30, 40, 50, 60, 70, 2, 99], [11, 12]
HIDDEN = [number for number in range(2, 100) if number not in SEEN + DRAWN]
DEALS = [[*SEEN, *hidden[:5], *DRAWN, *hidden[5:]] for hidden in (HIDDEN, HIDDEN[::-1])]

# The real server, but it deals these two in turn, and leaves no table's name, code or absence to chance.
RIGGED = f"""
import runpy, types
from thegame.engine import game
from thegame.store import codes, tables
from thegame.store.tables import registry
deals, shuffled, invite = {DEALS}, game.shuffled, registry.Tables.invite
game.shuffled = lambda seed: tuple(deals[seed - 2**62]) if seed >= 2**62 else shuffled(seed)
seeds = [2**62 - 1]
tables.secret_seed = lambda: seeds[0]
def invited(self, *given):
    seeds[0] += 1
    self._tables.clear()
    self.codes._places.clear()
    return invite(self, *given)
registry.Tables.invite = invited
registry.secrets = codes.secrets = types.SimpleNamespace(randbelow=lambda _: 0, token_hex=lambda size: "ab" * size)
registry.SILENT_SECONDS = registry.RELOAD_SECONDS = 10**5
runpy.run_module("thegame", run_name="__main__")
"""
MADE_UP = re.compile(
    r"[0-9a-f]{8}-[0-9a-f-]{27}|[0-9a-f]{32}|-\d+-\w{8}\.js|\d{4}-\d\d-\d\dT[\d:.]+Z"
    r'|"(id|\w+_id|identity|heard)":"[\w-]*"|"(echo|timestamp|duration\w*)":[\d.e-]+'
)
"""marimo's names for things, the outbox's tickets, and times."""


class Recorder(Caller):
    def __init__(self, *given):
        self.log = []
        super().__init__(*given)

    def _request(self, *given):
        self.log.append(super()._request(*given))
        return self.log[-1]

    def _take(self, text):
        self.log.append(text)
        super()._take(text)

    def _echo(self):
        """Only `settle` does, so that the cells run on the same states each time."""

    def settle(self, condition):
        self.wait_for(condition)
        if self.state["changes"] != self._echoed:
            super()._echo()
            self.send("wake")  # Answered no sooner than the echo is taken up, so the next waits for the cells.
        self.send("wake")

    def shows(self, words):
        self.settle(lambda: words in json.dumps(self.frame))


def received(server):
    with Caller(server, ticket="a" * 32) as inviting:
        inviting.send("invite")
    link = inviting.sent_to[0][1:]
    with Caller(server, link, "b" * 32) as boris, Recorder(server, link, "a" * 32) as anna:
        for who, action, facts, effect in [
            (anna, "start", {}, '"card": 70'),
            (anna, "select", {"card": 10}, ""),
            (anna, "play", {"card": 10, "pile": "a"}, '"top": 10,'),
            (boris, "ask", {"value": "keep-off", "pile": "b"}, '"by": "Player 2"'),
            (anna, "hint", {}, "Step 1 of 3"),
            (anna, "play", {"card": 20, "pile": "a"}, '"top": 20,'),
            (anna, "end-turn", {}, '"card": 12'),
            (boris, "play", {"card": 2, "pile": "b"}, '"top": 2,'),
            (boris, "play", {"card": 99, "pile": "c"}, '"top": 99,'),
            (boris, "end-turn", {}, "Your turn: play"),
            (anna, "download", {}, ""),
        ]:
            who.wait_for(lambda who=who: who.frame["revision"] == anna.frame["revision"])
            who.send(action, **facts)
            anna.shows(effect)
        boris.wait_for(lambda: boris.frame["revision"] == anna.frame["revision"])
        return {MADE_UP.sub("", each) for each in anna.log}, boris.frame["table"]["hand"]


@pytest.mark.slow
def test_a_seat_receives_the_same_whatever_the_hidden_cards_are():
    with Server(command=(sys.executable, "-c", RIGGED, "serve")) as server:
        (one, his), (other, his_other) = received(warmed(server)), received(server)
    assert his != his_other
    assert all(any(part in each for each in one) for part in ('"card":12', '"datasets"', "<html", '"table":"abab'))
    assert [each[:600] for each in sorted(one ^ other)] == []
