"""A sitting at an exercise as a scene."""

from collections.abc import Iterator
from dataclasses import replace

from thegame.charts.situation import Compared
from thegame.coach import RequestAdvice, advise_requests
from thegame.course.judging import Verdict
from thegame.engine.rules import PILES, Request, Strength, Turn
from thegame.engine.view import View
from thegame.language import Translator, coaching, feedback
from thegame.language.course import topic_name
from thegame.ui.board import Scene, blocks
from thegame.ui.board.advice import Marks, compare, press_marks, worded
from thegame.ui.board.blocks import Block, Bullets, Button, Cards, Heading, Row, Text
from thegame.ui.pages.learn import reading_view
from thegame.ui.pages.learn.assignments import Assignment, Puzzle
from thegame.ui.pages.learn.places import AtTable
from thegame.ui.pages.learn.sitting import WHOLE_ANSWER, Sitting
from thegame.ui.pages.learn.state import Learner


def sitting_scene(say: Translator, place: AtTable, learner: Learner) -> Scene:
    assignment, sitting, exercise = place.assignment, place.sitting, place.sitting.exercise
    scene = Scene(
        sitting.view,
        laid=sitting.attempt.turn,
        last=reading_view.last_turn(exercise).plays if exercise.cards else (),
        names=partner_names(say, sitting.view),
        selected=sitting.attempt.selected,
        badge=assignment.badge(say),
        message=_task(say, assignment),
        bar=list(assignment.bar(say, learner.progress)),
    )
    if place.is_example:
        return _worked(say, place, scene, assignment.onward(say, learner.progress, learner.today))
    if sitting.failed:
        return replace(scene, actions=[_retry(say)], panel=list(assignment.intro(say)))
    if (right := sitting.is_right) is None:
        return _at_work(say, assignment, sitting, scene, learner.search_ready)
    verdict, *reasons = _feedback(say, sitting)
    if right:
        actions = [Button(say("Play it again"), "retry"), assignment.onward(say, learner.progress, learner.today)]
    else:
        actions = [_hint_button(say, sitting), _retry(say)]
    return replace(
        scene,
        message=verdict,
        tone="good" if right else "warn",
        gist=" ".join([verdict, *reasons[:1]]),
        actions=actions,
        panel=list(_judged(say, assignment, sitting, reasons)),
        compared=Compared(exercise.view, turns) if (turns := compared_turns(say, place)) else None,
    )


def compared_turns(say: Translator, place: AtTable) -> dict[str, Turn]:
    """The answer and its rival by name. The best turn is left out until the learner has found it or asked for it."""
    if (verdict := place.sitting.verdict) is None:
        return {}
    turns = {say("The answer") if place.is_example else say("Your turn"): verdict.answer.turn}
    if verdict.rival and (verdict.is_right or place.sitting.hints == WHOLE_ANSWER):
        turns[_rival_name(say, place.assignment, verdict)] = verdict.rival.turn
    return turns


def partner_names(say: Translator, view: View) -> list[str]:
    """Empty where the seats' numbers are names enough."""
    return [say("You") if seat == view.seat else say("Partner") for seat in (1, 2)] * (view.rules.players == 2)


def _task(say: Translator, assignment: Assignment) -> str:
    exercise, task = assignment.exercise, assignment.task(say)
    if exercise.cards:
        return f"{reading_view.evidence_words(say, exercise)} {task or reading_view.question_words(say, exercise)}"
    return task or (say("What do you ask for?") if exercise.is_about_asking else say("Find the best turn."))


def _worked(say: Translator, place: AtTable, scene: Scene, onward: Button) -> Scene:
    """The table before the turn, with the answer marked on it."""
    exercise, verdict = place.sitting.exercise, place.sitting.verdict
    why = exercise.why.in_language(say.language)
    panel = [*place.assignment.intro(say), Text(why)]
    if verdict and verdict.rival and verdict.is_right:
        panel.append(Text(feedback.rival_words(say, verdict.rival, own=False), "warn"))
    if place.sitting.chances:
        panel.append(Text(reading_view.reading_feedback(say, place.sitting)[-1], "quiet"))
    # On a phone the panel is out of sight, and the example is nothing without its explanation.
    gist = f"{reading_view.evidence_words(say, exercise)} {why}" if exercise.cards else why
    return replace(
        scene, view=exercise.view, laid=(), hinted=exercise.answer or (), gist=gist, actions=[onward], panel=panel
    )


