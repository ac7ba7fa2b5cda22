"""The list of kept games, and its file."""

import json
import threading
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.notation.records import page_record
from tests.ui.tabs import Profile, Tab, blocks
from thegame.coach import review
from thegame.course.progress import MOST_BYTES, Progress, read_progress
from thegame.engine.notation import Text, from_link, read, to_link
from thegame.store.library import Entry, Library
from thegame.store.library.games import file_game, save_library
from thegame.store.library.merging import LONGEST_WORDS
from thegame.ui.browser import Hello
from thegame.ui.games import GamesPage, Import
from thegame.ui.jobs import Job
from thegame.ui.keeping import GradeKept
from thegame.ui.play.page import PlayPage
from thegame.ui.review.page import ReviewPage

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
    assert loss == f"Cards lost per turn: {review(playing.state.table.game).loss_per_turn:.2f}"
    assert not playing.profile.library.progress.games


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
    (entry,) = playing.profile.library.entries.values()
    assert (str(entry.record.title), len(entry.record.steps)) == ("<b>Mine</b> #1", 4)
    assert next(blocks(shown.frame, "Item"))["blocks"][0]["text"] == "<b>Mine</b> #1"


def test_a_deleted_game_stays_deleted_beside_an_open_table_until_undo(playing):
    before, name = dict(playing.profile.stored), name_of(playing)
    shown = Tab(GamesPage, playing.profile).press("delete", name)
    assert playing.press("hint").profile.stored == {} and "Deleted: Unfinished" in shown.words
    assert shown.press("restore", name).profile.stored == before


def load(profile, data):
    shown = Tab(GamesPage, profile).press("import", data=data)
    assert [*blocks(shown.frame, "ProgressBar")]
    return shown.answer(Import)


def exported(profile):
    return Tab(GamesPage, profile).press("export").downloads[0]["text"].encode()


@pytest.mark.parametrize("sample", ["library-1.json", "library-1-progress-2.json"])
def test_format_1_of_the_export_opens_whole_and_importing_twice_adds_nothing(sample):
    data = (SAMPLES / sample).read_bytes()
    shown, whole = load(Profile(), data), json.loads(data)
    library = shown.profile.library
    assert f"Imported {len(whole['games'])} new game" in shown.words
    assert [(entry.record, entry.loss) for entry in library.entries.values()] == [
        (read(game["text"]), game["loss"]) for game in whole["games"]
    ]
    assert library.progress == read_progress(json.dumps(whole["progress"]))
    for again in (data, exported(shown.profile).decode().encode("utf-16")):
        assert "no new games" in load(shown.profile, again).words
    assert shown.profile.library.texts == library.texts


def changed(**parts):
    return json.dumps(json.loads(ARCHIVE) | parts).encode()


GAME = json.loads(ARCHIVE)["games"][0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ARCHIVE[:300], "cut short"),
        (b'{"recipes": []}', "not an export"),
        (changed(version=3), "newer"),
        (changed(games=[GAME, GAME | {"text": "seed: 42\n9a 9b"}]), "Game 2 of the file: Line 2"),
        (changed(games=[GAME | {"loss": float("nan")}]), "Game 1 of the file: A saved game is damaged"),
        (changed(games=[GAME | {"saved": "0001-01-01T00:00:00"}]), "A saved game is damaged"),
        (b" " * (MOST_BYTES + 1), "larger than 12 MB"),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_its_cause_and_changes_nothing(playing, data, cause):
    before = dict(playing.profile.stored)
    assert cause in load(playing.profile, data).frame["error"]
    assert playing.profile.stored == before


def test_a_typed_game_is_imported_and_warnings_are_shown():
    shown = load(Profile(), b"Seed 42\nMe: 9 on A, 63 on C\nwell done")
    assert "1 player · Standard rules · 1 turn\\nLine 3: “well done”" in shown.words
    assert len(shown.profile.library.entries) == 1 and "Read as" not in shown.press("noted").words
    assert "Game 1 of the file: Line 2: Unknown key" in (
        load(shown.profile, changed(games=[GAME | {"text": "seed: 1\nmood: fine"}])).words
    )


