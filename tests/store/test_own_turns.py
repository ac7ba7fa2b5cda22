"""A turn belongs to whoever played it, and only one's own turns count for one's progress."""

import json
from dataclasses import replace
from datetime import date
from functools import cache

import pytest

from tests.notation.records import page_record
from tests.ui import learning
from tests.ui.tabs import Profile, Tab, blocks
from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.coach import review
from thegame.course.progress import Progress, write_progress
from thegame.engine.notation import Record, to_link, write
from thegame.store.library.entry import begun_turns
from thegame.store.library.games import file_game
from thegame.ui.games import GamesPage
from thegame.ui.play.page import PlayPage
from thegame.ui.review.page import ReviewPage


@cache
def played(players):
    game = play_out(Game.deal(Rules(players), 7), load_bot("greedy"))
    return Record.of(game, names={1: "Ann", 2: "Bob"} if players > 1 else {})


def answers(tab):
    return {button["label"]: button["value"] for button in blocks(tab.frame, "Button") if button["action"] == "claim"}


def counted(profile):
    return [game.turns for game in profile.library.progress.games.values()]


def entry_of(profile):
    (entry,) = profile.library.entries.values()
    return entry


@pytest.mark.parametrize("seed", range(10))
def test_the_players_of_the_turns_are_those_of_a_full_replay(seed):
    record = page_record(seed)
    replayed = [(turn.number, turn.seat, record.who_played(turn)) for turn in record.turns if turn.plays or turn.end]
    assert [(turn.number, turn.seat, turn.player) for turn in begun_turns(record)] == replayed


def test_a_card_is_kept_without_replaying_the_game(monkeypatch):
    tab = Tab(PlayPage, seed=42, players=1).lay("9a 84c").press("end-turn")
    monkeypatch.setattr(Game, "history", None)
    assert entry_of(tab.lay("22a").profile).mine == (1, 2) and tab.state.error is None


def test_on_play_my_turns_are_those_that_i_begin_and_nothing_is_asked():
    tab = Tab(PlayPage, g=to_link(Record.of(Game.deal(Rules(2), 42), bots={2: "greedy"})))
    tab.lay("9a 84c").press("end-turn")
    while not tab.state.my_turn:
        tab.answer().press("tick")
    tab = tab.reloaded()
    tab.lay(str(tab.state.view.legal[0]))
    assert entry_of(tab.profile).mine == (1, 3) and not answers(tab)
    assert entry_of(tab.press("undo").profile).mine == (1,)


def test_a_link_that_i_play_on_is_mine_only_from_there_unless_i_say_so():
    friend = Tab(PlayPage, seed=42, players=1).lay("9a 84c").press("end-turn").lay("22a")
    tab = Tab(PlayPage, **friend.address).lay("77c").press("end-turn").lay("36a")
    assert entry_of(tab.profile).mine == (3,)
    tab.press("claim", answers(tab)["Yes, it is mine"])
    assert entry_of(tab.profile).mine == (1, 2, 3) and not answers(tab.reloaded())


def test_at_one_screen_for_two_no_turn_is_mine_until_i_say_which():
    tab = Tab(PlayPage, g=to_link(Record.of(Game.deal(Rules(2), 42), extras={"hot-seat": "on"})))
    tab.press("look", 1).lay("9a 84c")
    assert (entry_of(tab.profile).mine, entry_of(tab.profile).doubtful, answers(tab)) == ((), True, {})


@pytest.mark.slow
def test_a_friends_game_counts_only_for_the_seat_that_i_name_and_goes_when_it_is_deleted():
    record = played(2)
    tab = Tab(ReviewPage, g=to_link(record)).answer()
    profile, name = tab.profile, tab.address["game"]
    assert profile.library.progress == Progress() and list(answers(tab)) == ["Ann", "Bob", "It is not my game"]
    tab.press("claim", answers(tab)["Bob"])
    bobs = tab.state.review.of_seat(2)
    assert counted(profile) == [len(bobs.own_turns)] and not answers(tab.reloaded())
    assert profile.library.progress.mistakes == Progress.of_review(bobs, date.today()).mistakes != {}
    listed = Tab(GamesPage, profile).press("delete", name)
    assert profile.library.progress == Progress()
    assert counted(listed.press("restore", name).profile) == [len(bobs.own_turns)]
    assert listed.press("whose", name).press("claim", 0).answer().profile.library.progress == Progress()


@pytest.mark.slow
def test_a_table_files_my_turns_while_my_page_is_closed_and_a_deleted_game_stays_deleted():
    profile, record = Profile(), replace(played(2), bots={1: "expert"})
    file_game(profile.store, profile.owner, "table-1", record, [1, 3, 5])
    assert not answers(Tab(ReviewPage, profile, g=to_link(record), game="table-1"))
    learning.Tab("tab=progress", profile)
    assert counted(profile) == [3]
    Tab(GamesPage, profile).press("delete", "table-1")
    file_game(profile.store, profile.owner, "table-1", record, [1, 3, 5])
    assert not Tab(ReviewPage, profile, g=to_link(record), game="table-1").answer().profile.library


@pytest.mark.slow
def test_an_old_games_part_of_the_progress_stays_until_that_game_is_deleted():
    earned, lesson = Progress.of_review(review(played(1)), date(2026, 1, 1)), Progress(lessons=("order",))
    entry = json.dumps({"version": 1, "text": write(played(1)), "saved": "2026-01-01T10:00:00", "loss": 0.5})
    listed = Tab(GamesPage, Profile({"thegame/game/a": entry, "thegame/progress": write_progress(earned + lesson)}))
    assert listed.answer().state.library.progress == earned + lesson and earned.mistakes
    assert listed.press("delete", "a").state.library.progress == lesson
