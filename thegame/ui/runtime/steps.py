"""The pure half of the loop: what a message does to a state, and what the browser is then told."""

from dataclasses import replace
from typing import Final, TypeAlias

from thegame.engine.errors import GameError
from thegame.library import Bookmark, keep
from thegame.ui.board import Scene
from thegame.ui.board.advice import offered
from thegame.ui.board.blocks import Text
from thegame.ui.board.duel import Duel, duel_sheet
from thegame.ui.browser import Address, Event, Report
from thegame.ui.browser.storage import Order
from thegame.ui.questions import Advance, Answer, Question
from thegame.ui.runtime import keeping
from thegame.ui.runtime.page import News, Page, S
from thegame.ui.runtime.state import State

Message: TypeAlias = Event | Answer | Advance | Report | News

GAME: Final = "game"
"""The address's parameter that names the game's entry in this browser's library."""


def arrived(page: Page[S], blank: State) -> S:
    state = page.arrive(blank).following(blank)
    return replace(state, bookmark=Bookmark(page.visit.params.get(GAME, "")[:40]))


def advanced(page: Page[S], state: S, message: Message) -> tuple[S, list[Order]]:
    """The next state, and what the browser must store for it. A refused message changes only `error`."""
    pending: tuple[Order, ...] = ()
    if isinstance(message, Report):
        # What was noted before the browser had spoken has not been sent, and is added to what it holds.
        early = () if state.storage.loaded else [Order(key, None, text) for key, text in state.storage.texts.items()]
        storage = state.storage if state.storage.loaded else replace(state.storage, texts={})
        state, pending = replace(state, storage=storage.told(message)), (*early, *message.refused)
    known = state.storage
    try:
        state = _updated(page, state, message, pending)
        state = _kept(page, state)
    except GameError as error:
        state = replace(state, error=error)
    return _tidied(page, state), state.storage.orders_since(known) if state.storage.loaded else []


def open_questions(page: Page[S], state: S) -> list[Question]:
    return [question for question in _questions(page, state) if question not in state.answers]


def _questions(page: Page[S], state: S) -> list[Question]:
    return [*page.questions(state), *(state.duel.questions if state.duel else ())]


def address_of(page: Page[S], state: S) -> Address:
    address = page.address(state)
    return {**address, GAME: state.bookmark.name or None} if address else address


def scene_of(page: Page[S], state: S) -> Scene:
    """The page's scene with its failures: where the eye is for a refusal, and beside the table for the storage."""
    say, scene = page.visit.say, page.scene(state)
    if state.duel:
        scene = replace(scene, sheet=duel_sheet(say, state.duel, state.answers, scene.names))
    if trouble := state.storage.trouble:
        blocked = say("This browser blocks saving, so games and progress last only until you leave the page.")
        full = say("The browser's storage is full, so your latest work is not saved. Delete some of My games.")
        scene = replace(scene, panel=[Text(blocked if trouble == "blocked" else full, "warn"), *scene.panel])
    return replace(scene, error=say.error(state.error)) if state.error else scene


def _updated(page: Page[S], state: S, message: Message, pending: tuple[Order, ...]) -> S:
    if isinstance(message, Report):
        for order in pending:
            state = keeping.with_refused(state, order)
        return page.stored(keeping.migrated(state))
    if isinstance(message, Event) and message.action == "risks":
        return replace(state, risks_in_sight=message.value == "on")
    if (
        isinstance(message, Event)
        and message.action == "more"
        and (advice := offered(page.scene(state).panel, message.value))
    ):
        return replace(state, duel=Duel.of(advice))
    if isinstance(message, Event) and state.duel and message.action.startswith(("duel-", "close")):
        return replace(
            state, duel=None if message.action == "close" else state.duel.after(message.action, message.value)
        )
    if isinstance(message, Event):
        # A tick is nobody's doing, and no reason to take a message off the page.
        return page.update(replace(state, error=None) if state.error and message.action != "tick" else state, message)
    if isinstance(message, News):
        return page.informed(state, message.content)
    if message.question not in open_questions(page, state):
        return state
    if isinstance(message, Advance):
        return replace(state, shares={**state.shares, message.question: message.share})
    state = replace(state, answers={**state.answers, message.question: message.result})
    return page.answered(state, message) if message.question in page.questions(state) else state


def _kept(page: Page[S], state: S) -> S:
    if not state.storage.loaded or (record := page.record(state)) is None:
        return state
    library, bookmark, latest = keep(keeping.library_of(state), state.bookmark, record, state.now, state.spare_seed)
    if latest is not record:
        state = page.caught_up(state, latest)
    if bookmark is state.bookmark:
        return state
    return replace(keeping.with_library(state, library), bookmark=bookmark)


def _tidied(page: Page[S], state: S) -> S:
    """Without the answers and the progress that nobody asks for any more."""
    wanted = set(_questions(page, state))
    answers = {question: result for question, result in state.answers.items() if question in wanted}
    shares = {question: share for question, share in state.shares.items() if question in wanted - answers.keys()}
    same = len(answers) == len(state.answers) and len(shares) == len(state.shares)
    return state if same else replace(state, answers=answers, shares=shares)
