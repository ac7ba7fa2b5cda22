"""What a teacher or a pupil types: guesses and tallies, and the entries that version 1 kept in the browser's tab."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Final

from thegame.engine.errors import GameError, UnreadableText, phrase
from thegame.language import Translator
from thegame.store.rooms import MOST_TASKS, Kind, Room, Task
from thegame.ui.classroom.content.demo import Scale, task_of
from thegame.ui.classroom.content.steps import MOST_TRIED, DemoProgress, DemoStep, Place

MOST_GUESSES: Final = 200
MOST_HANDS: Final = 1000
LONGEST_ENTRY: Final = 5000

_NUMBER: Final = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{0,9})?|[.,][0-9]{1,9})(?:/([1-9][0-9]{0,5}))?")
_HANDS: Final = re.compile(r"(.+)[xх×*]([0-9]{1,3})")


def read_guess(text: str, scale: Scale) -> float:
    """One guess, in the answer's own unit: on a scale of percent, `40`, `2/5` and `0.4` are all 0.4."""
    found = _NUMBER.fullmatch(re.sub(r"\s*/\s*", "/", _bounded(text)).strip().removesuffix("%").strip())
    if not found:
        raise GameError(phrase("“{text}” is not a number. Type one from 0 to {top}."), text=text[:20], top=scale.top)
    number = float(found[1].replace(",", "."))
    is_share = found[2] or (scale.unit == "%" and number < 1 and "%" not in text)
    value = number / int(found[2] or 1) * scale.factor if is_share else number
    if value > scale.top:
        raise GameError(phrase("{text} is too much. Type a number from 0 to {top}."), text=text[:20], top=scale.top)
    return round(value, scale.digits) / scale.factor


def read_guesses(text: str, scale: Scale, *, decimal_comma: bool = False) -> tuple[float, ...]:
    """`12,5` and `0,75` are one guess each. `10,25` is two, unless the language or the scale makes it a decimal."""
    spaced = re.sub(r"\s*([/xх×*])\s*", r"\1", re.sub(r"\s*%", "% ", _bounded(text)))
    words = [word.strip(",") for word in re.split(r"[\s;]+", spaced)]
    decimals = LONGEST_ENTRY if decimal_comma else scale.digits
    decimal = re.compile(rf"([^,]*,[^,]{{0,{decimals}}}|0,[0-9]+)%?([xх×*][0-9]+)?")
    numbers = [part for word in words for part in ([word] if decimal.fullmatch(word) else word.split(","))]
    guesses = tuple(guess for number in numbers if number for guess in _repeated(number, scale))
    if len(guesses) > MOST_GUESSES:
        raise GameError(phrase("There is room for {most} guesses."), most=MOST_GUESSES)
    return guesses


def _repeated(word: str, scale: Scale) -> list[float]:
    """`30x8` is a show of eight hands for 30."""
    hands = _HANDS.fullmatch(word)
    return [read_guess(hands[1], scale)] * int(hands[2]) if hands else [read_guess(word, scale)]


def read_count(text: str, allowed: range = range(MOST_HANDS + 1)) -> int:
    """A whole number; an empty field is 0."""
    word = _bounded(text).strip() or "0"
    if not re.fullmatch(r"[0-9]{1,6}", word) or int(word) not in allowed:
        raise GameError(
            phrase("“{text}” is not a whole number from {low} to {high}."),
            text=word[:20],
            low=allowed[0],
            high=allowed[-1],
        )
    return int(word)


def read_results(text: str, allowed: range) -> tuple[int, ...]:
    """How often each allowed number comes in a list."""
    results = [read_count(word, allowed) for word in re.split(r"[\s;,]+", _bounded(text)) if word]
    if len(results) > MOST_HANDS:
        raise GameError(phrase("There is room for {most} results."), most=MOST_HANDS)
    return tuple(map(results.count, allowed))


def _bounded(text: str) -> str:
    if len(text) > LONGEST_ENTRY:
        raise GameError(phrase("An entry can have {most} characters at most."), most=LONGEST_ENTRY)
    return text


@dataclass(frozen=True)
class Fields:
    """`read` turns one field's text into its part of the entry."""

    task: Task
    labels: Sequence[str]
    texts: Sequence[str]
    read: Callable[[str], Sequence[float]]

    @property
    def actions(self) -> list[str]:
        return [f"{self.task.kind}-{index}" for index in range(len(self.labels))]

    @property
    def errors(self) -> list[GameError | None]:
        return [self._error(text) for text in self.texts]

    @property
    def error(self) -> GameError | None:
        return next(filter(None, self.errors), None)

    def type_in(self, room: Room, action: str, text: str) -> None:
        pairs = zip(self.actions, self.texts, strict=True)
        typed = replace(self, texts=[text[: LONGEST_ENTRY + 1] if each == action else old for each, old in pairs])
        if typed.error is None:
            values = [value for text in typed.texts for value in self.read(text)]
            room.type_in(self.task, values if any(typed.texts) else (), typed.texts)
        else:
            # Half a tally would show a false share.
            room.type_in(self.task, room.typed(self.task) if self.task.kind is not Kind.HAND else (), typed.texts)

    def _error(self, text: str) -> GameError | None:
        try:
            self.read(text)
        except GameError as error:
            return error
        return None


def guess_field(say: Translator, room: Room, task: Task, scale: Scale) -> Fields:
    label = (
        say("Guesses in percent, with spaces. If 8 pupils say 30, type 30x8")
        if scale.unit
        else say("Guesses, separated by spaces")
    )
    text = " ".join(scale.write(say, guess).strip("<>" if guess < 0.01 else "<>%") for guess in room.typed(task))
    read = partial(read_guesses, scale=scale, decimal_comma=say.language == "ru")
    return Fields(task, [label], room.texts(task) or [text], read)


def fields_of(say: Translator, progress: DemoProgress) -> Fields | None:
    """The fields of a demo's present step, if it has any."""
    demo, place, room = progress.demo, progress.place, progress.room
    if place.step is DemoStep.PREDICT and not progress.round_is_over:
        return guess_field(say, room, demo.guessing(place.round), demo.questions[place.round].scale)
    if place.step is not DemoStep.TRY:
        return None
    if isinstance(groups := demo.trial.groups, range):
        text = " ".join(
            str(each) for each, count in zip(groups, progress.typed_tally, strict=True) for _ in range(count)
        )
        label = say("Results from real cards, separated by spaces")
        fields = Fields(demo.dealing, [label], [text], lambda text: read_results(text, groups))
    else:
        texts = [str(count or "") for count in progress.typed_tally]
        fields = Fields(demo.dealing, groups, texts, lambda text: [read_count(text)])
    kept = room.texts(fields.task)
    return replace(fields, texts=kept) if len(kept) == len(fields.texts) else fields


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
            DemoStep(place["step"]),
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
