"""One visitor for every page, who presses whatever it shows, reloads, and now and then sends nonsense."""

import json
from base64 import b64encode
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from tests.classroom.school import DEMOS, School
from tests.classroom.test_live_odds import odds
from tests.fuzzing import VALUES, WORDS, damaged, dice
from tests.ui import playing
from tests.ui.reviewing import GAME, graded
from tests.ui.tabs import Profile, Tab, blocks
from thegame.engine.notation import Record, to_link
from thegame.ui.classroom.games import OneDeal, Voting
from thegame.ui.classroom.home import Home
from thegame.ui.games import GamesPage
from thegame.ui.learn.page import LearnPage
from thegame.ui.play.page import PlayPage
from thegame.ui.position.page import PositionPage
from thegame.ui.review.page import ReviewPage
from thegame.ui.review.state import DeepLook, LastWin

pytestmark = pytest.mark.slow

SAMPLES = {file.name: file.read_text(encoding="utf-8") for file in sorted(Path(__file__).parents[1].glob("samples/*"))}
LINK = SAMPLES["link-1.txt"].strip()
STORED = {
    "thegame/game/a": "library-entry-1.json",
    "thegame/progress": "progress-1.json",
    "thegame/last-game": "link-1.txt",
}
# fmt: off
PARAMETERS = (
    "g", "game", "seed", "players", "rules", "hand", "memory", "coach", "fire", "minimum", "paused",
    "example", "turn", "cards", "seat", "seen", "mode", "laid", "did", "score",
)
# These may come although no button offers them: from the table, from a key, or late.
UNSHOWN = (
    "tick", "select", "play", "end-turn", "ask", "close", "hello", "wake", "undo", "undo-turns", "redo", "go-on",
    "rethink", "show-me", "cover", "look", "first", "go", "open-lesson", "choose", "old-place", "send", "pick", "next",
)
TYPED = (
    *WORDS, *"012345" * 6, "48", "1000", "retry", "guess", "win", "careful", "keep-off", "9a.9a", "end-turn.reveal",
    "1best0.0_999fine1.5",
)
# fmt: on
# It would open a table for friends on the server, which has a fuzzer of its own.
ELSEWHERE = ("invite",)
# These take seconds, so each is done once.
LONG = (DeepLook, LastWin)


@pytest.fixture(autouse=True)
def short_deep_looks(monkeypatch):
    monkeypatch.setattr("thegame.search.rollouts.WORK", 20_000)


class Fuzzer:
    def __init__(self, caplog):
        self.caplog, self.pressed, self.done = caplog, set(), set()

    def open(self, page, address, rng):
        stray = {rng.choice(PARAMETERS): rng.choice(TYPED)} if rng.random() < 0.3 else {}
        profile = Profile({key: sample(rng, name) for key, name in STORED.items()})
        return Tab(page, profile, **dict(parse_qsl(address)) | stray, lang=rng.choice(("en", "ru")))

    def use(self, tab, rng, steps, *, reloads=True):
        """Returns the tab, which is another one after a reload."""
        for _ in range(steps):
            if rng.random() < 0.7:
                self.work(tab)
            # Few of a hint's buttons would be reached by chance alone.
            for action in ("hint", "hint", "hint", "deeper") if rng.random() < 0.05 else ():
                self.work(tab.press(action))
            if reloads and rng.random() < 0.06:
                tab = tab.reloaded(**{rng.choice(PARAMETERS): rng.choice(TYPED)})
            else:
                tab.loop.board.receive(self.message(tab.frame, rng))
            # What a browser cannot parse would freeze the page as surely as an exception.
            assert json.dumps(tab.settled().frame, allow_nan=False) and not self.caplog.records
        return tab

    def work(self, tab):
        while kinds := [
            kind for job in tab.jobs if not job.cancelled and (kind := type(job.question)) not in self.done
        ]:
            self.done |= {kinds[0]}.intersection(LONG)
            tab.answer(kinds[0])

    def message(self, frame, rng):
        table = frame["table"] or {}
        plays = [
            {"action": "play", "card": card["card"], "pile": pile}
            for card in table.get("hand", ())
            for pile, preview in zip("abcd", card.get("previews", ()), strict=False)
            if preview["kind"] != "misfit"
        ]
        shown, moves = list(controls(frame, rng)), [{"action": "end-turn" if table.get("playable") else "tick"}]
        untried = [each for each in shown if each["action"] not in self.pressed]
        groups = (plays, plays, moves, shown, shown, *[untried] * 4, [{"action": action} for action in UNSHOWN])
        message = {
            "revision": frame["revision"],
            "value": rng.choice((rng.choice(TYPED), rng.choice(TYPED), sample(rng))),
            "data": b64encode(sample(rng).encode(errors="replace")).decode(),
            "texts": {key: sample(rng, name) for key, name in STORED.items() if rng.random() < 0.5},
            "zone": rng.choice(("Asia/Tokyo", *WORDS)),
            "card": rng.randint(2, 99),
            "pile": rng.choice("abcd"),
        } | rng.choice(rng.choice([group for group in groups if group]))
        if rng.random() < 0.2:
            message[rng.choice([*message, "value", "value"])] = rng.choice((rng.choice(VALUES), rng.choice(WORDS)))
        else:
            self.pressed.add(message["action"])
        return message


