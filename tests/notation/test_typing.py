"""Games and positions typed without the manual: read right, warned of, or refused with the cause."""

import pytest

from thegame import GameError
from thegame.engine.notation import Record, from_link, read, read_turn, to_link, write
from thegame.engine.notation.text import MOST_BYTES

HEAD = "players: 2\nseed: 7\n"
TURNS = "1. 5a 10a\n2. 96c 15b\n3. 12a 94d\n"
GAME = HEAD + TURNS
TOPS, HAND, DECK = "tops: 14 27 86 69\n", "hand: 8 21 35 44 58 63 72 91\n", "deck-size: 40\n"
POSITION = TOPS + HAND + DECK
ADDRESS = f"http://tutor:2718/?page=review&g={to_link(read(GAME))}"


def typed(play="{card}{pile}", joint=" ", line="{n}. {plays}", between="\n"):
    turns = ([(5, "A"), (10, "A")], [(96, "C"), (15, "B")], [(12, "A"), (94, "D")])
    return HEAD + between.join(
        line.format(
            n=n,
            seat=2 - n % 2,
            name=("Jean-Luc", "Ann")[n % 2],
            ru=("Петя", "Я")[n % 2],
            plays=joint.join(play.format(card=card, pile=pile) for card, pile in turn),
        )
        for n, turn in enumerate(turns, 1)
    )


def wrapped(text, width, quote=""):
    return "\n".join(quote + text[at : at + width] for at in range(0, len(text), width))


# fmt: off
PLAYS = (
    "{card} on {pile}", "{card} to pile {pile}", "play {card} onto {pile}", "{card} на стопку {pile}",
    "{card} в {pile}", "{card}→{pile}", "{card} --> {pile}", "{card}:{pile}", "{card}/{pile}", "{card} ({pile})",
    "{card} on {pile}↑", "{pile}{card}", "{pile} {card}", "{pile} ← {card}", "pile {pile}: {card}",
)
LINES = (
    "- {plays}", "• {plays}", "{name}: {plays}", "{ru} — {plays}", "{n}) {ru}: {plays}", "Turn {n} ({name}): {plays}.",
    "Move #{n}: {plays}", "{n}-й ход: {plays}", "Ход №{n} {plays}", "#{n} {plays}", "({n}) {plays}", "{n} - {plays}",
    "{n};{plays}", "{n}\t{seat}\t{plays}", "| {n} | {plays} |", "**{n}.** {plays}", "Player {seat}: {plays}",
    "{name} played {plays}", "{ru} сыграл {plays}", "Turn {n}\n{plays}", "{name}:\n{plays}", "{n}. [{plays}]",
    "Play {plays}, then end your turn.", "Сыграйте {plays} и закончите ход.",
)
HEADS = (
    "Players = 2\nSeed = 7", "Number of players: 2\nDeal #7", "2 players, seed 7", "players two\nseed - 7",
    "Игроков: 2\nРаздача № 7", "2 игрока, раздача 7", "Игра на двоих\nСид 7", "players=2 seed=7", "Seed: 7 (2 players)",
    "Players: Ann and Bob\nseed: 7", "**Players:** 2\n- seed: 7.", '[Players "2"]\n[Seed "7"]', "Players\n2\nSeed:\n7",
    HEAD + "Rules: Standard rules\nOn Fire: No\nHand size: Usual\nMoves:", HEAD + "Правила: обычные\nХоды:\n---",
)
TYPED_TOPS = (
    "Piles: 14, 27, 86 and 69", "tops: C86 D69 A14 B27", "tops: 14A 27B 86C 69D", "A: 14\nB: 27\nC: 86\nD: 69",
    "A ↑ 14, B ↑ 27, C ↓ 86, D ↓ 69", "down: 86 69\nup: 14 27", "Возрастающие: 14 и 27\nУбывающие: 86 и 69",
    "tops: 86↓ 69↓ 14↑ 27↑", "tops: 86 69 (down) 14 27 (up)", "На столе [14, 27, 86, 69]", "tops:\n- 14\n- 27\n86 69",
)
HANDS = (
    "Your hand: 8, 21, 35, 44, 58, 63, 72 and 91.", "У меня 8 21 35 44 58 63 72 91",
    "hand = [8,21,35,44,\n58,63,72,91]",
    "Ваша рука\n8\n21\n35\n44\n58\n63\n72\n91", "I have 91/8/21/35/44/58/63/72",
)
DECKS = ("deck: 40", "Cards in the deck: 40", "В колоде 40 карт", "40 cards left in the deck\nWho is to move: You")
# fmt: on


