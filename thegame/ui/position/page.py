"""Any position on the loop, and the table that cells read."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from thegame.coach import Advice, advise
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, write
from thegame.engine.view import View
from thegame.store.library.merging import link_of
from thegame.ui.board import Scene
from thegame.ui.browser import Address, Event
from thegame.ui.comparing import ChartedTable, ChartedTurns
from thegame.ui.jobs import JobAnswer, JobQuestion
from thegame.ui.keeping import GamePage, own_link, pasted_link, with_hint
from thegame.ui.loop import Download, Go, State
from thegame.ui.position.entries import Entries
from thegame.ui.position.state import PositionState, arrive, opens_here, update
from thegame.ui.position.view import scene_of
from thegame.ui.turn import skipped_by
from thegame.ui.visit import Visit


@dataclass(frozen=True)
class PositionPage(GamePage[PositionState]):
    advisor: Callable[..., Advice] = advise

    keeps = True

    def arrive(self, blank: State) -> PositionState:
        return arrive(PositionState(advisor=self.advisor), self.visit.params)

    def update(self, state: PositionState, event: Event) -> PositionState:
        return update(state, event)

    def scene(self, state: PositionState) -> Scene:
        return scene_of(self.visit, state)

    def questions(self, state: PositionState) -> list[JobQuestion]:
        return [question for question in (state.hint, state.deep_look, state.risks) if question]

    def answered(self, state: PositionState, answer: JobAnswer) -> PositionState:
        if isinstance(answer.result, Advice):
            return with_hint(state, answer.result.view)
        return replace(state, error=answer.result, deep=False) if isinstance(answer.result, GameError) else state

    def address(self, state: PositionState) -> Address:
        """The editor's entries and a half-entered draw are in it too, so that a reload keeps them."""
        texts = state.entries.texts() if state.entries else {}
        return {name: texts.get(name) or None for name in Entries().texts()} | {
            "g": link_of(state.record) if state.record else None,
            "drawn": None if state.drawn is None else "-".join(map(str, state.drawn)) or "0",
        }

    def place(self, state: PositionState) -> str:
        return "table" if state.followed else "editor"

    def download_or_link(self, state: PositionState, event: Event) -> Download | Go | None:
        if event.action == "download" and state.record:
            return Download("position.game", write(state.record))
        if event.action == "open-pasted" and (params := pasted_link(state.pasted)) and not opens_here(params):
            return Go(own_link(params, self.visit.params))
        return None

    def record(self, state: PositionState) -> Record | None:
        return state.record

    def caught_up(self, state: PositionState, record: Record) -> PositionState:
        if state.record and record.steps == state.record.steps:
            return replace(state, record=record)
        return state.showing(record, state.entries)

    def read_by_cells(self, state: PositionState) -> object:
        record = state.followed
        return record and (record.view, record.guessing, state.selected, state.advice, state.answer(state.risks, list))


class PositionTable(ChartedTable[PositionState]):
    """The editor, and then the table with the coach's advice."""

    @property
    def _choices(self) -> ChartedTurns | None:
        return self._state.charted

    @property
    def view(self) -> View | None:
        """What the player knows now; None while the editor is open."""
        record = self._state.followed
        return record.view if record else None

    @property
    def guessing(self) -> bool:
        """Whether the played cards are forgotten. The view's unseen cards are then only one guess."""
        record = self._state.followed
        return record is not None and record.guessing

    @property
    def advice(self) -> Advice | None:
        """None until it has come, and on a partner's turn."""
        return self._state.advice

    @property
    def selected(self) -> int | None:
        return self._state_with_selection.selected if self._state.my_turn else None

    @property
    def marked(self) -> frozenset[int]:
        """The cards that the advised turn skips."""
        advice = self._state.advice
        return skipped_by(advice.advised) if advice else frozenset()


def position_table(visit: Visit, advisor: Callable[..., Advice] = advise) -> PositionTable:
    """The position that the address names, or the editor. `advisor` is asked away from the page's thread."""
    return PositionTable(PositionPage(visit, advisor))
