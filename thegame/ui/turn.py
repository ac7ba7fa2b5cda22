"""Trying a turn, the hint and the verdict: what is the same on every page that has a coach."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Final, NamedTuple, TypeAlias, TypeVar

from thegame.coach import Advice, Grade, Option, advise
from thegame.coach.advice import Advisor
from thegame.coach.facts import TurnFacts
from thegame.coach.grading import GradedTurn, grade_turn
from thegame.coach.themes import Tip
from thegame.engine.errors import GameError
from thegame.engine.rules import Outcome, Pile, Play, Request, Strength, Turn
from thegame.engine.view import View
from thegame.language import Translator, coaching, reviewing
from thegame.language.names import burnt_words, deadlines
from thegame.search.estimates import Progress
from thegame.ui.board.blocks import (
    Block,
    Box,
    Bullets,
    Button,
    Figure,
    Heading,
    Link,
    Paragraph,
    ProgressBar,
    Row,
    Tone,
)
from thegame.ui.board.scene import Scene
from thegame.ui.browser import Event
from thegame.ui.jobs import JobQuestion
from thegame.ui.loop import State

Result = TypeVar("Result")

WHOLE_TURN: Final = 3
"""The last press of Hint, after the nudge and the idea."""


def chosen_card(view: View, event: Event) -> int | None:
    """The card of the hand that an event names."""
    return event.card if event.card in view.hand else None


def chosen_play(view: View, event: Event) -> Play | None:
    """That card on the event's pile. The engine says whether it fits there."""
    card = chosen_card(view, event)
    return None if card is None or event.pile is None else Play(card, event.pile)


def chosen_request(view: View, event: Event) -> Request | None:
    """The request that an `ask` event makes for the view's seat."""
    if event.pile is None or event.value not in tuple(Strength):
        return None
    return Request(view.seat, Strength(event.value), event.pile)


@dataclass(frozen=True)
class Attempt:
    """The cards laid since `start`. `error` is why the last event was refused."""

    start: View
    turn: Turn = ()
    selected: int | None = None
    ended: bool = False
    error: GameError | None = None

    @property
    def view(self) -> View:
        return self.start.after(self.turn)

    @property
    def finished(self) -> bool:
        return self.ended or self.view.outcome is not None

    def update(self, event: Event) -> "Attempt":
        """The attempt after an event; the same attempt if the event is none of its business."""
        if self.finished:
            return self
        try:
            match event:
                case Event("select"):
                    return replace(self, selected=chosen_card(self.view, event), error=None)
                case Event("play") if play := chosen_play(self.view, event):
                    self.view.play(play)
                    return Attempt(self.start, (*self.turn, play))
                case Event("undo"):
                    return Attempt(self.start, self.turn[:-1])
                case Event("end-turn"):
                    self.view.check_turn_may_end()
                    return Attempt(self.start, self.turn, ended=True)
        except GameError as error:
            return replace(self, error=error)
        return self

    def scene(self, say: Translator, **fields: Any) -> Scene:
        """The table for this attempt, with any other fields of a `Scene`. A refusal replaces the message."""
        scene = replace(Scene(self.view, playable=not self.finished, laid=self.turn), **fields)
        return replace(scene, message=say.error(self.error), tone="bad") if self.error else scene


def turn_prompt(say: Translator, view: View) -> str:
    """What the mover must or may do now."""
    if view.due:
        return " ".join(deadlines(say, view)[: len(view.due)])
    if not view.owed:
        return say("Play on, or end your turn.") if view.legal else say("Nothing more to play: end your turn.")
    if view.played:
        return say.plural("Play at least {n} more card.", "Play at least {n} more cards.", view.owed)
    return say.plural("Your turn: play at least {n} card.", "Your turn: play at least {n} cards.", view.owed)


def result_words(say: Translator, outcome: Outcome, names: Sequence[str], own_seats: Sequence[int]) -> str:
    """How the game has ended, and why."""
    words = [reviewing.outcome_words(say, outcome), *burnt_words(say, outcome)]
    if tuple(own_seats) == (outcome.stuck_seat,):
        words.append(say("None of your cards fits."))
    elif outcome.stuck_seat:
        words.append(say("{name} has no card that fits.", name=names[outcome.stuck_seat - 1]))
    return " ".join(words)


def score(say: Translator, cards_left: int) -> Figure:
    if not cards_left:
        return Figure(say("You won!"), "")
    return Figure(say.number(cards_left), say.plural("card left", "cards left", cards_left))


def fire_question(say: Translator, view: View) -> Iterator[Block]:
    """A sheet whose answers are `close` and `burn`. A view of the mover's hand also tells which cards would cover."""
    yield Heading(say("End the turn, and lose?"))
    for pile in view.due:
        words = [say("The {card} on pile {pile} must be covered in this turn.", card=view.tops[pile], pile=pile)]
        if view.seat == view.mover:
            covers = ", ".join(str(play.card) for play in view.legal if play.pile == pile)
            words.append(
                say("You can cover it with: {cards}.", cards=covers) if covers else say("No card of yours fits there.")
            )
        yield Paragraph(" ".join(words), "warn")
    yield Row([Button(say("Back to the table"), "close", primary=True), Button(say("End it and lose"), "burn")])


Linker: TypeAlias = Callable[..., str]
"""Gives the address of another page, as `Visit.link` does."""


@dataclass(frozen=True)
class Hint(JobQuestion):
    """How should this turn go on?"""

    view: View
    advisor: Advisor = advise
    deep: bool = False

    @property
    def slow(self) -> bool:
        return self.deep

    def work(self, progress: Progress | None = None) -> Advice:
        return self.advisor(self.view, deep=self.deep, progress=progress)


