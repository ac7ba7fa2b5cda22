"""A state as the parts of a record in the store. A move rewrites only the game."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Final

from thegame.engine.notation import from_link, to_link
from thegame.engine.rules import Rules
from thegame.shared.tables.state import Ending, Score, TableState, Wish
from thegame.table import Table

VERSION: Final = 1

_PLAIN: Final = ("host", "founder", "people", "coaching", "pace", "room", "deal", "line")


def changed_parts(state: TableState, before: TableState | None) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    if before is None or _company(state) != _company(before):
        parts["party"] = _company(state)
    if state.table and not (before and before.table and before.table.record is state.table.record):
        parts["game"] = to_link(state.table.record)
    if state.ending and not (before and before.ending is state.ending):
        parts["ending"] = [to_link(state.ending.record), state.ending.holders]
    return parts


def state_in(parts: Mapping[str, Any]) -> TableState:
    """Raises ValueError, KeyError or TypeError if they are damaged or of a later release."""
    company, game, ending = parts["party"], parts.get("game"), parts.get("ending")
    if company["version"] != VERSION:
        raise ValueError(f"it has version {company['version']}, and this release reads {VERSION}")
    wish = company["wish"]
    return TableState(
        Rules(**company["rules"]),
        tuple(company["holders"]),
        tuple(company["bots"]),
        lent=frozenset(company["lent"]),
        table=Table.of(from_link(game)) if game else None,
        wish=Wish(wish[0], frozenset(wish[1])) if wish else None,
        scores=tuple(Score(deal, tuple(names), *rest) for deal, names, *rest in company["scores"]),
        ending=Ending(from_link(ending[0]), tuple(ending[1])) if ending else None,
        **{name: company[name] for name in _PLAIN},
    )


def _company(state: TableState) -> dict[str, Any]:
    return {
        "version": VERSION,
        "rules": asdict(state.rules),
        "holders": state.holders,
        "bots": state.bots,
        "lent": sorted(state.lent),
        "wish": state.wish and [state.wish.seat, sorted(state.wish.agreed)],
        "scores": state.scores,
        **{name: getattr(state, name) for name in _PLAIN},
    }
