"""The list of kept games, and its file."""

import json
from datetime import datetime
from pathlib import Path

import pytest

from tests.ui.tabs import Profile, Tab, blocks
from thegame.coach import review
from thegame.course.progress import read_progress
from thegame.engine.notation import read
from thegame.library import MOST_GAMES, Library
from thegame.library.archive import MOST_BYTES
from thegame.library.lines import LONGEST_WORDS
from thegame.ui.pages.games.page import GamesPage
from thegame.ui.pages.play.page import PlayPage
from thegame.ui.runtime.keeping import PROGRESS

SAMPLES = Path(__file__).parents[1] / "samples"
ARCHIVE = (SAMPLES / "library-1.json").read_bytes()


@pytest.fixture
def playing():
    return Tab(PlayPage, seed=42, players=1).lay("9a 63c").press("end-turn")


def name_of(tab):
    return tab.address["game"]


def test_it_lists_date_table_result_and_cards_lost(playing):
    shown = Tab(GamesPage, playing.profile).answer()
    ((heading, facts, loss),) = [[part["text"] for part in item["blocks"]] for item in blocks(shown.frame, "Item")]
    assert heading == "Unfinished, 96 cards to go"
    assert facts.endswith("· 1 player · Standard rules") and str(playing.state.now.year) in facts
    assert loss == f"Cards lost per turn: about {review(playing.state.table.game).loss_per_turn:.2f}"
    assert PROGRESS not in playing.profile.stored


def test_resume_and_review_lead_to_the_same_entry(playing):
    shown = Tab(GamesPage, playing.profile).press("review", name_of(playing)).press("resume", name_of(playing))
    assert shown.went[0].startswith("?page=review&g=")
    assert shown.followed(PlayPage).address | {"lang": None, "page": None} == playing.address | {
        "lang": None,
        "page": None,
    }


def test_a_new_title_reaches_the_open_table_and_survives_its_next_move(playing):
    shown = Tab(GamesPage, playing.profile).press("rename", name_of(playing))
    assert "at most 20000" in shown.press("title", "x" * (LONGEST_WORDS + 1)).press("retitle").frame["error"]
    shown.press("title", "<b>Mine</b> #1").press("retitle")
    playing.lay("22a")
    (entry,) = Library(playing.profile.stored).entries.values()
    assert (str(entry.record.title), len(entry.record.steps)) == ("<b>Mine</b> #1", 4)
    assert next(blocks(shown.frame, "Item"))["blocks"][0]["text"] == "<b>Mine</b> #1"


def test_a_deleted_game_stays_deleted_beside_an_open_table_until_undo(playing):
    before, name = dict(playing.profile.stored), name_of(playing)
    shown = Tab(GamesPage, playing.profile).press("delete", name)
    assert playing.press("hint").profile.stored == {} and "Deleted: Unfinished" in shown.words
    assert shown.press("restore", name).profile.stored == before


def test_format_1_of_the_export_opens_whole_and_importing_twice_adds_nothing():
    shown = Tab(GamesPage).press("import", data=ARCHIVE)
    assert "Imported 2 new games" in shown.words
    records = [entry.record for entry in Library(shown.profile.stored).entries.values()]
    assert records == [read((SAMPLES / name).read_bytes()) for name in ("game-1.game", "followed-1.game")]
    assert read_progress(shown.profile.stored[PROGRESS]) == read_progress((SAMPLES / "progress-1.json").read_bytes())
    exported = shown.press("export").downloads[0]["text"]
    assert json.loads(exported)["games"] == json.loads(ARCHIVE)["games"]
    assert "Imported 0 new games" in shown.press("import", data=exported.encode("utf-16")).words


def test_an_export_with_progress_of_version_2_opens_whole():
    sample = (SAMPLES / "library-1-progress-2.json").read_bytes()
    exported = Tab(GamesPage).press("import", data=sample).press("export").downloads[0]["text"]
    assert json.loads(exported) == json.loads(sample)


def changed(**parts):
    return json.dumps(json.loads(ARCHIVE) | parts).encode()


GAME = json.loads(ARCHIVE)["games"][0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ARCHIVE[:300], "cut short"),
        (b'{"recipes": []}', "not an export"),
        (changed(version=2), "newer"),
        (changed(games=[GAME, GAME | {"text": "seed: 42\n9a 9b"}]), "Game 2 of the file: Line 2"),
        (changed(games=[GAME | {"loss": float("nan")}]), "Game 1 of the file: A saved game is damaged"),
        (changed(games=[GAME] * (MOST_GAMES + 1)), "at most 200 games"),
        (b" " * (MOST_BYTES + 1), "larger than 12 MB"),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_its_cause_and_changes_nothing(playing, data, cause):
    before = dict(playing.profile.stored)
    assert cause in Tab(GamesPage, playing.profile).press("import", data=data).frame["error"]
    assert playing.profile.stored == before


def test_a_typed_game_is_imported_and_warnings_are_shown():
    shown = Tab(GamesPage).press("import", data=b"Seed 42\nMe: 9 on A, 63 on C\nwell done")
    assert "1 player · Standard rules · 1 turn\\nLine 3: “well done”" in shown.words
    assert len(Library(shown.profile.stored).entries) == 1 and "Read as" not in shown.press("noted").words
    assert "Game 1 of the file: Line 2: Unknown key" in (
        shown.press("import", data=changed(games=[GAME | {"text": "seed: 1\nmood: fine"}])).words
    )


def test_an_import_that_does_not_fit_drops_no_game(monkeypatch):
    monkeypatch.setattr("thegame.library.shelf.MOST_GAMES", 2)
    profile = Profile(Library().with_record(read("seed: 42\n9a ..."), datetime(2020, 1, 1)).texts)
    before = dict(profile.stored)
    assert "Delete some first" in Tab(GamesPage, profile).press("import", data=ARCHIVE).frame["error"]
    assert profile.stored == before


def test_show_more_lists_the_games_past_the_first_twenty():
    profile = Profile()
    for seed in range(21):
        tab = Tab(PlayPage, profile, seed=seed, players=1)
        play = tab.state.table.game.view().legal[0]
        tab.lay(f"{play.card}{play.pile.letter.lower()}")
    shown = Tab(GamesPage, profile)
    assert len([*blocks(shown.frame, "Item")]) == 20
    assert len([*blocks(shown.press("more").frame, "Item")]) == 21
