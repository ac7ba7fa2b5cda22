"""Shared tables, from the invitation to the library."""

import csv
import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from tests.ui.friends import Club
from tests.ui.tabs import blocks
from thegame import Game, GameError, Pile, Rules, search
from thegame.engine.notation import PlayedBy, Record, to_link
from thegame.store import codes
from thegame.store.codes import key_of
from thegame.store.library.games import save_library
from thegame.store.tables import registry
from thegame.store.tables.stored import changed_parts, state_in
from thegame.table import Table
from thegame.ui.browser import Event
from thegame.ui.play import PlayTable
from thegame.ui.play.coach_view import own_part
from thegame.ui.play.friends import alias
from thegame.ui.review.page import ReviewPage


@pytest.fixture(scope="module", autouse=True)
def compiled():
    search.warm_up()


@pytest.fixture
def club(tmp_path, monkeypatch):
    return Club(tmp_path, monkeypatch)


def offers(tab, action):
    return [button for button in blocks(tab.frame, "Button") if button["action"] == action]


def games_of(club, person):
    return list(club.profile(person).library.entries.values())


def lose_to_fire(club):
    club.seed = 9
    anna, boris = club.seat("Anna", "Boris", g=to_link(Game.deal(Rules(2, fire=True, house_minimum=1), 1)))
    anna.lay("22a").press("end-turn")
    boris.press("play", card=boris.hand[-1], pile=Pile.C).press("end-turn")
    assert not anna.state.table.over and offers(boris, "burn")
    return anna, boris.press("burn")


def test_the_invitation_keeps_the_seats_and_rules_and_its_link_takes_a_seat(club):
    rules = Rules(3, "expert", requests=False, fire=True, house_hand_size=5, house_minimum=1)
    host = club.invite("Anna", g=to_link(Record.of(Game.deal(rules, 7), bots={2: "greedy", 3: "card"})))
    (invitation,) = blocks(host.frame, "Share")
    boris = club.open("Boris", table=invitation["href"].partition("?table=")[2], lang="ru")
    assert host.find("Command", text="uv run thegame serve --host 0.0.0.0") and "thegame serve" not in boris.words
    assert not offers(boris, "start") and boris.press("start").state.shared.table is None
    host.press("start")
    game = Game.deal(rules, 42)
    assert (host.hand, boris.hand) == (list(game.hands[0]), list(game.hands[1]))
    assert (host.state.table.game.rules, host.state.table.record.bots) == (rules, {3: "card"})
    assert boris.frame["tab"] == "Ходит: Игрок 1 · Игра"


def test_the_invitation_takes_what_the_new_game_form_shows_although_nothing_was_dealt(club):
    tab = club.open("Anna").presses("sheet:new", "form-rules:expert", "form-players:3", "form-seat-3:greedy", "close")
    shared = club.open("Anna", table=tab.press("invite").went[-1].partition("table=")[2].partition("&")[0]).state.shared
    assert (shared.rules, shared.bots[2]) == (Rules(3, "expert"), "greedy")


def test_a_solo_game_invites_one_friend_and_the_host_can_add_seats_for_those_who_wait(club):
    host, _, carl = club.seat("Anna", "Boris", "Carl", players=1, start=False)
    assert carl.state.own_seat is None
    assert host.press("players", 3) and carl.state.own_seat == 3
    assert "already more people" in host.press("players", 2).frame["error"]


def test_a_code_leads_to_the_table_and_gives_no_power(club):
    (host,) = club.seat("Anna", players=2, start=False)
    code = club.registry.tables[0].code
    went = club.open("Boris").press("form-code", f" {code[:3]}-{code[3:]} ").press("join").went
    assert host.address["table"] in went[0]
    boris = club.open("Boris", table=code)
    assert boris.address["table"] == host.address["table"]
    before = boris.state.shared
    for action, value in [("start", ""), ("coaching", "off"), ("players", 5), ("seat-1", "bot"), ("again", "")]:
        assert boris.press(action, value).state.shared is before


