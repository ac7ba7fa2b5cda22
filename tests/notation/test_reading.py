"""Files as people type and save them, and the refusals of broken ones."""

import pytest

from thegame import END_TURN, Game, GameError, Pile, Request, Rules, Strength
from thegame.engine.notation import Text, read, read_turn
from thegame.engine.notation.text import MOST_BYTES

HEAD = "players: 2\nseed: 42\n"
CLEAN = HEAD + "\n1. 9a 39a\n2. [1 keep-off c] 2b 90d\n3. 84c ...\n"
POSITION = "tops: 30 40 90 80\nhand: 41-48\nunseen: 50-60\n"


def test_a_game_is_replayed():
    steps = (*read_turn("9a 39a"), END_TURN, Request(1, Strength.KEEP_OFF, Pile.C), *read_turn("2b 90d"), END_TURN)
    record = read(CLEAN)
    assert record.game == Game.deal(Rules(2), 42).after([*steps, *read_turn("84c")])
    assert [(turn.number, turn.seat, turn.start, turn.end) for turn in record.turns] == [
        (1, 1, 0, END_TURN),
        (2, 2, 3, END_TURN),
        (3, 1, 7, None),
    ]


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.upper(),
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  # a remark {\n\n\t"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" ", " \t "),
        CLEAN.replace(": ", ":").replace(". ", "."),
        CLEAN.replace(": ", " : "),
        CLEAN.replace("9a 39a", "9 a, 39-a;"),
        CLEAN.replace("9a 39a", "9–A 39 - a."),
        CLEAN.replace("9a 39a", "9a39a"),
        CLEAN.replace("keep-off c", "Keep off, C"),
        CLEAN.replace("...", "…"),
        CLEAN.replace(" ...", "..."),
        CLEAN.replace("1. ", "").replace("2. ", "2) ").replace("3. ", "3 "),
        CLEAN.replace("1.", "Turn 1:").replace("2.", "Ход 2."),
        CLEAN + "4.\n",
        "format: 1\nrules: Standard\nfirst: 1\n" + CLEAN,
        "\ufeff" + CLEAN,
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32")),
    ],
)
def test_untidy_typing_reads_like_the_clean_file(typed):
    assert read(typed) == read(CLEAN)


@pytest.mark.parametrize(
    "title", ["Friday night", "Game 3: the rematch", "2027 club final", "Ёлка и партия", "Seed hunt"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "utf-16"])
def test_a_line_above_the_header_is_the_title(title, encoding):
    record = read(f"{title}\n\n{CLEAN}".encode(encoding))
    assert (str(record.title), record.game) == (title, read(CLEAN).game)


def test_further_lines_above_the_header_are_kept():
    record = read("Friday night\nin the attic\n" + CLEAN)
    assert (str(record.title), record.extras) == ("Friday night", {"heading": "in the attic"})


def test_thousands_of_comments_on_one_turn_are_joined():
    assert len(str(read(HEAD + "9a 39a" + ("{" + "x" * 199 + "}") * 4900).comments[1])) == 4900 * 200 - 1


def test_comments_marks_translations_and_unknown_keys_are_kept():
    record = read(
        HEAD + "title: No. \\#1 # of many\ntitle-ru: Первая\nVenue: the attic\nbots: 2\npractice: yes\n{Before.}\n"
        "9a! 39a ?! {One # two \\} \\\\ \\n three} ru{Раз}\n{Wrapped\n  over lines.\n\n  Again.}\n"
    )
    assert (record.title, record.intro) == (Text("No. #1", {"ru": "Первая"}), Text("Before."))
    assert record.comments == {1: Text("One # two } \\ \n three Wrapped over lines.\n\nAgain.", {"ru": "Раз"})}
    assert (record.marks, record.bots, record.practice) == ({9: "!", 39: "?!"}, {2: "expert"}, True)
    assert record.extras == {"venue": "the attic"}


@pytest.mark.parametrize("line", ["talk: off", "requests: off"])
def test_a_game_without_requests(line):
    assert not read(HEAD + line).rules.requests


def test_card_lists_take_ranges_and_any_separator():
    assert read("tops: 30;40;90;80\nhand: 48, 47 41 – 46\nunseen: 60-55,50..54").view == read(POSITION).view


def test_a_position_goes_on_up_to_the_first_draw():
    view = read(POSITION + "41a 42a").view
    assert (view.hand, view.played, view.deck_size) == ((43, 44, 45, 46, 47, 48), 2, 11)


def test_a_position_with_nothing_hidden_goes_on_to_the_end():
    record = read("tops: 30 40 90 80\nhand: 41 42 43\nunseen:\n41a\n42a 43a")
    assert (len(record.turns), record.view.outcome.won) == (2, True)


