"""A visitor who presses whatever Play, Any position or My games shows, and now and then sends nonsense."""

import json
from base64 import b64encode
from pathlib import Path

import pytest

from tests.fuzzing import VALUES, WORDS, damaged, dice
from tests.ui.tabs import Profile, Tab, blocks
from thegame.ui.games import GamesPage
from thegame.ui.play.page import PlayPage
from thegame.ui.position.page import PositionPage

SAMPLES = {file.name: file.read_text(encoding="utf-8") for file in sorted(Path(__file__).parents[1].glob("samples/*"))}
LINK = SAMPLES["link-1.txt"].strip()
STORED = {
    "thegame/game/a": "library-entry-1.json",
    "thegame/progress": "progress-1.json",
    "thegame/last-game": "link-1.txt",
}
PARAMETERS = ("g", "game", "seed", "players", "rules", "hand", "memory", "coach", "fire", "minimum", "paused")
ARRIVALS = {
    PlayPage: [{"seed": 42, "players": 2}, {"seed": 7, "players": 1, "coach": "watching"}, {"g": LINK, "game": "a"}],
    PositionPage: [{}, {"g": LINK}],
    GamesPage: [{}],
}
# It would open a table for friends on the server, which has a fuzzer of its own.
ELSEWHERE = ("invite",)


def sample(rng, name=None):
    text = SAMPLES[name or rng.choice(list(SAMPLES))]
    return damaged(text, rng) if rng.random() < 0.5 else text


def controls(frame, rng):
    for kind in ("Button", "Choice", "Field", "Upload", "CardGrid"):
        for block in blocks(frame, kind):
            values = [block["value"]] if kind == "Button" else [value for value, _ in block.get("options", ())]
            if block["action"] not in ELSEWHERE:
                yield {"action": block["action"]} | ({"value": rng.choice(values)} if values else {})


def next_message(frame, rng):
    table = frame["table"] or {}
    plays = [
        {"action": "play", "card": card["card"], "pile": pile}
        for card in table.get("hand", ())
        for pile, preview in zip("abcd", card.get("previews", ()), strict=False)
        if preview["kind"] != "misfit"
    ]
    shown, moves = list(controls(frame, rng)), [{"action": "end-turn" if table.get("playable") else "tick"}]
    unseen = [{"action": action} for action in ("tick", "select", "ask", "close", "hello", "wake")]
    message = {
        "revision": frame["revision"],
        "value": rng.choice((rng.choice(WORDS), sample(rng))),
        "data": b64encode(sample(rng).encode(errors="replace")).decode(),
        "texts": {key: sample(rng, name) for key, name in STORED.items() if rng.random() < 0.5},
        "zone": rng.choice(("Asia/Tokyo", *WORDS)),
        "card": rng.randint(2, 99),
        "pile": rng.choice("abcd"),
    } | rng.choice(rng.choice([group for group in (plays, plays, moves, shown, shown, shown, unseen) if group]))
    if rng.random() < 0.2:
        message[rng.choice([*message, "value", "value"])] = rng.choice((rng.choice(VALUES), rng.choice(WORDS)))
    return message


@pytest.fixture(autouse=True)
def short_deep_looks(monkeypatch):
    monkeypatch.setattr("thegame.search.rollouts.WORK", 20_000)


@pytest.mark.slow
@pytest.mark.parametrize("page", ARRIVALS, ids=lambda page: page.__name__)
def test_no_message_breaks_a_page(page, caplog):
    for rng in dice(3):
        stray = {rng.choice(PARAMETERS): rng.choice(WORDS)} if rng.random() < 0.3 else {}
        profile = Profile({key: sample(rng, name) for key, name in STORED.items()})
        tab = Tab(page, profile, **rng.choice(ARRIVALS[page]) | stray, lang=rng.choice(("en", "ru")))
        for _ in range(40):
            if rng.random() < 0.7:
                tab.answer()
            # Few of a hint's buttons would be reached by chance alone.
            for action in ("hint", "hint", "hint", "deeper") if rng.random() < 0.05 else ():
                tab.press(action).answer()
            tab.loop.board.receive(next_message(tab.frame, rng))
            # What a browser cannot parse would freeze the page as surely as an exception.
            assert json.dumps(tab.frame, allow_nan=False) and not caplog.records
        tab.close()
