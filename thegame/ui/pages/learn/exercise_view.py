"""A sitting at an exercise as a scene."""

from collections.abc import Iterator
from dataclasses import replace

from thegame.coach import RequestAdvice, advise_requests
from thegame.coach.reasons.marks import Marks, marks
from thegame.course.judging import Verdict
from thegame.course.progress import Progress
from thegame.engine.rules import PILES, Request, Strength, Turn
from thegame.engine.view import View
from thegame.language import Translator, coaching, feedback
from thegame.language.contrasts import advice_words
from thegame.ui.board import Scene, blocks
from thegame.ui.board.advice import compared
from thegame.ui.board.blocks import Block, Bullets, Button, Cards, Heading, Row, Text
from thegame.ui.pages.learn.assignments import MISTAKES, Assignment, Puzzle
from thegame.ui.pages.learn.sitting import WHOLE_ANSWER, Sitting


def sitting_scene(say: Translator, assignment: Assignment, sitting: Sitting, progress: Progress, ready: bool) -> Scene:
    asking, right = sitting.exercise.is_about_asking, sitting.is_right
    task = assignment.task(say) or (say("What do you ask for?") if asking else say("Find the best turn."))
    scene = Scene(
        sitting.view,
        laid=sitting.attempt.turn,
        names=partner_names(say, sitting.view),
        badge=assignment.badge(say),
        message=task,
        bar=list(assignment.bar(say, progress)),
    )
    if sitting.failed:
        return replace(scene, actions=[_retry(say)], panel=list(assignment.intro(say)))
    if right is None:
        return _at_work(say, assignment, sitting, scene, ready)
    verdict, *reasons = _feedback(say, sitting)
    if right:
        actions = [Button(say("Play it again"), "retry"), assignment.onward(say, progress)]
    else:
        actions = [_hint_button(say, sitting), _retry(say)]
    return replace(
        scene,
        message=verdict,
        tone="good" if right else "warn",
        gist=" ".join([verdict, *reasons[:1]]),
        actions=actions,
        panel=list(_judged(say, assignment, sitting, reasons)),
    )


def compared_turns(say: Translator, assignment: Assignment, sitting: Sitting) -> dict[str, Turn]:
    """The answer and its rival by name. The best turn is left out until the learner has found it or asked for it."""
    if (verdict := sitting.verdict) is None:
        return {}
    turns = {say("Your turn"): verdict.answer.turn}
    if verdict.rival and (verdict.is_right or sitting.hints == WHOLE_ANSWER):
        turns[_rival_name(say, assignment, verdict)] = verdict.rival.turn
    return turns


def partner_names(say: Translator, view: View) -> list[str]:
    """Empty where the seats' numbers are names enough."""
    return [say("You") if seat == view.seat else say("Partner") for seat in (1, 2)] * (view.rules.players == 2)


def _at_work(say: Translator, assignment: Assignment, sitting: Sitting, scene: Scene, ready: bool) -> Scene:
    asking, open_, error = sitting.exercise.is_about_asking, not sitting.attempt.finished, sitting.attempt.error
    hints, lit = _hints(say, sitting), hint_marks(sitting)
    panel = list(assignment.intro(say))
    if hints:
        heading = [say("A nudge"), say("The idea"), say("The answer")][sitting.hints - 1]
        panel = [Heading(heading), *(Text(hint, "quiet") for hint in hints[:-1]), Text(hints[-1], "good")]
    starting = say("The coach is starting up. The first time, this can take a minute.")
    if waiting := starting * bool(not (ready or asking) and (sitting.hints or not open_)):
        panel.insert(1, blocks.Progress(waiting))
    actions = [_hint_button(say, sitting), *[Button(say("Done"), "end-turn", primary=True, key="E")] * asking]
    return replace(
        scene,
        playable=open_ and not asking,
        waiting=not asking,
        may_ask=asking,
        hinted=sitting.advice.best.turn if sitting.advice and sitting.hints == WHOLE_ANSWER and not scene.laid else (),
        lit_cards=lit.cards,
        lit_piles=lit.piles,
        message=say.error(error) if error else scene.message,
        tone="bad" if error else "plain",
        gist="" if error else waiting or "".join(hints[-1:]),
        actions=actions,
        panel=panel,
    )


