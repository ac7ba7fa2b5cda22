"""What pages do to the owner's games and progress. The loop saves the state's library after each message."""

from dataclasses import dataclass, replace

from thegame.coach import Review, review
from thegame.course.progress import Progress
from thegame.engine.notation import Record
from thegame.engine.view import View
from thegame.language import Translator
from thegame.search import estimates
from thegame.store.library import Entry
from thegame.store.library.entry import NOBODY, people_turns, replayed
from thegame.ui.board.blocks import Block, Button, Item, Text
from thegame.ui.loop.page import S
from thegame.ui.loop.state import State
from thegame.ui.numbers import whole_number
from thegame.ui.questions import Question


@dataclass(frozen=True)
class GradeKept(Question):
    """The review of a kept game that no page has open."""

    name: str
    text: str
    mine: tuple[int, ...]

    slow = True

    def work(self, progress: estimates.Progress | None = None) -> Review:
        return review(replayed(self.text), progress=progress)


def with_entry(state: S, name: str, entry: Entry | None) -> S:
    """None deletes the game."""
    return replace(state, library=state.library.with_entries({name: entry}))


def with_progress(state: S, more: Progress) -> S:
    return replace(state, library=state.library.with_progress(more))


def with_review(state: S, review: Review, name: str | None = None) -> S:
    """Note a kept game's cards lost per turn, and what the owner's turns in it add to their progress."""
    entry = state.library[name := name or state.bookmark.name]
    if entry is None or entry.loss is not None or entry.record.steps != review.record.steps:
        return state
    day = entry.saved.astimezone(state.zone).date()
    return with_entry(state, name, entry.graded(review, day, set(state.library.learned.hinted)))


def own_part(state: State, review: Review) -> Review:
    """The review to praise or blame the owner by: without the turns that somebody else played before they came."""
    entry = state.library[state.bookmark.name]
    others = entry and entry.mine and any(turn.number not in entry.mine for turn in review.own_turns)
    return entry.own_part(review) if entry and others else review


def with_hint(state: S, view: View) -> S:
    """Note that the coach has helped in a position, so that its turn counts for no level."""
    return with_progress(state, Progress.of_hint(view))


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
    return Item([Text(f"{question} {why}")], buttons)


def with_claim(state: S, name: str, answer: str) -> S:
    entry = state.library[name]
    return with_entry(state, name, entry.claimed(whole_number(answer) or NOBODY)) if entry else state
