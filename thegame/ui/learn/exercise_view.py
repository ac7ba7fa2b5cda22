"""An exercise as a scene: its task, its hints and its verdict."""

from collections.abc import Iterator
from dataclasses import replace

from thegame.charts.situation import Compared
from thegame.coach import RequestAdvice, advise_requests
from thegame.course.exercises import Exercise
from thegame.course.judging import Verdict
from thegame.course.reading import LastTurn, asked_for
from thegame.engine.rules import PILES, Request, Strength, Turn
from thegame.engine.view import View
from thegame.language import Translator, coaching, feedback
from thegame.language.course import topic_name
from thegame.language.names import turn_words
from thegame.ui.board import Scene, blocks
from thegame.ui.board.blocks import Block, Bullets, Button, Cards, Heading, Paragraph, Row
from thegame.ui.learn.address import Assignment, AtTable
from thegame.ui.learn.answering import WHOLE_ANSWER, Answering
from thegame.ui.learn.assignments import Puzzle
from thegame.ui.learn.state import Learner
from thegame.ui.learn.tonight import PathExercise
from thegame.ui.turn import Marks, compare, press_marks, worded


def exercise_scene(say: Translator, place: AtTable, learner: Learner) -> Scene:
    assignment, answering, exercise = place.assignment, place.answering, place.answering.exercise
    scene = Scene(
        answering.view,
        laid=answering.attempt.turn,
        last=last_turn(exercise).plays if exercise.cards else (),
        names=partner_names(say, answering.view),
        selected=answering.attempt.selected,
        badge=assignment.badge(say),
        message=_task(say, assignment),
        bar=list(assignment.bar(say, learner.progress)),
    )
    if place.is_example and isinstance(assignment, PathExercise):
        # A phone has the panel out of sight, and this is all the lesson that the evening gives.
        scene = replace(scene, notice=list(assignment.lesson_words(say)))
    if place.is_example:
        return _worked(say, place, scene, assignment.onward(say, learner.progress, learner.today))
    if answering.failed:
        return replace(scene, actions=[_retry(say)], panel=list(assignment.intro(say)))
    if (right := answering.is_right) is None:
        return _at_work(say, assignment, answering, scene, learner.search_ready)
    verdict, *reasons = _feedback(say, answering)
    if right:
        actions = [Button(say("Play it again"), "retry"), assignment.onward(say, learner.progress, learner.today)]
    elif isinstance(assignment, PathExercise):
        # An evening is short, so the answer comes at once, and no exercise holds the learner up.
        actions = [replace(_retry(say), primary=False), assignment.onward(say, learner.progress, learner.today)]
        verdict = _better_turn(say, answering.verdict) if answering.verdict else verdict
    else:
        actions = [_hint_button(say, answering), _retry(say)]
    return replace(
        scene,
        message=verdict,
        tone="good" if right else "warn",
        gist=" ".join([verdict, *reasons[:1]]),
        actions=actions,
        panel=list(_judged(say, assignment, answering, reasons)),
        compared=Compared(exercise.view, turns) if (turns := compared_turns(say, place)) else None,
    )


def compared_turns(say: Translator, place: AtTable) -> dict[str, Turn]:
    """The answer and its rival by name. The best turn is left out while the learner is still to find it."""
    if (verdict := place.answering.verdict) is None:
        return {}
    turns = {say("The answer") if place.is_example else say("Your turn"): place.answering.attempt.turn}
    told = place.answering.hints == WHOLE_ANSWER or isinstance(place.assignment, PathExercise)
    if verdict.rival and (verdict.is_right or told):
        turns[_rival_name(say, place.assignment, verdict)] = verdict.rival.turn
    return turns


def partner_names(say: Translator, view: View) -> list[str]:
    """Empty where the seats' numbers are names enough."""
    return [say("You") if seat == view.seat else say("Partner") for seat in (1, 2)] * (view.rules.players == 2)


