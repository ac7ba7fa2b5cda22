"""What each event and each answer does to a study."""

from contextlib import suppress
from dataclasses import replace

from thegame.coach import Advice, Grade, Review, ReviewedTurn, advise
from thegame.course.examples import example, with_present_comments
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, Text, read, read_turn
from thegame.engine.notation.text import tidy
from thegame.export.annotations import as_own, rewritten
from thegame.hindsight import Rescue
from thegame.store.library import Bookmark, Entry, checked_words
from thegame.store.library.merging import setup_of
from thegame.ui.browser import Event
from thegame.ui.jobs import Call, JobAnswer
from thegame.ui.keeping import pasted_link, with_entry
from thegame.ui.review import address
from thegame.ui.review.address import number
from thegame.ui.review.replay import Replay
from thegame.ui.review.state import DeepLook, Grading, Guess, LastWin, Study, Trial
from thegame.ui.turn import Attempt


def update(study: Study, event: Event, language: str) -> Study:
    match event.action:
        case "sheet" | "close":
            return replace(study, sheet=event.value, typed=("", ""))
        case "upload":
            return _read(study, event.data)
        case "noted":
            return replace(study, understood=None)
        case "paste":
            return replace(study, typed=(event.action, event.value))
        case "open-pasted":
            return _pasted(study)
        case "example":
            return with_own_notes(study.opening(example(number(event.value))))
        case "last-game" if entry := study.library[study.last_game]:
            return replace(study.opening(entry.record), bookmark=Bookmark(study.last_game))
        case "cancel" if study.trial is None:
            return replace(study, task=None, resuming={})
    if study.replay is None:
        return study
    if event.action == "title" or event.action.startswith("comment-"):
        return _worded(study, study.replay.record, event, language)
    if study.trial is not None:
        return _in_trial(study, study.trial, event)
    return study if study.resuming else _in_replay(study, study.replay, event)


def answered(study: Study, answer: JobAnswer) -> Study:
    assert study.replay is not None
    record, resuming = study.replay.record, study.resuming
    study = replace(study, task=None, resuming={})
    match answer.result:
        case GameError() as error:
            return replace(study, error=error)
        case Review() as review:
            # Comments may have been typed in the meantime.
            study = study.with_review(replace(review, record=record))
            if isinstance(answer.question, Grading):
                return _resumed(study, review, dict(resuming))
        case Rescue() as rescue:
            return _on_win_line(replace(study, rescue=rescue))
        case Advice(tried=tried) as advice if tried and study.trial:
            trial = replace(study.trial, advice=advice)
            if study.guesses is not None:
                study = replace(study, guesses={**study.guesses, trial.turn.number: Guess(tried.grade, tried.loss)})
            at_once = trial.right or trial.guided or study.guesses is not None
            return _told(study, trial) if at_once else replace(study, trial=trial)
    return study


def with_former_example(study: Study) -> Study:
    """An address that names an example and a kept game of another deal is from before that example was replaced."""
    entry = study.library[study.bookmark.name]
    if study.example and entry and entry.setup != setup_of(example(study.example)):
        with suppress(GameError):
            return replace(address.at_same_place(study, entry.record), bookmark=Bookmark(study.bookmark.name))
    return study


def with_own_notes(study: Study) -> Study:
    """An example opens with what the visitor has written in it before."""
    if not (study.example and study.replay and study.replay.record == (record := example(study.example))):
        return study
    for name, entry in sorted(study.library.lines_of(record), key=lambda named: named[0] != study.bookmark.name):
        with suppress(GameError):
            if entry.record != record and (entry.record.game, entry.practice) == (record.game, record.practice):
                if (present := with_present_comments(entry.record, record)) != entry.record:
                    study = with_entry(study, name, Entry.of(present, entry))
                return replace(study.with_record(present), bookmark=Bookmark(name))
    return study


def caught_up(study: Study, record: Record) -> Study:
    """With the words or the moves of another tab or a later visit, at the same place."""
    assert study.replay is not None
    if record.steps == study.replay.record.steps:
        return replace(study.with_record(record), typed=("paste", study.pasted))
    placed = address.at_same_place(study, record)
    return replace(placed, opened=study.opened, sheet=study.sheet, understood=study.understood)


def _pasted(study: Study) -> Study:
    if (params := pasted_link(study.pasted)) is None:
        return _read(study, study.pasted)
    study = address.arrive(study, params)
    understood = study.replay.record if study.replay and "g" in params else None
    return with_own_notes(replace(study, bookmark=Bookmark(params.get("game", "")[:40]), understood=understood))


def _read(study: Study, source: str | bytes) -> Study:
    record = read(source)
    return replace(study.opening(record), understood=record)


def _worded(study: Study, record: Record, event: Event, language: str) -> Study:
    """Words that are refused stay in their field."""
    turn = number(event.action.removeprefix("comment-"))
    kept = record.title if event.action == "title" else study.comment(turn)
    # An emptied field no longer tells which language it held, so each change starts from the words before typing.
    was = study.before_typing if study.typed[0] == event.action else kept
    study = replace(study, typed=(event.action, event.value), before_typing=was)
    try:
        words = tidy(checked_words(event.value))
    except GameError as error:
        return replace(study, error=error)
    built_in = example(study.example) if study.example else Record()
    if event.action == "title":
        return study.with_record(replace(record, title=_retyped(was, built_in.title, language, words)))
    if not 1 <= turn <= len(record.turns):
        return study
    model = built_in.comments.get(turn, Text())
    comments = {**record.comments, turn: _retyped(was, model, language, as_own(words))}
    return study.with_record(replace(record, comments={each: text for each, text in comments.items() if text}))