def test_an_import_that_does_not_fit_drops_no_game(playing, monkeypatch):
    before = playing.profile.stored
    monkeypatch.setattr("thegame.store.library.games.MOST_MEGABYTES", 0)
    assert "My games is full" in load(playing.profile, ARCHIVE).frame["error"]
    assert playing.profile.stored == before


@pytest.mark.parametrize("version", [1, 2])
def test_a_newer_export_brings_games_up_to_date_and_an_older_one_changes_nothing(playing, version):
    def export():
        whole = json.loads(exported(playing.profile))
        plain = [{"version": 1, "text": game["text"], "saved": game["saved"]} for game in whole["games"]]
        return json.dumps(whole | ({"version": 1, "games": plain} if version == 1 else {})).encode()

    def rename(title):
        Tab(GamesPage, playing.profile).press("rename", name_of(playing)).press("title", title).press("retitle")

    rename("First")
    older, other = export(), Profile()
    rename("Second")
    renamed = export()
    playing.lay("22a")
    seen = []
    for data in (older, renamed, export(), older):
        (entry,) = load(other, data).state.library.entries.values()
        seen.append((str(entry.title), len(entry.record.steps)))
    assert seen == [("First", 3), ("Second", 3), ("Second", 4), ("Second", 4)]


def test_another_game_of_the_same_deal_stays_another_game(playing):
    shorter = Tab(PlayPage, seed=42, players=1).lay("9a")
    assert len(load(playing.profile, exported(shorter.profile)).state.library.entries) == 2


@pytest.mark.parametrize("kind", ["plain", "annotated"])
def test_a_file_that_was_just_saved_is_the_same_game(playing, kind):
    study = Tab(ReviewPage, playing.profile, **playing.address).answer().press("comment-1", "Too far.")
    data = study.press("export", kind).downloads[0]["text"].encode()
    Tab(GamesPage, playing.profile).press("rename", name_of(playing)).press("title", "Mine").press("retitle")
    Tab(ReviewPage, playing.profile).press("upload", data=data)
    Tab(PlayPage, playing.profile).press("upload", data=data)
    (entry,) = load(playing.profile, data).state.library.entries.values()
    assert (str(entry.title), entry.mine) == ("Mine", (1,)) and "Too far." in entry.text


def many(count):
    profile, entry = Profile(), Entry.new(read("seed: 42\n9a ..."), datetime(2030, 1, 1, 23, 30, tzinfo=UTC))
    games = {f"g{n}": replace(entry, title=Text(f"Evening {n}"), loss=0.0) for n in range(count)}
    save_library(profile.store, profile.owner, profile.library.with_entries(games))
    return profile


def titles(tab):
    return [item["blocks"][0]["text"] for item in blocks(tab.frame, "Item") if len(item["blocks"]) > 1]


def test_the_list_pages_and_searches_through_thousands_without_replaying_any(monkeypatch):
    profile = many(2000)
    monkeypatch.setattr("thegame.store.library.entry.read", None)
    shown = Tab(GamesPage, profile)
    assert (len(titles(shown)), len(titles(shown.press("more")))) == (20, 40)
    assert titles(shown.press("older").reloaded()) == [f"Evening {n}" for n in range(1899, 1799, -1)]
    assert titles(Tab(GamesPage, profile).press("search", "1234 EVENING")) == ["Evening 1234"]


def test_the_list_goes_by_the_visitors_clock():
    shown = Tab(GamesPage, many(1)).feed(Hello.read({"zone": "Nowhere/Known", "minutes": 180}))
    assert "2 Jan 2030, 02:30" in shown.words and shown.state.now.utcoffset() == timedelta(hours=3)


