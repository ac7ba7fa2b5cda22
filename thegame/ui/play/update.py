"""What each click, key and tick does to a seat."""

from dataclasses import replace
from typing import Final

from thegame.engine.deals import seed_of_day
from thegame.engine.errors import GameError
from thegame.engine.notation import Record, read
from thegame.engine.rules import END_TURN, Play, Request, Strength
from thegame.store.library import Bookmark
from thegame.ui.browser import Event
from thegame.ui.play import arrival, coaching, moves
from thegame.ui.play.state import Counsel, Mode, Seat

SHEETS: Final = ("new", "rules", "share")

_OF_ONE_TURN: Final = ("select", "play", "end-turn", "burn", "undo", "undo-turns", "redo", "ask", "tick", "go-on")
"""These mean something else in another turn, so a late one is dropped."""


def update(seat: Seat, event: Event) -> Seat:
    table = seat.table
    if event.action in _OF_ONE_TURN and event.revision != table.revision:
        return seat
    free = seat.my_turn and seat.counsel.held is None
    match event:
        case Event("tick") if table.moving_bot and not (seat.paused or seat.sheet):
            return moves.bot_plays(seat)
        case Event("select", card=card) if free:
            return replace(seat, selected=card if card in seat.view.hand else None)
        case Event("play", card=int(card), pile=pile) if free and pile is not None and card in seat.view.hand:
            return coaching.attempt(seat, Play(card, pile))
        case Event("end-turn") if free and seat.view.due and not seat.view.owed:
            return replace(seat, sheet="fire")
        case Event("end-turn") if free:
            return coaching.attempt(seat, END_TURN)
        case Event("burn") if free and seat.sheet == "fire":
            return coaching.attempt(replace(seat, sheet=""), END_TURN)
        case Event("undo") if seat.may_undo and moves.undoes_another_person(seat):
            return replace(seat, sheet="undo")
        case Event("undo" | "undo-turns"):
            return moves.undo(seat)
        case Event("redo") if seat.undone:
            return moves.moved_to(seat, seat.undone)
        case Event("ask", value, pile=pile) if seat.may_ask and pile is not None and value in tuple(Strength):
            return replace(seat, table=table.after(Request(seat.number, Strength(value), pile)))
        case Event("pause", value):
            return replace(seat, paused=value != "off")
        case Event("hint" | "why" | "deeper" | "cancel" | "go-on" | "rethink" | "show-me" as action):
            return coaching.consult(seat, action)
        case Event("cover") if len(seat.sharers) > 1 and not table.over:
            return replace(seat, covered=True, selected=None, counsel=Counsel())
        case Event("look", value) if seat.covered and value in map(str, seat.sharers):
            return replace(seat, covered=False, number=int(value), counsel=Counsel())
        case Event("first", value) if table.choosing and value in map(str, table.game.rules.seats):
            return _started(seat, table.redealt(first=int(value), practice=table.record.practice))
    return _around_table(seat, event)


def caught_up(seat: Seat, record: Record) -> Seat:
    """With the moves of another tab or a later visit. Bots then wait, so that only one tab plays them."""
    if record.steps == seat.table.game.steps:
        return replace(seat, table=replace(seat.table, record=record))
    later = arrival.seated(record, seat.settings).following(seat)
    return replace(later, paused=bool(later.table.moving_bot), sheet=seat.sheet, form=seat.form)


def resumable(seat: Seat) -> str:
    """The name of a kept game to offer: the one that goes on from here, else at a fresh table the latest unfinished."""
    if not seat.owns_game:
        return ""
    if seat.undone or seat.bookmark.later or seat.own_last_turn:
        return "" if seat.undone else seat.bookmark.later
    entries = seat.library.entries.items()
    return next((name for name, each in entries if each.dealt and not each.over and name != seat.bookmark.name), "")


def _around_table(seat: Seat, event: Event) -> Seat:
    table = seat.table
    match event:
        case Event("tracker"):
            return replace(seat, settings=replace(seat.settings, tracker=not seat.settings.tracker))
        case Event("coach" | "speed" as name, value):
            seat = replace(seat, settings=arrival.with_setting(seat.settings, name, value))
            return replace(seat, counsel=Counsel()) if seat.settings.coach is Mode.OFF else seat
        case Event("sheet", value) if value in SHEETS:
            return replace(seat, sheet=value)
        case Event("close"):
            return replace(seat, sheet="")
        case Event(action, value) if action.startswith("form-"):
            return replace(seat, form=arrival.filled(seat.form, action.removeprefix("form-"), value))
        case Event("deal" | "daily" as action) if seat.sheet == "new":
            form = seat.form if action == "deal" else replace(seat.form, seed=str(seed_of_day(seat.now.date())))
            return _started(seat, arrival.dealt(form, seat.spare_seed), choosing=True)
        case Event("next-deal") if table.over:
            return _started(seat, arrival.dealt(arrival.form_of(table), seat.spare_seed), choosing=True)
        case Event("same-deal") if table.over:
            return _started(seat, table.redealt(first=1, practice=True), choosing=True)
        case Event("upload", data=data):
            record = read(data)
            return replace(_started(seat, record), error=GameError.joined(record.warnings))
        case Event("resume") if entry := seat.library[kept := resumable(seat)]:
            return replace(_started(seat, entry.record), bookmark=Bookmark(kept))
    return seat


def _started(seat: Seat, record: Record, *, choosing: bool = False) -> Seat:
    """Nothing survives into the next game but the settings."""
    return arrival.seated(record, seat.settings, choosing=choosing).following(seat)
