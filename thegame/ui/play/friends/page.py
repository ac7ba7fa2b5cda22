"""A shared table on the loop. Each update runs under the table's lock, on its latest state."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from thegame.coach import Review, advise
from thegame.coach.advice import Advisor
from thegame.engine.errors import GameError
from thegame.engine.notation import write
from thegame.store.codes import key_of
from thegame.store.rooms import Room, server_rooms
from thegame.store.tables import SharedTable, secret_seed, server_tables
from thegame.store.tables.seating import TASK
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Paragraph
from thegame.ui.browser import Address, Event
from thegame.ui.comparing import CoachedPage
from thegame.ui.jobs import JobAnswer, JobQuestion
from thegame.ui.keeping import with_review
from thegame.ui.loop import Download, Go, OutsideChange, Page, State
from thegame.ui.play import new_game
from thegame.ui.play.friends.state import FriendsState, informed, table_of, update, with_move
from thegame.ui.play.friends.view import Access, called_back, closed_scene, scene_of, scores_csv
from thegame.ui.play.page import TABLE, PlayPage, PlayTable, invitation
from thegame.ui.play.state import FinalReview, Settings
from thegame.ui.play.update import answered
from thegame.ui.visit import Visit


@dataclass(frozen=True)
class FriendsPage(CoachedPage[FriendsState]):
    table: SharedTable
    advisor: Advisor = advise

    keeps = True

    @classmethod
    def joining(cls, visit: Visit, advisor: Advisor = advise) -> "FriendsPage":
        """Take a place at the table that the address names, or raise a `GameError`."""
        registry, me = server_tables(), key_of(visit.browser)
        table = registry.find(visit.params[TABLE], visit.browser)
        table.admit(me, registry.name_of(me), visit.owner)
        return cls(visit, table, advisor)

    def arrive(self, blank: State) -> FriendsState:
        shared, settings = self.table.state, new_game.settings_in(self.visit.params, Settings(advisor=self.advisor))
        guest = FriendsState(
            table_of(shared), shared=shared, me=key_of(self.visit.browser), settings=settings, coach=settings.coach
        )
        return informed(guest, shared)

    def opened(self, feed: Callable[[OutsideChange], object], has_left: Callable[[], bool]) -> None:
        self.table.listeners.add(lambda: feed(OutsideChange(None)), has_left, key_of(self.visit.browser))
        if (room := self._room) and room.knows(self.visit.browser):
            # A pupil at a table is still in the room, and hears when the teacher moves on.
            with suppress(GameError):
                room.join(self.visit.browser, lambda: feed(OutsideChange(None)), has_left)
        feed(OutsideChange(None))

    @cached_property
    def _room(self) -> Room | None:
        return server_rooms().with_code(code) if (code := self.table.state.room) else None

    def informed(self, state: FriendsState, news: object) -> FriendsState:
        return state if (shared := self.table.state) is state.shared else informed(state, shared)

    def update(self, state: FriendsState, event: Event) -> FriendsState:
        self.table.hear_from(state.me)
        if event.action == "tick" or event.id in self.table.state.heard:
            return self.informed(state, None)
        return self._acted(state, lambda guest: update(guest, event, secret_seed()), event.id)

    def answered(self, state: FriendsState, answer: JobAnswer) -> FriendsState:
        if isinstance(answer.question, FinalReview):
            review = answer.result
            return with_review(state, review, self._game_name(state)) if isinstance(review, Review) else state

        def act(guest: FriendsState) -> FriendsState:
            stale = answer.question not in guest.questions
            return guest if stale else with_move(guest, answered(guest, answer))

        return self._acted(state, act)

    def _game_name(self, state: FriendsState) -> str:
        return self.table.game_name(state.shared.game_number)

    def _acted(
        self, state: FriendsState, act: Callable[[FriendsState], FriendsState], event_id: str = ""
    ) -> FriendsState:
        with self.table.lock:
            before = self.informed(state, None)
            after = act(before)
            moved = after.table is not before.table
            shared = self.table.change(lambda _: after.shared.with_heard(event_id) if moved else after.shared)
        # What they have done to their own cards is no news to them.
        return informed(replace(after, shared=before.shared), shared, own_move=moved)

    def scene(self, state: FriendsState) -> Scene:
        say, link_to = self.visit.say, self.visit.link
        if self.table.closed:
            return closed_scene(say, state, link_to)
        scene = scene_of(say, state, self._access, link_to, self._game_name(state))
        if state.shared.awaits_room(state.me):
            words = say(
                "Your finished game is not in My games, because there is no room. "
                "Delete some games while this table is open, and it will be saved."
            )
            scene = replace(scene, notice=[Paragraph(words, "warn"), *scene.notice])
        return called_back(say, state, scene, link_to) if self._room and self._room.task != TASK else scene

    @cached_property
    def _access(self) -> Access:
        link = f"?{TABLE}={self.table.name}"
        return Access(self.visit.home + link, self.visit.outside(link), self.table.code, self.visit.network_command())

    def questions(self, state: FriendsState) -> tuple[JobQuestion, ...]:
        return PlayPage(self.visit).questions(state)

    def address(self, state: FriendsState) -> Address:
        return {TABLE: self.table.name, **new_game.settings_address(replace(state.settings, coach=state.coach))}

    def download_or_link(self, state: FriendsState, event: Event) -> Download | Go | None:
        match event.action:
            case "download" if state.shared.deal_is_open:
                return Download(f"thegame-{state.now.date()}.game", write(state.shared.record()))
            case "scores":
                return Download(f"thegame-{state.now.date()}.csv", scores_csv(self.visit.say, state.shared.scores))
            case "leave":
                self.table.change(lambda shared: shared.left(state.me))
                return Go(self.visit.link("play"))
            case "join":
                return invitation(self.visit, state, event)
        return None

    def read_by_cells(self, state: FriendsState) -> object:
        return PlayPage(self.visit).read_by_cells(state), state.shared.table is None


def page_for(visit: Visit, advisor: Advisor = advise) -> Page[Any]:
    try:
        return FriendsPage.joining(visit, advisor) if visit.params.get(TABLE) else PlayPage(visit, advisor=advisor)
    except GameError as error:
        return PlayPage(visit, advisor=advisor, refusal=error)


def play_table(visit: Visit, advisor: Advisor = advise) -> PlayTable:
    """The game or the shared table that the address names. The Hint button asks `advisor`, off the page's thread."""
    return PlayTable(page_for(visit, advisor))
