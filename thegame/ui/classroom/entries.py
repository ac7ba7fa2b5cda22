"""What a teacher or a pupil types: guesses and tallies."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Final

from thegame.engine.errors import GameError, phrase
from thegame.language import Translator
from thegame.store.rooms import Kind, Room, Task
from thegame.ui.board.blocks import Block, Field
from thegame.ui.classroom.blocks import StyledText
from thegame.ui.classroom.demo import Demo, Scale
from thegame.ui.classroom.experiment import Tally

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
        cause = phrase("“{text}” is not a whole number from {low} to {high}.")
        raise GameError(cause, text=word[:20], low=allowed[0], high=allowed[-1])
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
class TypedAnswers:
    """The fields in which a teacher types a task's answers. `read` turns one field's text into its part of them."""

    task: Task
    labels: Sequence[str]
    texts: Sequence[str]
    read: Callable[[str], Sequence[float]]

    @property
    def actions(self) -> list[str]:
        return [f"{self.task.kind}-{index}" for index in range(len(self.labels))]

    @property
    def error(self) -> GameError | None:
        return next(filter(None, map(self._error, self.texts)), None)

    def blocks(self, say: Translator) -> list[Block]:
        # One field alone takes a list, and a number pad has no space bar.
        fields: list[Block] = [
            Field(label, action, text, invalid=bool(self._error(text)), digits=len(self.labels) > 1)
            for label, action, text in zip(self.labels, self.actions, self.texts, strict=True)
        ]
        return [*fields, StyledText("mistyped", say.error(self.error))] if self.error else fields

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


def guess_entry(say: Translator, room: Room, task: Task, scale: Scale) -> TypedAnswers:
    label = say("Guesses, separated by spaces")
    if scale.unit:
        label = say("Guesses in percent, with spaces. If 8 pupils say 30, type 30x8")
    text = " ".join(scale.write(say, guess).strip("<>" if guess < 0.01 else "<>%") for guess in room.typed(task))
    read = partial(read_guesses, scale=scale, decimal_comma=say.language == "ru")
    return TypedAnswers(task, [label], room.texts(task) or [text], read)


def tally_entry(say: Translator, room: Room, demo: Demo) -> TypedAnswers:
    task, groups, tally = demo.dealing, demo.trial.groups, typed_tally(room, demo)
    if isinstance(groups, range):
        text = " ".join(str(each) for each, count in zip(groups, tally, strict=True) for _ in range(count))
        label = say("Results from real cards, separated by spaces")
        entry = TypedAnswers(task, [label], [text], partial(read_results, allowed=groups))
    else:
        entry = TypedAnswers(task, groups, [str(count or "") for count in tally], lambda text: [read_count(text)])
    return replace(entry, texts=room.texts(task)) if len(room.texts(task)) == len(entry.texts) else entry


def typed_tally(room: Room, demo: Demo) -> Tally:
    """The hands that the class has dealt with real cards."""
    groups = len(demo.trial.groups)
    return (*map(int, room.typed(demo.dealing)), *[0] * groups)[:groups]
