"""A visitor who presses whatever a page shows, and now and then sends nonsense. No handler may raise."""

import json
import re
from base64 import b64encode
from concurrent.futures import Future
from functools import cache
from html import unescape
from pathlib import Path

import pytest
from thegame.ui.play.host import Host
from thegame.ui.tracker import Tracker

from tests.fuzzing import VALUES, WORDS, damaged, dice
from thegame import GameError, search
from thegame.ui import workers
from thegame.ui.board import Board
from thegame.ui.pages.position import position_table
from thegame.ui.visit import Visit
from thegame.ui.widget import Widget

SAMPLES = {file.name: file.read_text(encoding="utf-8") for file in sorted(Path(__file__).parents[1].glob("samples/*"))}
LINK = SAMPLES["link-1.txt"].strip()
SLOW = ("deep", "deeper", "win", "example")
PARAMETERS = ("g", "seed", "players", "rules", "turn", "lesson", "puzzles", "tab", "guide", "hand", "memory", "coach")


def play(visit, rng):
    tracker = Tracker(visit.say)
    return [Host.at(visit.say, visit.params, visit.link, tracker).board] * 9 + [tracker.chances]


def position(visit, rng):
    return [position_table(visit).widget]


ARRIVALS = {
    play: [{"seed": "42", "players": "2"}, {"seed": "7", "players": "1", "coach": "watching"}, {"g": LINK}],
    position: [{}, {"g": LINK}],
}


def sample(rng, name=None):
    text = SAMPLES[name or rng.choice(list(SAMPLES))]
    return damaged(text, rng) if rng.random() < 0.5 else text


def controls(shown):
    """The messages that the buttons, fields and choices in a widget's state would send."""
    if isinstance(shown, str):
        for action, rest in re.findall(r'data-(?:action|upload)="([^"]+)"([^>]*)', shown):
            value = re.search(r'data-value="([^"]*)"', rest)
            yield {"action": action} | ({"value": unescape(value[1])} if value else {})
    elif isinstance(shown, dict):
        if "action" in shown:
            sent = {key: shown[key] for key in ("action", "value", "pile") if key in shown}
            yield from [sent | {"value": option[0]} for option in shown.get("options", ())] or [sent]
        yield from controls(list(shown.values()))
    elif isinstance(shown, list | tuple):
        for part in shown:
            yield from controls(part)


def next_message(widget, rng):
    frame = widget.frame if isinstance(widget, Board) else {}
    table = frame.get("table") or {}
    plays = [
        {"action": "play", "card": card["card"], "pile": pile}
        for card in table.get("hand", ())
        for pile, preview in zip("abcd", card.get("previews", ()), strict=False)
        if preview["kind"] != "misfit"
    ]
    shown = controls([frame, getattr(widget, "html", ""), getattr(widget, "form", None)])
    unseen = [{"action": action} for action in ("tick", "tap", "select", "ask", "close", "recall", "type")]
    pressed = [control for control in shown if control["action"] not in SLOW]
    moves = [{"action": "end-turn" if table.get("playable") else "tick"}]
    message = {
        "revision": frame.get("revision"),
        "value": rng.choice((rng.choice(WORDS), sample(rng))),
        "data": b64encode(sample(rng).encode(errors="replace")).decode(),
        "fields": rng.choices(WORDS, k=rng.choice((1, 1, 2, 3))),
        "typed": {rng.choice(PARAMETERS): rng.choice(VALUES)} if rng.random() < 0.2 else None,
        "text": sample(rng, "progress-1.json"),
        "card": rng.randint(2, 99),
        "pile": rng.choice("abcd"),
    } | rng.choice(rng.choice([group for group in (plays, plays, moves, pressed, pressed, pressed, unseen) if group]))
    if rng.random() < 0.2:
        key = rng.choice([*message, "value", "value", "value", "pick", "ask", "draws", "mode"])
        message[key] = rng.choice((rng.choice(VALUES), rng.choice(WORDS), {"turn": rng.choice(VALUES)}))
    return message


@cache
def warm_up():
    search.warm_up()


@pytest.fixture
def jobs(monkeypatch):
    """The pools' work, held until the test runs it, so that answers come late and their exceptions are seen."""
    waiting = []

    def hold(work, done, failed=None):
        waiting.append((future := Future(), work, done, failed))
        return future

    warm_up()
    monkeypatch.setattr(workers, "quick", hold)
    monkeypatch.setattr(workers, "deep", lambda work, done, report, failed: hold(lambda: work(report), done, failed))
    return waiting


def finish(future, work, done, failed):
    if not future.cancelled():
        try:
            answer = work()
        except GameError as error:
            failed(error)
        else:
            done(answer)


@pytest.mark.parametrize("page", ARRIVALS, ids=lambda page: page.__name__)
def test_no_message_breaks_a_page(page, jobs, monkeypatch):
    for rng in dice(2):
        before = set(Widget._open)
        stray = {rng.choice(PARAMETERS): rng.choice(WORDS)} if rng.random() < 0.3 else {}
        widgets = page(Visit(rng.choice(ARRIVALS[page]) | stray | {"lang": rng.choice(("en", "ru"))}), rng)
        for _ in range(40):
            while jobs and rng.random() < 0.8:
                finish(*jobs.pop(0))
            widget = rng.choice(widgets)
            widget.receive(next_message(widget, rng))
            # What a browser cannot parse would freeze the page as surely as an exception.
            assert json.dumps(widget.get_state(), allow_nan=False)
        jobs.clear()
        for widget in set(Widget._open) - before:
            widget.close()
