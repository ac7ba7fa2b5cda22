"""The path for one evening: positions that find what a player lacks, a short practice for each habit, and a game."""

from dataclasses import replace
from itertools import islice
from typing import Final, NamedTuple

from thegame.bots import load_bot
from thegame.coach import advise
from thegame.coach.habits import Diagnosis, Habit, by_worth, turn_chances
from thegame.course.exercises import Exercise
from thegame.course.lessons import CourseLesson
from thegame.course.progress import Evening, Progress, Tally
from thegame.course.puzzles import puzzles, puzzles_about
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import END_TURN, Rules
from thegame.engine.view import View
from thegame.search import best_turn
from thegame.table import Table

LEARNER: Final = 1
PARTNER: Final = "planner"
"""The bot nearest to a careful person: it counts, asks and listens, but does not look past its turn."""
POSITIONS: Final = 6
DRILLS: Final = 2
TURNS: Final = 5
"""Of real play, for one habit."""
LESSON: Final = "lesson"
PLAY: Final = "play"

TELLING: Final = {
    Habit.STEPS: ("780c20bc", "88726344", "e6419b8d"),
    Habit.PAIRS: ("a76b394a", "20b79c93", "6027d44e"),
    Habit.REQUESTS: ("a5b102a4", "bafcdf11", "a283027f", "69d96947"),
    Habit.COUNTING: ("33a2b0eb", "1d4ad32d"),
    Habit.STOPPING: ("d9ddd0f8", "7247a1d4"),
    Habit.ENDING: ("bb287f0b",),
}
"""Puzzles whose tempting turn lacks just that habit. Those for habits of solo play are solo games."""

_FEWEST, _MOST = 3, 4  # habits in one evening
_LEAST_WORTH: Final = 1.0
_DEALS_TO_TRY: Final = 60


class Step(NamedTuple):
    """`name` is `LESSON`, `PLAY` or a number. With no habit, it is one of the first positions, or the last game."""

    habit: Habit | None
    name: str

    def __str__(self) -> str:
        return f"{self.habit}-{self.name}" if self.habit else self.name

    @property
    def params(self) -> dict[str, str]:
        return {"tab": "tonight", **({"habit": self.habit.value} if self.habit else {}), "step": self.name}


QUIZ: Final = tuple(Step(None, str(number)) for number in range(1, POSITIONS + 1))
LAST_GAME: Final = Step(None, PLAY)


def practice(habit: Habit) -> tuple[Step, ...]:
    return tuple(Step(habit, name) for name in (LESSON, *map(str, range(1, DRILLS + 1)), PLAY))


def exercises(habit: Habit, lesson: CourseLesson, players: int) -> list[Exercise]:
    """One to be shown with its answer, then the drills. Whoever plays alone gets puzzles in place of a team's turns."""
    alone = players == 1 and habit in by_worth(1)
    offered = (*lesson.exercises, *puzzles_about(habit.theme).values())
    suited = (each for each in offered if not alone or each.view.rules.players == 1)
    chosen = list(islice(suited, 1 + DRILLS))
    answered = [each for each in chosen if each.answer]
    # The lesson on tricks begins with one that needs no pair.
    shown = answered[1 if habit == Habit.PAIRS else 0]
    return [shown, *(each for each in chosen if each is not shown)]


def table_size(progress: Progress) -> int:
    """How many the learner's table usually are: as they said, or else as in their latest game."""
    return progress.evening.players or next((game.players for game in reversed(list(progress.games.values()))), 2)


def worth_teaching(players: int) -> list[Habit]:
    """The most valuable first. Small steps come to nearly everybody, so they are last."""
    valuable = (habit for habit in by_worth(players) if habit.worth(players) >= _LEAST_WORTH)
    return sorted(valuable, key=lambda habit: habit == Habit.STEPS)


