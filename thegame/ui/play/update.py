"""What each click, key, tick and answer does to Play's state."""

from dataclasses import replace
from typing import Final

from thegame.coach import Review
from thegame.engine.deals import seed_of_day
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, read
from thegame.engine.rules import END_TURN, Play, Request, Step, Strength
from thegame.store.library import Bookmark
from thegame.table import Table
from thegame.ui.browser import Event
from thegame.ui.jobs import Answer
from thegame.ui.keeping import with_hint, with_review
from thegame.ui.play import new_game
from thegame.ui.play.state import WHOLE_TURN, Counsel, Debrief, Hint, Mode, Plan, Seat, Speed, Verdict

SHEETS: Final = ("new", "rules", "share")

_OF_ONE_TURN: Final = ("select", "play", "end-turn", "burn", "undo", "undo-turns", "redo", "ask", "tick", "go-on")
"""These mean something else in another turn, so a late one is dropped."""


def update(seat: Seat, event: Event) -> Seat:
    table = seat.table
    if event.action in _OF_ONE_TURN and event.revision != table.revision:
        return seat
    free = seat.my_turn and seat.counsel.held is None
    match event:
        case Event("tick") if table.moving_bot and not (seat.paused or seat.sheet):
            return bot_plays(seat)
        case Event("select", card=card) if free:
            return replace(seat, selected=card if card in seat.view.hand else None)
        case Event("play", card=int(card), pile=pile) if free and pile is not None and card in seat.view.hand:
            return attempt(seat, Play(card, pile))
        case Event("end-turn") if free and seat.view.due and not seat.view.owed:
            return replace(seat, sheet="fire")
        case Event("end-turn") if free:
            return attempt(seat, END_TURN)
        case Event("burn") if free and seat.sheet == "fire":
            return attempt(replace(seat, sheet=""), END_TURN)
        case Event("undo") if seat.may_undo and undoes_another_person(seat):
            return replace(seat, sheet="undo")
        case Event("undo" | "undo-turns"):
            return undo(seat)
        case Event("redo") if seat.undone:
            return moved_to(seat, seat.undone)
        case Event("ask", value, pile=pile) if seat.may_ask and pile is not None and value in tuple(Strength):
            return replace(seat, table=table.after(Request(seat.number, Strength(value), pile)))
        case Event("pause", value):
            return replace(seat, paused=value != "off")
        case Event("hint" | "why" | "deeper" | "cancel" | "go-on" | "rethink" | "show-me" as action):
            return consult(seat, action)
        case Event("cover") if len(seat.sharers) > 1 and not table.over:
            return replace(seat, covered=True, selected=None, counsel=Counsel())
        case Event("look", value) if seat.covered and value in map(str, seat.sharers):
            return replace(seat, covered=False, number=int(value), counsel=Counsel())
        case Event("first", value) if table.choosing and value in map(str, table.game.rules.seats):
            return _started(seat, table.redealt(first=int(value), practice=table.record.practice))
    return _around_table(seat, event)


def caught_up(seat: Seat, record: Record) -> Seat:
    """With the moves of another tab or a later visit. Bots then wait, so that only one tab plays them."""
    if record.steps == seat.table.game.steps:
        return replace(seat, table=replace(seat.table, record=record))
    later = new_game.seated(record, seat.settings).following(seat)
    return replace(later, paused=bool(later.table.moving_bot), sheet=seat.sheet, form=seat.form)


def resumable(seat: Seat) -> str:
    """The name of a kept game to offer: the one that goes on from here, else at a fresh table the latest unfinished."""
    if not seat.owns_game:
        return ""
    if seat.undone or seat.bookmark.later or seat.own_last_turn:
        return "" if seat.undone else seat.bookmark.later
    entries = seat.library.entries.items()
    return next((name for name, each in entries if each.dealt and not each.over and name != seat.bookmark.name), "")


def _around_table(seat: Seat, event: Event) -> Seat:
    table = seat.table
    match event:
        case Event("tracker"):
            return replace(seat, settings=replace(seat.settings, tracker=not seat.settings.tracker))
        case Event("coach" | "speed" as name, value):
            seat = replace(seat, settings=new_game.with_setting(seat.settings, name, value))
            return replace(seat, counsel=Counsel()) if seat.settings.coach is Mode.OFF else seat
        case Event("sheet", value) if value in SHEETS:
            return replace(seat, sheet=value)
        case Event("close"):
            return replace(seat, sheet="")
        case Event(action, value) if action.startswith("form-"):
            return replace(seat, form=new_game.filled(seat.form, action.removeprefix("form-"), value))
        case Event("deal" | "daily" as action) if seat.sheet == "new":
            form = seat.form if action == "deal" else replace(seat.form, seed=str(seed_of_day(seat.now.date())))
            return _started(seat, new_game.dealt(form, seat.spare_seed), choosing=True)
        case Event("next-deal") if table.over:
            return _started(seat, new_game.dealt(new_game.form_of(table), seat.spare_seed), choosing=True)
        case Event("same-deal") if table.over:
            return _started(seat, table.redealt(first=1, practice=True), choosing=True)
        case Event("upload", data=data):
            record = read(data)
            return replace(_started(seat, record), error=GameError.joined(record.warnings))
        case Event("resume") if entry := seat.library[kept := resumable(seat)]:
            return replace(_started(seat, entry.record), bookmark=Bookmark(kept))
    return seat


def _started(seat: Seat, record: Record, *, choosing: bool = False) -> Seat:
    """Nothing survives into the next game but the settings."""
    return new_game.seated(record, seat.settings, choosing=choosing).following(seat)