def test_guessing_codes_is_stopped_for_a_minute_while_links_go_on_working(club):
    (host,) = club.seat("Anna", players=3, start=False)
    code = club.registry.tables[0].code
    for guess in range(codes.MOST_MISSES_OF_ONE):
        assert "No table has the code" in club.open("Eve", table=guess + 1).frame["message"]
    assert "Too many wrong codes" in club.open("Eve", table=code).frame["message"]
    for guess in range(codes.MOST_MISSES_OF_ALL):
        with pytest.raises(GameError):
            club.registry.find("1", f"browser {guess}")
    assert "Too many wrong codes" in club.open("Boris", table=code).frame["message"]
    assert club.open("Boris", table=host.address["table"]).state.own_seat == 2
    club.now += codes.GUESSING_SECONDS
    assert club.open("Carl", table=code).state.own_seat == 3


def test_a_dead_link_gives_a_game_of_ones_own_and_the_reason(club):
    tab = club.open("Anna", table="0" * 20)
    assert "That table has closed" in tab.frame["message"] and "table" not in tab.address and tab.hand


def test_anybody_may_take_the_start_until_the_first_card(club):
    anna, boris = club.seat("Anna", "Boris")
    hands, stale = (anna.hand, boris.hand), anna.frame["revision"]
    boris.press("first", 1)
    assert boris.state.my_turn and (anna.hand, boris.hand) == hands
    assert boris.frame["tab"].startswith("● Your turn") and anna.frame["tab"].startswith("To move: Boris")
    assert not anna.press("first", 1, revision=stale).state.my_turn
    boris.lay_one()
    assert not offers(anna, "first") and not anna.press("first", 1).state.my_turn


def test_cards_and_requests_reach_everybody_and_nobody_plays_out_of_turn(club):
    anna, boris = club.seat("Anna", "Boris")
    boris.press("play", card=boris.hand[0], pile=Pile.A).press("end-turn")
    assert anna.tops == [1, 1, 100, 100]
    anna.lay("9a")
    boris.press("ask", "keep-off", pile=Pile.C)
    assert boris.tops == [9, 1, 100, 100]
    assert anna.frame["table"]["piles"][2]["requests"][0]["by"] == "Boris"
    anna.press("undo")
    assert boris.tops == [1, 1, 100, 100] and not anna.state.table.record.practice
    assert anna.frame["table"]["piles"][2]["requests"], "her undo took his request back"


def test_two_tabs_of_one_seat_at_the_same_instant_lay_one_card(club):
    anna, _ = club.seat("Anna", "Boris")
    second = club.open("Anna", table=anna.address["table"])
    events = [Event("play", card=9, pile=pile, revision=anna.frame["revision"]) for pile in (Pile.A, Pile.B)]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda tab, event: tab.loop.feed(event), (anna, second), events))
    assert sorted(anna.settled().tops) == [1, 9, 100, 100] and anna.tops == second.tops


def test_going_back_needs_everybody_and_makes_the_game_practice(club):
    anna, boris, carl = club.seat("Anna", "Boris", "Carl")
    anna.take_turn()
    boris.lay_one()
    played = anna.tops
    assert offers(anna.press("undo"), "wish") and anna.press("undo-turns").tops == played
    anna.press("wish")
    boris.press("agree", 1)
    assert "Still to answer: Carl" in anna.frame["message"] and anna.tops == played
    carl.press("decline")
    assert anna.state.shared.wish is None and not anna.state.table.record.practice
    anna.press("wish")
    carl.press("agree", 1)
    assert anna.tops == played, "an earlier consent was counted again"
    boris.press("agree", 1)
    assert anna.state.my_turn and len(anna.state.table.laid) == 2 and carl.frame["table"]["badge"] == "Practice"


def test_the_coach_is_private_and_the_host_can_switch_it_off(club):
    anna, boris = club.seat("Anna", "Boris")
    boris.press("first")
    before = anna.words
    boris.press("hint").answer()
    assert boris.state.advice.view == boris.state.view and anna.words == before
    anna.press("coaching", "off")
    assert not boris.press("coach", "watching").press("hint").state.questions and not offers(boris, "hint")
    anna.press("coaching", "on")
    assert boris.state.coaching == "watching"


