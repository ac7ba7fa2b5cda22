"""Opening a game from a text, and keeping it with the owner's progress. The loop saves each change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar
from urllib.parse import urlencode

from thegame.coach import Review, review
from thegame.course.progress import Progress
from thegame.engine.errors import GameError, phrase
from thegame.engine.notation import Record, link_params
from thegame.engine.view import View
from thegame.language import Translator
from thegame.language.names import record_words
from thegame.search import estimates
from thegame.store.library import Bookmark, Entry, keep
from thegame.store.library.entry import NOBODY, people_turns, replayed
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Box, Button, Item, Paragraph
from thegame.ui.browser import Address, Event, whole_number
from thegame.ui.comparing import CoachedPage, CoachedState
from thegame.ui.jobs import JobQuestion
from thegame.ui.loop import Message, S, State


@dataclass(frozen=True)
class GradeKept(JobQuestion):
    """The review of a kept game that no page has open."""

    name: str
    text: str
    mine: tuple[int, ...]

    slow = True

    def work(self, progress: estimates.Progress | None = None) -> Review:
        return review(replayed(self.text), progress=progress)


@dataclass(frozen=True, kw_only=True)
class GameState(CoachedState):
    bookmark: Bookmark = field(default_factory=Bookmark, repr=False)
    """Which entry of the library holds the game on the page."""

    @property
    def owner_in_doubt(self) -> bool:
        """Whether the visitor has yet to say if they played this game."""
        entry = self.library[self.bookmark.name]
        return self.bookmark.record is not None and entry is not None and entry.doubtful


G = TypeVar("G", bound=GameState)


class GamePage(CoachedPage[G]):
    """A page with one game on it, which is kept among My games. The address's `game` names its entry there."""

    def record(self, state: G) -> Record | None:
        """The game to keep. Return the same object for as long as it has not changed."""
        return None

    def caught_up(self, state: G, record: Record) -> G:
        """The state with the library's later moves or words for that game."""
        raise NotImplementedError(f"{type(self).__name__} keeps a record, so it must say how to take up a later one")

    def asks_whose(self, state: G) -> bool:
        """Whether this is a good moment to ask who played the game, if that is in doubt."""
        return False

    def review(self, state: G) -> Review | None:
        """The game's review, if the page has one. It counts for the progress once it is known who played."""
        return None

    def first_state(self, blank: State) -> G:
        return replace(super().first_state(blank), bookmark=Bookmark(self.visit.params.get("game", "")[:40]))

    def next_state(self, state: G, message: Message) -> G:
        if isinstance(message, Event) and message.action == "claim" and state.owner_in_doubt:
            state = with_claim(state, state.bookmark.name, message.value)
        else:
            state = super().next_state(state, message)
        try:
            return self._kept(state)
        except GameError as error:
            # The game goes on although the library is full.
            return replace(state, error=error)

    def whole_address(self, state: G) -> Address:
        address = super().whole_address(state)
        return {**address, "game": state.bookmark.name or None} if address else address

    def whole_scene(self, state: G) -> Scene:
        scene = super().whole_scene(state)
        if not (state.owner_in_doubt and state.bookmark.record and self.asks_whose(state)):
            return scene
        # Above the table it would push the pictures off the screen. It also gives way to the coach's words.
        question = whose_game(self.visit.say, state.bookmark.record)
        return replace(scene, panel=[*scene.panel, question] if scene.gist else [question, *scene.panel])

    def _kept(self, state: G) -> G:
        if not state.loaded or (record := self.record(state)) is None:
            return state
        library, bookmark, latest = keep(state.library, state.bookmark, record, state.now)
        if latest is not record:
            state = self.caught_up(state, latest)
        if bookmark is not state.bookmark:
            state = replace(state, library=library, bookmark=bookmark)
        graded = self.review(state)
        return with_review(state, graded, state.bookmark.name) if graded else state


def with_entry(state: S, name: str, entry: Entry | None) -> S:
    """None deletes the game."""
    return replace(state, library=state.library.with_entries({name: entry}))


def with_progress(state: S, more: Progress) -> S:
    return replace(state, library=state.library.with_progress(more))


def with_review(state: S, review: Review, name: str) -> S:
    """Note a kept game's cards lost per turn, and what the owner's turns in it add to their progress."""
    entry = state.library[name]
    if entry is None or entry.loss is not None or entry.record.steps != review.record.steps:
        return state
    day = entry.saved.astimezone(state.zone).date()
    return with_entry(state, name, entry.graded(review, day, set(state.library.learned.hinted)))


def with_hint(state: S, view: View) -> S:
    """Note that the coach has helped in a position, so that its turn counts for no level."""
    return with_progress(state, Progress.of_hint(view))


def later_moves(say: Translator) -> list[Block]:
    """For a table that shows an earlier moment of a kept game. Its button sends `resume`."""
    words = say(
        "You have already played past this point. If you play a card here, it starts a second copy of the game."
    )
    return [Paragraph(words, "warn"), Button(say("Go on from the latest move"), "resume", primary=True)]


def whose_game(say: Translator, record: Record) -> Block:
    """The question, whose buttons send `claim`."""
    players = {(turn.seat, turn.player.name): turn.number for turn in reversed(people_turns(record))}
    why = say("Only your own turns count for your progress.")
    if len(players) == 1:
        question, answers = say("Did you play this game?"), [(say("Yes, it is mine"), min(players.values()))]
    else:
        question = say("Which player were you?")
        answers = [(name or say("Player {seat}", seat=seat), turn) for (seat, name), turn in sorted(players.items())]
    buttons = [Button(label, "claim", str(turn)) for label, turn in (*answers, (say("It is not my game"), NOBODY))]
    return Item([Paragraph(f"{question} {why}")], buttons)


def with_claim(state: S, name: str, answer: str) -> S:
    entry = state.library[name]
    return with_entry(state, name, entry.claimed(whole_number(answer) or NOBODY)) if entry else state


def pasted_link(text: str) -> dict[str, str] | None:
    """None for a text to `read`."""
    if not text.strip():
        raise GameError(phrase("Paste a link or a game's text first."))
    return link_params(text)


def own_link(params: Mapping[str, str], visit: Mapping[str, str]) -> str:
    """A pasted link as an address of this tutor, in the visit's language and theme."""
    return f"?{urlencode({**params, **{name: visit[name] for name in ('lang', 'theme') if name in visit}})}"


def understood(say: Translator, record: Record | None) -> list[Block]:
    """What a text was read as, with its warnings. Its button sends `noted`."""
    if record is None:
        return []
    words = "\n".join([record_words(say, record), *map(say.error, record.warnings)])
    return [
        Box([Paragraph(words, "warn" if record.warnings else "good"), Button(say("OK"), "noted")], "understood", True)
    ]
