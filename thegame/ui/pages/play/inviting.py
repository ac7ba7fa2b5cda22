"""The two ways from Play to a shared table: opening one, and typing its code."""

from typing import Final

from thegame.shared.tables import TableState, server_tables
from thegame.ui.browser import Event
from thegame.ui.pages.play.state import Seat
from thegame.ui.runtime import Go
from thegame.ui.visit import Visit

TABLE: Final = "table"
"""The address's parameter that names a shared table, or holds its code."""


def invitation(visit: Visit, seat: Seat, event: Event) -> Go | None:
    if event.action == "invite":
        # The host takes seat 1, and the bots keep their order.
        rules, bots = seat.table.game.rules, seat.table.record.bots
        state = TableState.of(rules, dict(enumerate(bots.values(), rules.players - len(bots) + 1)))
        table = server_tables().invite(state, visit.browser, visit.owner)
    elif event.action == "join":
        table = server_tables().find(seat.form.code, visit.browser)
    else:
        return None
    return Go(visit.link("play", **{TABLE: table.name}))
