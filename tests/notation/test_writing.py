"""Canonical files, links, round trips, and files that are already out there."""

from pathlib import Path
from random import Random
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tables import games, house_rules, quick
from thegame import Game, GameError, Outcome, Pile, Play, Request, Rules, Strength
from thegame.bots import BOT_NAMES
from thegame.engine.notation import PlayedBy, Record, Text, from_link, read, to_link, write
from thegame.engine.notation.links import LONGEST_LINK
from thegame.engine.positions import STUCK

SAMPLES = Path(__file__).parents[1] / "samples"
FILES = [SAMPLES / f"{name}-1.game" for name in ("game", "position", "followed")]
FILES += [SAMPLES / f"{name}-2.game" for name in ("game", "followed")]
FILES += [SAMPLES / "game-3.game"]
words = st.text(st.sampled_from("#{}\\n \n\r:[].я") | st.characters(), max_size=12)
texts = st.builds(Text, words, st.dictionaries(st.just("ru"), words))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_stored_files_are_written_back_unchanged(path):
    assert write(read(path.read_bytes())) == path.read_text(encoding="utf-8")


def test_stored_files_keep_their_meaning():
    game, position, followed = (read(path.read_bytes()) for path in FILES[:3])
    assert (game.view.tops, game.view.mover, game.view.played, game.bots) == ((39, 2, 84, 90), 1, 1, {2: "planner"})
    assert (position.view.hand, position.view.deck_size, position.view.owed) == ((44, 45, 46, 47, 48), 4, 0)
    assert (followed.guessing, followed.view.hand, followed.view.deck_size) == (True, (7, 43, 44, 45, 46, 47, 66), 26)


def test_stored_files_of_format_2_keep_their_meaning():
    game, followed = (read(path.read_bytes()) for path in FILES[3:5])
    assert game.rules == Rules(2, fire=True, house_hand_size=5, house_minimum=1)
    assert game.view.outcome == Outcome(94, burnt=(Pile.C,))
    assert (followed.history[0].due, followed.view.due) == ((Pile.A,), (Pile.C,))
    assert followed.view.outcome == Outcome(7, stuck_seat=2)


def test_a_stored_file_of_format_3_says_who_played_each_turn():
    record = read(FILES[5].read_bytes())
    players = [record.who_played(turn) for turn in record.turns]
    assert players == [PlayedBy("Аня #1"), PlayedBy("expert"), PlayedBy("expert", bot=True), PlayedBy("planner", True)]
    assert not record.warnings and from_link(to_link(record)) == record


def test_keys_that_format_1_kept_are_not_taken_for_new_ones():
    assert read("seed: 1\nfile: club.game\ndue: Friday").extras == {"file": "club.game", "due": "Friday"}


def test_a_partner_is_stuck_only_if_the_cards_allow_it():
    def followed(cards):
        return read(f"players: 2\ntops: 80 90 9 20\nhand: 5 6\nothers: 2\nfirst: 2\n{cards}")

    stuck = followed("unseen: 31 40").after(STUCK)
    assert (stuck.view.outcome, read(write(stuck))) == (Outcome(4, stuck_seat=2), stuck)
    assert write(stuck).startswith("format: thegame 2")
    assert followed("deck-size: 0").after(STUCK).view.outcome == stuck.view.outcome
    for cards, cause in [("unseen: 31 95", "must hold a card that fits"), ("unseen: 31 95\n95a ...", "owes no card")]:
        with pytest.raises(GameError, match=cause):
            followed(cards).after(STUCK)
        with pytest.raises(GameError, match=cause):
            followed(cards.removesuffix("...") + (" stuck" if "..." in cards else "\nstuck"))
    with pytest.raises(GameError, match="over"):
        stuck.after(Play(31, Pile.D))


def test_a_stored_link_keeps_opening():
    assert from_link((SAMPLES / "link-1.txt").read_text(encoding="ascii")) == read(FILES[0].read_bytes())


@pytest.mark.slow
@quick
@given(games(house_rules), texts, texts)
def test_games_and_their_views_round_trip(game, title, comment):
    marks = {step.card: "?!" for step in game.steps[:2] if isinstance(step, Play)}
    comments = {1: comment} if game.steps else {}
    record = Record.of(game, title=title, intro=comment, comments=comments, marks=marks, bots={1: "greedy"})
    assert read(write(record).encode()) == record == from_link(to_link(record))
    assert write(record).startswith(f"format: thegame {2 if game.rules.fire or game.rules.house else 1}\n")
    position = Record.of(game.view(1))
    assert read(write(position)) == position


def test_a_link_is_short_and_needs_no_quoting_even_with_endless_talk():
    random = Random(0)
    talk = (
        Request(random.randint(2, 5), random.choice(list(Strength)), Pile(random.randrange(4))) for _ in range(1500)
    )
    link = to_link(Game.deal(Rules(5), 1).after(talk))
    assert quote(link, safe="") == link
    assert len(link) < LONGEST_LINK


def test_broken_links_are_refused():
    link = to_link(Game.deal(Rules(), 1))
    for broken, cause in [
        (link[:-3], "cut short"),
        (link[:20] + link[21:], "damaged"),
        ("", "damaged"),
        ("2" + link[1:], "newer"),
        (link + "A" * LONGEST_LINK, "at most"),
    ]:
        with pytest.raises(GameError, match=cause):
            from_link(broken)


def test_a_record_too_long_for_a_link_says_so():
    with pytest.raises(GameError, match="Use a file"):
        to_link(Record.of(Game.deal(Rules(), 1), title=Random(0).randbytes(9000).hex()))


PIECES = [*"\n\n #{}[]\\:.,-+!?019aвİ²\0", "...", "ru{", "seed: ", "hand:", "played: 1\n", "first: 2\n", "x: y\n", "99"]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_any_damage_gives_one_of_our_errors_or_a_record_that_round_trips(path):
    whole, rng, opened = path.read_text(encoding="utf-8"), Random(0), 0
    for _ in range(100):
        place = rng.randrange(len(whole))
        try:
            record = read(whole[:place] + rng.choice(["", *PIECES]) + whole[place + rng.randrange(3) :])
        except GameError:
            continue
        assert read(write(record)) == record
        opened += 1
    assert 5 <= opened <= 95


@pytest.mark.slow
@quick
@given(st.binary() | st.text())
def test_arbitrary_input_gives_one_of_our_errors(source):
    with pytest.raises(GameError):
        read(source)


@pytest.mark.parametrize("name", BOT_NAMES)
def test_a_bot_keeps_its_name_and_takes_no_other_seat(name):
    record = Record.of(Game.deal(Rules(players=3), 1), bots={3: name})
    assert read(write(record)).bots == from_link(to_link(record)).bots == {3: name}