def _task(say: Translator, assignment: Assignment) -> str:
    exercise, task = assignment.exercise, assignment.task(say)
    if exercise.cards:
        return f"{evidence_words(say, exercise)} {task or question_words(say, exercise)}"
    return task or (say("What do you ask for?") if exercise.is_about_asking else say("Find the best turn."))


def _worked(say: Translator, place: AtTable, scene: Scene, onward: Button) -> Scene:
    """The table before the turn, with the answer marked on it."""
    exercise, verdict = place.answering.exercise, place.answering.verdict
    why = exercise.why.in_language(say.language)
    panel = [*place.assignment.intro(say), Paragraph(why)]
    if verdict and verdict.rival and verdict.is_right:
        panel.append(Paragraph(feedback.rival_words(say, verdict.rival, own=False), "warn"))
    if place.answering.chances:
        panel.append(Paragraph(reading_feedback(say, place.answering)[-1], "quiet"))
    # On a phone the panel is out of sight, and the example is nothing without its explanation.
    gist = f"{evidence_words(say, exercise)} {why}" if exercise.cards else why
    scene = replace(scene, compared=Compared(exercise.view, turns) if (turns := compared_turns(say, place)) else None)
    return replace(
        scene, view=exercise.view, laid=(), hinted=exercise.answer or (), gist=gist, actions=[onward], panel=panel
    )


