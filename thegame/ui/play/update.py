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
from thegame.ui.jobs import JobAnswer
from thegame.ui.keeping import with_hint, with_review
from thegame.ui.play import new_game
from thegame.ui.play.state import WHOLE_TURN, BotPlan, CoachHelp, FinalReview, Mode, PlayState, Speed
from thegame.ui.turn import Hint, TurnGrading, chosen_card, chosen_play

SHEETS: Final = ("new", "rules", "share")

_OF_ONE_TURN: Final = ("select", "play", "end-turn", "burn", "undo", "undo-turns", "redo", "ask", "tick", "go-on")
"""These mean something else in another turn, so a late one is dropped."""


def update(state: PlayState, event: Event) -> PlayState:
    table = state.table
    if event.action in _OF_ONE_TURN and event.revision != table.revision:
        return state
    free = state.my_turn and state.coach_help.held is None
    match event:
        case Event("tick") if table.moving_bot and not (state.paused or state.sheet):
            return bot_plays(state)
        case Event("select") if free:
            return replace(state, selected=chosen_card(state.view, event))
        case Event("play") if free and (play := chosen_play(state.view, event)):
            return attempt(state, play)
        case Event("end-turn") if free and state.view.due and not state.view.owed:
            return replace(state, sheet="fire")
        case Event("end-turn") if free:
            return attempt(state, END_TURN)
        case Event("burn") if free and state.sheet == "fire":
            return attempt(replace(state, sheet=""), END_TURN)
        case Event("undo") if state.may_undo and undoes_another_person(state):
            return replace(state, sheet="undo")
        case Event("undo" | "undo-turns"):
            return undo(state)
        case Event("redo") if state.undone:
            return moved_to(state, state.undone)
        case Event("ask", value, pile=pile) if state.may_ask and pile is not None and value in tuple(Strength):
            return replace(state, table=table.after(Request(state.number, Strength(value), pile)))
        case Event("pause", value):
            return replace(state, paused=value != "off")
        case Event("hint" | "why" | "deeper" | "cancel" | "go-on" | "rethink" | "show-me" as action):
            return consult(state, action)
        case Event("cover") if len(state.sharers) > 1 and not table.over:
            return replace(state, covered=True, selected=None, coach_help=CoachHelp())
        case Event("look", value) if state.covered and value in map(str, state.sharers):
            return replace(state, covered=False, number=int(value), coach_help=CoachHelp())
        case Event("first", value) if table.choosing and value in map(str, table.game.rules.seats):
            return _started(state, table.redealt(first=int(value), practice=table.record.practice))
    return _around_table(state, event)


def caught_up(state: PlayState, record: Record) -> PlayState:
    """With the moves of another tab or a later visit. Bots then wait, so that only one tab plays them."""
    if record.steps == state.table.game.steps:
        return replace(state, table=replace(state.table, record=record))
    later = new_game.seated(record, state.settings).following(state)
    return replace(later, paused=bool(later.table.moving_bot), sheet=state.sheet, form=state.form)


def resumable(state: PlayState) -> str:
    """The name of a kept game to offer: the one that goes on from here, else at a fresh table the latest unfinished."""
    if not state.owns_game:
        return ""
    if state.undone or state.bookmark.later or state.own_last_turn:
        return "" if state.undone else state.bookmark.later
    entries = state.library.entries.items()
    return next((name for name, each in entries if each.dealt and not each.over and name != state.bookmark.name), "")


def _around_table(state: PlayState, event: Event) -> PlayState:
    table = state.table
    match event:
        case Event("tracker"):
            return replace(state, settings=replace(state.settings, tracker=not state.settings.tracker))
        case Event("coach" | "speed" as name, value):
            state = replace(state, settings=new_game.with_setting(state.settings, name, value))
            return replace(state, coach_help=CoachHelp()) if state.settings.coach is Mode.OFF else state
        case Event("sheet", value) if value in SHEETS:
            return replace(state, sheet=value)
        case Event("close"):
            return replace(state, sheet="")
        case Event(action, value) if action.startswith("form-"):
            return replace(state, form=new_game.filled(state.form, action.removeprefix("form-"), value))
        case Event("deal" | "daily" as action) if state.sheet == "new":
            form = state.form if action == "deal" else replace(state.form, seed=str(seed_of_day(state.now.date())))
            return _started(state, new_game.dealt(form, state.spare_seed), choosing=True)
        case Event("next-deal") if table.over:
            return _started(state, new_game.dealt(new_game.form_of(table), state.spare_seed), choosing=True)
        case Event("same-deal") if table.over:
            return _started(state, table.redealt(first=1, practice=True), choosing=True)
        case Event("upload", data=data):
            record = read(data)
            return replace(_started(state, record), error=GameError.joined(record.warnings))
        case Event("resume") if entry := state.library[kept := resumable(state)]:
            return replace(_started(state, entry.record), bookmark=Bookmark(kept))
    return state


def _started(state: PlayState, record: Record, *, choosing: bool = False) -> PlayState:
    """Nothing survives into the next game but the settings."""
    return new_game.seated(record, state.settings, choosing=choosing).following(state)


