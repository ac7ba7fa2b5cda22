"""A class's answers as CSV, one row to an answer. Every cell is a number or our own words, never a pupil's text."""

import csv
from collections.abc import Iterator, Mapping
from io import StringIO
from typing import assert_never

from thegame.classroom.demo import Demo
from thegame.classroom.entries import Entries
from thegame.classroom.rooms import Answer
from thegame.classroom.tasks import ChooseTurn, DealHand, Decide, Guess, PlayDeal, Task
from thegame.engine.rules import write_turn
from thegame.language import Translator


def results_csv(say: Translator, answers: Mapping[Task, Mapping[int, Answer]], entries: Entries) -> str:
    """With a byte-order mark, and with semicolons where the comma is decimal, as spreadsheets expect."""
    text = StringIO()
    writer = csv.writer(text, delimiter=";" if say.language == "ru" else ",")
    writer.writerow((say("Activity"), say("Question"), say("Settings"), say("Pupil"), say("Answer"), say("Details")))
    for task, by_pupil in answers.items():
        writer.writerows((*_about(say, task), pupil, *_cells(say, task, by_pupil[pupil])) for pupil in sorted(by_pupil))
    writer.writerows(_typed(say, entries))
    return "\ufeff" + text.getvalue()


def _typed(say: Translator, entries: Entries) -> Iterator[tuple[str, ...]]:
    for demo, guesses in entries.guesses.items():
        for guess in guesses:
            yield *_about(say, Guess(demo)), "", _guess(say, demo, guess), say("typed in")
    for demo, tally in entries.tallies.items():
        for group, hands in zip(demo.groups(say), tally, strict=True):
            yield from [(*_about(say, DealHand(demo)), "", group, say("typed in"))] * hands


def _about(say: Translator, task: Task) -> tuple[str, str, str]:
    match task:
        case Guess(demo):
            return say("Predict"), say(demo.TITLE), demo.describe(say)
        case DealHand(demo):
            return say("Try"), say(demo.TITLE), demo.describe(say)
        case Decide(demo):
            return say("Decide"), say(demo.TITLE), demo.describe(say)
        case ChooseTurn(view):
            position = say("Piles: {tops}; hand: {hand}", tops=_spaced(view.tops), hand=_spaced(view.hand))
            return say("Vote on a turn"), say("Which turn should we play?"), position
        case PlayDeal(seed):
            return say("One deal for all"), say("How many cards were left?"), say("Deal {seed}", seed=seed)
    assert_never(task)


def _cells(say: Translator, task: Task, answer: Answer) -> tuple[str, str]:
    index = int(answer.value)
    match task:
        case Guess(demo):
            return _guess(say, demo, answer.value), ""
        case DealHand(demo):
            return demo.groups(say)[index], _spaced(tuple(demo.show(say, answer.cards).cards))
        case Decide(demo):
            return demo.decision(say).options[index], ""
        case ChooseTurn(_, turns):
            return write_turn(turns[index]), ""
        case PlayDeal():
            return str(index), "" if answer.game and answer.game.outcome else say("still playing")
    assert_never(task)


def _guess(say: Translator, demo: Demo, guess: float) -> str:
    return say.number(guess * demo.SCALE.factor, 1)


def _spaced(cards: tuple[int, ...]) -> str:
    return " ".join(map(str, cards))
