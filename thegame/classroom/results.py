"""A class's answers as CSV, one row to an answer. Every cell is a number or a demo's words, never a pupil's text."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO

from thegame.classroom.demo import Demo, Reader, settings_of
from thegame.classroom.table import vote_of
from thegame.engine.errors import GameError
from thegame.engine.rules import write_turn
from thegame.language import Translator
from thegame.shared.rooms import Answer, Kind, Room, Task


def results_csv(say: Translator, room: Room, read: Reader) -> str:
    """With a byte-order mark, and with semicolons where the comma is decimal, as spreadsheets expect."""
    text = StringIO()
    writer = csv.writer(text, delimiter=";" if say.language == "ru" else ",")
    writer.writerow((say("Activity"), say("Question"), say("Settings"), say("Pupil"), say("Answer"), say("Details")))
    for task in room.tasks:
        try:
            rows = list(_rows(say, room, task, read(task.demo, settings_of(task)) if task.demo else None))
        except (GameError, LookupError):
            # The notebook has gone, or changed since. Its answers still count.
            rows = [
                (task.kind, str(task.demo), task.about, pupil, f"{answer.value:g}", answer.detail)
                for pupil, answer in _answers(say, room, task)
            ]
        writer.writerows(rows)
    return "\ufeff" + text.getvalue()


def _answers(say: Translator, room: Room, task: Task) -> Iterator[tuple[str, Answer]]:
    yield from ((str(pupil), answer) for pupil, answer in sorted(room.answers(task).items()))
    typed: Iterable[float] = room.typed(task)
    if task.kind is Kind.HAND:
        typed = (group for group, hands in enumerate(typed) for _ in range(int(hands)))
    yield from (("", Answer(value, say("typed in"))) for value in typed)


def _rows(say: Translator, room: Room, task: Task, demo: Demo | None) -> Iterator[tuple[str, ...]]:
    if demo:
        step = {Kind.GUESS: say("Predict"), Kind.HAND: say("Try"), Kind.DECIDE: say("Decide")}[task.kind]
        about = step, demo.cover.title, demo.describe(say, task)
    elif task.kind is Kind.TURN:
        view = vote_of(task)[0]
        position = say("Piles: {tops}; hand: {hand}", tops=_spaced(view.tops), hand=_spaced(view.hand))
        about = say("Vote on a turn"), say("Which turn should we play?"), position
    else:
        about = say("One deal for all"), say("How many cards were left?"), say("Deal {seed}", seed=task.about)
    for pupil, answer in _answers(say, room, task):
        yield *about, pupil, *_cells(say, task, answer, demo, typed=not pupil)


def _cells(say: Translator, task: Task, answer: Answer, demo: Demo | None, *, typed: bool) -> tuple[str, str]:
    index = int(answer.value)
    if demo is None and task.kind is Kind.TURN:
        return write_turn(vote_of(task)[1][index]), ""
    if demo is None:
        return str(index), "" if answer.finished else say("still playing")
    if task.kind is Kind.GUESS:
        scale = demo.question_of(task).scale
        return say.number(answer.value * scale.factor, scale.digits), answer.detail
    if task.kind is Kind.HAND:
        cards = answer.detail if typed else _spaced(demo.trial.shown(list(map(int, answer.detail.split()))).cards)
        return str(demo.trial.groups[index]), cards
    return (demo.decision.names if demo.decision else ())[index], ""


def _spaced(cards: Iterable[int]) -> str:
    return " ".join(map(str, cards))
