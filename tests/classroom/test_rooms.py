import csv
from concurrent.futures import ThreadPoolExecutor

import pytest

from thegame.bots import load_bot
from thegame.classroom.demos import OpeningJump, Pairs
from thegame.classroom.entries import Entries
from thegame.classroom.results import results_csv
from thegame.classroom.rooms import MOST_HOURS, MOST_PUPILS, MOST_ROOMS, MOST_TASKS, RoomError, Rooms
from thegame.classroom.table import rival_score
from thegame.classroom.tasks import DealHand, Decide, Guess, Phase, PlayDeal
from thegame.engine.errors import GameError
from thegame.language import translator

GUESS, HAND, DECIDE = Guess(Pairs()), DealHand(Pairs()), Decide(Pairs())


class Clock:
    now = 0

    def __call__(self):
        return self.now


@pytest.fixture
def room():
    room = Rooms().open()
    room.ask(room.key, GUESS)
    return room


def test_a_pupil_who_comes_back_keeps_one_vote(room):
    ticket = room.join()
    room.guess(ticket, GUESS, "30")
    room.guess(room.join(ticket), GUESS, "45")
    room.guess(room.join("made up"), GUESS, "10")
    assert (room.values(GUESS), room.present) == ([0.45, 0.1], 2)


def test_a_bad_answer_loses_nothing(room):
    ticket = room.join()
    room.guess(ticket, GUESS, "30")
    with pytest.raises(GameError, match="not a number"):
        room.guess(ticket, GUESS, "lots")
    with pytest.raises(RoomError, match="Join"):
        room.guess("made up", GUESS, "50")
    room.ask(room.key, DECIDE)
    with pytest.raises(GameError, match="from 0 to 1"):
        room.vote(ticket, DECIDE, "2")
    assert list(room.results()) == [GUESS]
    assert room.values(GUESS) == [0.3]


def test_only_the_teacher_reveals_resets_or_closes(room):
    ticket = room.join()
    room.guess(ticket, GUESS, "30")
    for key in ("", ticket, room.code, "ключ"):
        for action, arguments in ((room.ask, (GUESS, Phase.REVEALED)), (room.reset, (bool,)), (room.close, ())):
            with pytest.raises(RoomError, match="Only the teacher"):
                action(key, *arguments)
    assert (room.is_open, room.phase, room.values(GUESS)) == (True, Phase.OPEN, [0.3])
    room.close(room.key)
    assert not room.results()
    with pytest.raises(RoomError, match="closed"):
        room.join(ticket)


@pytest.mark.parametrize("asked", [(GUESS, Phase.REVEALED), (GUESS, Phase.CLOSED), (Guess(Pairs(7)), Phase.OPEN)])
def test_a_late_guess_is_not_counted(room, asked):
    room.ask(room.key, *asked)
    with pytest.raises(RoomError, match="moved on"):
        room.guess(room.join(), GUESS, "42.6")


def test_a_full_class_gets_one_different_hand_each(room):
    def pupil(_):
        ticket = room.join()
        room.deal(ticket, HAND)
        first = room.answer_of(ticket, HAND)
        room.deal(ticket, HAND)
        assert room.answer_of(ticket, HAND) == first
        return ticket, first.cards

    room.ask(room.key, HAND)
    with ThreadPoolExecutor(8) as pool:
        hands = dict(pool.map(pupil, range(MOST_PUPILS)))
    assert len(set(hands.values())) == sum(room.tally(Pairs())) == MOST_PUPILS
    assert room.tally(Pairs())[0] == sum(any(card + 10 in hand for card in hand) for hand in hands.values())
    with pytest.raises(RoomError, match="full"):
        room.join()
    assert room.join(next(iter(hands))) in hands


def test_rooms_are_limited_in_number_and_age():
    clock = Clock()
    rooms = Rooms(clock)
    first, *_ = (rooms.open() for _ in range(MOST_ROOMS))
    first.join()
    with pytest.raises(RoomError, match="no more"):
        rooms.open()
    assert rooms.find(f" {first.code[:3]}\u00a0{first.code[3:]} ") is rooms.run_by(first.key) is first
    clock.now = 60
    assert first.present == 0
    clock.now = MOST_HOURS * 3600
    with pytest.raises(RoomError, match="No room is open"):
        rooms.find(first.code)
    assert (first.is_open, rooms.run_by(first.key), rooms.open().is_open) == (False, None, True)


def test_a_room_keeps_a_limited_number_of_questions(room):
    ticket, greedy = room.join(), load_bot("greedy")

    def play(seed):
        room.ask(room.key, PlayDeal(seed))
        room.play(ticket, PlayDeal(seed), greedy.plan(PlayDeal(seed).game.view()))

    for seed in range(MOST_TASKS):
        play(seed)
    with pytest.raises(RoomError, match="keeps 200 questions"):
        play(MOST_TASKS)


def test_a_pupil_who_plays_like_a_bot_scores_like_it(room):
    task, ticket = PlayDeal(7), room.join()
    room.ask(room.key, task)
    while (game := room.game_of(ticket, task)).outcome is None:
        room.play(ticket, task, load_bot("greedy").plan(game.view()))
    assert room.values(task) == [rival_score("greedy", task)]
    assert room.game_of(room.join(), task) == task.game


@pytest.mark.parametrize(
    ("language", "delimiter", "answers"),
    [("en", ",", ["12.5", "Decline", "40.0", "3", "3"]), ("ru", ";", ["12,5", "Отказаться", "40,0", "3", "3"])],
)
def test_results_as_csv(room, language, delimiter, answers):
    ticket = room.join()
    room.guess(ticket, GUESS, "12,5")
    room.ask(room.key, DECIDE)
    room.vote(ticket, DECIDE, "1")
    entries = Entries().with_guesses(Pairs(), (0.4,)).with_tally(OpeningJump(), (0, 0, 2, *[0] * 46))
    text = results_csv(translator(language), room.results(), entries)
    _, *rows = csv.reader(text.splitlines(), delimiter=delimiter)
    assert [row[4] for row in rows] == answers
    assert [row[3] for row in rows] == ["1", "1", "", "", ""]
    assert text.startswith("\ufeff")
    assert ticket not in text
