"""How a game comes to the table: from the form, an address, a link or a file."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from thegame.bots import BOT_NAMES
from thegame.engine.deals import LAST_SEED
from thegame.engine.errors import GameError, ImpossiblePosition, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, from_link, to_link
from thegame.engine.rules import MOST_PLAYERS, RULE_SETS, Rules
from thegame.ui.numbers import whole_number
from thegame.ui.play.moves import settled
from thegame.ui.play.state import PARTNER, PERSON, Form, Mode, Settings, Speed, Table

_PEOPLE_ONLY: Final = {"hot-seat": "on"}
"""Tells a table of people from a file that does not say who played."""


def arrive(params: Mapping[str, str], spare_seed: int) -> Table:
    """The table that an address names. A broken address gets a fresh game, and its cause."""
    settings = Settings()
    for name in ("coach", "speed", "tracker"):
        settings = with_setting(settings, name, params.get(name, ""))
    try:
        if params.get("g"):
            return seat(from_link(params["g"]), settings, choosing=params.get("start") == "choose")
        players = params.get("players", "2").strip()
        if not (count := whole_number(players)):
            raise ImpossiblePosition(phrase("The game is for 1 to 5 players, not {players}."), players=players[:40])
        rules = Rules(count, params.get("rules", "standard").strip().lower())
        form = Form((PERSON, *[PARTNER] * (rules.players - 1)), rules.name, seed=params.get("seed", ""))
        return seat(dealt(form, spare_seed), settings)
    except GameError as error:
        return replace(seat(dealt(Form(), spare_seed), settings), error=error)


def address(table: Table) -> dict[str, str | None]:
    """The parameters from which `arrive` rebuilds the table. None marks those that the address must not have."""
    settings = table.settings
    return dict.fromkeys(("seed", "players", "rules")) | {
        "g": link(table.record),
        "start": "choose" if table.choosing else None,
        "coach": None if settings.coach is Settings.coach else settings.coach.value,
        "speed": None if settings.speed is Settings.speed else settings.speed.value,
        "tracker": None if settings.tracker else "off",
    }


def link(record: Record) -> str:
    """The game without its comments, which could take a link past its limit."""
    extras = _PEOPLE_ONLY if _people_only(record) else {}
    return to_link(Record(record.game, bots=record.bots, practice=record.practice, extras=extras))


def seat(record: Record, settings: Settings, *, choosing: bool = False) -> Table:
    """A clean table for a record. If it names no bots, the visitor takes seat 1 and the expert the others."""
    game = record.game
    if game is None:
        raise GameError(phrase("This is a position without a deal, so it cannot be played on. Open it under Review."))
    if record.bots or _people_only(record):
        bots = {seat: name if name in BOT_NAMES else PARTNER for seat, name in record.bots.items()}
    else:
        bots = dict.fromkeys(game.rules.seats[1:], PARTNER)
    people = [seat for seat in game.rules.seats if seat not in bots]
    table = Table(
        replace(record, bots=bots),
        record.turns,
        viewer=game.mover if game.mover in people else next(iter(people), 1),
        covered=len(people) > 1 and game.outcome is None,
        choosing=choosing and bool(people) and game.rules.players > 1 and not game.steps,
        settings=settings,
        form=Form(tuple(bots.get(seat, PERSON) for seat in game.rules.seats), game.rules.name, game.rules.requests),
    )
    return settled(table)


def dealt(form: Form, spare_seed: int) -> Record:
    typed = re.sub(r"[\s,_]", "", form.seed)
    if typed and not re.fullmatch(r"[0-9]{1,30}", typed):
        template = phrase("A seed is a whole number from 0 to {last}, not {seed}.")
        raise ImpossiblePosition(template, last=LAST_SEED, seed=form.seed[:40])
    game = Game.deal(Rules(len(form.seats), form.rules, form.requests), int(typed) if typed else spare_seed)
    bots = {seat: name for seat, name in enumerate(form.seats, 1) if name != PERSON}
    return Record.of(game, bots=bots, extras={} if bots or len(form.seats) == 1 else _PEOPLE_ONLY)


def redealt(record: Record, *, first: int, practice: bool) -> Record:
    """The same deal and the same company, from the first card."""
    assert record.game is not None
    game = Game.deal(record.rules, record.game.seed, deck=record.game.order, first=first)
    return Record.of(game, bots=record.bots, practice=practice, extras=_PEOPLE_ONLY if _people_only(record) else {})


def with_setting(settings: Settings, name: str, value: str) -> Settings:
    match name:
        case "coach" if value in tuple(Mode):
            return replace(settings, coach=Mode(value))
        case "speed" if value in tuple(Speed):
            return replace(settings, speed=Speed(value))
        case "tracker" if value in ("on", "off"):
            return replace(settings, tracker=value == "on")
    return settings


def filled(form: Form, entry: str, value: str) -> Form:
    """The form after one of its entries has changed."""
    seats = form.seats
    match entry.partition("-"):
        case ("players", _, _) if 1 <= (players := whole_number(value) or 0) <= MOST_PLAYERS:
            return replace(form, seats=(*seats, *[PARTNER] * players)[:players])
        case ("seat", _, number) if value in (PERSON, *BOT_NAMES):
            chosen = whole_number(number)
            return replace(form, seats=tuple(value if seat == chosen else was for seat, was in enumerate(seats, 1)))
        case ("rules", _, _) if value in RULE_SETS:
            return replace(form, rules=value)
        case ("requests", _, _):
            return replace(form, requests=value != "off")
        case ("seed", _, _):
            return replace(form, seed=value[:100])
    return form


def _people_only(record: Record) -> bool:
    return _PEOPLE_ONLY.items() <= record.extras.items()