def _at_work(say: Translator, assignment: Assignment, answering: Answering, scene: Scene, ready: bool) -> Scene:
    asking, open_, error = answering.exercise.is_about_asking, not answering.attempt.finished, answering.attempt.error
    hints, lit = _hints(say, answering), hint_marks(answering)
    cards = answering.exercise.cards
    panel = list(assignment.intro(say))
    if hints:
        heading = [say("Where to look"), say("The idea"), say("The answer")][answering.hints - 1]
        panel = [Heading(heading), *(Paragraph(hint, "quiet") for hint in hints[:-1]), Paragraph(hints[-1], "good")]
        if answering.advice and answering.hints == WHOLE_ANSWER:
            panel[1:] = [panel[-1], *worded(say, coaching.hint(say, answering.advice), None)]
    starting = say("The coach is starting up. The first time, this can take a minute.")
    if waiting := starting * bool(not (ready or asking) and (answering.hints or not open_)):
        panel.insert(1, blocks.ProgressBar(waiting))
    actions = [_hint_button(say, answering), *[Button(say("Done"), "end-turn", primary=True, key="E")] * asking]
    actions[:0] = [Button(str(card), "guess", str(card), primary=True) for card in cards]
    return replace(
        scene,
        playable=open_ and answering.exercise.wants_a_turn,
        waiting=answering.exercise.wants_a_turn,
        may_ask=asking,
        hinted=answering.advice.advised.turn
        if answering.advice and answering.hints == WHOLE_ANSWER and not scene.laid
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


def _better_turn(say: Translator, verdict: Verdict) -> str:
    turn = turn_words(say, verdict.advice.advised.turn)
    if verdict.answer.grade.is_right:
        return say("Your turn is good too. The coach wanted to show you this one: {turn}.", turn=turn)
    return say("The coach's turn is better: {turn}.", turn=turn)


def _hint_button(say: Translator, answering: Answering) -> Button:
    label = [say("Hint"), say("Another hint"), say("Show me"), say("Show me")][answering.hints]
    return Button(label, "hint", key="H")


def _hints(say: Translator, answering: Answering) -> list[str]:
    """The steps taken so far; none while the advisor is still at work."""
    own, advice = answering.exercise.hint.in_language(say.language), answering.advice
    if answering.exercise.is_about_asking:
        wanted = _wanted(answering.exercise.view)
        piles = say.listing(each.request.pile for each in wanted)
        steps = [
            own or say("Compare each pile's top card with your hand. Which piles do you want to find unchanged?"),
            say("Look at {piles}.", piles=piles) if wanted else say("Not every hand has something to ask for."),
            " ".join(coaching.request_words(say, each) for each in wanted) or say("Ask for nothing."),
        ]
    elif answering.exercise.cards:
        steps = reading_hints(say, answering)
    elif advice:
        steps = [own or coaching.nudge(say, advice), coaching.the_idea(say, advice), coaching.whole_turn(say, advice)]
    else:
        steps = []
    return steps[: answering.hints]


def _wanted(view: View) -> tuple[RequestAdvice, ...]:
    """All that the seat should be asking for, whatever it has asked so far."""
    return advise_requests(view.after(Request(view.seat, Strength.CLEAR, pile) for pile in PILES))


def hint_marks(answering: Answering) -> Marks:
    if answering.hints != WHOLE_ANSWER - 1:
        return Marks()
    if answering.exercise.is_about_asking:
        return Marks(piles=frozenset(each.request.pile for each in _wanted(answering.exercise.view)))
    return press_marks(answering.advice, answering.hints) if answering.advice else Marks()


def _feedback(say: Translator, answering: Answering) -> list[str]:
    """The verdict, then its reasons."""
    view, why = answering.view, answering.exercise.why.in_language(say.language)
    if answering.exercise.cards:
        return reading_feedback(say, answering)
    if (verdict := answering.verdict) is None:
        if faults := advise_requests(view):
            return [say("Not yet."), *(feedback.request_objection(say, view, each) for each in faults)]
        reasons = [coaching.request_words(say, each) for each in _wanted(view)]
        return [say("Right! The coach would ask for the same."), *([why] if why else reasons)]
    if not verdict.answer.grade.is_right:
        return [feedback.verdict_words(say, verdict), *coaching.objections(say, verdict.answer, secret=True)]
    return [feedback.verdict_words(say, verdict), *feedback.praise_words(say, answering.exercise, verdict)]


def _judged(say: Translator, assignment: Assignment, answering: Answering, reasons: list[str]) -> Iterator[Block]:
    verdict, exercise = answering.verdict, answering.exercise
    sound = verdict and verdict.answer.grade.is_right
    yield Heading(say("Why it works") if answering.is_right else say("Your turn") if sound else say("What went wrong"))
    if verdict and verdict.answer.turn:
        yield Cards(answering.attempt.turn, say("You played"))
    if exercise.cards:
        yield from evidence_blocks(say, exercise)
    if len(reasons) > 1:
        yield Bullets(reasons)
    elif reasons:
        yield Paragraph(reasons[0])
    if exercise.contrary and answering.is_right:
        yield Paragraph(say("Here the lesson's idea was the wrong thing to follow."), "good")
    if verdict and not sound:
        yield Paragraph(say("On average it {cost}.", cost=coaching.cost(say, verdict.answer)), "warn")
        yield from worded(say, coaching.Words(tip=verdict.answer.tip), None)
    elif verdict and verdict.rival and verdict.is_right:
        yield Paragraph(feedback.rival_words(say, verdict.rival, own=_is_own(assignment)))
        yield Row(compare(say, replace(verdict.advice, advised=verdict.answer, rival=verdict.rival)))
    if answering.is_right and isinstance(assignment, Puzzle):
        yield Paragraph(say("Theme: {topic}.", topic=topic_name(say, exercise.theme)), "good")
    if verdict and verdict.rival and verdict.replays:
        yield Paragraph(feedback.upset_words(say, verdict))
        yield Row([Button(say("Shuffle again"), "shuffle")])
    if not (answering.is_right or isinstance(assignment, PathExercise)):
        yield Row([Button(say("Show the answer"), "reveal")])
    if verdict and verdict.replays:
        yield Paragraph(coaching.outlook(say, verdict.answer), "quiet")


def _is_own(assignment: Assignment) -> bool:
    return isinstance(assignment, Puzzle) and assignment.is_own


def _rival_name(say: Translator, assignment: Assignment, verdict: Verdict) -> str:
    if not verdict.is_right:
        return say(coaching.COACHS)
    return say("In the game") if _is_own(assignment) else say("The tempting turn")


def last_turn(exercise: Exercise) -> LastTurn:
    last = LastTurn.before(exercise.view)
    assert last is not None
    return last


def question_words(say: Translator, exercise: Exercise) -> str:
    last, cards = last_turn(exercise), say.listing(exercise.cards)
    if exercise.view.rules.players == 2:
        return say("{cards} are still to come. Which is your partner more likely to hold?", cards=cards)
    return say("{cards} are still to come. Which is player {seat} more likely to hold?", cards=cards, seat=last.seat)


def evidence_words(say: Translator, exercise: Exercise) -> str:
    """The last turn, pile by pile, from the top card that it found."""
    last = last_turn(exercise)
    runs = {pile: [str(card) for card, onto in last.plays if onto == pile] for pile in PILES}
    moves = (f"{pile} {' → '.join([str(last.tops[pile]), *cards])}" for pile, cards in runs.items() if cards)
    return say("Their last turn: {moves}.", moves=", ".join(moves))


def evidence_blocks(say: Translator, exercise: Exercise) -> Iterator[Block]:
    yield Cards(last_turn(exercise).plays, say("They played"))
    yield Paragraph(evidence_words(say, exercise), "quiet")


def reading_hints(say: Translator, answering: Answering) -> list[str]:
    if not (chances := answering.chances):
        return []
    exercise = answering.exercise
    nudge = say("Go back to their turn. Would one of these cards have been a small step?")
    answer = say("Choose {card}.", card=max(chances, key=chances.__getitem__))
    return [exercise.hint.in_language(say.language) or nudge, _clues(say, exercise, exercise.cards), answer]


def reading_feedback(say: Translator, answering: Answering) -> list[str]:
    """The verdict, then its reasons."""
    exercise, view = answering.exercise, answering.exercise.view
    if not answering.is_right:
        assert answering.guess is not None
        verdict = say("Not yet: they are less likely to hold {card}.", card=answering.guess)
        return [verdict, _clues(say, exercise, (answering.guess,))]
    chances = (f"{card}: {say.percent(chance)}" for card, chance in (answering.chances or {}).items())
    flat = say.percent(view.hand_sizes[last_turn(exercise).seat - 1] / len(view.unseen))
    figures = say(
        "Estimated chances: {chances}. With no clue, each would be {flat}.", chances="; ".join(chances), flat=flat
    )
    why = exercise.why.in_language(say.language)
    return [say("Right! That card is the likelier."), why or _clues(say, exercise, exercise.cards), figures]


def _clues(say: Translator, exercise: Exercise, cards: tuple[int, ...]) -> str:
    """A request is newer than the last turn, so where it points at one card, it is the clue to give."""
    asked = [(card, pile) for card in exercise.cards if (pile := asked_for(exercise.view, card)) is not None]
    if len(asked) == 1:
        card, pile = asked[0]
        return say(
            "Their request is newer than their turn. It is about {pile}, where {card} fits well.", pile=pile, card=card
        )
    skips = say.plural("Their turn skipped {n} card.", "Their turn skipped {n} cards.", last_turn(exercise).passed)
    return " ".join([skips, *(_chance_words(say, exercise, card) for card in cards)])


def _chance_words(say: Translator, exercise: Exercise, card: int) -> str:
    if (chance := last_turn(exercise).chance_for(card)) is None:
        return say("{card} fitted no pile then.", card=card)
    facts = {"card": card, "pile": chance.play.pile, "top": chance.top}
    if chance.passed is None:
        return say("{card} would have taken {pile} back from {top}.", **facts)
    return say.plural(
        "{card} on {pile}, then at {top}, would have skipped {n} card.",
        "{card} on {pile}, then at {top}, would have skipped {n} cards.",
        chance.passed,
        **facts,
    )
