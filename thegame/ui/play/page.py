"""Play on the loop, and the table that cells read."""

from dataclasses import dataclass, replace
from typing import Final

from thegame.coach import Review, advise
from thegame.coach.advice import Advisor
from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, write
from thegame.engine.view import View
from thegame.store.tables import TableState, server_tables
from thegame.ui.board import Scene
from thegame.ui.browser import Address, Event
from thegame.ui.comparing import ChartedTable, ChartedTurns
from thegame.ui.jobs import JobAnswer, JobQuestion
from thegame.ui.keeping import GamePage
from thegame.ui.loop import Download, Go, State
from thegame.ui.play import new_game, update
from thegame.ui.play.coach_panel import choices, risks_question
from thegame.ui.play.state import Form, PlayState, Settings
from thegame.ui.play.view import hint_marks, scene_of
from thegame.ui.visit import Visit

TABLE: Final = "table"
"""The address's parameter that names a shared table, or holds its code."""


@dataclass(frozen=True)
class TablePage(GamePage[PlayState]):
    """The table in anybody's notebook: it keeps nothing in the address or the browser, and links nowhere."""

    start: Record | None = None

    def arrive(self, blank: State) -> PlayState:
        return new_game.seated(self.start or new_game.dealt(Form(), blank.spare_seed), Settings())

    def update(self, state: PlayState, event: Event) -> PlayState:
        return update.update(state, event)

    def scene(self, state: PlayState) -> Scene:
        return scene_of(self.visit.say, state)

    def questions(self, state: PlayState) -> tuple[JobQuestion, ...]:
        return state.questions

    def answered(self, state: PlayState, answer: JobAnswer) -> PlayState:
        return update.answered(state, answer)

    def download_or_link(self, state: PlayState, event: Event) -> Download | Go | None:
        wanted = event.action == "download"
        return Download(f"thegame-{state.now.date()}.game", write(state.table.record)) if wanted else None

    def read_by_cells(self, state: PlayState) -> object:
        return state.table.game, state.number


@dataclass(frozen=True)
class PlayPage(TablePage):
    advisor: Advisor = advise
    refusal: GameError | None = None
    """Why the visitor is not at the shared table that they asked for."""

    keeps = True

    def arrive(self, blank: State) -> PlayState:
        params = self.visit.params
        if blank.library.was_deleted(params.get("game", "")):
            # The Play tab remembers its last address, which must not bring a deleted game back.
            params = {name: value for name, value in params.items() if name != "g"}
        seat = new_game.arrive(params, Settings(advisor=self.advisor), blank.spare_seed)
        return replace(seat, error=self.refusal or seat.error)

    def download_or_link(self, state: PlayState, event: Event) -> Download | Go | None:
        return invitation(self.visit, state, event) or super().download_or_link(state, event)

    def scene(self, state: PlayState) -> Scene:
        return scene_of(self.visit.say, state, self.visit.link)

    def questions(self, state: PlayState) -> tuple[JobQuestion, ...]:
        return tuple(filter(None, (*state.questions, risks_question(state))))

    def address(self, state: PlayState) -> Address:
        return new_game.address(state)

    def record(self, state: PlayState) -> Record:
        return state.table.record

    def caught_up(self, state: PlayState, record: Record) -> PlayState:
        return update.caught_up(state, record)

    def asks_whose(self, state: PlayState) -> bool:
        return not state.table.record.practice and (state.table.over or len(state.sharers) == 1)

    def review(self, state: PlayState) -> Review | None:
        return state.answer(state.final_review, Review)

    def read_by_cells(self, state: PlayState) -> object:
        screen = state.selected, state.covered, state.settings.tracker, hint_marks(state).passed
        return super().read_by_cells(state), screen, choices(state).turns, state.answer(risks_question(state), list)


def invitation(visit: Visit, state: PlayState, event: Event) -> Go | None:
    """The two ways from Play to a shared table: opening one, and typing its code."""
    if event.action == "invite":
        # The host takes seat 1, and the bots keep their order.
        rules, bots = state.table.game.rules, state.table.record.bots
        seats = TableState.of(rules, dict(enumerate(bots.values(), rules.players - len(bots) + 1)))
        table = server_tables().invite(seats, visit.browser, visit.owner)
    elif event.action == "join":
        table = server_tables().find(state.form.code, visit.browser)
    else:
        return None
    return Go(visit.link("play", **{TABLE: table.name}))


class PlayTable(ChartedTable[PlayState]):
    """The playable table with its coach."""

    @property
    def game(self) -> Game:
        """The game as it stands now, hidden cards included. A shared table keeps it to itself until it is over."""
        if not self._state.may_see_deal:
            raise GameError(phrase("A shared table's deal is secret until the game is over. Read the view instead."))
        return self._state.table.game

    @property
    def view(self) -> View:
        """What the player at the screen knows now."""
        return self._state.view

    @property
    def covered(self) -> bool:
        """Whether the hand lies face down while the screen passes on. Show nothing of `view` then."""
        return self._state.covered

    @property
    def tracking(self) -> bool:
        """Whether the player wants the played cards remembered."""
        return self._state.tracking

    @property
    def selected(self) -> int | None:
        return self._state_with_selection.selected

    @property
    def marked(self) -> frozenset[int]:
        """The live cards that the coach's words are about."""
        return hint_marks(self._state).passed

    @property
    def _choices(self) -> ChartedTurns:
        return choices(self._state)

    @property
    def names(self) -> list[str]:
        """What the table calls each seat."""
        return self._state.names(self._loop.page.visit.say)


def notebook_table(game: Game | Record | None, lang: str) -> PlayTable:
    return PlayTable(TablePage(Visit({"lang": lang}), Record.of(game) if isinstance(game, Game) else game))