@pytest.mark.parametrize(
    "text",
    [
        *(typed(play, ", ") for play in PLAYS),
        *(typed("{card} on {pile}", joint) for joint in (" and ", ", а потом ", "; ", " + ", "\t", "\n  ", "\n- ")),
        *(typed(line=line) for line in LINES),
        *(f"{head}\n{TURNS}" for head in HEADS),
        typed(between=" "),
        typed("{pile}{card}", between=" "),
        typed(line="{name}: {plays}", between=", "),
        typed(line="{plays}", between="; "),
        typed(joint="\n", line="{plays}"),
        HEAD + "5, 10 on A\nC: 96 B: 15\n12a 94d",
        HEAD + "1. 5a 10a (drew 27, 12)\n2. 96c 15b, взял 56 и 92\n3. 12a 94d +37 +16",
        GAME.replace("\n", " "),
        f"```text\n{GAME}```",
        "".join(f"> > {line}\n>\n" for line in GAME.splitlines()),
        f"«{GAME.strip()}»",
        f"Look: {ADDRESS}. What now?",
        f"[our game]({ADDRESS.replace('&', '&amp;')})",
        f"Hi\n{wrapped(ADDRESS + '&turn=2', 25, '> ')}\nThanks",
        wrapped(to_link(read(GAME)), 30),
        "tutor/?seed=7\n" + TURNS,
    ],
    ids=ascii,
)
def test_a_typed_game_reads_like_the_clean_one(text):
    record = read(text)
    assert (record, record.warnings) == (read(GAME), ())


@pytest.mark.parametrize(
    "text",
    [
        *(f"{tops}\n{HAND}{DECK}" for tops in TYPED_TOPS),
        *(f"{TOPS}{hand}\n{DECK}" for hand in HANDS),
        *(TOPS + HAND + deck for deck in DECKS),
        "solo, tops 14 27 86 69, hand 8 21 35 44 58 63 72 91, deck 40",
    ],
    ids=ascii,
)
def test_a_typed_position_reads_like_the_clean_one(text):
    record = read(text)
    assert (record, record.warnings) == (read(POSITION), ())


@pytest.mark.parametrize("gone", ["Played: 2–7, 92–99", "Сыграны: от 2 до 7 и от 92 до 99", "gone: 2-7\n92 93\n94..99"])
def test_the_played_cards_under_any_name(gone):
    assert read(TOPS + HAND + gone) == read(TOPS + HAND + "gone: 2-7 92-99")


def test_the_editors_field_for_fresh_fires():
    text = "On Fire: Yes\ntops: 22 33 86 69\nhand: 8 21 35 44 58 63 72\ndeck: 40\nPlayed in this turn: 1\n"
    assert read(text + "Piles set on fire in this turn, such as A: B") == read(text + "fire-due: a")


@pytest.mark.parametrize("row", ["{card}", "{card},", "- {card}", "{place}. {card}"])
def test_a_bare_deck(row):
    order = read("seed: 7").game.order
    assert read("\n".join(row.format(place=n, card=card) for n, card in enumerate(order, 1))).game.order == order


def test_numbers_show_which_solo_lines_are_wrapped():
    assert read("seed: 7\n1. 5a 10a\n64a 68a\n2. 94c\n77c") == read("seed: 7\n5a 10a 64a 68a\n94c 77c")


