"""A party as the parts of a record in the store. A move rewrites only the game."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Final

from thegame.engine.notation import from_link, to_link
from thegame.engine.rules import Rules
from thegame.shared.tables.party import Ending, Party, Score, Wish
from thegame.table import Table

VERSION: Final = 1

_PLAIN: Final = ("host", "founder", "people", "coaching", "pace", "room", "deal", "line")


def changed_parts(party: Party, before: Party | None) -> dict[str, Any]:
    parts: dict[str, Any] = {}
    if before is None or _company(party) != _company(before):
        parts["party"] = _company(party)
    if party.table and not (before and before.table and before.table.record is party.table.record):
        parts["game"] = to_link(party.table.record)
    if party.ending and not (before and before.ending is party.ending):
        parts["ending"] = [to_link(party.ending.record), party.ending.holders]
    return parts


def party_in(parts: Mapping[str, Any]) -> Party:
    """Raises ValueError, KeyError or TypeError if they are damaged or of a later release."""
    company, game, ending = parts["party"], parts.get("game"), parts.get("ending")
    if company["version"] != VERSION:
        raise ValueError(f"it has version {company['version']}, and this release reads {VERSION}")
    wish = company["wish"]
    return Party(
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


def _company(party: Party) -> dict[str, Any]:
    return {
        "version": VERSION,
        "rules": asdict(party.rules),
        "holders": party.holders,
        "bots": party.bots,
        "lent": sorted(party.lent),
        "wish": party.wish and [party.wish.seat, sorted(party.wish.agreed)],
        "scores": party.scores,
        **{name: getattr(party, name) for name in _PLAIN},
    }
