"""A shared table on the runtime. Each update runs under the table's lock, on the latest party."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from thegame.coach import advise
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, write
from thegame.shared.rooms import Room, server_rooms
from thegame.shared.tables import SharedTable, key_of, scores_csv, secret_seed, server_hall
from thegame.shared.tables.seating import TASK
from thegame.ui.board import Scene
from thegame.ui.browser import Address, Event
from thegame.ui.pages.play import arrival, coaching
from thegame.ui.pages.play.friends import update
from thegame.ui.pages.play.friends.company import Way
from thegame.ui.pages.play.friends.state import Guest, informed, table_of
from thegame.ui.pages.play.friends.view import called_back, closed_scene, scene_of
from thegame.ui.pages.play.inviting import TABLE, invitation
from thegame.ui.pages.play.page import PlayPage, PlayTable
from thegame.ui.pages.play.questions import Advisor
from thegame.ui.pages.play.state import Settings
from thegame.ui.runtime import Answer, Download, Go, News, Page, Question, State
from thegame.ui.runtime.keeping import KEPT
from thegame.ui.visit import Visit


@dataclass(frozen=True)
class FriendsPage(Page[Guest]):
    shared: SharedTable
    advisor: Advisor = advise

    watch = KEPT

    @classmethod
    def joining(cls, visit: Visit, advisor: Advisor = advise) -> "FriendsPage":
        """Take a place at the table that the address names, or raise a `GameError`."""
        hall, me = server_hall(), key_of(visit.browser)
        shared, name = hall.find(visit.params[TABLE], visit.browser), hall.name_of(me)
        with shared.lock:
            shared.change(lambda party: party.joined(me, name))
            shared.hear_from(me)
        return cls(visit, shared, advisor)

    def arrive(self, blank: State) -> Guest:
        party, settings = self.shared.party, arrival.settings_in(self.visit.params, Settings(advisor=self.advisor))
        guest = Guest(
            table_of(party), party=party, me=key_of(self.visit.browser), settings=settings, coach=settings.coach
        )
        return informed(self.visit.say, guest, party)

    def opened(self, feed: Callable[[News], object], has_left: Callable[[], bool]) -> None:
        self.shared.listeners.add(lambda: feed(News(None)), has_left, key_of(self.visit.browser))
        if (room := self._room) and room.knows(self.visit.browser):
            # A pupil at a table is still in the room, and hears when the teacher moves on.
            with suppress(GameError):
                room.join(self.visit.browser, lambda: feed(News(None)), has_left)
        feed(News(None))

    @cached_property
    def _room(self) -> Room | None:
        return server_rooms().with_code(code) if (code := self.shared.party.room) else None

    def informed(self, state: Guest, news: object) -> Guest:
        return state if (party := self.shared.party) is state.party else informed(self.visit.say, state, party)

    def update(self, state: Guest, event: Event) -> Guest:
        self.shared.hear_from(state.me)
        if event.action == "tick":
            return self.informed(state, None)
        return self._acted(state, lambda guest: update.update(guest, event, secret_seed()))

    def answered(self, state: Guest, answer: Answer) -> Guest:
        def act(guest: Guest) -> Guest:
            # The team's review is only a step towards the seat's own.
            stale = answer.question not in guest.questions or answer.question == guest.team_debrief
            return guest if stale else update.with_move(guest, coaching.answered(guest, answer))

        return self._acted(state, act)

    def _acted(self, state: Guest, act: Callable[[Guest], Guest]) -> Guest:
        with self.shared.lock:
            before = self.informed(state, None)
            after = act(before)
            party = self.shared.change(lambda _: after.party)
        # What they have done to their own cards is no news to them.
        moved = after.table is not before.table
        return informed(self.visit.say, replace(after, party=before.party), party, own_move=moved)

    def scene(self, state: Guest) -> Scene:
        say, link_to = self.visit.say, self.visit.link
        if self.shared.closed:
            return closed_scene(say, state, link_to)
        scene = scene_of(say, state, self._way._replace(trouble=self.shared.store.trouble), link_to)
        return called_back(say, state, scene, link_to) if self._room and self._room.task != TASK else scene

    @cached_property
    def _way(self) -> Way:
        link = f"?{TABLE}={self.shared.name}"
        return Way(self.visit.home + link, self.visit.outside(link), self.shared.code)

    def questions(self, state: Guest) -> tuple[Question, ...]:
        return PlayPage(self.visit).questions(state)

    def address(self, state: Guest) -> Address:
        return {TABLE: self.shared.name, **arrival.settings_address(replace(state.settings, coach=state.coach))}

    def errand(self, state: Guest, event: Event) -> Download | Go | None:
        match event.action:
            case "download" if state.table.over:
                return Download(f"thegame-{state.now.date()}.game", write(state.table.record))
            case "scores":
                return Download(f"thegame-{state.now.date()}.csv", scores_csv(self.visit.say, [state.party]))
            case "leave":
                self.shared.change(lambda party: party.left(state.me))
                return Go(self.visit.link("play"))
            case "join":
                return invitation(self.visit, state, event)
        return None

    def record(self, state: Guest) -> Record | None:
        return state.finished

    def caught_up(self, state: Guest, record: Record) -> Guest:
        return replace(state, finished=record)

    def followed(self, state: Guest) -> object:
        return PlayPage(self.visit).followed(state), state.party.table is None


def page_for(visit: Visit, advisor: Advisor = advise) -> Page[Any]:
    try:
        return FriendsPage.joining(visit, advisor) if visit.params.get(TABLE) else PlayPage(visit, advisor=advisor)
    except GameError as error:
        return PlayPage(visit, advisor=advisor, refusal=error)


def play_table(visit: Visit, advisor: Advisor = advise) -> PlayTable:
    """The game or the shared table that the address names. The Hint button asks `advisor`, off the page's thread."""
    return PlayTable(page_for(visit, advisor))
