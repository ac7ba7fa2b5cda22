"""A study as an address, and back: the game, the place in it, and what the visitor is doing there."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Final

from thegame.coach import Grade
from thegame.course.examples import example
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, from_link, to_link
from thegame.store.library import link_of
from thegame.ui.browser import Address, whole_number
from thegame.ui.review.state import Guess, Study
from thegame.ui.routes import out_of_range

_ACTIVITY: Final = ("mode", "laid", "did", "score")
_NAMES: Final = ("g", "example", "turn", "cards", "seat", "hindsight", "seen", *_ACTIVITY)


def address(study: Study) -> Address:
    """Comments that are too long for a link come back from the library."""
    if (replay := study.replay) is None:
        return {}
    record, turn = replay.record, replay.turn
    found = {"hindsight": "1" * study.hindsight, "seen": ".".join(map(str, sorted(study.revealed)))}
    found["seat"] = "team" if study.seat == 0 else str(study.seat or "")
    if study.example and (record == example(study.example) or not fits_a_link(record)):
        found["example"] = str(study.example)
    else:
        found["g"] = link_of(record)
    if study.on_summary:
        found["turn"] = "summary" if study.example else ""
    elif not (study.example and replay.at_start):
        found |= {"turn": str(turn.number if turn else len(record.turns) + 1), "cards": str(len(replay.laid) or "")}
    found |= study.resuming or _activity(study)
    return {name: found.get(name) or None for name in _NAMES}


def fits_a_link(record: Record) -> bool:
    with suppress(GameError):
        return bool(to_link(record))
    return False


def arrive(study: Study, params: Mapping[str, str]) -> Study:
    """The study that an address names. If it names no game, the same study."""
    if link := params.get("g"):
        record = from_link(link)
    elif "example" in params:
        record = example(number(params["example"]))
    else:
        return study
    study = _placed(study.opening(record), params)
    turn = study.replay and study.replay.turn
    turns, cards = range(len(record.turns) + 2), range(len(turn.plays if turn else ()) + 1)
    return replace(study, error=out_of_range(params, turn=turns, cards=cards, seat=record.rules.seats))


def at_same_place(study: Study, record: Record) -> Study:
    """A fresh study of another record, at the turn and in the activity of this one."""
    return _placed(study.opening(record), {name: value for name, value in address(study).items() if value})


def _placed(study: Study, params: Mapping[str, str]) -> Study:
    """A fresh study, at the place that an address names. Whatever cannot be read counts as missing."""
    assert study.replay is not None
    if turn := number(params.get("turn", "")):
        replay = study.replay.at_turn(turn)
        for _ in range(min(number(params.get("cards", "")), len(replay.turn.plays) if replay.turn else 0)):
            replay = replay.moved("next-card")
        study = replace(study, replay=replay, on_summary=False)
    elif params.get("turn") == "summary":
        study = replace(study, on_summary=True)
    if (seat := number(params.get("seat", ""))) in study.people or params.get("seat") == "team":
        study = replace(study, seat=seat)
    return replace(
        study,
        hindsight=params.get("hindsight") == "1",
        revealed=frozenset(filter(None, map(number, params.get("seen", "").split(".")[:100]))),
        resuming={name: params[name][:2000] for name in _ACTIVITY if params.get(name)},
    )


def read_score(score: str) -> dict[int, Guess]:
    grades = {grade.name.lower(): grade for grade in Grade}
    found = re.findall(r"([0-9]{1,3})([a-z]+)([0-9]{1,2}\.[0-9]{1,3})", score)
    return {int(turn): Guess(grades[grade], float(loss)) for turn, grade, loss in found if grade in grades}


def number(text: str) -> int:
    """Zero, which numbers nothing, for any other text."""
    return whole_number(text) or 0


def _activity(study: Study) -> dict[str, str]:
    guesses = (study.guesses or {}).items()
    found = {"score": "_".join(f"{turn}{grade.name.lower()}{loss:.3f}" for turn, (grade, loss) in guesses)}
    if trial := study.trial:
        revealed = trial.answered and not trial.right and not (trial.guided and trial.advice)
        did = {"hint": trial.nudged, "end-turn": trial.attempt.ended, "reveal": revealed}
        found["mode"] = "moment" if trial.guided else "retry" if study.guesses is None else "guess"
        found["laid"] = ".".join(map(str, trial.attempt.turn))
        found["did"] = ".".join(action for action, done in did.items() if done)
    return found | {"mode": "win"} if study.win_line else found
