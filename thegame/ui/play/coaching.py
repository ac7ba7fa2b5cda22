"""What the visitor can ask of the coach, and what the coach does when it watches."""

from dataclasses import replace

from thegame.coach import Review
from thegame.engine.errors import GameError
from thegame.engine.rules import END_TURN, Play, Step
from thegame.ui.loop import Answer
from thegame.ui.loop.keeping import with_hint, with_review
from thegame.ui.play.moves import moved_to, person_plays
from thegame.ui.play.questions import Debrief, Hint, Plan, Verdict
from thegame.ui.play.state import WHOLE_TURN, Counsel, Mode, Seat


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
            return with_review(seat, result) if isinstance(result, Review) else seat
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