def test_a_watching_coach_holds_the_turn_and_a_request_meanwhile_is_not_lost(club):
    anna, boris = club.seat("Anna", "Boris")
    anna.press("coach", "watching").lay("9a 84c").press("end-turn")
    boris.press("ask", "careful", pile=Pile.B)
    assert not boris.state.my_turn
    if anna.answer().state.coach_help.held:
        anna.press("go-on")
    assert boris.state.my_turn and len(boris.state.table.game.steps) == 4


def test_a_crash_in_mid_turn_loses_nothing_and_bots_go_on_without_the_host(club):
    anna, boris = club.seat("Anna", "Boris", players=3)
    anna.take_turn()
    boris.lay_one()
    name, before = anna.address["table"], boris.frame["table"]
    club.crash()
    boris = club.open("Boris", table=name)
    assert boris.frame["table"] == before
    boris.take_turn()
    club.crash()
    club.open("Boris", table=name)
    club.wait(15)
    assert club.open("Anna", table=name).state.my_turn


def test_a_bot_lays_one_card_at_a_time_however_many_pages_tick_and_whatever_they_have_open(club):
    anna, boris = tabs = club.seat("Anna", "Boris", players=3)
    anna.take_turn().press("sheet", "rules")
    boris.take_turn().answer()
    assert anna.frame["tick"] == boris.frame["tick"] > 0
    for laid in (1, 2):
        assert len(anna.press("tick").state.table.laid) == laid - 1
        club.now += anna.frame["tick"] / 1000
        for tab in tabs:
            tab.press("tick")
        assert len(anna.state.table.laid) == laid


def test_a_sleeper_is_away_and_the_host_hands_the_seat_to_a_bot_back_and_to_a_new_device(club):
    anna, boris = club.seat("Anna", "Boris")
    anna.take_turn()
    assert "still at the table" in anna.press("seat-2", "bot").frame["message"]
    club.wait(registry.SILENT_SECONDS + 1, asleep=[boris])
    assert "Away: Boris" in anna.frame["tab"] and anna.frame["table"]["seats"][1]["away"]
    anna.press("seat-2", "bot")
    club.wait(15, asleep=[boris])
    assert anna.state.my_turn and boris.hand == [] and anna.frame["table"]["seats"][1]["name"] == "Boris (bot)"
    anna.press("seat-2", alias(key_of("Boris")))
    hand = boris.hand
    assert len(hand) == 7
    tablet = club.open("tablet", table=anna.address["table"]).press("nickname", "Dana")
    assert tablet.hand == []
    anna.press("seat-2", alias(key_of("tablet")))
    assert (tablet.hand, boris.press("tick").hand) == (hand, [])
    assert anna.frame["table"]["seats"][1]["name"] == "Dana" and boris.state.shared.people[boris.state.me] == "Boris"


def test_a_watcher_without_a_nickname_does_not_get_the_absent_friends(club):
    anna, boris = club.seat("Anna", "Boris")
    club.open("watcher", table=anna.address["table"])
    boris.press("leave").close()
    assert anna.press("seat-2", alias(key_of("watcher"))).frame["table"]["seats"][1]["name"] == "Player 2"


def test_another_takes_over_from_the_host_who_gets_the_table_back_unless_they_left(club):
    anna, boris = club.seat("Anna", "Boris")
    anna.close()
    club.wait(registry.HANDOVER_SECONDS + 2)
    assert boris.state.hosts
    anna = club.open("Anna", table=boris.address["table"])
    assert anna.state.hosts
    anna.press("leave").close()
    assert boris.state.hosts and boris.state.table.record.bots == {1: "expert"}
    anna = club.open("Anna", table=boris.address["table"]).press("take-seat")
    assert anna.hand and boris.state.hosts


def test_a_reload_does_not_make_anybody_absent(club):
    anna, boris = club.seat("Anna", "Boris")
    boris.close()
    club.wait(registry.RELOAD_SECONDS - 2)
    assert not anna.state.shared.away
    club.wait(3)
    assert anna.state.shared.away == {key_of("Boris")}


