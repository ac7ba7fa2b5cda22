"""Tables at which each person has a browser of their own. The deal stays here until the game is over."""

from thegame.shared.tables.registry import PULSE_SECONDS, SharedTable, Tables, secret_seed, server_tables
from thegame.shared.tables.scores import scores_csv
from thegame.shared.tables.state import TableState

server_hall = server_tables

__all__ = [
    "PULSE_SECONDS",
    "SharedTable",
    "TableState",
    "Tables",
    "scores_csv",
    "secret_seed",
    "server_hall",
    "server_tables",
]
