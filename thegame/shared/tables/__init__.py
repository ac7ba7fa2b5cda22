"""Tables at which each person has a browser of their own. The deal stays here until the game is over."""

from thegame.shared.tables.hall import PULSE_SECONDS, Hall, SharedTable, key_of, secret_seed, server_hall
from thegame.shared.tables.party import CARD_SECONDS, Party
from thegame.shared.tables.scores import scores_csv

__all__ = [
    "CARD_SECONDS",
    "PULSE_SECONDS",
    "Hall",
    "Party",
    "SharedTable",
    "key_of",
    "scores_csv",
    "secret_seed",
    "server_hall",
]