@pytest.mark.slow
def test_the_end_shows_all_hands_enters_every_library_and_again_keeps_the_seats(club):
    anna, boris = tabs = club.seat("Anna", "Boris", players=3)
    late = club.open("late", table=anna.address["table"])
    club.play_out(tabs)
    game = anna.state.table.game
    assert [seat["cards"] for seat in late.frame["table"]["seats"]] == list(map(list, game.hands))
    for number, tab in enumerate(tabs, 1):
        review = own_part(tab.answer().state, tab.state.answers[tab.state.final_review])
        (entry,) = tab.state.library.entries.values()
        assert {turn.seat for turn in review.own_turns} == {number}
        assert (entry.record.game, entry.loss) == (game, round(review.loss_per_turn, 3))
        assert len(tab.state.library.progress.games) == 1
        assert any(f"seat={number}" in link["href"] for link in blocks(tab.frame["actions"], "Link"))
        turns = [link["href"] for link in blocks(tab.frame["panel"], "Link") if "turn=" in link["href"]]
        assert turns and all("g=" in href and f"seat={number}" in href for href in turns)
    assert not late.state.library.entries
    club.seed = 43
    anna.press("again")
    assert boris.hand == list(Game.deal(Rules(3), 43).hands[1]) and boris.state.my_turn


def test_a_fire_left_burning_ends_the_game_for_all(club):
    anna, _ = lose_to_fire(club)
    assert anna.state.table.game.outcome.burnt == (Pile.A,)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["<img src=x>", "=1+1", "@SUM(A1)", '{name}";,', "-2"])
def test_a_nickname_stays_text(club, name):
    anna, boris = tabs = club.seat("Anna", "Boris")
    boris.press("nickname", f" {name}\u202e\n")
    assert anna.frame["table"]["seats"][1]["name"] == name
    club.play_out(tabs)
    (row,) = csv.DictReader(anna.press("scores").downloads[-1]["text"].lstrip("\ufeff").splitlines())
    assert row["Seat 2"] == (name if name[0] in "<{" else f"'{name}")
    assert int(row["Cards left"]) == anna.state.table.game.cards_left


def test_a_long_nickname_is_refused_and_namesakes_are_told_apart(club):
    anna, boris, carl = club.seat("Anna", "Boris", "Carl")
    assert "at most 20" in boris.press("nickname", "x" * 21).frame["message"]
    carl.press("nickname", "boris")
    assert [seat["name"] for seat in anna.frame["table"]["seats"]] == ["You", "Boris (2)", "boris (3)"]


def test_an_empty_table_makes_room_and_a_game_under_way_never_does(club, monkeypatch):
    monkeypatch.setattr(registry, "MOST_TABLES", 2)
    anna, _ = club.seat("Anna", "Boris")
    carl = club.invite("Carl")
    assert club.invite("Carl").address["table"] == carl.address["table"]
    assert "This server is full" in club.open("Dana").press("invite").frame["message"]
    assert anna.lay("9a").tops[0] == 9
    club.crash()
    club.wait(registry.SILENT_SECONDS + 1)
    dana = club.invite("Dana").press("start")
    assert {table.name for table in club.registry.tables} == {anna.address["table"], dana.address["table"]}
    club.now += (registry.HOURS - 1) * 3600
    assert "This server is full" in club.open("Eve").press("invite").frame["message"]


def test_a_table_that_closes_while_the_server_is_off_leaves_its_game_to_the_players(club):
    anna, _ = club.seat("Anna", "Boris")
    game = anna.take_turn().state.table.game
    club.now += registry.HOURS * 3600 + 1
    club.crash()
    club.registry.step()
    assert not club.registry.tables and not club.registry.store.expiries("table")
    assert [(entry.record.game, entry.mine) for entry in games_of(club, "Anna")] == [(game, (1,))]


def test_a_finished_game_waits_at_its_table_while_a_players_library_is_full(club, monkeypatch):
    def refuse(*_):
        raise GameError("Full.")

    monkeypatch.setattr(registry, "MOST_TABLES", 1)
    with monkeypatch.context() as full:
        full.setattr(registry, "file_game", refuse)
        name = lose_to_fire(club)[0].address["table"]
        club.crash()
        club.wait(registry.SILENT_SECONDS + 1)
        assert "This server is full" in club.open("Dana").press("invite").frame["message"]
    club.open("Anna", table=name)
    assert len(games_of(club, "Anna")) == len(games_of(club, "Boris")) == 1