def test_a_library_too_large_for_one_file_is_exported_in_several(monkeypatch):
    profile, other = load(Profile(), ARCHIVE).profile, Profile()
    monkeypatch.setattr("thegame.store.library.archive._BYTES_OF_GAMES", 1)
    for file in Tab(GamesPage, profile).press("export", 1).press("export", 2).downloads:
        assert "Imported 1 new game" in load(other, file["text"].encode()).words
    assert other.library.entries == profile.library.entries


OLD = {
    "thegame/game/0a1b2c3d": (SAMPLES / "library-entry-1.json").read_text(encoding="utf-8"),
    "thegame/last-game": to_link(read("seed: 42\n9a ...")),
    "thegame/progress": (SAMPLES / "progress-2.json").read_text(encoding="utf-8"),
    "thegame/own-lesson-1": (SAMPLES / "lesson-1.toml").read_text(encoding="utf-8"),
}


def test_what_a_browser_kept_moves_in_whole_and_only_once():
    shown = Tab(GamesPage, Profile(OLD))
    library = shown.profile.library
    entry = library["0a1b2c3d"]
    assert entry.record == read((SAMPLES / "game-1.game").read_bytes()) and len(library.entries) == 2
    assert (shown.state.time_of(entry).replace(tzinfo=None), entry.loss) == (datetime(2026, 12, 25, 12), 0.25)
    assert library.progress == read_progress(OLD["thegame/progress"])
    assert library.texts["lesson"] == OLD["thegame/own-lesson-1"]
    for name in library.entries:
        shown.press("delete", name)
    save_library(shown.profile.store, shown.profile.owner, shown.profile.library.without_progress())
    again = shown.reloaded().state.library
    assert not again and again.progress == Progress()


def test_the_first_releases_last_game_moves_in():
    link = (SAMPLES / "link-1.txt").read_text(encoding="utf-8").strip()
    (entry,) = Tab(PlayPage, Profile({"thegame/last-game": link})).state.library.entries.values()
    assert entry.record == from_link(link)


@pytest.mark.parametrize("text", ["{", "[]", '{"version": 3}', '{"version": 1, "title": 3}'])
def test_what_cannot_be_read_is_kept_as_it_is(text):
    profile = Profile(dict.fromkeys(("thegame/game/x", "thegame/last-game", "thegame/progress"), text))
    assert Tab(PlayPage, profile, seed=42, players=1, game="x").lay("9a").state.error is None
    assert [each.endswith(text) for each in json.loads(exported(profile))["unreadable"]] == [True] * 3


def test_format_2_of_an_entry_and_of_the_export_open_whole():
    stored, sample = ((SAMPLES / f"library-{name}.json").read_bytes() for name in ("entry-2", "2"))
    entry = Entry.from_stored(stored.decode())
    assert entry.mine and entry.result and entry.mistakes and entry == Entry.of(entry.record, entry)
    profile = load(Profile(), sample).profile
    assert entry in profile.library.entries.values()
    # The progress inside it is written in its own newest version.
    again, original = json.loads(exported(profile)), json.loads(sample)
    assert read_progress(json.dumps(again.pop("progress"))) == read_progress(json.dumps(original.pop("progress")))
    assert again == original


@pytest.mark.parametrize("seed", range(20))
def test_every_game_of_the_page_comes_back_equal_from_the_store_and_an_export(seed):
    record, profile = page_record(seed), Profile()
    file_game(profile.store, profile.owner, "game", record, [1])
    assert profile.library["game"].record == record
    assert load(Profile(), exported(profile)).state.library["game"] == profile.library["game"]


def test_a_long_import_keeps_no_review_waiting(monkeypatch):
    may_end = threading.Event()
    monkeypatch.setattr(Import, "work", lambda *_: may_end.wait())
    monkeypatch.setattr(GradeKept, "work", lambda *_: None)
    monkeypatch.setattr(GradeKept, "needs_search", False)
    questions = Import(Library(), b"", datetime.now()), GradeKept("name", "", ())
    importing, grading = (Job(question, lambda _: None, lambda: False) for question in questions)
    importing.start()
    grading.start()
    try:
        grading.future.result(timeout=30)
        assert not importing.future.done()
    finally:
        may_end.set()