def test_the_first_turns_label_says_who_starts():
    assert read(HEAD + "Player 2: 96c 15b") == read(HEAD + "first: 2\n96c 15b")


def test_asides_are_comments():
    record = read(HEAD + "Me: 5a 10a (a good start) {and\nwrapped}\nBob: 96c 15b // fine")
    assert ([*map(str, record.comments.values())], record.warnings) == (["a good start and wrapped", "fine"], ())


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (HEAD + "venue: attic\n" + TURNS, 3, "Unknown key “venue”"),
        (HEAD + "Class: 7b\n" + TURNS, 3, "Unknown key “class”"),
        (HEAD + "Player 1: Ann\n" + TURNS, 3, "Unknown key “player-1”"),
        (GAME + "Better: 18b 23b", 6, "Unknown key “better”"),
        (GAME + "Should Bob play 18 on B?", 6, "left out"),
        (GAME + "12.05.2024", 6, "left out"),
        ("Expert game with Bob\n" + GAME, 1, "heading"),
        ("Bob starts\n" + GAME, 1, "heading"),
        ("Вечером, втроём\n" + GAME, 1, "heading"),
        (HEAD + "difficulty: normal\n" + TURNS, 3, "taken for the rules"),
        (GAME.replace("15b", "15b - a long jump"), 4, "kept as a comment"),
        (GAME.replace("15b", "15b (18b)"), 4, "not played"),
        (GAME.replace("5a 10a", "5а 10а").replace("96c", "96с"), 3, "Cyrillic"),
        (GAME.replace("2.", "1.").replace("3.", "1."), 4, "read as turn 2"),
        (HEAD + "Ann: 5a 10a\nBob: 96c 15b\nCid: 12a 94d", 5, "name of player 1"),
        (f"{ADDRESS}\n4. 18b 23b", 1, "left out"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_what_is_not_understood_gets_a_warning_with_its_line(text, line, words):
    record = read(text)
    [warning] = record.warnings
    assert (record.game, warning.line) == (read(GAME).game, line) and words in str(warning)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("seed: 7\n1. 5a 10a\n64a 68a", 3, "a turn of its own"),
        ("seed: 7\nMe: 5a 10a\nBob: 64a 68a", 3, "name of player 1"),
        (TOPS + HAND + "played cards: 30", 3, "not for a count"),
        (POSITION + "8 21a 35a", 4, "left out"),
    ],
)
def test_a_guess_gets_a_warning(text, line, words):
    [warning] = read(text).warnings
    assert warning.line == line and words in str(warning)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (GAME + GAME, 7, "second game"),
        ("seed: 7\n" + TURNS, 3, "“players: 2” missing"),
        (TOPS + "hand: 8 21 35 44 58 63\n" + DECK, 2, "“players: 2” missing"),
        (HEAD + "1. 5 10", 3, "such as 9a"),
        (HEAD + "1. 5a", 3, "end its line with “...”"),
        (HEAD + "Player 1: 5a 10a\nPlayer 1: 12a 27a", 4, "player 2 is to move"),
        (HEAD + "Me: 5в 10в", 3, "Cyrillic"),
        ("Piles: 14 27 86\n" + HAND + DECK, 1, "four tops"),
        ("A: 14\nB: 27\nD: 69\n" + HAND + DECK, 5, "pile C is missing"),
        (TOPS + HAND + "cards left: 40", 3, "“deck-size: 50”.*Line 3: Unknown key “cards-left”"),
        (f"{ADDRESS}\ntutor/?seed=3", 2, "second link"),
        (ADDRESS[:-9], None, "cut short"),
        ("tutor/?example=1", 1, "in a browser"),
        ("no game\n" * 300, 204, "neither a game nor a position"),
        (b"{\\rtf1\\ansi seed: 7}", None, "as plain text"),
        (b"PK\x03\x04\x14\x00", None, "Word"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_the_rest_is_refused_with_its_real_cause(text, line, cause):
    with pytest.raises(GameError, match=cause) as refusal:
        read(text)
    assert refusal.value.line == line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("words", ["Я", "да", "Урок 7", "Ann и Bob", "ФИНАЛ", "«Ёж» №3 — ёж", "Ann’s “best” – so far"])
def test_short_russian_files_read_rightly(words, encoding):
    assert str(read(f"{words}\nсид 7".encode(encoding)).title) == words
    assert str(read(f"{GAME}{{{words}}}".encode(encoding)).comments[3]) == words


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *(("cp1252", words) for words in ("Jürgen", "Größe", "Zu früh", "Zoé", "Soirée chez Hélène", "Ann’s “best”")),
        *(("cp1251", words) for words in ("Вечер пятницы", "Хороший ход!", "Даня и Ира")),
        ("utf-16-le", "Jürgen и Маша"),
    ],
    ids=ascii,
)
def test_a_file_needs_no_mark_of_its_encoding(encoding, words):
    record = read(f"title: {words}\n{GAME}\x1a".replace("\n", "\r\n").encode(encoding))
    assert (str(record.title), record.game) == (words, read(GAME).game)
    assert str(read(f"{GAME}{{{words}}}".encode(encoding)).comments[3]) == words


