"""The pure half of the loop: what a message does to a state."""

from dataclasses import replace
from typing import Final, TypeAlias

from thegame.engine.errors import GameError
from thegame.store.library import Bookmark, keep
from thegame.store.library.archive import moved_in
from thegame.ui.board import Scene
from thegame.ui.board.advice import offered
from thegame.ui.board.blocks import Text
from thegame.ui.board.two_turns import TwoTurns, two_turns_sheet
from thegame.ui.browser import Address, Event, Hello
from thegame.ui.loop import keeping
from thegame.ui.loop.page import News, Page, S
from thegame.ui.loop.state import State
from thegame.ui.questions import Advance, Answer, Question

Message: TypeAlias = Event | Answer | Advance | Hello | News

GAME: Final = "game"
"""The address's parameter that names the game's entry in the owner's library."""


def arrived(page: Page[S], blank: State) -> S:
    state = page.arrive(blank).following(blank)
    return replace(state, bookmark=Bookmark(page.visit.params.get(GAME, "")[:40]))


def advanced(page: Page[S], state: S, message: Message) -> S:
    """The next state. A refused message changes only `error`."""
    try:
        state = _updated(page, state, message)
        state = _kept(page, state)
    except GameError as error:
        state = replace(state, error=error)
    return _tidied(page, state)


def open_questions(page: Page[S], state: S) -> list[Question]:
    return [question for question in _questions(page, state) if question not in state.answers]


def _questions(page: Page[S], state: S) -> list[Question]:
    return [*page.questions(state), *(state.two_turns.questions if state.two_turns else ())]


def address_of(page: Page[S], state: S) -> Address:
    address = page.address(state)
    return {**address, GAME: state.bookmark.name or None} if address else address


def scene_of(page: Page[S], state: S) -> Scene:
    """The page's scene with its failures: where the eye is for a refusal, and above the table for the store."""
    say, scene = page.visit.say, page.scene(state)
    if state.two_turns:
        scene = replace(scene, sheet=two_turns_sheet(say, state.two_turns, state.answers, scene.names))
    if _is_in_doubt(state) and state.bookmark.record and page.asks_whose(state):
        # Above the table it would push the pictures off the screen. It also gives way to the coach's words.
        question = keeping.whose_game(say, state.bookmark.record)
        scene = replace(scene, panel=[*scene.panel, question] if scene.gist else [question, *scene.panel])
    if state.trouble:
        scene = replace(scene, notice=[Text(say.error(state.trouble), "warn"), *scene.notice])
    return replace(scene, error=say.error(state.error)) if state.error else scene


def _is_in_doubt(state: State) -> bool:
    return (entry := state.library[state.bookmark.name]) is not None and entry.doubtful


def _updated(page: Page[S], state: S, message: Message) -> S:
    if isinstance(message, Hello):
        return page.loaded(replace(state, library=moved_in(state.library, message.texts, state.now)))
    if isinstance(message, Event) and message.action == "wake":
        return state
    if isinstance(message, Event) and message.action == "claim" and state.bookmark.record and _is_in_doubt(state):
        return keeping.with_claim(state, state.bookmark.name, message.value)
    if isinstance(message, Event) and message.action == "risks":
        return replace(state, risks_in_sight=message.value == "on")
    if (
        isinstance(message, Event)
        and message.action == "more"
        and (advice := offered(page.scene(state).panel, message.value))
    ):
        return replace(state, two_turns=TwoTurns.of(advice))
    if isinstance(message, Event) and state.two_turns and message.action.startswith(("two-turns-", "close")):
        return replace(
            state, two_turns=None if message.action == "close" else state.two_turns.after(message.action, message.value)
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
    if not state.loaded or (record := page.record(state)) is None:
        return state
    library, bookmark, latest = keep(state.library, state.bookmark, record, state.now)
    if latest is not record:
        state = page.caught_up(state, latest)
    if bookmark is not state.bookmark:
        state = replace(state, library=library, bookmark=bookmark)
    return keeping.with_review(state, review) if (review := page.review(state)) else state


def _tidied(page: Page[S], state: S) -> S:
    """Without the answers and the progress that nobody asks for any more."""
    wanted = set(_questions(page, state))
    answers = {question: result for question, result in state.answers.items() if question in wanted}
    shares = {question: share for question, share in state.shares.items() if question in wanted - answers.keys()}
    same = len(answers) == len(state.answers) and len(shares) == len(state.shares)
    return state if same else replace(state, answers=answers, shares=shares)
