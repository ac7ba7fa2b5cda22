"""Turns side by side: the Compare turns sheet, the turns that the charts follow, and the page that has both."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Final, NamedTuple, Self, TypeVar

from thegame.bots import load_bot
from thegame.coach import Advice, Option, cards_at_risk
from thegame.coach.grades import grade
from thegame.coach.requests import tells
from thegame.engine.errors import phrase
from thegame.engine.rules import PILES, Turn, write_turn
from thegame.engine.view import View
from thegame.language import Translator, coaching
from thegame.language.names import play_words, turn_words
from thegame.language.partners import tell_words
from thegame.language.reasons import tally_words
from thegame.search.estimates import Method, Progress
from thegame.table import PARTNER
from thegame.ui.board import Scene
from thegame.ui.board.blocks import (
    Block,
    Box,
    Bullets,
    Button,
    Cards,
    Choice,
    Fold,
    Heading,
    Paragraph,
    ProgressBar,
    Run,
)
from thegame.ui.browser import Event
from thegame.ui.drawing.situation import Compared
from thegame.ui.jobs import Call, JobQuestion
from thegame.ui.loop import Message, Page, PageElement, State
from thegame.ui.turn import offered, worded

_SIDES: Final = ("first", "second")
_NAMES: Final = (phrase("The first turn"), phrase("The second turn"))


@dataclass(frozen=True)
class TwoTurns:
    """`turns` start from the advice's view. While the visitor builds one, it may still owe cards."""

    advice: Advice
    turns: tuple[Turn, ...]

    @classmethod
    def of(cls, advice: Advice) -> "TwoTurns":
        """The coach's turn, beside the player's, or the tempting one, or else the next best."""
        own, others = advice.advised, filter(None, (advice.tried, advice.rival, *advice.options))
        other = next((each for each in others if each.facts.position != own.facts.position), own)
        return cls(advice, (own.turn, other.laid))

    @property
    def judged(self) -> dict[Turn, Option]:
        advice = self.advice
        return {each.turn: each for each in (advice.advised, *advice.options, advice.rival, advice.tried) if each}

    def is_whole(self, turn: Turn) -> bool:
        end = self.advice.view.after(turn)
        return not end.owed or end.outcome is not None

    def judging(self, turn: Turn) -> Call:
        """How good is a turn of the visitor's own making?"""
        return replace(Call.of(Advice.judging, self.advice, turn), slow=self.advice.method != Method.NETWORK)

    @property
    def questions(self) -> list[Call]:
        return [self.judging(turn) for turn in self.turns if self.is_whole(turn) and turn not in self.judged]

    def after(self, action: str, value: str) -> "TwoTurns":
        """After an action such as `two-turns-second-add`. A value that is not on offer changes nothing."""
        side, _, deed = action.removeprefix("two-turns-").partition("-")
        if side not in _SIDES:
            return self
        turn = self.turns[index := _SIDES.index(side)]
        end = self.advice.view.after(turn)
        offers = {
            "pick": {write_turn(each): each for each in self.judged},
            "add": {} if end.outcome else {str(play): (*turn, play) for play in end.legal},
            "back": {"": turn[:-1]},
        }
        turn = offers.get(deed, {}).get(value, turn)
        return replace(self, turns=(*self.turns[:index], turn, *self.turns[index + 1 :]))


def two_turns_sheet(say: Translator, pair: TwoTurns, state: State, names: Sequence[str]) -> list[Block]:
    def option(turn: Turn) -> Option | None:
        advice = state.answer(pair.judging(turn), Advice)
        return advice.tried if advice else pair.judged.get(turn)

    options = list(map(option, pair.turns))
    sides = [
        Box(list(_side(say, pair, index, each)), f"two-turns-side {_SIDES[index]}")
        for index, each in enumerate(options)
    ]
    blocks: list[Block] = [Heading(say("Two turns, side by side")), Box(sides, "two-turns")]
    first, second = options
    if first and second:
        return [*blocks, *_compared(say, pair.advice, first, second, names)]
    if all(map(pair.is_whole, pair.turns)):
        return [*blocks, ProgressBar(say("The coach is thinking…"))]
    return blocks