@pytest.mark.parametrize("later", ["{fine}", "ru{хорошо}", ""])
def test_a_forgotten_brace_is_refused_on_its_line(later):
    with pytest.raises(GameError, match="never closed") as refusal:
        read(f"{HEAD}1. 5a 10a {{short steps\n2. 96c 15b\n3. 12a 94d {later}")
    assert refusal.value.line == 3


def test_a_forgotten_brace_among_turns_on_one_line_is_told():
    [warning] = read(HEAD + "1. 5a 10a {short steps 2. 96c 15b {fine}").warnings
    assert warning.line == 3 and "brace" in warning.template


@pytest.mark.parametrize("words", ["Cup #2, game #10", "#1", "In C# and F#", "Game # 4", "a #tag", "a (b (c) d) {e} f"])
@pytest.mark.parametrize("comment", ["{%s}", "(%s)", "// %s"])
def test_titles_and_comments_are_kept_whole(words, comment):
    record = read(f"title: {words}\n" + GAME.replace("10a", f"10a {comment % words}"))
    assert (str(record.title), str(record.comments[1]), record.game) == (words, words, read(GAME).game)


def test_a_heading_keeps_its_number():
    assert str(read("Spring cup #2\n" + GAME).title) == "Spring cup #2"


@pytest.mark.parametrize("mark", "\u200e\u200f\u202a\u202c\u2066\u2069\u2060\u200d\xad", ids=ascii)
@pytest.mark.parametrize("text", [GAME, POSITION, ADDRESS, write(read(GAME))], ids=len)
def test_invisible_marks_change_nothing(mark, text):
    record = read(mark + text.replace(" ", f" {mark}").replace("\n", f"{mark}\n{mark}") + mark)
    assert (record, record.warnings) == (read(text), ())


def test_keys_that_were_saved_as_unknown_stay_so():
    extras = {"me": "5a 10a", "number-of-players": "3", "mode": "expert", "a": "14", "source": ADDRESS, "moves": ""}
    record = Record.of(read(GAME).game, extras=extras)
    assert read(write(record)) == from_link(to_link(record)) == record


@pytest.mark.slow
def test_what_opens_can_be_saved_and_opened_again():
    with pytest.raises(GameError, match="saved as more than 1 MB"):
        read(f"seed: 7\ntitle: {'x' * (MOST_BYTES - 20)}")
    record = read(f"seed: 7\ntitle: {'x' * (MOST_BYTES - 500)}")
    assert read(write(record)) == record


def test_a_turn_alone_takes_the_coachs_words_and_no_others():
    assert read_turn("20, 30 on D; 7 на A") == read_turn("20d 30d 7a")
    with pytest.raises(GameError, match="Cannot read “oops”"):
        read_turn("20d oops")
