"""A visitor who presses whatever Review shows, reloads, and now and then sends nonsense. Nothing may fail."""

import json

import pytest

from tests.fuzzing import WORDS, damaged, dice
from tests.ui.reviewing import GAME, tab
from tests.ui.tabs import blocks
from thegame.engine.notation import Record, to_link, write
from thegame.ui.review.questions import Grading

SHORT = Record.of(GAME.rewound(16), bots={2: "greedy"})
ARRIVALS = [{}, {"example": 1}, {"g": to_link(SHORT)}, {"g": to_link(GAME), "turn": 2}]
PARAMETERS = ("g", "example", "turn", "cards", "seat", "seen", "mode", "laid", "did", "score", "game")
VALUES = (*WORDS, "1", "2", "retry", "guess", "win", "9a.9a", "end-turn.reveal", "1best0.0_999fine1.5")


def controls(page, rng):
    for kind in ("Button", "Choice", "Field"):
        for block in blocks(page.frame, kind):
            options = [value for value, _ in block.get("options", ())]
            yield block["action"], block["value"] if kind == "Button" else rng.choice(options or VALUES)


@pytest.mark.slow
def test_no_message_or_address_breaks_the_page(caplog):
    pressed, done = set(), set()
    for rng in dice(6):
        page = tab(**rng.choice(ARRIVALS), lang=rng.choice(("en", "ru")))
        for _ in range(60):
            luck, trial = rng.random(), page.state.trial
            if luck < 0.08:
                page = page.reloaded(**{rng.choice(PARAMETERS[2 * (luck > 0.01) :]): rng.choice(VALUES)})
            elif luck < 0.1:
                page.press("upload", data=damaged(write(SHORT), rng).encode(errors="replace"))
            elif trial and luck < 0.6 and trial.attempt.view.legal:
                page.lay(str(rng.choice(trial.attempt.view.legal))).press("end-turn")
            else:
                shown = list(controls(page, rng))
                action, value = rng.choice([each for each in shown if each[0] not in pressed] or shown)
                pressed.add(action)
                page.press(action, rng.choice(VALUES) if luck > 0.9 else 1 if action == "example" else value)
            # Each kind of slow work is done once, and after that only the few games' grading, which is remembered.
            task = page.state.task
            if task and rng.random() < 0.7 and (not task.slow or isinstance(task, Grading) or type(task) not in done):
                done |= {type(task)} if task.slow else set()
                page.answer(type(task))
            assert json.dumps(page.frame, allow_nan=False) and not caplog.records
    assert {"deep", "win", "example", "retry", "guess"} <= pressed
