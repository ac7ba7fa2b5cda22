"""How a game comes to the table: from the form, an address, a link or a file."""

import re
from collections.abc import Mapping
from dataclasses import replace

from thegame.bots import BOT_NAMES
from thegame.engine.deals import LAST_SEED
from thegame.engine.errors import GameError, ImpossiblePosition, phrase
from thegame.engine.game import Game
from thegame.engine.notation import Record, from_link
from thegame.engine.rules import HAND_SIZES, MINIMUMS, MOST_PLAYERS, RULE_SETS
from thegame.language.names import PERSON
from thegame.store.library import link_of
from thegame.table import PARTNER, PEOPLE_ONLY, Table
from thegame.ui import routes
from thegame.ui.browser import Address, whole_number
from thegame.ui.play.state import Form, Mode, PlayState, Settings, Speed


def arrive(params: Mapping[str, str], settings: Settings, spare_seed: int) -> PlayState:
    """The seat that an address names. A broken address gets a fresh game, and its cause."""
    settings = settings_in(params, settings)
    try:
        if params.get("g"):
            seat = seated(from_link(params["g"]), settings, choosing=params.get("start") == "choose")
            return replace(seat, paused="paused" in params)
        rules = routes.rules_of(params)
        form = Form.of((PERSON, *[PARTNER] * (rules.players - 1)), rules, params.get("seed", ""))
        return seated(dealt(form, spare_seed), settings)
    except GameError as error:
        return replace(seated(dealt(Form(), spare_seed), settings), error=error)


def address(state: PlayState) -> Address:
    """The link carries no comments, which could take it past its limit. The library has them."""
    return dict.fromkeys(("seed", "table", *routes.RULE_PARAMETERS)) | {
        "g": link_of(state.table.record, worded=False),
        "start": "choose" if state.table.choosing else None,
        "paused": "1" if state.paused and state.table.moving_bot else None,
        **settings_address(state.settings),
    }


def settings_in(params: Mapping[str, str], settings: Settings) -> Settings:
    for name in ("coach", "speed", "tracker"):
        settings = with_setting(settings, name, params.get(name, ""))
    return settings


def settings_address(settings: Settings) -> Address:
    return {
        "coach": None if settings.coach is Settings.coach else settings.coach.value,
        "speed": None if settings.speed is Settings.speed else settings.speed.value,
        "tracker": None if settings.tracker else "off",
    }


def seated(record: Record, settings: Settings, *, choosing: bool = False) -> PlayState:
    """A clean seat at a record's table: the mover's if that is a person's."""
    table = Table.of(record, choosing=choosing)
    mover, people = table.game.mover, table.people
    number = mover if mover in people else next(iter(people), 1)
    return PlayState(table, number, covered=len(people) > 1 and not table.over, settings=settings, form=form_of(table))


def form_of(table: Table) -> Form:
    """The form that deals for the same company."""
    rules = table.game.rules
    return Form.of(tuple(table.record.bots.get(seat, PERSON) for seat in rules.seats), rules)


def dealt(form: Form, spare_seed: int) -> Record:
    typed = re.sub(r"[\s,_]", "", form.seed)
    if typed and not re.fullmatch(r"[0-9]{1,30}", typed):
        template = phrase("A seed is a whole number from 0 to {last}, not {seed}.")
        raise ImpossiblePosition(template, last=LAST_SEED, seed=form.seed[:40])
    game = Game.deal(form.chosen_rules, int(typed) if typed else spare_seed)
    bots = {seat: name for seat, name in enumerate(form.seats, 1) if name != PERSON}
    return Record.of(game, bots=bots, extras={} if bots or len(form.seats) == 1 else PEOPLE_ONLY)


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
        case ("fire", _, _):
            return replace(form, fire=value == "on")
        case ("hand", _, "size") if not value or whole_number(value) in HAND_SIZES:
            return replace(form, hand_size=whole_number(value))
        case ("minimum", _, _) if not value or whole_number(value) in MINIMUMS:
            return replace(form, minimum=whole_number(value))
        case ("seed", _, _):
            return replace(form, seed=value[:100])
        case ("code", _, _):
            return replace(form, code=value[:100])
    return form
