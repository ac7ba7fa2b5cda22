"""A real table as its player has described it, as one frozen value."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from thegame.coach import Advice, advise
from thegame.engine.notation import Record
from thegame.engine.notation.record import cards_shown
from thegame.engine.rules import CARDS
from thegame.engine.view import View
from thegame.odds.key_cards import gentlest_play
from thegame.search.estimates import Progress
from thegame.ui.choices import Choices, Risks, Whose
from thegame.ui.loop import Question, State
from thegame.ui.position.entries import Entries


@dataclass(frozen=True)
class BestTurn(Question):
    """What should be played here? `advisor` is called as `advise` is."""

    view: View
    guessing: bool
    advisor: Callable[..., Advice]
    deep: bool = False

    @property
    def slow(self) -> bool:
        return self.deep

    def work(self, progress: Progress | None = None) -> Advice:
        return self.advisor(self.view, deep=self.deep, progress=progress, guessing=self.guessing)


@dataclass(frozen=True)
class RealTable(State):
    """The editor is open while there are `entries`; otherwise `record` is on the table.

    `selected` is a card of the hand or the one that a partner plays, and `drawn` a draw that is being entered.
    """

    record: Record | None = None
    entries: Entries | None = None
    brush: str = "hand"
    selected: int | None = None
    drawn: tuple[int, ...] | None = None
    deep: bool = False
    sheet: str = ""
    pasted: str = ""
    understood: Record | None = None
    """What a file or a pasted text was read as, until the visitor has seen that."""
    advisor: Callable[..., Advice] = advise

    def showing(self, record: Record | None, entries: Entries | None = None) -> "RealTable":
        """With this on the table, and nothing half done."""
        return replace(self, record=record, entries=entries, selected=None, drawn=None, deep=False, sheet="")

    @property
    def followed(self) -> Record | None:
        """The record, unless the editor covers it."""
        return self.record if self.entries is None else None

    @property
    def revision(self) -> int:
        """The number of the turn."""
        return 1 + sum(turn.end is not None for turn in self.record.turns) if self.record else 0

    @property
    def brush_in_use(self) -> str:
        return "hand" if self.brush == "gone" and self.entries and self.entries.guessing else self.brush

    @property
    def my_turn(self) -> bool:
        record = self.followed
        return record is not None and self.drawn is None and record.view.mover == 1 and not record.view.outcome

    def question(self, *, deep: bool) -> BestTurn | None:
        record = self.record
        return BestTurn(record.view, record.guessing, self.advisor, deep) if record and self.my_turn else None

    @property
    def advice(self) -> Advice | None:
        return self.answer(self.question(deep=True), Advice) or self.answer(self.question(deep=False), Advice)

    @property
    def choices(self) -> Choices | None:
        """The coach's turn beside the tempting one, or beside the chosen card."""
        record, advice = self.followed, self.advice
        if record is None or record.guessing:
            return None
        if advice is None:
            return Choices(record.view, {})
        chosen = gentlest_play(advice.view, self.selected)
        return (
            Choices(advice.view, {Whose.CHOSEN: (chosen,), Whose.COACH: advice.advised.turn})
            if chosen
            else Choices.of(advice)
        )

    @property
    def risks(self) -> Risks | None:
        return self.choices.risks if self.risks_in_sight and self.advice and self.choices else None


def unseen_cards(record: Record) -> tuple[int, ...]:
    """The cards that may yet turn up. If the played ones are forgotten, that is all but those seen since."""
    if record.position is None or not record.guessing:
        return record.view.unseen
    known = {*record.position.hand, *record.position.tops, *cards_shown(record.seen)}
    return tuple(card for card in CARDS if card not in known)