def _side(say: Translator, pair: TwoTurns, index: int, option: Option | None) -> Iterator[Block]:
    advice, turn, action = pair.advice, pair.turns[index], f"two-turns-{_SIDES[index]}"
    view, end = advice.view, advice.view.after(turn)
    offered = [(write_turn(each), _label(say, advice, each)) for each in dict.fromkeys((*pair.judged, turn))]
    yield Choice(say(_NAMES[index]), f"{action}-pick", offered, write_turn(turn), compact=True)
    laid = {pile: [play.card for play in turn if play.pile == pile] for pile in PILES}
    yield Box([Run(pile, [view.tops[pile], *cards], lit=cards) for pile, cards in laid.items()], "two-turns-felt")
    yield Cards(end.hand, say("Kept"))
    plays = [] if end.outcome else [(str(play), play_words(say, play)) for play in end.legal]
    unchosen = f"after {write_turn(turn)}"  # new for each turn, or the list would go on showing the last choice
    adding = Choice(say("Add a card"), f"{action}-add", [(unchosen, say("Add a card")), *plays], unchosen, compact=True)
    yield Box(
        [adding, Button("↶", f"{action}-back", enabled=bool(turn), spoken=say("Take back a card"))], "two-turns-edit"
    )
    if option:
        tally = tally_words(say, option.facts, option.guessing)
        yield Paragraph(f"{coaching.grade_name(say, option.grade)}. {tally}".strip())
    elif not pair.is_whole(turn):
        yield Paragraph(say.plural("Play at least {n} more card.", "Play at least {n} more cards.", end.owed), "warn")


def _label(say: Translator, advice: Advice, turn: Turn) -> str:
    words = turn_words(say, turn) if turn else say("Stop here")
    named = ((advice.advised, say("Coach")), (advice.tried, say("Played")))
    return next((f"{name}: {words}" for option, name in named if option and option.turn == turn), words)


def _compared(say: Translator, advice: Advice, first: Option, second: Option, seats: Sequence[str]) -> Iterator[Block]:
    better, worse = sorted((first, second), key=lambda option: (option.grade.severity, option.win_loss, option.loss))
    loss, win_loss = max(worse.loss - better.loss, 0), max(worse.win_loss - better.win_loss, 0)
    gap = grade(loss, win_loss, worse.margin, worse.win_margin)
    worse, name = replace(worse, coach=better.turn, loss=loss, win_loss=win_loss, grade=gap), _NAMES[worse is second]
    if first.facts.position == second.facts.position:
        yield Paragraph(say("Both turns lead to the same position."))
    elif gap.is_right:
        yield Paragraph(say("The two turns are about equally good."))
    else:
        cost = say("On average it {cost}.", cost=coaching.cost(say, worse))
        reasons = " ".join([*coaching.objections(say, worse, name), cost])
        yield from worded(say, coaching.Words(remarks=(reasons,), tip=worse.tip), None)
    piles = {pile for pile in PILES if first.facts.end.tops[pile] != second.facts.end.tops[pile]}
    if not advice.guessing and (found := tells(advice.view, piles)):
        note = Paragraph(
            say(
                "These estimates suppose that your partners make requests as the bots do. The second figure is "
                "the chance if you had no clue."
            ),
            "quiet",
        )
        clues = Bullets([tell_words(say, tell, seats) for tell in found[:4]])
        yield Fold(say("What requests and silence tell you"), [clues, note])
    forecasts = [
        f"{say(name)}. {coaching.outlook(say, each)}" for name, each in zip(_NAMES, (first, second), strict=True)
    ]
    yield Fold(say("Forecasts"), [Bullets(forecasts), Paragraph(coaching.method_label(say, advice), "quiet")])


class TurnName(Enum):
    """Each value is the turn's name on the charts."""

    OWN = phrase("Your turn")
    TRY = phrase("Your try")
    PLAYED = phrase("The turn in the game")
    CHOSEN = phrase("With the chosen card")
    COACH = phrase("The coach's turn")


@dataclass(frozen=True)
class Risks(JobQuestion):
    """Which cards may be left at the end, after each of these turns or, with none, after the best?"""

    view: View
    turns: tuple[Turn, ...]

    slow = True

    def work(self, progress: Progress | None = None) -> list[dict[int, float]]:
        if self.turns:
            return cards_at_risk(self.view, self.turns, progress)
        # Cards of the hand that are missing from the answer would give the best turn away.
        (found,) = cards_at_risk(self.view, [load_bot(PARTNER).plan(self.view)], progress)
        return [{card: found.get(card, 0.0) for card in self.view.live}]


