"""Whatever a reader is given, it answers or raises one of our own errors, which both languages can word."""

from datetime import datetime
from pathlib import Path

import pytest

from tests.fuzzing import damaged, dice
from thegame import GameError
from thegame.course.lessons import read_lesson
from thegame.course.progress import read_progress, write_progress
from thegame.engine.notation import from_link, read, write
from thegame.language import translator
from thegame.store.library import Library
from thegame.store.library.archive import imported
from thegame.ui.classroom.first_release import read_entries

SAMPLES = Path(__file__).with_name("samples")

TYPED = {
    "typed game": "> 2 players, deal #7\n> Ann: 5, 10 on A (drew 27, 12); Bob: C96 B15\n> - Turn 3\n> 12 → A ...",
    "typed position": "Стопки: A14 B27 C86 D69\nРука = [8, 21, 35,\n44, 58, 63, 72 и 91]\nВ колоде 40 карт\n21 на A…",
    "typed link": "See <http://tutor/?players=2&seed=7>.\n1. 5a 10a 2. 96c 15b",
}

# A sample, its reader, and its writer if it has one.
FORMATS = {
    "game-1.game": (read, write),
    "position-1.game": (read, write),
    "followed-1.game": (read, write),
    "game-2.game": (read, write),
    "followed-2.game": (read, write),
    "game-3.game": (read, write),
    "link-1.txt": (from_link, None),
    "lesson-1.toml": (lambda text: read_lesson("mine.toml", text), None),
    "lesson-2.toml": (lambda text: read_lesson("mine.toml", text), None),
    "progress-1.json": (read_progress, write_progress),
    "progress-2.json": (read_progress, write_progress),
    "library-1.json": (lambda text: imported(Library(), text.encode(errors="replace"), datetime.now()), None),
    "classroom-entries-1.json": (read_entries, None),
    **dict.fromkeys(TYPED, (read, write)),
}


@pytest.mark.parametrize("sample", FORMATS)
def test_damage_is_refused_in_words_or_read_as_something_that_can_be_saved(sample):
    (reader, writer), text = FORMATS[sample], TYPED.get(sample) or (SAMPLES / sample).read_text(encoding="utf-8")
    for rng in dice(60):
        try:
            found = reader(damaged(text, rng))
        except GameError as error:
            assert translator("ru").error(error) != str(error)
        else:
            assert writer is None or reader(writer(found)) == found