def _retyped(text: Text, built_in: Text, language: str, words: str) -> Text:
    """A note is shown in every language, so it replaces all of an example's own words. Other translations stay."""
    if text == built_in:
        return Text(words)
    # With no original, a reader of another language sees the first translation, and so that is what they change.
    shown = language if text.original or language in text.translations else next(iter(text.translations), language)
    return rewritten(text, shown, words)


def _resumed(study: Study, review: Review, params: dict[str, str]) -> Study:
    """Do again what the address says was done."""
    assert study.replay is not None
    mode, turn = params.get("mode"), study.graded
    score = {turn: guess for turn, guess in address.read_score(params.get("score", "")).items() if review.turn(turn)}
    if mode == "win":
        return _in_replay(study, study.replay, Event("win"))
    if mode not in ("retry", "moment", "guess") or turn is None:
        return replace(study, guesses=score or None)
    study = _trying(replace(study, guesses=score if mode == "guess" else None), turn, guided=mode == "moment")
    events = [Event("hint")] if "hint" in (did := params.get("did", "").split(".")) else []
    with suppress(GameError):
        laid = read_turn(params.get("laid", "").replace(".", " "))
        events += [Event("play", card=card, pile=pile) for card, pile in laid]
    for event in (*events, *(Event(action) for action in ("end-turn", "reveal") if action in did)):
        assert study.trial is not None
        study = _in_trial(study, study.trial, replace(event, revision=study.revision))
    return study


def _in_replay(study: Study, replay: Replay, event: Event) -> Study:
    review, graded = study.review, study.graded
    browsing = replace(study, on_summary=False, guesses=None, typed=("", ""))
    match event.action:
        case "move" if study.win_line:
            return replace(study, win_line=study.win_line.moved(event.value))
        case "move":
            return replace(browsing, replay=replay.moved(event.value))
        case "turn":
            return replace(browsing, replay=replay.at_turn(number(event.value)), win_line=None)
        case "summary":
            return replace(browsing, on_summary=True, win_line=None)
        case "hindsight":
            return replace(study, hindsight=not study.hindsight)
        case "review" if review is None:
            return study.grading()
        case "seat" if review:
            seat = number(event.value)
            return replace(study, seat=seat if seat in study.people else 0).with_review(review)
        case "reveal" if graded:
            return replace(study, revealed=study.revealed | {graded.number})
        case "retry" | "moment" if review and (turn := review.turn(number(event.value))) and not study.hides(turn.seat):
            return _trying(browsing, turn, guided=event.action == "moment")
        case "guess" if review:
            start = replay.turn.number if replay.turn and not replay.at_end and not study.on_summary else 1
            return _guessing(replace(browsing, guesses={}), start)
        case "deep" if review and graded and not graded.deep:
            return replace(study, task=DeepLook(review, graded.number))
        case "win" if review and (game := replay.record.game):
            return _on_win_line(study) if study.rescue else replace(study, task=LastWin(game))
    return study


def _on_win_line(study: Study) -> Study:
    rescue = study.rescue
    if rescue is None or rescue.game is None or rescue.turn is None:
        return replace(study, on_summary=True)
    return replace(study, win_line=Replay.of(Record.of(rescue.game)).at_turn(rescue.turn))


def _trying(study: Study, turn: ReviewedTurn, *, guided: bool = False) -> Study:
    """A retry starts at the decision that went wrong, and a guess at the turn's first card."""
    assert study.replay is not None and study.review is not None
    retrying, moments = study.guesses is None, dict(study.review.guided)
    guided &= turn.number in moments
    chance = moments[turn.number] if guided else study.review.hidden_miss(turn.number) if retrying else None
    decision = turn.costliest if retrying and not turn.grade.is_right else turn.decisions[0]
    return replace(
        study,
        replay=study.replay.at_turn(turn.number),
        trial=Trial(turn, Attempt(chance.view if chance else decision.advice.view), chance, guided),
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
    return replace(study, trial=None, task=None, replay=study.replay.moved("end"))


def _in_trial(study: Study, trial: Trial, event: Event) -> Study:
    assert study.replay is not None
    if event.revision != study.revision:
        return study
    match event.action:
        case "leave":
            replay = study.replay.moved("end") if trial.guided else study.replay
            return replace(
                study, replay=replay, on_summary=trial.guided, trial=None, task=None, revision=study.revision + 1
            )
        case "hint":
            return replace(study, trial=replace(trial, nudged=True))
        case "reveal" if study.guesses is None:
            return _told(replace(study, task=None), trial)
        case "again" if study.guesses is None:
            return _trying(study, trial.turn, guided=trial.guided)
        case "next-guess" if study.guesses is not None:
            return _guessing(study, trial.turn.number + 1)
        case "retry" | "moment" if study.guesses is None:
            return _in_replay(study, study.replay, event)
    if trial.answered or trial.attempt.finished:
        return study
    attempt, deep = trial.attempt.update(event), trial.turn.deep
    judging = Call.of(advise, attempt.start, attempt.turn, deep=deep, guessing=study.replay.record.guessing)
    task = replace(judging, slow=deep) if attempt.finished else None
    return replace(study, trial=replace(trial, attempt=attempt), task=task)


def _told(study: Study, trial: Trial) -> Study:
    return replace(study, trial=replace(trial, answered=True), revealed=study.revealed | {trial.turn.number})
