"""The turns that a page's charts set side by side, and what its cells read of them."""

from abc import abstractmethod
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from thegame.bots import load_bot
from thegame.charts.situation import Compared
from thegame.coach import Advice, cards_at_risk
from thegame.engine.errors import phrase
from thegame.engine.rules import Turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.search.estimates import Progress
from thegame.table import PARTNER
from thegame.ui.browser import Event
from thegame.ui.loop import Live, Question
from thegame.ui.loop.page import S


class Whose(Enum):
    """Each value is the turn's name on the charts."""

    OWN = phrase("Your turn")
    PLAYED = phrase("The turn played")
    CHOSEN = phrase("With the chosen card")
    COACH = phrase("The coach's turn")


@dataclass(frozen=True)
class Risks(Question):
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


class Choices(NamedTuple):
    start: View
    turns: dict[Whose, Turn]

    @classmethod
    def of(cls, advice: Advice, tried: Whose = Whose.OWN) -> "Choices":
        """The turn that was tried, and the coach's unless that one was right."""
        turns = {tried: advice.tried.laid} if advice.tried else {}
        if not (advice.tried and advice.tried.grade.is_right):
            turns[Whose.COACH] = advice.advised.turn
        return cls(advice.view, turns)

    def compared(self, say: Translator) -> Compared:
        return Compared(self.start, {say(whose.value): turn for whose, turn in self.turns.items()})

    @property
    def whole(self) -> dict[Whose, Turn]:
        """Those that could end as they are."""
        return {whose: turn for whose, turn in self.turns.items() if not self.start.after(turn).owed}

    @property
    def risks(self) -> Risks | None:
        """None unless the view's own seat is to move."""
        start = self.start
        return Risks(start, tuple(self.whole.values())) if start.seat == start.mover and not start.outcome else None


class Charted(Live[S]):
    """A table whose cells can read the turns in question, and their cards at risk."""

    @property
    @abstractmethod
    def _choices(self) -> Choices | None: ...

    @property
    def start(self) -> View | None:
        """The view from which `turns` begin. None if there is no table, or its played cards are not known."""
        return self._choices.start if self._choices else None

    @property
    def turns(self) -> dict[str, Turn]:
        """The turns to compare, by name. None of them gives away an answer that is still hidden."""
        say, found = self._loop.page.visit.say, self._choices
        return {say(whose.value): turn for whose, turn in found.turns.items()} if found else {}

    @property
    def risks(self) -> dict[str, dict[int, float]]:
        """`coach.cards_at_risk` for each whole one of `turns`, once it has come. See `watch_risks`."""
        say, found = self._loop.page.visit.say, self._choices
        if found is None:
            return {}
        names = [say(whose.value) for whose in found.whole] or [say("With best play")]
        return dict(zip(names, self._state.answer(found.risks, list) or (), strict=False))

    def watch_risks(self, in_sight: bool) -> None:
        """Start or stop the rollouts behind `risks`. They are slow, so ask only while they are shown."""
        if in_sight != self._state.risks_in_sight:
            self._loop.feed(Event("risks", "on" if in_sight else "off"))
