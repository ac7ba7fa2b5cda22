"""The library under Play: what is saved, what an old address may do, and the limits."""

import json
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.ui.tabs import Profile, Tab, blocks
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.course.progress import read_progress
from thegame.engine.notation import Record, from_link, read, to_link
from thegame.library import MOST_GAMES, PREFIX, Entry, Library
from thegame.ui.browser import Report
from thegame.ui.pages.play.page import PlayPage
from thegame.ui.runtime.keeping import LAST_GAME, PROGRESS

SAMPLES = Path(__file__).parents[1] / "samples"
DAY = datetime(2020, 1, 1)


def solo(profile=None, **params):
    """Seed 42 deals 9 22 39 42 43 63 77 84, and then 36 and 66."""
    return Tab(PlayPage, profile, **{"seed": 42, "players": 1} | params)


def kept(profile):
    return sorted(" ".join(map(str, entry.record.steps)) for entry in Library(profile.stored).entries.values())


def lines(*turns):
    return sorted(" ".join(map(str, read(f"seed: 42\n{each}").steps)) for each in turns)


def offers(tab):
    return [button["label"] for button in blocks(tab.frame, "Button") if button["action"] == "resume"]


def test_a_game_is_kept_from_its_first_card_and_follows_undo():
    tab = solo()
    assert tab.profile.stored == {}
    assert kept(tab.lay("9a 84c").profile) == lines("9a 84c ...")
    assert kept(tab.press("undo").profile) == lines("9a ...")
    assert tab.press("undo").profile.stored == {}


def test_back_to_an_older_address_goes_on_from_the_latest_move():
    tab = solo().lay("9a 84c")
    older = tab.address
    tab.press("end-turn").lay("22a 77c").close()
    back = Tab(PlayPage, tab.profile, **older).lay("36a")
    assert back.state.view.tops == (36, 1, 77, 100)
    assert kept(tab.profile) == lines("9a 84c\n22a 77c 36a ...")


def test_a_shared_link_to_an_earlier_state_offers_the_latest_and_another_card_is_another_game():
    tab = solo().lay("9a")
    link = tab.address["g"]
    tab.lay("84c 77c").close()
    earlier = Tab(PlayPage, tab.profile, g=link)
    assert (earlier.state.view.tops, offers(earlier)) == ((9, 1, 100, 100), ["Go on from the latest move"])
    assert kept(earlier.lay("84c").profile) == lines("9a 84c 77c ...")
    assert kept(earlier.lay("22a").profile) == lines("9a 84c 77c ...", "9a 84c 22a ...")
    assert Tab(PlayPage, tab.profile, g=link).press("resume").state.view.tops == (22, 1, 84, 100)


@pytest.mark.parametrize("seed", [42, 43])
def test_a_bookmarked_deal_or_a_new_one_leaves_my_game_to_resume(seed):
    mine = solo().lay("9a 84c")
    mine.close()
    fresh = solo(mine.profile, seed=seed)
    assert offers(fresh) == ["Resume the last game"]
    fresh.lay(f"{fresh.state.view.hand[-1]}d")
    assert lines("9a 84c ...")[0] in kept(mine.profile) and len(kept(mine.profile)) == 2
    assert solo(mine.profile, seed=44).press("resume").state.view.tops == fresh.state.view.tops


def test_taking_back_a_draw_leaves_the_earnest_game_and_starts_a_practice_one():
    tab = solo().lay("9a 84c").press("end-turn").press("undo")
    assert kept(tab.profile) == lines("9a 84c")
    tab.lay("22a")
    assert [entry.practice for entry in Library(tab.profile.stored).entries.values()] == [True, False]


def test_a_second_tab_follows_and_two_moves_at_one_instant_are_both_kept():
    one = solo(Profile(late=True)).lay("9a")
    other = Tab(PlayPage, one.profile, **one.address)
    one.lay("84c").profile.catch_up()
    assert other.state.view.tops == (9, 1, 84, 100)
    one.lay("22a"), other.lay("77c"), one.profile.catch_up()
    assert kept(one.profile) == lines("9a 84c 22a ...", "9a 84c 77c ...")


@pytest.mark.slow
def test_a_finished_game_counts_once_and_is_not_offered():
    game = play_out(Game.deal(Rules(), 42), load_bot("greedy"))
    tab = Tab(PlayPage, g=to_link(game)).answer()
    (entry,) = Library(tab.profile.stored).entries.values()
    (counted,) = read_progress(tab.profile.stored.pop(PROGRESS)).games.values()
    assert (entry.over, entry.cards_left) == (True, game.cards_left)
    assert entry.loss == pytest.approx(counted.loss_per_turn, abs=0.01)
    assert PROGRESS not in tab.reloaded().answer().profile.stored
    assert offers(solo(tab.profile)) == []


def test_the_first_releases_last_game_moves_in():
    link = (SAMPLES / "link-1.txt").read_text(encoding="utf-8").strip()
    tab = solo(Profile({LAST_GAME: link}), seed=1)
    (entry,) = Library(tab.profile.stored).entries.values()
    assert entry.record == from_link(link)
    assert LAST_GAME not in tab.profile.stored
    assert tab.press("resume").state.table.game.steps[: len(entry.record.steps)] == entry.record.steps


@pytest.mark.parametrize("text", ["{", "[]", '{"version": 2}', '{"version": 1, "title": 3}'])
def test_what_cannot_be_read_is_left_alone(text):
    stored = {PREFIX + "x": text, LAST_GAME: text, PROGRESS: text}
    tab = solo(Profile(stored), game="x").lay("9a")
    assert stored.items() < tab.profile.stored.items() and tab.state.error is None


def full(worded):
    entry, library = Entry.of(Record.of(Game.deal(Rules(), 1)), DAY), Library()
    for number in range(MOST_GAMES):
        library = library.with_entry(str(number), replace(entry, saved=DAY + timedelta(number), worded=worded(number)))
    return Profile(library.texts)


def test_at_the_limit_the_oldest_game_without_words_makes_room():
    tab = solo(full(lambda number: number < 3)).lay("9a")
    assert {str(number) for number in range(MOST_GAMES)} - Library(tab.profile.stored).entries.keys() == {"3"}


def test_a_library_of_commented_games_drops_none_and_play_goes_on():
    profile = full(lambda _: True)
    before = dict(profile.stored)
    tab = solo(profile).lay("9a 84c")
    assert (profile.stored, tab.state.view.tops) == (before, (9, 1, 84, 100))
    assert tab.frame["message"].startswith("My games is full")


@pytest.mark.parametrize(("trouble", "words"), [("blocked", "blocks saving"), ("full", "storage is full")])
def test_trouble_with_the_storage_is_said(trouble, words):
    tab = solo().feed(Report(trouble=trouble)).lay("9a")
    assert words in tab.frame["panel"][0]["text"]
    assert words not in tab.feed(Report()).words


def test_format_1_of_an_entry_opens_whole():
    text = (SAMPLES / "library-entry-1.json").read_text(encoding="utf-8")
    entry = Entry.from_stored(text)
    assert entry.record == read((SAMPLES / "game-1.game").read_bytes())
    assert entry == Entry.of(entry.record, datetime(2026, 12, 25, 12), 0.25)
    assert json.loads(entry.stored()) == json.loads(text)
