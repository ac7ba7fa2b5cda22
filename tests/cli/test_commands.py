"""The command line, as scripts and people use it."""

import errno
import io
import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from thegame import Game, Rules
from thegame.bots import load_bot, play_out
from thegame.cli import COMMANDS, main
from thegame.engine.notation import Record, read, write

GAME = str(Path(__file__).parents[1] / "samples" / "game-1.game")
ENDING = "players: 2\ntops: 40 98 3 4\nhand: 43 55\nunseen: 48\nothers: 1"
LOST = "tops: 96 99 2 5\nhand: 44\nunseen:"


@pytest.fixture
def thegame(capsys, monkeypatch, tmp_path):
    """Run a command in an empty folder, and return its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*arguments, given=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        with pytest.raises(SystemExit) as ending:
            main(
                [
                    word
                    for argument in arguments
                    for word in ([argument] if argument in (GAME, "") else argument.split())
                ]
            )
        return ending.value.code, *capsys.readouterr()

    return run


def test_warnings_go_to_standard_error_and_into_the_json(thegame):
    status, output, errors = thegame("check --json -", given=f"{ENDING}\nmood: fine")
    [warning] = json.loads(output)["warnings"]
    assert (status, errors) == (0, f"-: {warning}\n") and warning.startswith("Line 6: Unknown key “mood”")
    assert "Read as a position: 2 players" in thegame("check -", given=ENDING)[1]


def test_check_prints_one_object_per_file_and_goes_on_after_a_bad_one(thegame):
    Path("lost.game").write_text(LOST)
    Path("bad.game").write_text("seed: 42\n9a 8a")
    status, output, errors = thegame("check --json - bad.game missing.game . lost.game", given=ENDING)
    playing, lost = map(json.loads, output.splitlines())
    assert lost == {"status": "lost", "cards_left": 1, "tops": [96, 99, 2, 5], "deck_size": 0, "warnings": []}
    assert [playing[key] for key in ("status", "to_move", "hand", "owed", "legal")] == [
        "playing",
        1,
        [43, 55],
        1,
        ["43a", "55a"],
    ]
    assert status == 1
    assert errors.splitlines()[:2] == [
        "bad.game: Line 2: Player 1 does not hold 8.",
        "missing.game: There is no such file.",
    ]


def test_check_knows_fire_and_arena_records_it(thegame):
    burning = "fire: on\ntops: 22 5 77 90\nhand: 30 40\nunseen:\nplayed: 1\nfire-due: c\n"
    fields = json.loads(thegame("check --json -", given=burning)[1])
    assert (fields["burning"], fields["fire_due"]) == (["a", "c"], ["c"])
    assert "Pile C is on fire: cover it in this turn." in thegame("check -", given=burning)[1]
    assert "the fire on pile C was not covered" in thegame("check -", given=burning + "30a")[1]
    assert thegame("arena --bot card --fire --hand-size 5 --minimum 3 --games 1 --records out")[0] == 0
    rules = read(Path("out/0.game").read_bytes()).rules
    assert (rules.fire, rules.hand_size, rules.minimum()) == (True, 5, 3)


def test_a_title_is_never_markup(thegame):
    assert "[bold]:cat:[/]" in thegame("check -", given="title: [bold]:cat:[/]\nseed: 1")[1]


@pytest.mark.parametrize("line", ["--lang ru check -", "check --lang ru -", "check - --lang=RU"])
def test_the_language_may_stand_anywhere(thegame, line):
    assert "Ходит игрок 1" in thegame(line, given=ENDING)[1]
    assert "Строка 1" in thegame(line, given="sede: 1")[2]


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_is_in_both_languages(thegame, command):
    status, russian, _ = thegame(f"{command} --help --lang ru")
    english = thegame(f"{command} --help")[1]
    assert (status, russian.split()[0], english.split()[0]) == (0, "Использование:", "Usage:")
    assert english.split("\n\n")[1].splitlines()[0] not in russian
    assert set(re.findall("[A-Z_]{2,}", russian)) <= {"JSON", "URL", "THEGAME_DATA"}


@pytest.mark.parametrize(
    "line",
    [
        "chek",
        "check",
        "check --jsn -",
        "check --lang de -",
        "arena",
        "arena --bot clever",
        "arena --bot greedy --players 6",
        "arena --bot greedy --games -1",
        "arena --bot greedy --first-seed 9223372036854775807",
    ],
)
def test_bad_usage_has_status_2_and_a_russian_message(thegame, line):
    status, output, errors = thegame("--lang ru " + line)
    assert (status, output) == (2, "")
    assert "Ошибка" in errors or "'de'" in errors


def test_hint_ranks_turns_and_judges_mine(thegame):
    status, output, _ = thegame("hint - --json --try 43a,55a", given=ENDING)
    best, tried = json.loads(output)["options"][0], json.loads(output)["tried"]
    assert (status, best["turn"], best["win_chance"], best["exact"], best["grade"]) == (0, "43a", 1, True, "best")
    assert (tried["turn"], tried["win_loss"], tried["loss"], tried["grade"]) == ("43a 55a", 1, 1, "blunder")
    assert best["reasons"] and tried["reasons"]
    assert "Play 43 on A" in thegame("hint - --try 55a", given=ENDING)[1]


def test_hint_can_judge_stopping_and_says_when_it_guesses(thegame):
    position = "tops: 30 40 90 80\nhand: 41-46\nplayed: 2\ndeck-size: 50"
    answer = json.loads(thegame("hint - --json --try", "", given=position)[1])
    assert (answer["tried"]["turn"], answer["guessing"]) == ("", True)


@pytest.mark.parametrize(
    ("line", "given", "cause"), [("hint -", LOST, "no move"), ("hint - --try 43b", ENDING, "not fit")]
)
def test_a_hint_that_cannot_be_given_says_why(thegame, line, given, cause):
    status, _, errors = thegame(line, given=given)
    assert (status, cause in errors) == (1, True)


@pytest.mark.slow
def test_a_review_counts_each_seats_habits(thegame):
    game = play_out(Game.deal(Rules(2), 7), {1: load_bot("greedy"), 2: load_bot("expert")})
    answer = json.loads(thegame("review --json -", given=write(Record.of(game, bots={2: "expert"})))[1])
    assert answer["practise"] == {"1": "pairs", "2": None}
    counts = {(each["seat"], each["habit"]): each for each in answer["habits"]}
    assert {(seat, habit) for seat in (1, 2) for habit in ("pairs", "requests", "counting", "stopping")} <= set(counts)
    assert counts[1, "pairs"]["chances"] >= counts[1, "pairs"]["missed"] > counts[2, "pairs"]["missed"] == 0


def test_a_review_adds_up(thegame):
    answer = json.loads(thegame("review --json", GAME)[1])
    assert [(turn["number"], turn["seat"], turn["played"]) for turn in answer["turns"][:2]] == [
        (1, 1, "9a 39a"),
        (2, 2, "2b 90d"),
    ]
    assert answer["start"] + sum(turn["loss"] + turn["luck"] for turn in answer["turns"]) == pytest.approx(
        answer["result"]
    )
    assert "9a 39a" in thegame("review", GAME)[1]


@pytest.mark.slow
def test_arena_reports_compares_and_records(thegame):
    line = "arena --bot planner --versus greedy --players 2 --requests off --games 3 --first-seed 5 --records out"
    answer = json.loads(thegame(line, "--json")[1])
    games = [read(Path(f"out/{seed}.game").read_bytes()).game for seed in (5, 6, 7)]
    assert answer["mean_cards_left"] == pytest.approx(sum(game.cards_left for game in games) / 3)
    gap = answer["mean_cards_left"] - answer["versus"]["mean_cards_left"]
    assert answer["difference"]["cards_left"]["mean"] == pytest.approx(gap)
    assert not games[0].rules.requests
    assert "planner minus greedy" in thegame(line)[1]


@pytest.mark.parametrize("command", ["arena --bot greedy --versus greedy", "hindsight"])
@pytest.mark.parametrize("games", [0, 1])
def test_tiny_batches(thegame, command, games):
    assert thegame(f"{command} --games {games}")[0] == 0
    assert json.loads(thegame(f"{command} --games {games} --json")[1])["games"] == games


def test_a_students_illegal_move_is_reported_with_a_position_that_reads_back(thegame):
    Path("my_first_bot.py").write_text("def play(view):\n    return max(view.hand), 'a'\n")
    status, _, errors = thegame("arena --bot my_first_bot:play --first-seed 42")
    assert (status, "77 does not fit pile A" in errors, "seed 42" in errors) == (1, True, True)
    assert read(errors[errors.index("format:") :]).view.tops == (84, 1, 100, 100)


@pytest.mark.parametrize("line", ["check {0} {0}", "check x{0}", "serve {0}", "arena --bot greedy {0}", "copy {0}/in"])
def test_an_escape_code_in_a_name_never_reaches_the_terminal(thegame, line):
    name = "\x1b]0;title\x07"
    with suppress(OSError):  # Windows allows no such name
        Path(name).write_text(LOST)
    said = "".join(thegame(line.format(name))[1:])
    assert "\\x1b]0;title\\x07" in said and "\x1b" not in said


@pytest.mark.parametrize("line", ["arena --bot greedy --games 1 --records out", "copy out"])
def test_a_full_disk_is_named_and_leaves_no_empty_file(thegame, monkeypatch, line):
    def fill(file, content):
        file.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    status, _, errors = thegame(line)
    assert status == 1 and re.fullmatch(r"out.(0.game|tutor.py): The disk is full.\n", errors)
    assert not list(Path("out").iterdir())


def test_russian_survives_a_redirection_on_a_western_windows(thegame, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file := io.BytesIO(), "cp1252"))
    thegame("--lang ru check -", given=ENDING)
    assert "Ходит игрок 1" in file.getvalue().decode()


@pytest.mark.slow
def test_check_works_on_an_ascii_console_and_loads_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "thegame", "check", "--lang", "ru", GAME],
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        check=True,
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert b"A 39, B 2, C 84, D 90" in done.stdout
    assert "click" in loaded
    assert not loaded & {"numba", "numpy", "marimo", "altair"}