def person_plays(state: PlayState, step: Step) -> PlayState:
    """A card, or the end of the turn. A hint that is being followed goes on."""
    advice, table = state.advice, state.table.after(step)
    follows = state.coach_help.hint == WHOLE_TURN and advice is not None and advice.advised.turn[:1] == (step,)
    coach_help = CoachHelp(hint=WHOLE_TURN if follows and not table.over else 0)
    moved = replace(state, table=table, selected=None, coach_help=coach_help, undone=None)
    return _passed_on(replace(moved, paused=state.settings.speed is Speed.WAITING)) if step is END_TURN else moved


def bot_plays(state: PlayState) -> PlayState:
    """The next step of the moving bot's plan. An expert that is still not ready hands over to its stand-in."""
    if (plan := state.table.plan) is None:
        return replace(state, standing_in=True) if state.waits_for_expert else state
    moved = replace(state, table=state.table.after_bot())
    return moved if plan else _passed_on(replace(moved, standing_in=state.standing_in and not state.search_ready))


def undoes_another_person(state: PlayState) -> bool:
    own, table = state.own_last_turn, state.table
    return own is not None and any(turn.seat in table.people and turn.plays for turn in table.turns[own.number :])


def undo(state: PlayState) -> PlayState:
    if not state.may_undo:
        return state
    table = state.table.undone(state.number)
    whole_turns = table.revision != state.table.revision or state.table.over
    return replace(moved_to(state, table), sheet="", undone=state.undone or (state.table if whole_turns else None))


def moved_to(state: PlayState, table: Table) -> PlayState:
    """The seat at an earlier or later state of its game."""
    return _passed_on(replace(state, table=table, selected=None, paused=False, coach_help=CoachHelp(), undone=None))


def _passed_on(state: PlayState) -> PlayState:
    """The cover falls when another person is to move."""
    table = state.table
    if table.game.mover in state.sharers and table.game.mover != state.number and not table.over:
        return replace(state, covered=True, coach_help=CoachHelp())
    return state


def attempt(state: PlayState, step: Step) -> PlayState:
    """A person's step. If it makes the turn final, a watching coach holds it until it has judged the turn."""
    table = state.table
    outcome = table.game.play(step).outcome
    final = step is END_TURN or (outcome is not None and not outcome.won)
    if not final or state.settings.coach is not Mode.WATCHING:
        return person_plays(state, step)
    start, steps = (table.turn.before, table.turn.steps) if table.turn else (state.view, ())
    verdict = TurnGrading(start, (*steps, step) if isinstance(step, Play) else steps, state.settings.advisor)
    return _released(replace(state, selected=None, coach_help=CoachHelp(verdict=verdict, held=step)))


def consult(state: PlayState, action: str) -> PlayState:
    """One of the coach's buttons."""
    coach_help = state.coach_help
    if coach_help.held is not None:
        if coach_help.verdict and action in ("rethink", "show-me"):
            state = with_hint(state, coach_help.verdict.view)
        match action:
            case "go-on":
                return person_plays(state, coach_help.held)
            case "rethink":
                return moved_to(state, state.table.restarted())
            case "show-me":
                shown = CoachHelp(hint=WHOLE_TURN, verdict=coach_help.verdict)
                return replace(moved_to(state, state.table.restarted()), coach_help=shown)
        return state
    if state.settings.coach is Mode.OFF or not state.seated:
        return state
    match action:
        case "hint" if state.my_turn and coach_help.hint < WHOLE_TURN:
            return replace(state, coach_help=CoachHelp(hint=coach_help.hint + 1))
        case "hint" if state.may_ask:
            return replace(state, coach_help=CoachHelp(requests=True), paused=True)
        case "why" if turn := state.own_last_turn:
            return replace(
                state, coach_help=CoachHelp(verdict=TurnGrading(turn.before, turn.steps, state.settings.advisor))
            )
        case "deeper" | "cancel" if state.deep_look:
            return replace(state, coach_help=replace(coach_help, deep=action == "deeper"))
    return state


def answered(state: PlayState, answer: JobAnswer) -> PlayState:
    match answer:
        case JobAnswer(FinalReview(), result):
            # The end screen shows a failure in the review's place.
            return with_review(state, result, state.bookmark.name) if isinstance(result, Review) else state
        case JobAnswer(_, GameError() as error):
            return replace(_unanswered(state, answer), error=error)
        case JobAnswer(Hint(view)):
            return with_hint(state, view)
        case JobAnswer(BotPlan(), tuple(plan)):
            return replace(
                state, table=replace(state.table, plan=tuple(play for play in plan if isinstance(play, Play)))
            )
    return _released(state)


def _unanswered(state: PlayState, answer: JobAnswer) -> PlayState:
    """The game goes on without what could not be worked out."""
    if isinstance(answer.question, BotPlan):
        return replace(state, standing_in=True)
    if answer.question.slow:
        return replace(state, coach_help=replace(state.coach_help, deep=False))
    held = state.coach_help.held
    return replace(state, coach_help=CoachHelp()) if held is None else person_plays(state, held)


def _released(state: PlayState) -> PlayState:
    """Let a held step through once it is known not to be costly. The verdict stays for the player to read."""
    held, graded = state.coach_help.held, state.graded
    if held is None or graded is None or graded.grade.is_costly:
        return state
    moved = person_plays(state, held)
    if moved.covered:
        return replace(moved, coach_help=CoachHelp(passed_with=graded.grade))
    return replace(moved, coach_help=CoachHelp(verdict=state.coach_help.verdict)) if moved.seated else moved
