"""All of a class's results as CSV, one row to an answer. No cell begins with a pupil's text."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from typing import NamedTuple

from thegame.coach import Grade
from thegame.engine.errors import GameError
from thegame.engine.rules import write_turn
from thegame.language import Translator
from thegame.language.coaching import grade_name
from thegame.store.rooms import Answer, Kind, Room, Task
from thegame.store.tables.state import Score
from thegame.ui.classroom.content.demo import Demo, Reader, settings_of
from thegame.ui.classroom.content.odds import DrawQuestion
from thegame.ui.classroom.content.table import vote_of


class _Cells(NamedTuple):
    """The end of a row."""

    answer: str
    details: str = ""
    unit: str = ""
    exact: str = ""
    grade: str = ""


def results_csv(say: Translator, room: Room, read: Reader, tables: Iterable[Sequence[Score]]) -> str:
    """With a byte-order mark, and with semicolons where the comma is decimal, as spreadsheets expect."""
    text = StringIO()
    writer = csv.writer(text, delimiter=";" if say.language == "ru" else ",")
    head = _Cells(say("Answer"), say("Details"), say("Unit"), say("Exact answer"), say("Grade"))
    writer.writerow((say("Activity"), say("Question"), say("Settings"), say("Pupil"), *head))
    for task in room.tasks:
        try:
            rows = list(_rows(say, room, task, read(task.demo, settings_of(task)) if task.demo else None))
        except (GameError, LookupError):
            # The notebook has gone, or changed since. Its answers still count.
            rows = [
                (task.kind, str(task.demo), task.about, pupil, *_Cells(f"{answer.value:g}", answer.detail))
                for pupil, answer in _answers(say, room, task)
            ]
        writer.writerows(rows)
    for number, scores in enumerate(tables, 1):
        for score in scores:
            deal = f"{say('Table {number}', number=number)}; {say('Deal {seed}', seed=score.deal)}"
            seats = (
                f"{seat}: {say('Bot {seat}', seat=seat) if name is None else name or say('Player {seat}', seat=seat)}"
                for seat, name in enumerate(score.names, 1)
            )
            cells = _Cells(str(score.cards_left), say("practice") if score.practice else "", say("cards"))
            writer.writerow((say("Teams at tables"), say("How many cards were left?"), deal, "; ".join(seats), *cells))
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
    elif task.kind is Kind.ODDS:
        asked = DrawQuestion.of(task).for_pupils(say, room)
        about = say("Live odds"), asked.text, f"{asked.table[0].label}: {_spaced(asked.table[0].cards)}"
    elif task.kind is Kind.TURN:
        view = vote_of(task)[0]
        position = say("Piles: {tops}; hand: {hand}", tops=_spaced(view.tops), hand=_spaced(view.hand))
        about = say("Vote on a turn"), say("Which turn should we play?"), position
    else:
        about = say("One deal for all"), say("How many cards were left?"), say("Deal {seed}", seed=task.about)
    for pupil, answer in _answers(say, room, task):
        cells = _in_demo(say, task, answer, demo, typed=not pupil) if demo else _in_game(say, room, task, answer)
        yield *about, pupil, *cells


def _in_game(say: Translator, room: Room, task: Task, answer: Answer) -> _Cells:
    if task.kind is Kind.ODDS:
        chance = DrawQuestion.of(task).chance(room)
        exact = "" if chance is None else say.number(float(chance) * 100, 1)
        return _Cells(say.number(answer.value * 100, 1), answer.detail, "%", exact)
    index, grades = int(answer.value), room.solution(task)
    if task.kind is Kind.TURN:
        return _Cells(
            write_turn(vote_of(task)[1][index]), grade=grade_name(say, Grade(grades[index])) if grades else ""
        )
    return _Cells(str(index), "" if answer.finished else say("still playing"), say("cards"))


def _in_demo(say: Translator, task: Task, answer: Answer, demo: Demo, *, typed: bool) -> _Cells:
    index = int(answer.value)
    if task.kind is Kind.GUESS:
        question = demo.question_of(task)
        scale = question.scale
        guess, exact = (
            say.number(float(each) * scale.factor, scale.digits) for each in (answer.value, question.answer)
        )
        return _Cells(guess, answer.detail, scale.unit or scale.counts, exact)
    if task.kind is Kind.HAND:
        cards = answer.detail if typed else _spaced(demo.trial.shown(list(map(int, answer.detail.split()))).cards)
        return _Cells(str(demo.trial.groups[index]), cards)
    if demo.decision is None:
        raise LookupError(task)
    names, better = demo.decision.names, demo.decision.better
    return _Cells(
        names[index], exact=names[better], grade=say("Better turn") if index == better else say("Weaker turn")
    )


def _spaced(cards: Iterable[int]) -> str:
    return " ".join(map(str, cards))
