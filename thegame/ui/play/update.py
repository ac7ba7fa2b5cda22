"""The one way in which a table changes. Pure: no clock, no dice and no thread."""

from contextlib import suppress
from dataclasses import replace
from typing import Final

from thegame.engine.errors import GameError
from thegame.engine.notation import Record, from_link, read
from thegame.engine.rules import END_TURN, Play, Request, Strength
from thegame.ui.board import Event
from thegame.ui.play import coaching, moves, seating
from thegame.ui.play.questions import Advance, Answer
from thegame.ui.play.state import Counsel, Mode, Table

SHEETS: Final = ("new", "rules", "share")

_OF_ONE_TURN: Final = ("select", "play", "end-turn", "undo", "ask", "tick", "go-on")
"""These mean something else in another turn, so a late one is dropped."""


def update(table: Table, event: Event | Answer | Advance, spare_seed: int = 0) -> Table:
    """The table after an event. A refused event changes only `error`. A random deal uses `spare_seed`."""
    if isinstance(event, Advance):
        current = event.question in table.open_questions
        return replace(table, counsel=replace(table.counsel, share=event.share)) if current else table
    if isinstance(event, Answer):
        return _tidied(coaching.answered(table, event))
    if event.action in _OF_ONE_TURN and event.revision != table.revision:
        return table
    if event.action in ("recall", "storage-blocked"):
        return _recalled(table, event.data)
    if event.action == "tick":
        return _tidied(moves.bot_plays(table)) if table.moving_bot and not (table.paused or table.sheet) else table
    try:
        return _tidied(_at_table(replace(table, error=None), event, spare_seed))
    except GameError as error:
        return replace(table, error=error)


def _at_table(table: Table, event: Event, spare_seed: int) -> Table:
    free = table.my_turn and table.counsel.held is None
    match event:
        case Event("select", card=card) if free:
            return replace(table, selected=card if card in table.view.hand else None)
        case Event("play", card=int(card), pile=pile) if free and pile is not None and card in table.view.hand:
            return coaching.attempt(table, Play(card, pile))
        case Event("end-turn") if free:
            return coaching.attempt(table, END_TURN)
        case Event("undo"):
            return moves.undo(table)
        case Event("ask", value, pile=pile) if table.may_ask and pile is not None and value in tuple(Strength):
            return moves.person_asks(table, Request(table.viewer, Strength(value), pile))
        case Event("pause", value):
            return replace(table, paused=value != "off")
        case Event("hint" | "why" | "deeper" | "cancel" | "go-on" | "rethink" | "show-me" as action):
            return coaching.consult(table, action)
        case Event("cover") if len(table.people) > 1 and not table.over:
            return replace(table, covered=True, selected=None, counsel=Counsel())
        case Event("look", value) if table.covered and value in map(str, table.people):
            return replace(table, covered=False, viewer=int(value))
        case Event("first", value) if table.choosing and value in map(str, table.game.rules.seats):
            return _started(table, seating.redealt(table.record, first=int(value), practice=table.record.practice))
    return _around_table(table, event, spare_seed)


def _around_table(table: Table, event: Event, spare_seed: int) -> Table:
    match event:
        case Event("tracker"):
            return replace(table, settings=replace(table.settings, tracker=not table.settings.tracker))
        case Event("coach" | "speed" as name, value):
            table = replace(table, settings=seating.with_setting(table.settings, name, value))
            return replace(table, counsel=Counsel()) if table.settings.coach is Mode.OFF else table
        case Event("sheet", value) if value in SHEETS:
            return replace(table, sheet=value)
        case Event("help"):
            return replace(table, sheet="rules")
        case Event("close"):
            return replace(table, sheet="")
        case Event(action, value) if action.startswith("form-"):
            return replace(table, form=seating.filled(table.form, action.removeprefix("form-"), value))
        case Event("deal") if table.sheet == "new":
            return _started(table, seating.dealt(table.form, spare_seed), choosing=True)
        case Event("next-deal") if table.over:
            same_company = seating.seat(table.record, table.settings).form
            return _started(table, seating.dealt(same_company, spare_seed), choosing=True)
        case Event("same-deal") if table.over:
            return _started(table, seating.redealt(table.record, first=1, practice=True), choosing=True)
        case Event("upload", data=data):
            return _started(table, read(data))
        case Event("resume") if table.earlier:
            return replace(_started(table, table.earlier), earlier=None)
    return table


def _started(table: Table, record: Record, *, choosing: bool = False) -> Table:
    """Nothing survives into the next game but the settings, and the way back to an unfinished one."""
    earlier = table.earlier if table.untouched else None if table.over else table.record
    fresh = seating.seat(record, table.settings, choosing=choosing)
    return replace(fresh, earlier=earlier, search_ready=table.search_ready)


def _recalled(table: Table, stored: bytes) -> Table:
    """Offer the game that the browser has kept, if it is unfinished and nothing has been played here."""
    with suppress(GameError):
        record = from_link(stored.decode(errors="replace"))
        if table.untouched and record.game and record.game.outcome is None and record.game.order != table.game.order:
            return replace(table, earlier=record)
    return table


def _tidied(table: Table) -> Table:
    """Forget the answers that nobody asks for any more."""
    if all(question in table.questions for question in table.answers):
        return table
    return replace(
        table, answers={asked: result for asked, result in table.answers.items() if asked in table.questions}
    )
