"""The games and the progress in a state's storage. A page that uses them watches `KEPT`."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Final

from thegame.coach import Review
from thegame.course.progress import Progress, read_progress, write_progress
from thegame.engine.errors import GameError
from thegame.engine.notation import from_link
from thegame.engine.view import View
from thegame.library import PREFIX, Library
from thegame.ui.browser.storage import Order
from thegame.ui.runtime.page import S
from thegame.ui.runtime.state import State

PROGRESS: Final = "thegame/progress"
LAST_GAME: Final = "thegame/last-game"
"""Where the first release kept its one game, as a link."""
KEPT: Final = (PREFIX, PROGRESS, LAST_GAME)


def library_of(state: State) -> Library:
    return Library(state.storage.texts)


def with_library(state: S, library: Library) -> S:
    if library.texts is state.storage.texts:
        return state
    return replace(state, storage=replace(state.storage, texts=library.texts))


def progress_of(state: State) -> Progress | GameError:
    """The error if the browser's text is damaged. Such a text is never replaced unasked."""
    return _progress(state.storage.texts.get(PROGRESS))


def with_progress(state: S, more: Progress) -> S:
    known = progress_of(state)
    if isinstance(known, GameError) or known + more == known:
        return state
    return replace(state, storage=state.storage.changed({PROGRESS: write_progress(known + more)}))


def with_review(state: S, review: Review, name: str | None = None, *, own: bool = True) -> S:
    """Note a kept game's cards lost per turn. The first time, one's `own` game also adds to the progress."""
    library, name = library_of(state), name or state.bookmark.name
    if (entry := library[name]) and entry.loss is not None:
        return state
    state = with_library(state, library.with_loss(name, review.record, review.loss_per_turn))
    hinted = known.hinted if isinstance(known := progress_of(state), Progress) else ()
    return with_progress(state, Progress.of_review(review, state.now.date(), set(hinted))) if own else state


def with_hint(state: S, view: View) -> S:
    """Note that the coach has helped in a position, so that its turn counts for no level."""
    return with_progress(state, Progress.of_hint(view)) if state.storage.loaded else state


def with_refused(state: S, order: Order) -> S:
    """Another tab was quicker, so add our change to what it wrote. Under any other key the last writer wins."""
    if order.key.startswith(PREFIX):
        return with_library(
            state, library_of(state).with_refused(order.key.removeprefix(PREFIX), order.was, order.text)
        )
    if order.key == PROGRESS and order.text and isinstance(ours := _progress(order.text), Progress):
        # Only the change, or a reset in the other tab would be undone.
        return with_progress(state, ours.since(was) if isinstance(was := _progress(order.was), Progress) else ours)
    return replace(state, storage=state.storage.changed({order.key: order.text}))


def migrated(state: S) -> S:
    """With the first release's last game in the library. What cannot be moved stays where it is."""
    if link := state.storage.texts.get(LAST_GAME):
        with suppress(GameError):
            state = with_library(state, library_of(state).with_record(from_link(link), state.now))
            return replace(state, storage=state.storage.changed({LAST_GAME: None}))
    return state


@lru_cache(maxsize=64)
def _progress(text: str | None) -> Progress | GameError:
    try:
        return read_progress(text) if text else Progress()
    except GameError as error:
        return error.with_traceback(None)
