"""Play on the loop: a game at one screen, a friends' table, and the table that a notebook's cells read."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Final, TypeVar

from thegame.coach import Review, advise
from thegame.coach.advice import Advisor
from thegame.engine.errors import GameError, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, write
from thegame.engine.view import View
from thegame.language.names import PERSON
from thegame.store.codes import key_of
from thegame.store.library import link_of
from thegame.store.rooms import Room, server_rooms
from thegame.store.tables import SharedTable, TableState, server_tables
from thegame.store.tables.seating import TASK
from thegame.ui import routes
from thegame.ui.board import Scene
from thegame.ui.browser import Address, Event
from thegame.ui.comparing import ChartedTable, ChartedTurns
from thegame.ui.jobs import JobAnswer, JobQuestion
from thegame.ui.keeping import GamePage, with_review
from thegame.ui.loop import Download, Go, OutsideChange, State
from thegame.ui.play import friends_view
from thegame.ui.play.coach import CoachedSeat, Mode
from thegame.ui.play.friends import FriendsState, table_of
from thegame.ui.play.new_game import Form
from thegame.ui.play.state import PlayState
from thegame.ui.play.view import scene_of
from thegame.ui.seat import Speed
from thegame.ui.visit import Visit

TABLE: Final = "table"
"""The address's parameter that names a friends' table, or holds its code."""

Seated = TypeVar("Seated", bound=CoachedSeat)


@dataclass(frozen=True, kw_only=True)
class SeatPage(GamePage[Seated]):
    """What a game at one screen and a friends' table have in common."""

    advisor: Advisor = advise

    keeps = True

    def with_settings(self, state: Seated) -> Seated:
        """The address's settings are taken as if they had been chosen on the page."""
        params = self.visit.params
        for name in ("coach", "speed"):
            state = CoachedSeat.update(state, Event(name, params.get(name, "")))
        return replace(state, tracker=params.get("tracker") != "off", advisor=self.advisor)

    def update(self, state: Seated, event: Event) -> Seated:
        return state.update(event)

    def questions(self, state: Seated) -> tuple[JobQuestion, ...]:
        return state.questions

    def answered(self, state: Seated, answer: JobAnswer) -> Seated:
        return state.answered(answer)

    def address(self, state: Seated) -> Address:
        coach = None if state.coach is Mode.ON_REQUEST else state.coach.value
        return {"coach": coach, "tracker": None if state.tracker else "off"}

    def download_or_link(self, state: Seated, event: Event) -> Download | Go | None:
        if event.action == "download" and state.may_see_deal:
            return Download(f"thegame-{state.now.date()}.game", write(state.record))
        if event.action == "join" and self.keeps:
            return self._way_to(server_tables().find(state.code, self.visit.browser))
        return None

    def read_by_cells(self, state: Seated) -> object:
        screen = state.number, state.selected, state.covered, state.tracker, state.marks.passed
        return state.table.game, screen, state.charted.turns, state.answer(state.risks, list)

    def _way_to(self, table: SharedTable) -> Go:
        return Go(self.visit.link("play", **{TABLE: table.name}))


@dataclass(frozen=True)
class PlayPage(SeatPage[PlayState]):
    refusal: GameError | None = None
    """Why the visitor is not at the friends' table that they asked for."""

    def arrive(self, blank: State) -> PlayState:
        params = self.visit.params
        if blank.library.was_deleted(params.get("game", "")):
            # The Play tab remembers its last address, which must not bring a deleted game back.
            params = {name: value for name, value in params.items() if name != "g"}
        state = self.with_settings(PlayState.at(params, blank.spare_seed))
        return replace(state, error=self.refusal or state.error)

    def scene(self, state: PlayState) -> Scene:
        return scene_of(self.visit.say, state, self.visit.link if self.keeps else None)

    def address(self, state: PlayState) -> Address:
        """The link carries no comments, which could take it past its limit. The library has them."""
        return dict.fromkeys(("seed", TABLE, *routes.RULE_PARAMETERS)) | {
            "g": link_of(state.table.record, worded=False),
            "start": "choose" if state.table.choosing else None,
            "paused": "1" if state.paused and state.table.moving_bot else None,
            "speed": None if state.speed is Speed.NORMAL else state.speed.value,
            **super().address(state),
        }

    def download_or_link(self, state: PlayState, event: Event) -> Download | Go | None:
        if event.action != "invite" or not self.keeps:
            return super().download_or_link(state, event)
        # The table is what New game shows, dealt or not. The host takes seat 1, and the bots keep their order.
        rules, bots = state.form.rules, [name for name in state.form.bots if name != PERSON]
        seats = TableState.of(rules, dict(enumerate(bots, rules.players - len(bots) + 1)))
        return self._way_to(server_tables().invite(seats, self.visit.browser, self.visit.owner))

    def record(self, state: PlayState) -> Record | None:
        return state.record if self.keeps else None

    def caught_up(self, state: PlayState, record: Record) -> PlayState:
        return state.caught_up(record)

    def asks_whose(self, state: PlayState) -> bool:
        return not state.record.practice and (state.table.over or len(state.own_seats) == 1)

    def review(self, state: PlayState) -> Review | None:
        return state.review_to_keep


