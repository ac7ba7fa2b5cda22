"""My games on the runtime, and the list that cells read."""

from thegame.course.progress import Progress
from thegame.library import Entry, link_of
from thegame.library.archive import write_archive
from thegame.ui.board import Scene
from thegame.ui.browser import Event
from thegame.ui.pages.games import update
from thegame.ui.pages.games.state import Shelf
from thegame.ui.pages.games.view import scene_of
from thegame.ui.runtime import Answer, Download, Go, Live, Page, Question, State
from thegame.ui.runtime.keeping import KEPT, progress_of
from thegame.ui.visit import Visit


class GamesPage(Page[Shelf]):
    watch = KEPT

    def arrive(self, blank: State) -> Shelf:
        return Shelf()

    def update(self, state: Shelf, event: Event) -> Shelf:
        return update.update(state, event, self.visit.language)

    def scene(self, state: Shelf) -> Scene:
        return scene_of(self.visit, state)

    def questions(self, state: Shelf) -> list[Question]:
        return [state.grading] if state.grading else []

    def answered(self, state: Shelf, answer: Answer) -> Shelf:
        return update.answered(state, answer)

    def errand(self, state: Shelf, event: Event) -> Download | Go | None:
        if event.action == "export":
            progress = progress_of(state)
            text = write_archive(state.library, progress if isinstance(progress, Progress) else Progress())
            return Download(f"thegame-games-{state.now.date()}.json", text)
        if event.action in ("resume", "review") and (entry := state.library[event.value]):
            game, resuming = {"g": link_of(entry.record), "game": event.value}, event.action == "resume"
            page = "play" if resuming and entry.dealt else "review"
            return Go(self.visit.link(page, tab="position" if resuming and not entry.dealt else None, **game))
        return None

    def followed(self, state: Shelf) -> object:
        return state.library.entries


class GameList(Live[Shelf]):
    @property
    def games(self) -> list[Entry]:
        """The kept games, the latest first."""
        return list(self._state.library.entries.values())


def my_games(visit: Visit) -> GameList:
    """The list of this browser's games."""
    return GameList(GamesPage(visit))