def _retry(say: Translator) -> Button:
    return Button(say("Try again"), "retry", primary=True, key="R")


def _hint_button(say: Translator, sitting: Sitting) -> Button:
    label = [say("Hint"), say("Another hint"), say("Show me"), say("Show me")][sitting.hints]
    return Button(label, "hint", key="H")


def _hints(say: Translator, sitting: Sitting) -> list[str]:
    """The steps taken so far; none while the advisor is still at work."""
    own, advice = sitting.exercise.hint.in_language(say.language), sitting.advice
    if sitting.exercise.is_about_asking:
        wanted = _wanted(sitting.exercise.view)
        piles = say.listing(each.request.pile for each in wanted)
        steps = [
            own or say("Hold each pile's top card against your hand. Which piles do you want to find unchanged?"),
            say("Look at {piles}.", piles=piles) if wanted else say("Not every hand has something to ask for."),
            " ".join(coaching.request_words(say, each) for each in wanted) or say("Ask for nothing."),
        ]
    elif advice:
        steps = [own or coaching.nudge(say, advice), coaching.idea(say, advice), coaching.whole_turn(say, advice)]
    else:
        steps = []
    return steps[: sitting.hints]


def _wanted(view: View) -> tuple[RequestAdvice, ...]:
    """All that the seat should be asking for, whatever it has asked so far."""
    return advise_requests(view.after(Request(view.seat, Strength.CLEAR, pile) for pile in PILES))


def hint_marks(sitting: Sitting) -> Marks:
    if sitting.hints != WHOLE_ANSWER - 1:
        return Marks()
    if sitting.exercise.is_about_asking:
        return Marks(piles=frozenset(each.request.pile for each in _wanted(sitting.exercise.view)))
    return marks(sitting.advice.best.reasons[:1]) if sitting.advice else Marks()


def _feedback(say: Translator, sitting: Sitting) -> list[str]:
    """The verdict, then its reasons."""
    view, why = sitting.view, sitting.exercise.why.in_language(say.language)
    if (verdict := sitting.verdict) is None:
        if faults := advise_requests(view):
            return [say("Not yet."), *(feedback.request_objection(say, view, each) for each in faults)]
        reasons = [coaching.request_words(say, each) for each in _wanted(view)]
        return [say("Right! The coach would ask for the same."), *([why] if why else reasons)]
    if not verdict.is_right:
        return [feedback.verdict_words(say, verdict), *feedback.objection_words(say, verdict.answer)]
    return [feedback.verdict_words(say, verdict), *feedback.praise_words(say, verdict.answer, why)]


def _judged(say: Translator, assignment: Assignment, sitting: Sitting, reasons: list[str]) -> Iterator[Block]:
    verdict = sitting.verdict
    yield Heading(say("Why it works") if sitting.is_right else say("What went wrong"))
    if verdict and verdict.answer.turn:
        yield Cards(verdict.answer.turn, say("You played"))
    if len(reasons) > 1:
        yield Bullets(reasons)
    elif reasons:
        yield Text(reasons[0])
    if verdict and not verdict.is_right:
        yield Text(feedback.cost_words(say, verdict.answer), "warn")
    elif verdict and verdict.rival:
        yield Text(feedback.rival_words(say, verdict.rival, own=_is_own(assignment)), "warn")
        advice = replace(verdict.advice, rival=verdict.rival)
        yield from compared(say, advice, advice_words(say, advice), None)
    if verdict and verdict.rival and verdict.replays:
        yield Text(feedback.upset_words(say, verdict))
        yield Row([Button(say("Shuffle again"), "shuffle")])
    if not sitting.is_right:
        yield Row([Button(say("Show the answer"), "reveal")])
    if verdict:
        method = coaching.method_label(say, verdict.advice)
        yield Text(coaching.outlook(say, verdict.answer) if verdict.replays else method, "quiet")


def _is_own(assignment: Assignment) -> bool:
    return isinstance(assignment, Puzzle) and assignment.among == MISTAKES


def _rival_name(say: Translator, assignment: Assignment, verdict: Verdict) -> str:
    if not verdict.is_right:
        return say("The best turn")
    return say("In the game") if _is_own(assignment) else say("The tempting turn")