def test_a_deleted_game_does_not_come_back_with_its_tables_link(club):
    anna, _ = lose_to_fire(club)
    library = anna.profile.library
    save_library(club.registry.store, anna.profile.owner, library.with_entries(dict.fromkeys(library.entries)))
    club.crash()
    club.open("Anna", table=anna.address["table"]).answer()
    assert not games_of(club, "Anna") and games_of(club, "Boris")


def test_a_friend_becomes_the_host_of_a_table_that_its_host_has_left(club):
    anna = club.invite("Anna")
    anna.press("leave").close()
    assert club.open("Boris", table=anna.address["table"]).press("start").hand


def test_after_the_end_a_seat_that_is_taken_back_can_agree_to_go_back(club):
    anna, boris = club.seat("Anna", "Boris", g=to_link(Record.of(Game.deal(Rules(2), 1), bots={2: "greedy"})))
    anna.take_turn()
    boris.take_turn().press("leave")
    anna.press("speed", "fast")
    club.play_out([anna])
    assert [seat["name"] for seat in anna.frame["table"]["seats"]] == ["You", "Boris"]
    assert anna.state.shared.scores[0].names == ("Anna", "Boris")
    boris = club.open("Boris", table=anna.address["table"]).press("take-seat")
    anna.press("undo").press("wish")
    boris.press("agree", 1)
    assert anna.state.my_turn and boris.hand and anna.state.table.record.practice


def test_an_undo_that_a_reload_sends_again_takes_back_no_second_card(club):
    anna, _ = club.seat("Anna", "Boris")
    anna.lay("9a 84c").press("undo", id="sent twice")
    club.crash()
    anna = club.open("Anna", table=anna.address["table"]).press("undo", id="sent twice")
    assert anna.tops == [9, 1, 100, 100]
    assert anna.press("undo", id="another").tops == [1, 1, 100, 100]


@pytest.mark.slow
def test_each_turn_belongs_to_whoever_played_it(club):
    anna, boris = club.seat("Anna", "Boris")
    carl = club.open("Carl", table=anna.address["table"]).press("nickname", "Carl")
    for tab in (anna, boris, anna):
        tab.take_turn()
    boris.lay_one().press("leave").close()
    club.wait(15)
    anna.take_turn()
    club.wait(15)
    anna.take_turn().press("seat-2", alias(key_of("Carl")))
    assert not offers(carl, "why") and not carl.state.finished_turns
    club.crash()
    anna, carl = (club.open(person, table=anna.address["table"]) for person in ("Anna", "Carl"))
    club.play_out([anna, carl])

    (left_early,), (came_late,) = games_of(club, "Boris"), games_of(club, "Carl")
    record = left_early.record
    players = [record.who_played(turn) for turn in record.turns[1:8:2]]
    assert players == [PlayedBy("Boris"), PlayedBy("expert", bot=True), PlayedBy("expert", bot=True), PlayedBy("Carl")]
    assert left_early.mine == (2,) and came_late.mine[:2] == (8, 10)
    review = own_part(carl.answer().state, carl.state.answers[carl.state.final_review])
    assert tuple(turn.number for turn in review.own_turns) == came_late.mine
    assert games_of(club, "Carl")[0].loss == round(review.loss_per_turn, 3)

    # Boris's page was closed at the end, and the team's review is the first that he opens.
    team = carl.link("Team review")
    his = club.open("Boris", ReviewPage, **team).answer()
    assert [entry.loss for entry in games_of(club, "Boris")] == [round(review.turn(2).loss, 3)]
    say = his.loop.page.visit.say
    assert [seat["name"] for seat in his.press("turn", 8).frame["table"]["seats"]] == ["Anna", "You"]
    assert "Turn 8, Carl" in his.words
    assert [his.state.player_name(say, turn) for turn in record.turns[1:8:2]] == ["You", "Bot 2", "Bot 2", "Carl"]
    for tab in (his.press("seat", 2), club.open("Boris", ReviewPage, **team | {"seat": 2})):
        assert [turn.number for turn in tab.answer().state.review.own_turns] == [2]
    watcher = club.open("watcher", ReviewPage, **team).answer().state
    assert watcher.names(say) == ["Anna", "Carl"] and not watcher.library.progress.games


