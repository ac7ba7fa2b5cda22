"""What each event does to a study."""

from dataclasses import replace
from typing import Final
from urllib.parse import parse_qs

from thegame.coach import Advice, Grade, Review, ReviewedTurn
from thegame.course.examples import example
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, Text, from_link, read
from thegame.export.annotations import rewritten, without_coach
from thegame.hindsight import Rescue
from thegame.ui.board import Attempt, Event
from thegame.ui.numbers import whole_number
from thegame.ui.review.replay import Replay
from thegame.ui.review.study import Guess, Study, Task, Trial, Work

_UNASKED: Final = ("recall", "storage-blocked", "leave-field")


def update(study: Study, event: Event, language: str = "en") -> Study:
    """The study after an event. Bad input sets `error`, and changes nothing else."""
    try:
        # An event that asks for nothing is no reason to take a message off the page.
        return _update(study if event.action in _UNASKED else replace(study, error=None), event, language)
    except GameError as error:
        return replace(study, error=error)


def finished(study: Study, answer: Review | Advice | Rescue) -> Study:
    """The study with the answer to its task."""
    study = replace(study, task=None)
    if study.replay is None:
        return study
    if isinstance(answer, Review):
        # Comments may have been typed in the meantime.
        return replace(study, review=replace(answer, record=study.replay.record))
    if isinstance(answer, Rescue):
        return _on_win_line(replace(study, rescue=answer))
    trial = study.trial
    assert trial is not None and answer.tried is not None
    study = replace(study, trial=replace(trial, advice=answer))
    if study.guesses is not None:
        return _answered(replace(study, guesses=(*study.guesses, Guess(answer.tried, trial.turn))))
    return _answered(study) if answer.tried.grade.is_right else study


def _update(study: Study, event: Event, language: str) -> Study:
    match event.action:
        case "sheet" | "close":
            return replace(study, sheet=event.value)
        case "upload":
            return _opened(study, read(event.data))
        case "paste" if event.value.strip():
            return _opened(study, _pasted(event.value))
        case "example":
            return _opened(study, example(_number(event.value)), _number(event.value))
        case "recall":
            return replace(study, last_game=event.data.decode("ascii", "replace"))
        case "last-game":
            return _opened(study, from_link(study.last_game))
        case "cancel" if study.trial is None:
            return replace(study, task=None)
    if study.replay is None:
        return study
    if study.trial is not None:
        return _in_trial(study, study.trial, event)
    return _in_replay(study, study.replay, event, language)


def _opened(study: Study, record: Record, number: int | None = None) -> Study:
    return replace(Study.of(record, number), revision=study.revision + 1, last_game=study.last_game)


def _pasted(text: str) -> Record:
    """A file's text, a link to a game, or the link's `g` alone."""
    words = text.split()
    if len(words) == 1 and (linked := parse_qs(words[0].partition("?")[2]).get("g")):
        return from_link(linked[0])
    return from_link(words[0]) if len(words) == 1 and ":" not in text else read(text)


def _number(text: str) -> int:
    """Zero, which numbers nothing, for any other text."""
    return whole_number(text) or 0


def _in_replay(study: Study, replay: Replay, event: Event, language: str) -> Study:
    record, graded = replay.record, study.graded
    browsing = replace(study, on_summary=False, guesses=None)
    match event.action:
        case "move" if study.win_line:
            return replace(study, win_line=study.win_line.moved(event.value))
        case "move":
            return replace(browsing, replay=replay.moved(event.value))
        case "turn":
            return replace(browsing, replay=replay.at_turn(_number(event.value)), win_line=None)
        case "summary":
            return replace(browsing, on_summary=True, win_line=None)
        case "hindsight":
            return replace(study, hindsight=not study.hindsight)
        case "graph":
            return replace(study, win_graph=event.value == "win")
        case "title":
            return study.with_record(replace(record, title=rewritten(record.title, language, event.value)))
        case action if action.startswith("comment-"):
            return _commented(study, record, _number(action.removeprefix("comment-")), event.value, language)
        case "review" if study.review is None:
            return replace(study, task=Task(Work.REVIEW))
        case "reveal" if graded:
            return replace(study, revealed=study.revealed | {graded.number})
        case "retry" if (
            study.review and (turn := study.review.turn(_number(event.value))) and not study.hides(turn.seat)
        ):
            return _trying(browsing, turn)
        case "guess" if study.review:
            start = replay.turn.number if replay.turn and not replay.at_end else 1
            return _guessing(replace(browsing, guesses=()), start)
        case "deep" if graded and not graded.deep:
            return replace(study, task=Task(Work.DEEP_LOOK, graded.number))
        case "win" if study.review and record.game:
            return _on_win_line(study) if study.rescue else replace(study, task=Task(Work.WIN))
    return study


def _commented(study: Study, record: Record, number: int, words: str, language: str) -> Study:
    if not 1 <= number <= len(record.turns):
        return study
    comment = rewritten(without_coach(record.comments.get(number, Text())), language, words)
    comments = {each: text for each, text in {**record.comments, number: comment}.items() if text}
    return study.with_record(replace(record, comments=comments))


def _on_win_line(study: Study) -> Study:
    rescue = study.rescue
    if rescue is None or rescue.game is None or rescue.turn is None:
        return replace(study, on_summary=True)
    return replace(study, win_line=Replay.of(Record.of(rescue.game)).at_turn(rescue.turn))


def _trying(study: Study, turn: ReviewedTurn) -> Study:
    """A retry starts at the decision that went wrong, and a guess at the turn's first card."""
    assert study.replay is not None
    decision = turn.costliest if study.guesses is None and not turn.grade.is_right else turn.decisions[0]
    return replace(
        study,
        replay=study.replay.at_turn(turn.number),
        trial=Trial(turn, Attempt(decision.advice.view)),
        win_line=None,
        task=None,
        revision=study.revision + 1,
    )


def _guessing(study: Study, start: int) -> Study:
    assert study.review is not None and study.replay is not None
    choices = (turn for turn in study.review.turns if turn.number >= start and turn.grade != Grade.FORCED)
    choices = (turn for turn in choices if not study.hides(turn.seat))
    if (turn := next(choices, None)) is not None:
        return _trying(study, turn)
    return replace(study, trial=None, replay=study.replay.moved("end"))


def _in_trial(study: Study, trial: Trial, event: Event) -> Study:
    if event.revision != study.revision:
        return study
    match event.action:
        case "leave":
            return replace(study, trial=None, task=None, revision=study.revision + 1)
        case "hint":
            return replace(study, trial=replace(trial, nudged=True))
        case "reveal" if study.guesses is None:
            return _answered(replace(study, task=None))
        case "again" if study.guesses is None:
            return _trying(study, trial.turn)
        case "next-guess" if study.guesses is not None:
            return _guessing(study, trial.turn.number + 1)
        case "retry" if study.guesses is None and study.replay:
            return _in_replay(study, study.replay, event, "")
    if trial.answered or trial.attempt.finished:
        return study
    attempt = trial.attempt.update(event)
    task = Task(Work.VERDICT, trial.turn.number) if attempt.finished else None
    return replace(study, trial=replace(trial, attempt=attempt), task=task)


def _answered(study: Study) -> Study:
    assert study.trial is not None
    trial = replace(study.trial, answered=True)
    return replace(study, trial=trial, revealed=study.revealed | {trial.turn.number})
