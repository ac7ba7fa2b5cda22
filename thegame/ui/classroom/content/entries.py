"""Version 1 kept a teacher's entries and place in the browser tab. They move into the room when that tab comes back."""

import json
from typing import Any, Final

from thegame.engine.errors import UnreadableText, phrase
from thegame.store.rooms import MOST_TASKS, Kind, Task
from thegame.ui.classroom.content.demo import task_of
from thegame.ui.classroom.content.steps import MOST_TRIED, Place, Step
from thegame.ui.classroom.content.typed import MOST_GUESSES, MOST_HANDS

_MALFORMED: Final = (ValueError, TypeError, LookupError, OverflowError, RecursionError)

# Each demo of that version: the settings of its question, its largest guess, and the groups of its tally.
_DEMOS: Final = {
    1: (("hand",), 1, 2),
    2: (("deck", "useful", "draws"), 1, 2),
    3: (("players", "passed", "gone"), 1, 2),
    4: (("hand",), 49, 49),
    5: (("unseen", "close"), 1, 3),
    6: (("sample",), 0.5, 2),
}


def read_entries(text: str) -> dict[Task, tuple[float, ...]]:
    entries: dict[Task, tuple[float, ...]] = {}
    try:
        stored = _version_1(text)
        for kind, listed in ((Kind.GUESS, stored["guesses"]), (Kind.HAND, stored["tallies"])):
            for entry in listed:
                task, values = _entry(kind, entry)
                # Demo 6 kept guesses apart by a slider that only its decision reads.
                entries[task] = (entries.get(task, ()) if kind is Kind.GUESS else ()) + values
        if len(entries) > MOST_TASKS:
            raise ValueError(len(entries))
    except _MALFORMED as error:
        raise UnreadableText(phrase("The class's entries in this browser tab could not be read.")) from error
    return entries


def read_place(text: str) -> Place | None:
    """None if the text is not a place."""
    try:
        place = _version_1(text)
        return Place(
            _within(place["seed"], 0, 2**63),
            Step(place["step"]),
            tried=_within(place["tried"], 1, MOST_TRIED),
            ordered=_within(place["dealt"], 0, 100_000),
            line=_within(place["line"], 1, 5),
            revealed=place["revealed"] is True,
            settled=place["settled"] is True,
        )
    except _MALFORMED:
        return None


def _version_1(text: str) -> Any:
    if (stored := json.loads(text))["version"] != 1:
        raise ValueError(stored["version"])
    return stored


def _entry(kind: Kind, entry: Any) -> tuple[Task, tuple[float, ...]]:
    names, top, groups = _DEMOS[entry["demo"]]
    values = tuple(map(float if kind is Kind.GUESS else int, entry["values"]))
    fits = len(values) <= MOST_GUESSES if kind is Kind.GUESS else len(values) == groups
    if not (fits and all(0 <= each <= (top if kind is Kind.GUESS else MOST_HANDS) for each in values)):
        raise ValueError(values)
    return task_of(
        kind, int(entry["demo"]), {name: _within(entry["settings"][name], 0, 1000) for name in names}
    ), values


def _within(number: float, low: int, high: int) -> int:
    return max(low, min(int(number), high))
