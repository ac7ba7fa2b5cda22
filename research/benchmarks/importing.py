"""Importing an export of 2,000 whole games into the store, beside one of 200. It should take ten times as long."""

from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from research.benchmarks import Measurement, seconds
from thegame.bots import load_bot, play_out
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import Rules
from thegame.store.database import Store
from thegame.store.library import Entry, Library
from thegame.store.library.archive import imported, write_archive
from thegame.store.library.games import LOCAL, read_library, save_library


def run(few: int = 200) -> list[Measurement]:
    now, many = datetime.now(UTC), 10 * few
    games = (play_out(Game.deal(Rules(1 + seed % 3), seed), load_bot("greedy")) for seed in range(many))
    library = Library().with_entries({f"g{n}": Entry.new(Record.of(game), now) for n, game in enumerate(games)})
    short, long = (_importing(write_archive(library, list(library.entries)[:n]).encode(), now) for n in (few, many))
    return [
        Measurement(f"importing {few} games", short, "s"),
        Measurement(f"importing {many} games", long, "s"),
        Measurement("ten times the games", long / short, "times as long", at_most=12),
    ]


def _importing(file: bytes, now: datetime) -> float:
    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        taken = seconds(lambda: save_library(store, LOCAL, imported(read_library(store, LOCAL), file, now).library))
        store.close()
    return taken