@dataclass(frozen=True)
class NotebookPage(PlayPage):
    """The table in anybody's notebook: it keeps nothing in the address or the library, and links nowhere."""

    start: Record | None = None

    keeps = False

    def arrive(self, blank: State) -> PlayState:
        return PlayState.of(self.start or Form().dealt(blank.spare_seed))

    def address(self, state: PlayState) -> Address:
        return {}


@dataclass(frozen=True)
class FriendsPage(SeatPage[FriendsState]):
    """Each update runs under the table's lock, on its latest state."""

    table: SharedTable

    def arrive(self, blank: State) -> FriendsState:
        shared = self.table.state
        state = FriendsState(table_of(shared), shared=shared, me=key_of(self.visit.browser))
        return self.with_settings(state).informed(shared)

    def opened(self, feed: Callable[[OutsideChange], object], has_left: Callable[[], bool]) -> None:
        self.table.listeners.add(lambda: feed(OutsideChange(None)), has_left, key_of(self.visit.browser))
        if (room := self._room) and room.knows(self.visit.browser):
            # A pupil at a table is still in the room, and hears when the teacher moves on.
            with suppress(GameError):
                room.join(self.visit.browser, lambda: feed(OutsideChange(None)), has_left)
        feed(OutsideChange(None))

    def informed(self, state: FriendsState, news: object) -> FriendsState:
        return state if (shared := self.table.state) is state.shared else state.informed(shared)

    def update(self, state: FriendsState, event: Event) -> FriendsState:
        self.table.hear_from(state.me)
        with self.table.lock:
            state = self.informed(state, None)
            # Every open page ticks for the bots, and the first one moves them. The others then come too early.
            early = event.action == "tick" and (state.tick is None or self.table.waited < 0.9 * state.tick)
            if early or event.id in state.shared.heard:
                return state
            return self._shared(state, state.update(event), event.id)

    def answered(self, state: FriendsState, answer: JobAnswer) -> FriendsState:
        if review := state.review_to_keep:
            state = with_review(state, review, self._game_name(state))
        with self.table.lock:
            state = self.informed(state, None)
            return self._shared(state, state.answered(answer)) if answer.question in state.questions else state

    def scene(self, state: FriendsState) -> Scene:
        say, link_to = self.visit.say, self.visit.link
        if self.table.closed:
            return friends_view.closed_scene(say, state, link_to)
        scene = friends_view.scene_of(say, state, self._access, link_to, self._game_name(state))
        return friends_view.called_back(say, state, scene, link_to) if self._room and self._room.task != TASK else scene

    def address(self, state: FriendsState) -> Address:
        return {TABLE: self.table.name, **super().address(state)}

    def download_or_link(self, state: FriendsState, event: Event) -> Download | Go | None:
        if event.action == "scores":
            scores = friends_view.scores_csv(self.visit.say, state.shared.scores)
            return Download(f"thegame-{state.now.date()}.csv", scores)
        if event.action == "leave":
            self.table.change(lambda shared: shared.left(state.me))
            return Go(self.visit.link("play"))
        return super().download_or_link(state, event)

    def _shared(self, before: FriendsState, after: FriendsState, event_id: str = "") -> FriendsState:
        """Make everybody's what this seat has done to the game or to the table."""
        shared = after.shared
        if after.table is not before.table:
            shared = shared.with_table(after.table).with_heard(event_id)
        return replace(after, shared=before.shared).informed(self.table.change(lambda _: shared))

    def _game_name(self, state: FriendsState) -> str:
        return self.table.game_name(state.shared.game_number)

    @cached_property
    def _room(self) -> Room | None:
        return server_rooms().with_code(code) if (code := self.table.state.room) else None

    @cached_property
    def _access(self) -> friends_view.Access:
        visit, link = self.visit, f"?{TABLE}={self.table.name}"
        return friends_view.Access(visit.home + link, visit.outside(link), self.table.code, visit.network_command())


def page_for(visit: Visit, advisor: Advisor = advise) -> SeatPage[Any]:
    """With a place at the friends' table that the address names, if it names one and there is room."""
    if not visit.params.get(TABLE):
        return PlayPage(visit, advisor=advisor)
    try:
        tables, me = server_tables(), key_of(visit.browser)
        table = tables.find(visit.params[TABLE], visit.browser)
        table.admit(me, tables.name_of(me), visit.owner)
    except GameError as error:
        return PlayPage(visit, error, advisor=advisor)
    return FriendsPage(visit, table, advisor=advisor)


class PlayTable(ChartedTable[CoachedSeat]):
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
        return self._state.tracker and bool(self._state.own_seats)

    @property
    def selected(self) -> int | None:
        return self._state_with_selection.selected

    @property
    def marked(self) -> frozenset[int]:
        """The live cards that the coach's words are about."""
        return self._state.marks.passed

    @property
    def _choices(self) -> ChartedTurns:
        return self._state.charted

    @property
    def names(self) -> list[str]:
        """What the table calls each seat."""
        return self._state.names(self._loop.page.visit.say)


def play_table(visit: Visit, advisor: Advisor = advise) -> PlayTable:
    """The game or the friends' table that the address names. The hints, verdicts and review ask `advisor`."""
    return PlayTable(page_for(visit, advisor))


def notebook_table(game: Game | Record | None, lang: str) -> PlayTable:
    page: SeatPage[Any] = NotebookPage(Visit({"lang": lang}), start=Record.of(game) if isinstance(game, Game) else game)
    return PlayTable(page)