@dataclass(frozen=True)
class TurnGrading(JobQuestion):
    """How good is the turn that began at `view`?"""

    view: View
    steps: tuple[Play | Request, ...]
    advisor: Advisor = advise
    deep: bool = False

    @property
    def slow(self) -> bool:
        return self.deep

    def work(self, progress: Progress | None = None) -> GradedTurn:
        ended = not self.view.after(self.steps).owed
        return grade_turn(self.view, self.steps, ended=ended, deep=self.deep, progress=progress, advisor=self.advisor)


def deepest(state: State, question: Hint | TurnGrading | None, kind: type[Result]) -> Result | None:
    """The deep look's answer once it has come, and until then the quick one."""
    if question is None:
        return None
    return state.answer(replace(question, deep=True), kind) or state.answer(question, kind)


def thinking(say: Translator, state: State) -> ProgressBar:
    if state.search_ready:
        return ProgressBar(say("The coach is thinking…"))
    return ProgressBar(say("The coach is starting up. The first time, this can take a minute. You can play on."))


def looking_deeper(say: Translator, state: State, look: JobQuestion, cancel: str) -> Block:
    """A deep look's progress, with a button that sends `cancel`."""
    share = state.shares.get(look, 0.0)
    waiting = say("Looking deeper…") if share else say("Waiting for a deeper look…")
    return Row([ProgressBar(waiting, share), Button(say("Cancel"), cancel)])


@dataclass(frozen=True)
class Compare(Button):
    """Opens two turns of `advice` side by side. `CoachedPage` sees to that, so a page only puts it in its panel."""

    advice: Advice | None = field(default=None, metadata={"sent": False})


class Marks(NamedTuple):
    """What to light up: cards of the hand, piles, and the cards that a turn skips."""

    cards: frozenset[int] = frozenset()
    piles: frozenset[Pile] = frozenset()
    passed: frozenset[int] = frozenset()


def press_title(say: Translator, press: int) -> str:
    return [say("Where to look"), say("The idea"), say("The whole turn")][press - 1]


def press_words(say: Translator, advice: Advice, press: int) -> str:
    """What each press of Hint says, in a line: a nudge, then the idea, then the next card of the turn."""
    return (coaching.nudge, coaching.the_idea, coaching.next_step)[press - 1](say, advice)


def hint_button(say: Translator, presses: int, *, enabled: bool = True) -> Button:
    """It says what the next press will show."""
    label = [say("Hint"), say("The idea"), say("Show turn"), say("Hint")][presses]
    return Button(label, "hint", enabled=enabled and presses < WHOLE_TURN, key="H")


def press_marks(advice: Advice, press: int) -> Marks:
    """What each press of Hint shows: the piles, then the first card, then all that the turn skips."""
    turn = advice.advised.turn
    if press == 1:
        return Marks(piles=frozenset(play.pile for play in turn))
    if press == 2:
        return Marks(frozenset(play.card for play in turn[:1]), frozenset(play.pile for play in turn[:1]))
    return Marks(passed=skipped_by(advice.advised))


def skipped_by(option: Option) -> frozenset[int]:
    return frozenset(card for step in TurnFacts(option.view, option.laid).steps for card in step.skipped)


def grade_tone(grade: Grade) -> Tone:
    return "good" if grade.is_right else "bad" if grade.is_costly else "warn"


def offered(blocks: Sequence[Block], topic: str) -> Advice | None:
    """The advice behind the Compare button of that value, if these blocks show one."""
    for block in blocks:
        if isinstance(block, Compare) and block.value == topic:
            return block.advice
        if found := offered(getattr(block, "blocks", ()), topic):
            return found
    return None


def hint_blocks(say: Translator, advice: Advice, link_to: Linker | None, beside: Sequence[Block] = ()) -> list[Block]:
    """The whole hint. `beside` joins the Compare button in its row."""
    return [*worded(say, coaching.hint(say, advice), link_to), Row([*compare(say, advice.untried), *beside])]


def verdict_blocks(
    say: Translator, advice: Advice, words: coaching.Words, link_to: Linker | None, beside: Sequence[Block] = ()
) -> list[Block]:
    """A verdict, whose first line has the colour of its grade."""
    tone = grade_tone((advice.tried or advice.advised).grade)
    return [*worded(say, words, link_to, tone), Row([*compare(say, advice), *beside])]


def compare(say: Translator, advice: Advice) -> list[Block]:
    """No button if there was nothing to choose."""
    button = Compare(say("Compare turns"), "more", "tried" if advice.tried else "hint", advice=advice)
    return [] if advice.best.grade == Grade.FORCED else [button]


def worded(say: Translator, words: coaching.Words, link_to: Linker | None, tone: Tone = "plain") -> Iterator[Block]:
    if words.steps:
        yield Bullets(words.steps, numbered=True)
    yield from (Paragraph(line, "plain" if index else tone) for index, line in enumerate(words.remarks))
    if tip := words.tip:
        yield Box([Paragraph(coaching.tip_line(say, tip)), *([_lesson(say, tip, link_to)] if link_to else [])], "tip")


def _lesson(say: Translator, tip: Tip, link_to: Linker) -> Link:
    if number := tip.advanced_lesson:
        return Link(say("Advanced lesson {number}", number=number), link_to("learn", course="advanced", lesson=number))
    return Link(say("Lesson {number}", number=int(tip.theme)), link_to("learn", lesson=int(tip.theme)))