class ChartedTurns(NamedTuple):
    start: View
    turns: dict[TurnName, Turn]

    @classmethod
    def of(cls, advice: Advice, tried: TurnName = TurnName.OWN) -> "ChartedTurns":
        """The turn that was tried, and the coach's unless that one was right."""
        turns = {tried: advice.tried.laid} if advice.tried else {}
        if not (advice.tried and advice.tried.grade.is_right):
            turns[TurnName.COACH] = advice.advised.turn
        return cls(advice.view, turns)

    def compared(self, say: Translator) -> Compared:
        return Compared(self.start, {say(whose.value): turn for whose, turn in self.turns.items()})

    @property
    def whole(self) -> dict[TurnName, Turn]:
        """Those that could end as they are."""
        return {whose: turn for whose, turn in self.turns.items() if not self.start.after(turn).owed}

    @property
    def risks(self) -> Risks | None:
        """None unless the view's own seat is to move."""
        start = self.start
        return Risks(start, tuple(self.whole.values())) if start.seat == start.mover and not start.outcome else None


@dataclass(frozen=True, kw_only=True)
class CoachedState(State):
    two_turns: TwoTurns | None = field(default=None, repr=False)
    """The two turns that Compare turns has opened over the page."""
    risks_in_sight: bool = False
    """Whether the Cards at risk chart is on the screen. Its rollouts run only then."""

    def following(self, before: State) -> Self:
        in_sight = isinstance(before, CoachedState) and before.risks_in_sight
        return replace(super().following(before), risks_in_sight=in_sight)


Coached = TypeVar("Coached", bound=CoachedState)


class ChartedTable(PageElement[Coached]):
    """A table whose cells can read the turns in question, and their cards at risk."""

    @property
    @abstractmethod
    def _choices(self) -> ChartedTurns | None: ...

    @property
    def _charted(self) -> ChartedTurns | None:
        self._loop.cells_read_selection = True
        return self._choices

    @property
    def start(self) -> View | None:
        """The view from which `turns` begin. None if there is no table, or its played cards are not known."""
        return found.start if (found := self._charted) else None

    @property
    def turns(self) -> dict[str, Turn]:
        """The turns to compare, by name. None of them gives away an answer that is still hidden."""
        say, found = self._loop.page.visit.say, self._charted
        return {say(whose.value): turn for whose, turn in found.turns.items()} if found else {}

    @property
    def risks(self) -> dict[str, dict[int, float]]:
        """`coach.cards_at_risk` for each whole one of `turns`, once it has come. See `watch_risks`."""
        say, found = self._loop.page.visit.say, self._charted
        if found is None:
            return {}
        names = [say(whose.value) for whose in found.whole] or [say("With best play")]
        return dict(zip(names, self._state.answer(found.risks, list) or (), strict=False))

    def watch_risks(self, in_sight: bool) -> None:
        """Start or stop the rollouts behind `risks`. They are slow, so ask only while they are shown."""
        if in_sight != self._state.risks_in_sight:
            self._loop.feed(Event("risks", "on" if in_sight else "off"))


class CoachedPage(Page[Coached]):
    """A page whose panel may hold a hint or a verdict. It need do nothing for the Compare turns button there."""

    def next_state(self, state: Coached, message: Message) -> Coached:
        match message:
            case Event("risks", value):
                return replace(state, risks_in_sight=value == "on")
            case Event("more", topic) if advice := offered(self.scene(state).panel, topic):
                return replace(state, two_turns=TwoTurns.of(advice))
            case Event("close") if state.two_turns:
                return replace(state, two_turns=None)
            case Event(action, value) if state.two_turns and action.startswith("two-turns-"):
                return replace(state, two_turns=state.two_turns.after(action, value))
        return super().next_state(state, message)

    def all_questions(self, state: Coached) -> list[JobQuestion]:
        return [*super().all_questions(state), *(state.two_turns.questions if state.two_turns else ())]

    def whole_scene(self, state: Coached) -> Scene:
        scene = super().whole_scene(state)
        if state.two_turns is None:
            return scene
        return replace(scene, sheet=two_turns_sheet(self.visit.say, state.two_turns, state, scene.names))
