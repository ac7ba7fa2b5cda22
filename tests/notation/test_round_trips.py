"""Whatever the pages save comes back equal, without the forgiving reader's help."""

import tracemalloc
from dataclasses import replace
from pathlib import Path

import pytest

from tests.notation.records import page_record
from thegame import Game, Pile, Request, Rules, Strength
from thegame.engine import notation
from thegame.engine.notation import Record, from_link, read, to_link, write

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def no_guessing(monkeypatch):
    monkeypatch.delattr(notation, "read_typed")


@pytest.mark.usefixtures("no_guessing")
@pytest.mark.parametrize("seed", [*range(20), *(pytest.param(n, marks=pytest.mark.slow) for n in range(20, 200))])
def test_a_record_comes_back_equal_from_a_file_and_a_link(seed):
    record = page_record(seed)
    for back in (read(write(record).encode()), from_link(to_link(record))):
        assert (back, back.warnings) == (record, ())


@pytest.mark.usefixtures("no_guessing")
def test_the_files_of_earlier_releases_are_read_exactly():
    files = sorted(SAMPLES.glob("*.game"))
    assert len(files) >= 6
    for file in files:
        assert write(read(file.read_bytes().replace(b"\n", b"\r\n"))) == file.read_text(encoding="utf-8")
    assert from_link((SAMPLES / "link-1.txt").read_text(encoding="ascii")).game.seed == 42


@pytest.mark.parametrize("seed", range(20))
def test_a_saved_file_still_reads_once_it_is_edited(seed):
    saved = write(page_record(seed)).replace("\u200b", "").replace("\u200e", "").replace("\u202e", "")
    edited = saved.replace("\n1. ", "\nTurn 1: ") + "\n# from Friday\n"
    assert read(edited) == read(saved)


def test_a_key_of_format_3_that_was_kept_as_unknown_gains_no_meaning():
    old = read("format: thegame 1\nplayers: 2\nrules: standard\nseed: 1\nname-1: Ann\n")
    named = read(write(replace(old, names={2: "Bob"})))
    assert (old.names, named.names, named.extras) == ({}, {2: "Bob"}, {"old-name-1": "Ann"})


@pytest.mark.parametrize("seed", range(8))
def test_the_history_has_each_moment_with_its_own_past(seed):
    record = page_record(seed)
    for count in {0, len(record.steps) // 2, len(record.steps)}:
        then = replace(record, game=record.game and record.game.rewound(count), seen=record.seen[:count])
        assert record.history[count].history == then.view.history
        assert record.game is None or (record.games[count], record.history[count]) == (then.game, then.view)


@pytest.mark.slow
def test_memory_grows_no_faster_than_the_requests():
    def peak(requests):
        game = Game.deal(Rules(2), 1).after([Request(2, Strength.CAREFUL, Pile.A)] * requests)
        tracemalloc.start()
        try:
            for record in (Record.of(game), Record.of(game.rewound().view(), game.steps)):
                assert len(record.history) == requests + 1 and record.turns
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1600) < 5 * peak(400)