@pytest.fixture
def fuzzer(caplog):
    return Fuzzer(caplog)


def sample(rng, name=None):
    text = SAMPLES[name or rng.choice(list(SAMPLES))]
    return damaged(text, rng) if rng.random() < 0.5 else text


def controls(frame, rng):
    """A message for every block that has an action."""
    for block in blocks(frame):
        if block.get("action") and block["action"] not in ELSEWHERE:
            values = [block[name] for name in ("value", "href") if name in block]
            values += [value for value, _ in block.get("options", ())]
            yield {"action": block["action"]} | ({"value": rng.choice(values)} if values else {})


@cache
def after_turns(players, people_only, turns):
    state = playing.played_out(playing.table_for(players, bots={} if people_only else None), turns).state
    return f"g={to_link(state.table.record)}"


def test_fuzz_play_leaves_a_legal_game_that_survives_a_reload(fuzzer):
    for rng in dice(12):
        begun = after_turns(rng.randint(1, 3), rng.random() < 0.5, rng.choice((0, 2, 200)))
        others = ("seed=42&players=2", "seed=7&players=1&coach=watching", f"g={LINK}&game=a")
        tab = fuzzer.use(fuzzer.open(PlayPage, rng.choice((*others, *[begun] * 6)), rng), rng, 40)
        table, again = tab.state.table, Tab(PlayPage, **tab.address).state
        assert table.game == table.game.rewound(len(table.game.steps))
        assert table.turns == replace(table.record).turns, "a replay gives other turns"
        assert (again.table.game, again.table.people, again.error) == (table.game, table.people, None)
        tab.close()


def test_fuzz_review(fuzzer):
    short = Record.of(GAME.rewound(16), bots={2: "greedy"})
    addresses = ("", "example=1", f"g={to_link(short)}", f"g={to_link(GAME)}&turn=2", f"g={to_link(GAME)}")
    for rng in dice(8):
        fuzzer.use(fuzzer.open(partial(ReviewPage, reviewer=graded), rng.choice(addresses), rng), rng, 60).close()
    assert {"deep", "win", "example", "retry", "guess"} <= fuzzer.pressed


LEARN = ("", "guide=1", "puzzles=mistakes", "puzzles=daily", "lesson=8", "puzzles=train", "course=advanced&lesson=5")


@pytest.mark.parametrize(
    ("page", "address"),
    [(PositionPage, ""), (PositionPage, f"g={LINK}"), (GamesPage, ""), *((LearnPage, each) for each in LEARN)],
    ids=lambda value: getattr(value, "__name__", None) or value[:24],
)
def test_fuzz_a_page(fuzzer, page, address):
    for rng in dice(2):
        fuzzer.use(fuzzer.open(page, address, rng), rng, 50).close()


def test_fuzz_a_class(fuzzer, tmp_path):
    for round_, rng in enumerate(dice(3)):
        school, page = School(tmp_path / str(round_)), rng.choice([Voting, OneDeal, Home, *DEMOS])
        teacher = (school.demo(page) if page in DEMOS else school.page(page)).press("room")
        tabs = [teacher, teacher, school.pupil("ann", lang="ru")]
        for _ in range(60):
            fuzzer.use(rng.choice(tabs), rng, 1, reloads=False)


def test_fuzz_live_odds(fuzzer, tmp_path):
    for round_, rng in enumerate(dice(3)):
        fuzzer.use(odds(School(tmp_path / str(round_))).press("open-clean"), rng, 150, reloads=False)
