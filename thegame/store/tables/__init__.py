"""Tables at which each person has a browser of their own. The deal stays here until the game is over."""

from thegame.store.tables.registry import PULSE_SECONDS, SharedTable, Tables, secret_seed, server_tables
from thegame.store.tables.state import TableState

__all__ = ["PULSE_SECONDS", "SharedTable", "TableState", "Tables", "secret_seed", "server_tables"]
