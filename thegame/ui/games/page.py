"""My games on the runtime, and the list that cells read."""

from dataclasses import replace

from thegame.store.library import Entry, link_of
from thegame.store.library.archive import export_parts, write_archive
from thegame.ui.board import Scene
from thegame.ui.browser import Address, Event
from thegame.ui.games.state import LISTED_AT_FIRST, PAGE, Listing, answered, update
from thegame.ui.games.view import scene_of
from thegame.ui.loop import Answer, Download, Go, Live, Page, Question, State
from thegame.ui.numbers import whole_number
from thegame.ui.visit import Visit


class GamesPage(Page[Listing]):
    keeps = True

    def arrive(self, blank: State) -> Listing:
        search, skipped = self.visit.params.get("find", "")[:200], self.visit.number("skip") or 0
        return Listing(self.visit.say, search, skipped, PAGE if skipped else LISTED_AT_FIRST)

    def update(self, state: Listing, event: Event) -> Listing:
        return update(state, event)

    def scene(self, state: Listing) -> Scene:
        return scene_of(self.visit, state)

    def questions(self, state: Listing) -> list[Question]:
        return [question] if state.loaded and (question := state.question) else []

    def answered(self, state: Listing, answer: Answer) -> Listing:
        return answered(state, answer)

    def address(self, state: Listing) -> Address:
        return {"find": state.search or None, "skip": str(state.skipped) if state.skipped else None}

    def place(self, state: Listing) -> str:
        return str(state.pages_turned)

    def errand(self, state: Listing, event: Event) -> Download | Go | None:
        if event.action == "export":
            parts = export_parts(state.library)
            number = min(whole_number(event.value) or 1, len(parts))
            name = f"thegame-games-{state.now.date()}" + f"-{number}" * (len(parts) > 1)
            return Download(f"{name}.json", write_archive(state.library, parts[number - 1]))
        if event.action in ("resume", "review") and (entry := state.library[event.value]):
            game, resuming = {"g": link_of(entry.record), "game": event.value}, event.action == "resume"
            page = "play" if resuming and entry.dealt else "review"
            return Go(self.visit.link(page, tab="position" if resuming and not entry.dealt else None, **game))
        return None

    def followed(self, state: Listing) -> object:
        return state.library


class GameList(Live[Listing]):
    @property
    def games(self) -> list[Entry]:
        """The kept games, the latest first. `saved` is by the visitor's clock."""
        state = self._state
        return [
            replace(each, saved=state.time_of(each).replace(tzinfo=None)) for each in state.library.entries.values()
        ]


def my_games(visit: Visit) -> GameList:
    """The list of this visitor's games."""
    return GameList(GamesPage(visit))
