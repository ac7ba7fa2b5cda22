"""The usual exercise: find the best turn. While the learner may still try again, nothing gives the answer away."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from thegame.coach import Advice, Grade, Option
from thegame.course.exercises import Exercise
from thegame.course.judging import Verdict, model_advice
from thegame.engine.errors import phrase
from thegame.engine.rules import Turn, write_turn
from thegame.language import Translator, coaching
from thegame.language.names import turn_words
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Cards, Heading, Paragraph, Row
from thegame.ui.browser import Event
from thegame.ui.drawing.situation import Compared
from thegame.ui.jobs import Call
from thegame.ui.learn.answering import Answering, Feedback
from thegame.ui.learn.state import Learner, Screen
from thegame.ui.turn import WHOLE_TURN, Marks, compare, press_marks, press_title, worded


@dataclass(frozen=True)
class FindATurn(Answering):
    advice: Advice | None = None
    """What the hints are made from."""
    verdict: Verdict | None = None
    shuffle: int = 0
    """Which set of shuffles the answer is played out on, in a lesson that shows luck."""

    @property
    def given(self) -> dict[str, object]:
        return {"laid": write_turn(self.attempt.turn)}

    def giving(self, event: Event) -> Self:
        return replace(self, attempt=self.attempt.update(event))

    @property
    def is_right(self) -> bool | None:
        return self.verdict.is_right if self.verdict else None

    def afresh(self) -> Self:
        return replace(super().afresh(), verdict=None)

    def update(self, learner: Learner, event: Event) -> Learner:
        if event.action == "shuffle":
            return learner.at(replace(self, shuffle=self.shuffle + 1))
        return super().update(learner, event)

    def question(self, learner: Learner) -> Call | None:
        if self.attempt.finished:
            shuffle = self.shuffle if self.assignment.shows_luck else None
            return Call.of(learner.judge, self.exercise, self.attempt.turn, shuffle)
        return Call.of(model_advice, self.exercise) if self.hints and self.advice is None else None

    def answered(self, learner: Learner, answer: object) -> Learner:
        if isinstance(answer, Verdict):
            return self.changed_to(replace(self, verdict=answer, advice=replace(answer.advice, tried=None)), learner)
        if isinstance(answer, Advice):
            return learner.at(replace(self, advice=answer))
        # The coach has failed. The cards go back at no cost, and the learner can ask again.
        hints = self.hints if self.advice else 0
        return learner.at(replace(self.afresh(), hints=hints, misses=self.misses))

    @property
    def marks(self) -> Marks:
        # The first hint may be the author's, which need not be about the piles of the coach's turn.
        return press_marks(self.advice, self.hints) if self.advice and self.hints > 1 else Marks()

    def turns(self, say: Translator) -> dict[str, Turn]:
        """The answer and its rival by name. The best turn is left out while the learner is still to find it."""
        verdict, assignment = self.verdict, self.assignment
        if verdict is None:
            return {}
        turns = {say("The answer") if assignment.is_example else say("Your turn"): self.attempt.turn}
        if verdict.rival and verdict.is_right:
            turns[say("In the game") if assignment.is_own else say("The tempting turn")] = verdict.rival.turn
        elif verdict.rival and (self.hints == WHOLE_TURN or assignment.is_quick):
            turns[say(coaching.COACHS)] = verdict.rival.turn
        return turns

    def task(self, say: Translator) -> str:
        return self.exercise.task.in_language(say.language) or say("Find the best turn.")

    def hint_steps(self, say: Translator) -> list[str]:
        if (advice := self.advice) is None:
            return []
        nudge = self.exercise.hint.in_language(say.language) or coaching.nudge(say, advice)
        return [nudge, coaching.the_idea(say, advice), coaching.whole_turn(say, advice)]

    def scene(self, screen: Screen) -> Scene:
        scene, turns = super().scene(screen), self.turns(screen.say)
        scene = replace(scene, compared=Compared(self.attempt.start, turns) if turns else None)
        if self.assignment.is_example:
            return replace(scene, view=self.attempt.start, hinted=self.exercise.answer or ())
        return replace(scene, laid=self.attempt.turn, selected=self.attempt.selected)

    def as_example(self, screen: Screen, scene: Scene) -> Scene:
        scene, verdict = super().as_example(screen, scene), self.verdict
        if not (verdict and verdict.rival and verdict.is_right):
            return scene
        objection = Paragraph(_rival_words(screen.say, verdict.rival, own=False), "warn")
        return replace(scene, panel=[*scene.panel, objection])

    def at_work(self, screen: Screen, scene: Scene) -> Scene:
        say, attempt = screen.say, self.attempt
        scene = replace(super().at_work(screen, scene), playable=not attempt.finished, waiting=True)
        if self.advice and self.hints == WHOLE_TURN:
            steps = worded(say, coaching.hint(say, self.advice), None)
            panel = [Heading(press_title(say, WHOLE_TURN)), scene.panel[-1], *steps]
            scene = replace(scene, panel=panel, hinted=() if attempt.turn else self.advice.advised.turn)
        return replace(scene, message=say.error(attempt.error), tone="bad", gist="") if attempt.error else scene

    def feedback(self, say: Translator) -> Feedback:
        verdict = self.verdict
        assert verdict is not None
        sound, told = verdict.answer.grade.is_right, self.assignment.is_quick and not verdict.is_right
        return Feedback(
            _better_turn(say, verdict) if told else _verdict_words(say, verdict),
            _praise(say, self.exercise, verdict)
            if sound
            else coaching.objections(say, verdict.answer, secret=not told),
            above=[Cards(self.attempt.turn, say("You played"))] if verdict.answer.turn else [],
            below=list(self._consequences(say, verdict)),
            title=say("Your turn") if sound and not verdict.is_right else "",
        )

    def _consequences(self, say: Translator, verdict: Verdict) -> Iterator[Block]:
        if not verdict.answer.grade.is_right:
            yield Paragraph(say("On average it {cost}.", cost=coaching.cost(say, verdict.answer)), "warn")
            yield from worded(say, coaching.Words(tip=verdict.answer.tip), None)
        elif verdict.rival and verdict.is_right:
            yield Paragraph(_rival_words(say, verdict.rival, own=self.assignment.is_own))
            yield Row(compare(say, replace(verdict.advice, advised=verdict.answer, rival=verdict.rival)))
        if verdict.rival and verdict.replays:
            yield Paragraph(_upset_words(say, verdict))
            yield Row([Button(say("Shuffle again"), "shuffle")])
        if verdict.replays:
            yield Paragraph(coaching.outlook(say, verdict.answer), "quiet")


def _better_turn(say: Translator, verdict: Verdict) -> str:
    turn = turn_words(say, verdict.advice.advised.turn)
    if verdict.answer.grade.is_right:
        return say("Your turn is good too. The coach wanted to show you this one: {turn}.", turn=turn)
    return say("The coach's turn is better: {turn}.", turn=turn)


def _verdict_words(say: Translator, verdict: Verdict) -> str:
    if verdict.answer.grade.is_right and not verdict.shows_idea:
        return say("That is not a mistake, but this exercise has another idea. Find the turn that shows it.")
    if verdict.spare:
        return say(
            "Right! That is the idea. It was a little better still to keep {cards} for the next turn.",
            cards=say.listing(play.card for play in verdict.spare),
        )
    if verdict.answer.grade == Grade.FINE and verdict.is_authors:
        return say("Right! That is the idea.")
    if verdict.answer.grade == Grade.FINE:
        return say("Right! That is as good as the coach's turn.")
    if verdict.is_right:
        return say("Right! No turn is better.")
    return say("Not yet.")


def _praise(say: Translator, exercise: Exercise, verdict: Verdict) -> list[str]:
    """What a sound turn does. The author's `why` is said of the author's turn alone."""
    why, facts = exercise.why.in_language(say.language), [coaching.praise(say, verdict.answer, coaching.YOURS)]
    if not (why and verdict.shows_idea):
        return facts
    if verdict.is_authors:
        return [why]
    if exercise.answer is None:
        return [*facts, say("The author's note, which may be about another turn: {why}", why=why)]
    return [*facts, say("Another way: {turn}. {why}", turn=turn_words(say, exercise.answer), why=why)]


def _rival_words(say: Translator, rival: Option, *, own: bool) -> str:
    """What is wrong with the tempting turn. It is the learner's `own` if they played it in a game."""
    turn = turn_words(say, rival.turn)
    opening = say("In the game you played {turn}.", turn=turn) if own else coaching.why_not(say, rival.turn)
    cost = say("On average it {cost}.", cost=coaching.cost(say, rival, brief=True))
    return " ".join([opening, *coaching.objections(say, rival, phrase("It")), cost])


def _upset_words(say: Translator, verdict: Verdict) -> str:
    """How often the results of two turns, played out on the same shuffles, point the wrong way."""
    good, bad = verdict.replays if verdict.is_right else verdict.replays[::-1]
    lost, upsets = sum(map(bool, good)), sum(worse < better for better, worse in zip(good, bad, strict=True))
    if not upsets:
        return say("Even the better turn lost {lost} of these {games} shuffles.", lost=lost, games=len(good))
    return say(
        "On these {games} shuffles the better turn still lost {lost}, and the worse one came out ahead in {upsets}.",
        games=len(good),
        lost=lost,
        upsets=upsets,
    )