def test_a_followed_game_credits_turns_to_the_right_seat_after_a_skip():
    record = read(
        "players: 3\ntops: 30 40 90 80\nhand: 41 44\nunseen: 42 43\nothers: 0 2\nfollowing: on\n41a\n42a\n44b\n43a"
    )
    assert [turn.seat for turn in record.turns] == [1, 3, 1, 3]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "such as “seed: 42”"),
        (HEAD + "9a 39a\n\n2b xyz 90d", 5, "Cannot read “xyz”"),
        (HEAD + "9a 39", 3, "Cannot read “39”"),
        (HEAD + "9a 39e", 3, "no pile e"),
        (HEAD + "9в 39a", 3, "Cyrillic"),
        (HEAD + "[2 careful в] 9a 39a", 3, "Cyrillic"),
        (HEAD + "[2 please a] 9a 39a", 3, "not a request"),
        (HEAD + "39a 9a", 3, "does not fit"),
        (HEAD + "9a 9b", 3, "does not hold 9"),
        (HEAD + "9a", 3, "cannot end yet"),
        (HEAD + "9a ...\n39a", 4, "only the last turn"),
        (HEAD + "1. 9a 39a\n3. 2b 90d", 4, "turn missing"),
        (HEAD + "9a 39a {a\nb}\n2b 90d {never\nclosed", 5, "never closed"),
        (HEAD + "? 9a 39a", 3, "must follow a play"),
        (HEAD + "9a 39a +5 +6", 3, "draws other cards: 38 86"),
        ("seed: 42\nplayer: 2", 2, "Did you mean “players”"),
        ("sede: 42", 1, "Did you mean “seed”"),
        ("seed: 42\nигроки: много", 2, "whole number"),
        ("plyers 2\nseed: 42", 1, "Did you mean “players”"),
        (POSITION + "requests: " + "2 clear a," * 6000, 4, "at most 5000"),
        ("seed: 42\nseed: 43", 2, "already given on line 1"),
        ("format: thegame 4\nplayerz: 9", 1, "newer"),
        ("format: chess 1", 1, "Unknown format"),
        ("seed: -1", 1, "whole number"),
        ("seed: " + "9" * 5000, 1, "whole number"),
        ("seed: 9223372036854775808", 1, "A seed is"),
        ("seed: 1\nplayers: 6", 2, "1 to 5"),
        ("seed: 1\nrules: easy", 2, "no rules called"),
        ("seed: 1\nhand-size: 9", 2, "4 to 8 cards"),
        ("seed: 1\nminimum: 0", 2, "1 to 4 cards"),
        ("seed: 1\nfire: hot", 2, "on or off"),
        ("seed: 1\nfirre: on", 2, "Did you mean “fire”"),
        ("seed: 1\nhandsize: 5", 2, "Did you mean “hand-size”"),
        ("seed: 1\nfire-due: a", 2, "one of the two"),
        (POSITION + "fire-due: a", 4, "Pile A is not burning"),
        (POSITION + "fire-due: e", 4, "no pile e"),
        ("seed: 1\n1. stuck", 2, "Player 1 is not stuck"),
        (POSITION + "stuck", 4, "only a partner"),
        ("\n \n# nothing\n" * 50_000 + "seed: x", 150_001, "whole number"),
        ("seed: 1\nfirst: 2", 2, "no player 2"),
        ("seed: 1\nbots: 1 os:system", 2, "Write bots"),
        ("seed: 1\ndeck: 2-99", 2, "not the one"),
        ("deck: 2-98", 1, "lacks card 99"),
        ("deck: 2-99 7", 1, "7 appears more than once"),
        ("seed: 1\nhand: 5", 2, "one of the two"),
        ("tops: 30 40 90 80\nunseen:", 2, "needs a “hand:”"),
        (POSITION.replace("41-48", "41-47 41"), 2, "41 appears more than once"),
        (POSITION.replace("41-48", "41-47"), 2, "must have a size of 8"),
        (POSITION + "41a 42a\n43a 44a", 5, "first draw"),
        (POSITION + "41a +50 42a", 4, "come last"),
        ("tops: 30 40 90 80\nhand: 41\nunseen:\n41a\n42a", 5, "over"),
        (HEAD + "[2 careful a]" * 6000, 3, "at most 5000"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "not a text file"),
        ("#" * (MOST_BYTES + 1), None, "1 MB"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_refusal_names_line_and_cause(text, line, cause):
    with pytest.raises(GameError, match=cause) as refusal:
        read(text)
    assert refusal.value.line == line
