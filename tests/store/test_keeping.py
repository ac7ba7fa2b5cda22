"""The library under Play: what is saved, what an old address may do, and the limits."""

import pytest

from tests.ui.tabs import Profile, Tab, blocks
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.engine.notation import Record, read, to_link
from thegame.store.database import Store
from thegame.store.library import merging
from thegame.store.library.games import LOCAL, read_library
from thegame.ui.games import GamesPage
from thegame.ui.play.page import PlayPage


def solo(profile=None, **params):
    """Seed 42 deals 9 22 39 42 43 63 77 84, and then 36 and 66."""
    return Tab(PlayPage, profile, **{"seed": 42, "players": 1} | params)


def kept(profile):
    return sorted(" ".join(map(str, entry.record.steps)) for entry in profile.library.entries.values())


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
    assert [entry.practice for entry in tab.profile.library.entries.values()] == [True, False]


def test_a_second_tab_follows_and_two_moves_at_one_instant_are_both_kept():
    one = solo(Profile(late=True)).lay("9a")
    other = Tab(PlayPage, one.profile, **one.address)
    one.lay("84c").profile.catch_up()
    assert other.state.view.tops == (9, 1, 84, 100)
    one.lay("22a"), other.lay("77c"), one.profile.catch_up()
    assert kept(one.profile) == lines("9a 84c 22a ...", "9a 84c 77c ...")


def test_back_to_before_an_undo_across_a_draw_offers_what_was_played_since():
    tab = solo().lay("9a 84c").press("end-turn")
    older = tab.address
    tab.press("undo").lay("22a").close()
    back = Tab(PlayPage, tab.profile, **older)
    assert offers(back) == ["Go on from the latest move"]
    assert back.press("resume").state.view.tops == (22, 1, 84, 100)


def test_a_deleted_game_comes_back_neither_by_its_address_nor_by_a_bots_move():
    tab = Tab(PlayPage, g=to_link(Record.of(Game.deal(Rules(2), 42), bots={2: "greedy"})))
    tab.lay("9a 84c").press("end-turn")
    Tab(GamesPage, tab.profile).press("delete", tab.address["game"])
    assert len(tab.answer().press("tick").state.table.game.steps) > 3
    assert tab.reloaded().state.table.game.cards_left == 98 and not tab.profile.library


def test_a_full_library_refuses_the_new_game_and_drops_none(monkeypatch):
    profile = solo(seed=1).lay(str(Game.deal(Rules(), 1).view().legal[0])).profile
    before = profile.stored
    monkeypatch.setattr("thegame.store.library.games.MOST_MEGABYTES", 0)
    tab = solo(profile).lay("9a 84c")
    assert (profile.stored, tab.state.view.tops) == (before, (9, 1, 84, 100))
    assert "My games is full" in tab.frame["message"]


def test_new_cookies_do_not_get_round_the_servers_bound(tmp_path, monkeypatch):
    store = Store(tmp_path)
    monkeypatch.setattr("thegame.store.library.games.MOST_MEGABYTES_OF_ALL", store.megabytes() + 0.5)
    first = solo(Profile(store=store, browser="first")).lay("9a 84c")
    store.replace("second", {"lesson": (None, "x" * 2**20)})
    third = solo(Profile(store=store, browser="third")).lay("9a 84c")
    assert "no room" in third.frame["message"] and not third.profile.library
    assert not read_library(store, LOCAL).server_is_full
    assert first.profile.library
    Tab(GamesPage, first.profile).press("delete", first.address["game"])
    assert not first.profile.library


def test_play_goes_on_while_nothing_can_be_saved_and_the_page_says_so(tmp_path):
    (blocker := tmp_path / "file").touch()
    store = Store(blocker / "data")
    tab = solo(Profile(store=store)).lay("9a 84c")
    assert "do not stop the server" in tab.frame["notice"][0]["text"]
    blocker.unlink()
    store.save()
    assert not tab.press("wake").frame["notice"]
    assert kept(Profile(store=Store(store.folder))) == lines("9a 84c ...")


def test_another_browser_has_games_of_its_own():
    mine = solo().lay("9a")
    assert not Tab(GamesPage, Profile(store=mine.profile.store, browser="other")).state.library


def test_choosing_a_card_touches_neither_the_store_nor_the_link(monkeypatch):
    tab = solo(Profile(late=True)).lay("9a")
    monkeypatch.setattr(tab.profile.store, "_sql", None)
    monkeypatch.setattr(merging, "to_link", None)
    monkeypatch.setattr("zlib.compress", None)
    assert tab.press("select", card=22).state.selected == 22 and tab.state.error is None


@pytest.mark.slow
def test_a_finished_game_is_not_offered():
    game = play_out(Game.deal(Rules(), 42), load_bot("greedy"))
    tab = Tab(PlayPage, g=to_link(game)).answer()
    (entry,) = tab.profile.library.entries.values()
    assert (entry.over, entry.cards_left) == (True, game.cards_left) and entry.loss > 0
    assert offers(solo(tab.profile)) == []
