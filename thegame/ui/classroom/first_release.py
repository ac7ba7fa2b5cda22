"""The first release kept a class in the browser's tab. `classroom.js` hands those texts over, and this reads them."""

from typing import Annotated, Final, Literal

import msgspec

from thegame.engine.errors import UnreadableText, phrase
from thegame.store.rooms import MOST_TASKS, Kind, Room, Task
from thegame.ui.classroom.demo import DemoStep, task_of
from thegame.ui.classroom.entries import MOST_GUESSES, MOST_HANDS

# Each demo of that release: the settings of its question, its largest guess, and the groups of its tally.
_DEMOS: Final = {
    1: (("hand",), 1, 2),
    2: (("deck", "useful", "draws"), 1, 2),
    3: (("players", "passed", "gone"), 1, 2),
    4: (("hand",), 49, 49),
    5: (("unseen", "close"), 1, 3),
    6: (("sample",), 0.5, 2),
}


class OldPlace(msgspec.Struct):
    version: Literal[1]
    seed: Annotated[int, msgspec.Meta(ge=0)]
    step: DemoStep
    tried: Annotated[int, msgspec.Meta(ge=1, le=60)]
    dealt: Annotated[int, msgspec.Meta(ge=0)]
    line: Annotated[int, msgspec.Meta(ge=1, le=5)]
    revealed: bool


class _Entry(msgspec.Struct):
    demo: int
    settings: dict[str, Annotated[int, msgspec.Meta(ge=0, le=1000)]]
    values: tuple[Annotated[float, msgspec.Meta(ge=0, le=MOST_HANDS)], ...]


class _Entries(msgspec.Struct):
    version: Literal[1]
    guesses: list[_Entry]
    tallies: list[_Entry]


def read_place(text: str) -> OldPlace | None:
    """None if the text is not a place in a demo."""
    try:
        return msgspec.json.decode(text, type=OldPlace)
    except (ValueError, RecursionError):
        return None


def read_entries(text: str) -> dict[Task, tuple[float, ...]]:
    entries: dict[Task, tuple[float, ...]] = {}
    try:
        stored = msgspec.json.decode(text, type=_Entries)
        for kind, listed in ((Kind.GUESS, stored.guesses), (Kind.HAND, stored.tallies)):
            for entry in listed:
                (names, top, groups), values = _DEMOS[entry.demo], entry.values
                task = task_of(kind, entry.demo, {name: entry.settings[name] for name in names})
                are_guesses = len(values) <= MOST_GUESSES and max(values, default=0) <= top
                if len(entries) >= MOST_TASKS or not (are_guesses if kind is Kind.GUESS else len(values) == groups):
                    raise ValueError(values)
                # Demo 6 kept guesses apart by a slider that only its decision reads.
                entries[task] = (entries.get(task, ()) if kind is Kind.GUESS else ()) + values
    except (ValueError, LookupError, RecursionError) as error:
        raise UnreadableText(phrase("The class's entries in this browser tab could not be read.")) from error
    return entries


def move_entries(room: Room, text: str) -> None:
    for task, values in read_entries(text).items():
        if not room.typed(task):
            room.type_in(task, values)
