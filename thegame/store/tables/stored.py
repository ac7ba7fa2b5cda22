"""A table's state as the parts of a record in the store. A move rewrites only the game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Final, get_type_hints

import msgspec

from thegame.engine.notation import from_link, to_link
from thegame.store.tables.state import TableState, Unfiled
from thegame.table import PARTNER, Table

VERSION: Final = 2

_PEOPLE: Final = "party"
"""The part that holds the version, and all that seldom changes."""
_PEOPLES_FIELDS: Final = (
    *("rules", "holders", "bots", "lent", "host", "founder", "people", "owners"),
    *("coaching", "pace", "room", "contested", "deal", "line", "wish", "scores"),
)


def changed_parts(state: TableState, before: TableState | None) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    if before is None or _people(state) != _people(before):
        parts[_PEOPLE] = _people(state)
    if state.table and not (before and before.table and before.table.record is state.table.record):
        parts |= {"game": to_link(state.table.record), "players": state.players, "heard": state.heard}
    if before is None or before.unfiled != state.unfiled:
        parts["unfiled"] = [[number, deal, to_link(record), turns] for number, deal, record, turns in state.unfiled]
    return parts


def state_in(parts: Mapping[str, Any]) -> TableState:
    """Raises ValueError, KeyError or TypeError if they are damaged or of a later release."""
    people, game = parts[_PEOPLE], parts.get("game")
    if people["version"] not in (1, VERSION):
        raise ValueError(f"it has version {people['version']}, and this release reads up to {VERSION}")
    types = get_type_hints(TableState)
    fields = {name: msgspec.convert(people[name], types[name]) for name in _PEOPLES_FIELDS if name in people}
    state = TableState(**fields, table=Table.of(from_link(game)) if game else None)
    if people["version"] == 1:
        return _from_version_1(state, parts.get("ending"))
    return replace(
        state,
        players=tuple(map(tuple, parts["players"])) if game else (),
        heard=tuple(parts.get("heard", ())),
        unfiled=tuple(
            Unfiled(number, deal, from_link(link), {person: tuple(own) for person, own in turns.items()})
            for number, deal, link, turns in parts["unfiled"]
        ),
    )


def _from_version_1(state: TableState, ending: list[Any] | None) -> TableState:
    """It did not say who played each turn, so a seat's turns go to whoever had the seat last."""

    def players(table: Table, holders: list[str] | tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
        last = {seat: table.record.bots.get(seat) or holders[seat - 1] or PARTNER for seat in state.rules.seats}
        return tuple((last[turn.seat],) for turn in table.turns if turn.plays or turn.end)

    state = replace(state, contested=bool(state.room))
    if ending:
        table, holders = Table.of(from_link(ending[0])), tuple(ending[1])
        ended = replace(state, table=table, holders=holders, players=players(table, holders))
        state = replace(state, unfiled=replace(ended, deal=state.scores[-1].deal).with_game_unfiled().unfiled)
    return replace(state, players=players(state.table, state.holders)) if state.table else state


def _people(state: TableState) -> dict[str, Any]:
    fields = {name: msgspec.to_builtins(getattr(state, name)) for name in _PEOPLES_FIELDS}
    return {"version": VERSION, **fields}
