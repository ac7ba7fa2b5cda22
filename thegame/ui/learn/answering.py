"""Working at one exercise: its hints, the verdict and another try.

An `Assignment` says why the exercise is on the table, and a kind of `Answering` what its answer is made of.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Final, NamedTuple, Self

from thegame.course.exercises import Exercise
from thegame.course.progress import Progress
from thegame.engine.errors import GameError
from thegame.engine.notation import read_turn
from thegame.engine.notation.tokens import read_requests
from thegame.engine.view import View
from thegame.language import Translator
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Bullets, Button, Heading, Paragraph, ProgressBar, Row
from thegame.ui.browser import Event
from thegame.ui.keeping import with_progress
from thegame.ui.learn.state import Learner, Place, Screen, partner_names
from thegame.ui.turn import WHOLE_TURN, Attempt, Marks, hint_button, press_title

_COUNTED: Final = "judged"


@dataclass(frozen=True)
class Assignment(ABC):
    """An exercise as a step of a lesson, as a puzzle, or as a step of the evening."""

    exercise: Exercise
    _: KW_ONLY
    is_example: bool = False
    """It is shown with its answer."""
    is_own: bool = False
    """It comes from the learner's game."""
    is_quick: bool = False
    """A wrong answer is told the right one at once, and the learner may go on."""
    shows_luck: bool = False

    @property
    @abstractmethod
    def params(self) -> dict[str, str]: ...

    @abstractmethod
    def frame(self, screen: Screen) -> Scene:
        """What stands around the table: a badge, a bar, and a panel that introduces the exercise."""

    @abstractmethod
    def onward(self, screen: Screen) -> Button: ...

    def afterword(self, say: Translator) -> list[Block]:
        """For a right answer."""
        return []

    def missed(self, learner: Learner) -> Progress:
        """What the first hint or wrong answer adds to the progress."""
        return Progress()

    @abstractmethod
    def earned(self, learner: Learner, answering: "Answering") -> Progress:
        """What a right answer adds."""


class Feedback(NamedTuple):
    """The `verdict` stands on the table. The panel has the `reasons`, with blocks `above` and `below` them."""

    verdict: str
    reasons: Sequence[str]
    above: Sequence[Block] = ()
    below: Sequence[Block] = ()
    title: str = ""