def _at_work(say: Translator, assignment: Assignment, sitting: Sitting, scene: Scene, ready: bool) -> Scene:
    asking, open_, error = sitting.exercise.is_about_asking, not sitting.attempt.finished, sitting.attempt.error
    hints, lit = _hints(say, sitting), hint_marks(sitting)
    cards = sitting.exercise.cards
    panel = list(assignment.intro(say))
    if hints:
        heading = [say("Where to look"), say("The idea"), say("The answer")][sitting.hints - 1]
        panel = [Heading(heading), *(Text(hint, "quiet") for hint in hints[:-1]), Text(hints[-1], "good")]
        if sitting.advice and sitting.hints == WHOLE_ANSWER:
            panel[1:] = [panel[-1], *worded(say, coaching.hint(say, sitting.advice), None)]
    starting = say("The coach is starting up. The first time, this can take a minute.")
    if waiting := starting * bool(not (ready or asking) and (sitting.hints or not open_)):
        panel.insert(1, blocks.Progress(waiting))
    actions = [_hint_button(say, sitting), *[Button(say("Done"), "end-turn", primary=True, key="E")] * asking]
    actions[:0] = [Button(str(card), "guess", str(card), primary=True) for card in cards]
    return replace(
        scene,
        playable=open_ and sitting.exercise.wants_a_turn,
        waiting=sitting.exercise.wants_a_turn,
        may_ask=asking,
        hinted=sitting.advice.advised.turn
        if sitting.advice and sitting.hints == WHOLE_ANSWER and not scene.laid
        else (),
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
    elif sitting.exercise.cards:
        steps = reading_view.reading_hints(say, sitting)
    elif advice:
        steps = [own or coaching.nudge(say, advice), coaching.the_idea(say, advice), coaching.whole_turn(say, advice)]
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
    return press_marks(sitting.advice, sitting.hints) if sitting.advice else Marks()


def _feedback(say: Translator, sitting: Sitting) -> list[str]:
    """The verdict, then its reasons."""
    view, why = sitting.view, sitting.exercise.why.in_language(say.language)
    if sitting.exercise.cards:
        return reading_view.reading_feedback(say, sitting)
    if (verdict := sitting.verdict) is None:
        if faults := advise_requests(view):
            return [say("Not yet."), *(feedback.request_objection(say, view, each) for each in faults)]
        reasons = [coaching.request_words(say, each) for each in _wanted(view)]
        return [say("Right! The coach would ask for the same."), *([why] if why else reasons)]
    if not verdict.answer.grade.is_right:
        return [feedback.verdict_words(say, verdict), *coaching.objections(say, verdict.answer, secret=True)]
    return [feedback.verdict_words(say, verdict), *feedback.praise_words(say, sitting.exercise, verdict)]


def _judged(say: Translator, assignment: Assignment, sitting: Sitting, reasons: list[str]) -> Iterator[Block]:
    verdict, exercise = sitting.verdict, sitting.exercise
    sound = verdict and verdict.answer.grade.is_right
    yield Heading(say("Why it works") if sitting.is_right else say("Your turn") if sound else say("What went wrong"))
    if verdict and verdict.answer.turn:
        yield Cards(verdict.answer.turn, say("You played"))
    if exercise.cards:
        yield from reading_view.evidence_blocks(say, exercise)
    if len(reasons) > 1:
        yield Bullets(reasons)
    elif reasons:
        yield Text(reasons[0])
    if exercise.contrary and sitting.is_right:
        yield Text(say("Here the lesson's idea was the wrong thing to follow."), "good")
    if verdict and not sound:
        yield Text(say("On average it {cost}.", cost=coaching.cost(say, verdict.answer)), "warn")
        yield from worded(say, coaching.Words(tip=verdict.answer.tip), None)
    elif verdict and verdict.rival and verdict.is_right:
        yield Text(feedback.rival_words(say, verdict.rival, own=_is_own(assignment)))
        yield Row(compare(say, replace(verdict.advice, advised=verdict.answer, rival=verdict.rival)))
    if sitting.is_right and isinstance(assignment, Puzzle):
        yield Text(say("Theme: {topic}.", topic=topic_name(say, exercise.theme)), "good")
    if verdict and verdict.rival and verdict.replays:
        yield Text(feedback.upset_words(say, verdict))
        yield Row([Button(say("Shuffle again"), "shuffle")])
    if not sitting.is_right:
        yield Row([Button(say("Show the answer"), "reveal")])
    if verdict and verdict.replays:
        yield Text(coaching.outlook(say, verdict.answer), "quiet")


def _is_own(assignment: Assignment) -> bool:
    return isinstance(assignment, Puzzle) and assignment.is_own


def _rival_name(say: Translator, assignment: Assignment, verdict: Verdict) -> str:
    if not verdict.is_right:
        return say(coaching.COACHS)
    return say("In the game") if _is_own(assignment) else say("The tempting turn")