def position(progress: Progress, step: Step) -> tuple[Habit, Exercise]:
    """One of the first positions, and the habit that it tests. Another evening brings others."""
    habits = worth_teaching(table_size(progress))
    tested = [(habit, lap) for lap in (0, 1) for habit in habits if lap < len(TELLING[habit])]
    habit, lap = tested[QUIZ.index(step)]
    names = TELLING[habit]
    return habit, puzzles()[names[(progress.evening.number + lap) % len(names)]]


def before(progress: Progress) -> dict[Habit, Tally] | None:
    """What the learner's game or the first positions showed. None until one of them has."""
    evening = progress.evening
    if evening.before or any(str(step) not in evening.done for step in QUIZ):
        return evening.before or None
    answers: dict[Habit, list[bool]] = {}
    for step in QUIZ:
        answers.setdefault(position(progress, step)[0], []).append(evening.done[str(step)])
    return {habit: Tally(sum(each), len(each), not all(each)) for habit, each in answers.items()}


def plan(progress: Progress) -> list[Habit]:
    """The habits that the learner lacks, the most valuable first, filled up with other valuable ones."""
    if (found := before(progress)) is None:
        return []
    players = table_size(progress)
    lacking = [habit for habit in by_worth(players) if habit in found and found[habit].weak][:_MOST]
    return list(dict.fromkeys((*lacking, *worth_teaching(players))))[: max(len(lacking), _FEWEST)]


def resumed(evening: Evening, habit: Habit) -> Step:
    """The step after the furthest one done, since a drill may be left out. A dealt game is none: Back can deal one."""
    steps = practice(habit)
    begun = [index for index, step in enumerate(steps[:-1]) if str(step) in evening.done]
    return steps[max(begun, default=-1) + 1]


def next_step(progress: Progress) -> Step | None:
    """None once the last game is over."""
    evening = progress.evening
    if before(progress) is None:
        return next(step for step in QUIZ if str(step) not in evening.done)
    if evening.after:
        return None
    habits = (habit for habit in plan(progress) if str(Step(habit, PLAY)) not in evening.done)
    return next((resumed(evening, habit) for habit in habits), LAST_GAME)


def tallies(diagnosis: Diagnosis) -> dict[Habit, Tally]:
    return {each.habit: Tally(len(each.taken), len(each.chances), each.is_weak) for each in diagnosis.counts}


def dealt(habit: Habit | None, players: int, seed: int) -> Table:
    """A new game. For a habit, bots have played it up to a turn of the learner's that calls for that habit."""
    rules = Rules(players if habit is None or habit in by_worth(players) else 2)
    bots = dict.fromkeys(rules.seats[1:], PARTNER)
    fresh = [Record.of(Game.deal(rules, seed + more), bots=bots) for more in range(_DEALS_TO_TRY)]
    for table in map(Table.of, fresh if habit else ()):
        while not table.over:
            view = table.view(LEARNER)
            if _is_promising(habit, view) and _calls_for(habit, view):
                return table
            for play in load_bot("card").plan(view):
                table = table.after(play)
            table = table if table.over else after_partners(table.after(END_TURN))
    return Table.of(fresh[0])


def _is_promising(habit: Habit | None, view: View) -> bool:
    """Whether some turns can follow, in a game that the bots have not spoilt."""
    if {play.card for play in view.legal} != set(view.hand):
        return False
    # Five players have so few turns each that some habits come up only late.
    return not view.deck_size if habit == Habit.ENDING else view.cards_left >= (40 if view.rules.players < 5 else 25)


def _calls_for(habit: Habit | None, view: View) -> bool:
    """The best turn is the quicker to find, and the hint may advise a simpler one."""
    return bool(turn_chances(view, best_turn(view), habit) and turn_chances(view, advise(view).advised.turn, habit))


def after_partners(table: Table) -> Table:
    """At the learner's next turn, or the end of the game."""
    while table.moving_bot:
        if table.plan is None:
            table = replace(table, plan=load_bot(PARTNER).plan(table.game.view()))
        table = table.after_bot()
    return table
