"""The fields in which a teacher types guesses or a tally. The room keeps their text, mistyped or not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from thegame.classroom.demo import Scale
from thegame.classroom.lesson import Progress, Step
from thegame.classroom.typed import LONGEST_ENTRY, read_count, read_guesses, read_results
from thegame.engine.errors import GameError
from thegame.language import Translator
from thegame.shared.rooms import Kind, Room, Task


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
    label = say("Guesses in percent, separated by spaces") if scale.unit else say("Guesses, separated by spaces")
    text = " ".join(scale.write(say, guess).strip("<>" if guess < 0.01 else "<>%") for guess in room.typed(task))
    read = partial(read_guesses, scale=scale, decimal_comma=say.language == "ru")
    return Fields(task, [label], room.texts(task) or [text], read)


def fields_of(say: Translator, progress: Progress) -> Fields | None:
    """The fields of a demo's present step, if it has any."""
    demo, place, room = progress.demo, progress.place, progress.room
    if place.step is Step.PREDICT and not progress.round_is_over:
        return guess_field(say, room, demo.guessing(place.round), demo.questions[place.round].scale)
    if place.step is not Step.TRY:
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