def person_plays(seat: Seat, step: Step) -> Seat:
    """A card, or the end of the turn. A hint that is being followed goes on."""
    advice, table = seat.advice, seat.table.after(step)
    follows = seat.counsel.hint == WHOLE_TURN and advice is not None and advice.advised.turn[:1] == (step,)
    counsel = Counsel(hint=WHOLE_TURN if follows and not table.over else 0)
    moved = replace(seat, table=table, selected=None, counsel=counsel, undone=None)
    return _passed_on(replace(moved, paused=seat.settings.speed is Speed.WAITING)) if step is END_TURN else moved


def bot_plays(seat: Seat) -> Seat:
    """The next step of the moving bot's plan. An expert that is still not ready hands over to its stand-in."""
    if (plan := seat.table.plan) is None:
        return replace(seat, standing_in=True) if seat.waits_for_expert else seat
    moved = replace(seat, table=seat.table.after_bot())
    return moved if plan else _passed_on(replace(moved, standing_in=seat.standing_in and not seat.search_ready))


def undoes_another_person(seat: Seat) -> bool:
    own, table = seat.own_last_turn, seat.table
    return own is not None and any(turn.seat in table.people and turn.plays for turn in table.turns[own.number :])


def undo(seat: Seat) -> Seat:
    if not seat.may_undo:
        return seat
    table = seat.table.undone(seat.number)
    whole_turns = table.revision != seat.table.revision or seat.table.over
    return replace(moved_to(seat, table), sheet="", undone=seat.undone or (seat.table if whole_turns else None))


def moved_to(seat: Seat, table: Table) -> Seat:
    """The seat at an earlier or later state of its game."""
    return _passed_on(replace(seat, table=table, selected=None, paused=False, counsel=Counsel(), undone=None))


def _passed_on(seat: Seat) -> Seat:
    """The cover falls when another person is to move."""
    table = seat.table
    if table.game.mover in seat.sharers and table.game.mover != seat.number and not table.over:
        return replace(seat, covered=True, counsel=Counsel())
    return seat


def attempt(seat: Seat, step: Step) -> Seat:
    """A person's step. If it makes the turn final, a watching coach holds it until it has judged the turn."""
    table = seat.table
    outcome = table.game.play(step).outcome
    final = step is END_TURN or (outcome is not None and not outcome.won)
    if not final or seat.settings.coach is not Mode.WATCHING:
        return person_plays(seat, step)
    start, steps = (table.turn.before, table.turn.steps) if table.turn else (seat.view, ())
    verdict = Verdict(start, (*steps, step) if isinstance(step, Play) else steps, seat.settings.advisor)
    return _released(replace(seat, selected=None, counsel=Counsel(verdict=verdict, held=step)))


def consult(seat: Seat, action: str) -> Seat:
    """One of the coach's buttons."""
    counsel = seat.counsel
    if counsel.held is not None:
        if counsel.verdict and action in ("rethink", "show-me"):
            seat = with_hint(seat, counsel.verdict.view)
        match action:
            case "go-on":
                return person_plays(seat, counsel.held)
            case "rethink":
                return moved_to(seat, seat.table.restarted())
            case "show-me":
                shown = Counsel(hint=WHOLE_TURN, verdict=counsel.verdict)
                return replace(moved_to(seat, seat.table.restarted()), counsel=shown)
        return seat
    if seat.settings.coach is Mode.OFF or not seat.seated:
        return seat
    match action:
        case "hint" if seat.my_turn and counsel.hint < WHOLE_TURN:
            return replace(seat, counsel=Counsel(hint=counsel.hint + 1))
        case "hint" if seat.may_ask:
            return replace(seat, counsel=Counsel(requests=True), paused=True)
        case "why" if turn := seat.own_last_turn:
            return replace(seat, counsel=Counsel(verdict=Verdict(turn.before, turn.steps, seat.settings.advisor)))
        case "deeper" | "cancel" if seat.deep_look:
            return replace(seat, counsel=replace(counsel, deep=action == "deeper"))
    return seat


def answered(seat: Seat, answer: Answer) -> Seat:
    match answer:
        case Answer(Debrief(), result):
            # The end screen shows a failure in the review's place.
            return with_review(seat, result, seat.bookmark.name) if isinstance(result, Review) else seat
        case Answer(_, GameError() as error):
            return replace(_unanswered(seat, answer), error=error)
        case Answer(Hint(view)):
            return with_hint(seat, view)
        case Answer(Plan(), tuple(plan)):
            return replace(seat, table=replace(seat.table, plan=tuple(play for play in plan if isinstance(play, Play))))
    return _released(seat)


def _unanswered(seat: Seat, answer: Answer) -> Seat:
    """The game goes on without what could not be worked out."""
    if isinstance(answer.question, Plan):
        return replace(seat, standing_in=True)
    if answer.question.slow:
        return replace(seat, counsel=replace(seat.counsel, deep=False))
    held = seat.counsel.held
    return replace(seat, counsel=Counsel()) if held is None else person_plays(seat, held)


def _released(seat: Seat) -> Seat:
    """Let a held step through once it is known not to be costly. The verdict stays for the player to read."""
    held, graded = seat.counsel.held, seat.graded
    if held is None or graded is None or graded.grade.is_costly:
        return seat
    moved = person_plays(seat, held)
    if moved.covered:
        return replace(moved, counsel=Counsel(passed_with=graded.grade))
    return replace(moved, counsel=Counsel(verdict=seat.counsel.verdict)) if moved.seated else moved