ACTIONS = (
    *("select", "play", "play", "play", "end-turn", "undo", "undo-turns", "redo", "ask", "ask", "tick", "pause"),
    *("hint", "why", "go-on", "rethink", "show-me", "cover", "look", "first", "sheet", "close", "deal", "daily"),
    *("next-deal", "same-deal", "resume", "download", "scores", "coach", "tracker", "wish", "decline", "take-seat"),
)
VALUES = ["", "1", "2", "3", "careful", "keep-off", "share", "new", "seats", "watching", "on-request"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_a_seat_or_a_watcher_gets_depends_on_cards_that_it_never_saw(tmp_path, monkeypatch, seed):
    def received(order, folder):
        monkeypatch.setattr(registry.secrets, "token_hex", lambda size: "a" * 2 * size)
        monkeypatch.setattr(registry.secrets, "randbelow", lambda _: 0)
        club, rng, log = Club(tmp_path / folder, monkeypatch), random.Random(seed), []
        anna, boris = club.seat("Anna", "Boris")
        late, shared = club.open("late", table=anna.address["table"]), club.registry.tables[0]
        record = replace(shared.state.table.record, game=Game.deal(Rules(2), deck=order))
        shared.change(lambda state: replace(state, table=Table.of(record)))
        for _ in range(250):
            if boris.settled().state.my_turn:
                if boris.state.table.revision > 2:
                    break
                boris.lay("2a 99c").press("end-turn")
                boris.press("ask", "keep-off", pile=Pile.B)
            for tab in (anna, late):
                card, pile = rng.choice(anna.hand), rng.choice([Pile.B, Pile.D])
                tab.press(rng.choice(ACTIONS), rng.choice(VALUES), card=card, pile=pile)
                log.append(
                    [tab.answer().words, tab.address, dict(tab.profile.stored), list(tab.downloads), tab.state.view]
                )
        assert len(anna.state.table.game.steps) > 4
        return log

    rest = random.Random(seed).sample(range(3, 99), 96)
    order = [*rest[:7], 2, 99, *rest[7:]]
    # Anna's draws stay; Boris's other cards change places with the bottom of the deck.
    other = [*order[:9], *order[-5:], *order[14:-5], *order[9:14]]
    assert received(order, "one") == received(other, "other")


def test_a_cell_cannot_read_the_deal(club):
    anna, _ = club.seat("Anna", "Boris")
    table = PlayTable(anna.loop.page)
    assert list(table.view.hand) == anna.hand
    with pytest.raises(GameError, match="secret"):
        _ = table.game


def test_the_server_deals_from_all_63_bits():
    assert max(registry.secret_seed() for _ in range(64)).bit_length() == 63


def sample(version):
    return json.loads((Path(__file__).parents[1] / "samples" / f"table-{version}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_table_opens_for_ever(version):
    state = state_in(sample(version))
    assert (state.people[state.host], state.rules.fire, state.lent, len(state.scores)) == ("Аня", True, {3}, 1)
    assert state.table.laid and state.wish.seat == 1 and state.turns_of(state.host) == (1,)
    (waiting,) = state.unfiled
    assert waiting.record.view.outcome and waiting.turns[state.host][:2] == (1, 5)
    assert waiting.record.names == {1: "Аня", 2: "Boris"}
    assert state_in(json.loads(json.dumps(changed_parts(state, None)))) == state


def test_a_table_of_version_1_gives_its_last_game_to_a_player_who_comes_back(club):
    club.registry.store.write("table", "a" * 20, sample(1), 60)
    club.crash()
    club.now += 3600
    club.crash()
    assert club.open("a", table="123456").state.hosts
    assert [entry.mine[:2] for entry in games_of(club, "a")] == [(1, 5)]
