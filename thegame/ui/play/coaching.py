"""What the visitor can ask of the coach, and what the coach does when it watches."""

from dataclasses import replace

from thegame.engine.errors import GameError
from thegame.engine.rules import END_TURN, Play, Step
from thegame.ui.play.moves import person_plays, restart_turn
from thegame.ui.play.questions import Answer, Debrief, Plan, Verdict, takes_seconds
from thegame.ui.play.state import WHOLE_TURN, Counsel, Mode, Table


def attempt(table: Table, step: Step) -> Table:
    """A person's step. If it makes the turn final, a watching coach holds it until it has judged the turn."""
    outcome = table.game.play(step).outcome
    final = step is END_TURN or (outcome is not None and not outcome.won)
    if not final or table.settings.coach is not Mode.WATCHING:
        return person_plays(table, step)
    start, steps = (table.turn.before, table.turn.steps) if table.turn else (table.view, ())
    verdict = Verdict(start, (*steps, step) if isinstance(step, Play) else steps)
    return _released(replace(table, selected=None, counsel=Counsel(verdict=verdict, held=step)))


def consult(table: Table, action: str) -> Table:
    """One of the coach's buttons."""
    counsel = table.counsel
    if counsel.held is not None:
        match action:
            case "go-on":
                return person_plays(table, counsel.held)
            case "rethink":
                return restart_turn(table)
            case "show-me":
                return replace(restart_turn(table), counsel=Counsel(hint=WHOLE_TURN, verdict=counsel.verdict))
        return table
    if table.settings.coach is Mode.OFF or not table.seated:
        return table
    match action:
        case "hint" if table.my_turn and counsel.hint < WHOLE_TURN:
            return replace(table, counsel=Counsel(hint=counsel.hint + 1))
        case "hint" if table.may_ask:
            return replace(table, counsel=Counsel(requests=True), paused=True)
        case "why" if turn := table.own_last_turn:
            return replace(table, counsel=Counsel(verdict=Verdict(turn.before, turn.steps)))
        case "deeper" | "cancel" if table.topic:
            return replace(table, counsel=replace(counsel, deep=action == "deeper", share=0.0))
    return table


def answered(table: Table, answer: Answer) -> Table:
    """Take in an answer, unless the table has moved on since it asked."""
    question, result = answer.question, answer.result
    if question not in table.open_questions:
        return table
    if isinstance(result, GameError) and not isinstance(question, Debrief):
        return replace(_unanswered(table, answer), error=result)
    if isinstance(question, Plan) and isinstance(result, tuple):
        return replace(table, plan=tuple(play for play in result if isinstance(play, Play)))
    return _released(replace(table, answers={**table.answers, question: result}))


def _unanswered(table: Table, answer: Answer) -> Table:
    """The game goes on without what could not be worked out."""
    if isinstance(answer.question, Plan):
        return replace(table, standing_in=True)
    if takes_seconds(answer.question):
        return replace(table, counsel=replace(table.counsel, deep=False))
    held = table.counsel.held
    return replace(table, counsel=Counsel()) if held is None else person_plays(table, held)


def _released(table: Table) -> Table:
    """Let a held step through once it is known not to be costly. The verdict stays for the player to read."""
    held, graded = table.counsel.held, table.graded
    if held is None or graded is None or graded.grade.is_costly:
        return table
    moved = person_plays(table, held)
    return replace(moved, counsel=Counsel(verdict=table.counsel.verdict)) if moved.seated else moved