@dataclass(frozen=True)
class Answering(Place):
    assignment: Assignment
    attempt: Attempt
    hints: int = 0
    misses: int = 0
    """The earlier, wrong answers."""
    counted: bool = False
    """Whether the progress has heard of this answer."""

    @classmethod
    def at(cls, assignment: Assignment, params: Mapping[str, str]) -> Self:
        """What an address describes, as far as the rules allow its answer."""
        view = assignment.exercise.view
        if assignment.is_example:
            return cls(assignment, Attempt(view, assignment.exercise.answer or (), ended=True), counted=True)
        hints, misses = (int(params[key]) if params.get(key) in tuple("123") else 0 for key in ("hints", "misses"))
        answering = cls(assignment, Attempt(view), hints, misses)
        try:
            laid, asked = read_turn(params.get("laid", "")[:80]), read_requests(params.get("asked", "")[:80])
        except GameError:
            return answering
        events = [Event("play", card=card, pile=pile) for card, pile in laid]
        events += [Event("ask", each.strength, pile=each.pile) for each in asked]
        for event in (*events, Event("guess", params.get("guess", "")), *[Event("end-turn")] * ("ended" in params)):
            answering = answering._after(event)
        return replace(answering, counted=answering.attempt.finished and params.get("ended") == _COUNTED)

    @property
    def exercise(self) -> Exercise:
        return self.assignment.exercise

    @property
    def view(self) -> View:
        return self.attempt.view

    @property
    def params(self) -> dict[str, str]:
        return self.assignment.params

    @property
    def unfinished(self) -> dict[str, str]:
        ended = _COUNTED if self.counted else "1" * self.attempt.ended
        found = {**self.given, "hints": self.hints, "misses": min(self.misses, 3), "ended": ended}
        return {name: str(value) for name, value in found.items() if value and not self.assignment.is_example}

    @property
    def unaided(self) -> bool:
        """Whether there has been no hint and no wrong answer."""
        return not (self.hints or self.misses or self.is_right is False)

    # What each kind of exercise fills in

    @property
    @abstractmethod
    def given(self) -> dict[str, object]:
        """The answer so far, for the address."""

    @abstractmethod
    def giving(self, event: Event) -> Self:
        """With more of the answer, if that is what the event is."""

    @property
    @abstractmethod
    def is_right(self) -> bool | None:
        """None until an answer has been given and judged."""

    @abstractmethod
    def task(self, say: Translator) -> str: ...

    @abstractmethod
    def hint_steps(self, say: Translator) -> list[str]:
        """A nudge, the idea and the whole answer; none while the coach is still at work."""

    @abstractmethod
    def feedback(self, say: Translator) -> Feedback: ...

    @property
    def marks(self) -> Marks:
        return Marks()

    # Events

    def update(self, learner: Learner, event: Event) -> Learner:
        return learner if self.assignment.is_example else self.changed_to(self._after(event), learner)

    def _after(self, event: Event) -> Self:
        match event.action:
            case "retry":
                return self.afresh()
            case "hint" if not self.is_right:
                return replace(self.afresh(), hints=min(self.hints + 1, WHOLE_TURN))
            case "reveal" if not self.is_right:
                return replace(self.afresh(), hints=WHOLE_TURN)
        return self if self.attempt.finished else self.giving(event)

    def afresh(self) -> Self:
        # Leaving before the verdict has come counts as a miss, or a wrong answer could be taken back unseen.
        missed = self.attempt.finished and not self.is_right
        return replace(self, attempt=Attempt(self.attempt.start), misses=self.misses + missed, counted=False)

    def changed_to(self, changed: Self, learner: Learner) -> Learner:
        """An answer counts once, when it is first judged. To see it again, as after Back or a reset, earns nothing."""
        if self.unaided and not changed.unaided and not (changed.counted or self.is_right):
            learner = with_progress(learner, self.assignment.missed(learner))
        if changed.is_right is None or changed.counted:
            return learner.at(changed)
        earned = self.assignment.earned(learner, changed) if changed.is_right else None
        return learner.at(replace(changed, counted=True), earned)

    # The screen

    def scene(self, screen: Screen) -> Scene:
        say, frame = screen.say, self.assignment.frame(screen)
        scene = replace(
            frame,
            view=self.view,
            names=partner_names(say, self.view),
            message=frame.message or self.task(say),
            charted=True,
            revision=screen.learner.moves,
        )
        if self.assignment.is_example:
            return self.as_example(screen, scene)
        return self.at_work(screen, scene) if self.is_right is None else self._judged(screen, scene)

    def as_example(self, screen: Screen, scene: Scene) -> Scene:
        # On a phone the panel is out of sight, and the example is nothing without its explanation.
        why = self.exercise.why.in_language(screen.say.language)
        return replace(scene, gist=why, actions=[self.assignment.onward(screen)], panel=[*scene.panel, Paragraph(why)])

    def at_work(self, screen: Screen, scene: Scene) -> Scene:
        say, marks = screen.say, self.marks
        scene = replace(scene, lit_cards=marks.cards, lit_piles=marks.piles, actions=[self._hint_button(say)])
        if self.hints and (hints := self.hint_steps(say)[: self.hints]):
            title = say("The answer") if self.hints == WHOLE_TURN else press_title(say, self.hints)
            panel = [Heading(title), *(Paragraph(hint, "quiet") for hint in hints[:-1]), Paragraph(hints[-1], "good")]
            scene = replace(scene, gist=hints[-1], panel=panel)
        if (self.hints or self.attempt.finished) and self.question(screen.learner) and not screen.learner.search_ready:
            starting = say("The coach is starting up. The first time, this can take a minute.")
            scene = replace(scene, gist=starting, panel=[*scene.panel[:1], ProgressBar(starting), *scene.panel[1:]])
        return scene

    def _judged(self, screen: Screen, scene: Scene) -> Scene:
        say, feedback = screen.say, self.feedback(screen.say)
        if self.is_right:
            actions = [Button(say("Play it again"), "retry"), self.assignment.onward(screen)]
        elif self.assignment.is_quick:
            actions = [Button(say("Try again"), "retry", key="R"), self.assignment.onward(screen)]
        else:
            actions = [self._hint_button(say), Button(say("Try again"), "retry", primary=True, key="R")]
        return replace(
            scene,
            message=feedback.verdict,
            tone="good" if self.is_right else "warn",
            gist=" ".join([feedback.verdict, *feedback.reasons[:1]]),
            actions=actions,
            panel=list(self._judged_panel(say, feedback)),
        )

    def _judged_panel(self, say: Translator, feedback: Feedback) -> Iterator[Block]:
        yield Heading(feedback.title or (say("Why it works") if self.is_right else say("What went wrong")))
        yield from feedback.above
        yield from [Bullets(feedback.reasons)] if len(feedback.reasons) > 1 else map(Paragraph, feedback.reasons)
        if self.is_right and self.exercise.contrary:
            yield Paragraph(say("Here the lesson's idea was the wrong thing to follow."), "good")
        yield from feedback.below
        if self.is_right:
            yield from self.assignment.afterword(say)
        elif not self.assignment.is_quick:
            yield Row([Button(say("Show the answer"), "reveal")])
        elif why := self.exercise.why.in_language(say.language):
            yield Paragraph(why, "good")

    def _hint_button(self, say: Translator) -> Button:
        button = hint_button(say, self.hints)
        shows_no_turn = self.hints == WHOLE_TURN - 1 and not self.exercise.wants_a_turn
        return replace(button, label=say("The answer")) if shows_no_turn else button
