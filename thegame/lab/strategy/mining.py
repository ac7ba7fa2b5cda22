"""Puzzles from bots' games: turns where a player who lacks one habit goes clearly wrong."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Final

from thegame.bots import Bot, load_bot, play_out
from thegame.bots.card import Card
from thegame.coach import Advice, advise
from thegame.coach.contrast import theme
from thegame.coach.themes import Theme
from thegame.course.exercises import Exercise, Gap, read_exercises, write_exercises
from thegame.course.judging import judge
from thegame.course.margins import flaws, measured
from thegame.course.topics import TOPICS, Skill, Topic
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import MOST_PLAYERS, Rules
from thegame.engine.view import View
from thegame.lab.measures import Study
from thegame.lab.strategy.dilemmas import turn_starts
from thegame.lab.strategy.games import WITHOUT
from thegame.lab.strategy.skill_mining import candidates
from thegame.search.exact import is_solvable

SEPARATION: Final = 2
"""A gap must be this many 95% margins wide. One would let the luckiest of many candidates through."""

LONGEST_ANSWER: Final = 5
_MOST_CARDS_LEFT: Final = 15
_MOST_ANSWERS: Final = 3
_LAST_DRAWS: Final = 12
_TEAM_CARDS_LEFT: Final = 70  # a team's rollouts from any earlier are slow and noisy
_MOST_GAMES_PER_PUZZLE: Final = 100
_GAMES_AT_ONCE: Final = 10
_SKILL_SHUFFLES, _SKILL_TURNS = 120, 3  # longer rollouts drown these small gaps in noise


def mine(study: Study, per_theme: int, themes: Sequence[Topic] = tuple(TOPICS.values())) -> list[Exercise]:
    """That many puzzles on each theme; fewer if the games yield too few."""
    found: dict[Topic, list[Exercise]] = {each: [] for each in themes}
    quiet, games = replace(study, progress=lambda share: None), 0
    while games < per_theme * _MOST_GAMES_PER_PUZZLE:
        if not (wanted := frozenset(each for each in themes if len(found[each]) < per_theme)):
            break
        games += _GAMES_AT_ONCE
        batch = quiet.gather(f"puzzles {per_theme} {list(themes)}", partial(_mined, wanted), games)[-_GAMES_AT_ONCE:]
        for text in filter(None, batch):
            for puzzle in read_exercises("checkpoint", text, replay=False):
                found[puzzle.theme].append(puzzle)
        study.progress(sum(min(len(each), per_theme) for each in found.values()) / per_theme / len(themes))
    return [puzzle for each in found.values() for puzzle in each[:per_theme]]


def is_separated(gap: Gap) -> bool:
    return gap.is_clear and (gap.cards > SEPARATION * gap.margin or gap.win > SEPARATION * gap.win_margin)


def difficulty(view: View) -> int:
    """1 if the planner and the card bot both find a right turn, 2 if one of them does, 3 if neither."""
    verdicts = (advise(view, load_bot(name).plan(view)).tried for name in ("planner", "card"))
    return 1 + sum(not verdict.grade.is_right for verdict in verdicts if verdict)


def is_on_topic(puzzle: Exercise) -> bool:
    """Whether the coach's comparison of its best and its tempting turn ends in a principle of its own topic."""
    moral = judge(puzzle, puzzle.accepted[0]).moral
    return moral is not None and (puzzle.theme in (Theme.ENDGAME, Theme.JUDGEMENT) or moral.principle is not None)


def _mined(wanted: frozenset[Topic], seed: int) -> str | None:
    """One seed's puzzles, at most one a topic, as the text of a file."""
    themes, skills = {each for each in Theme if each in wanted}, {each for each in Skill if each in wanted}
    found = [*(_on_themes(themes, seed) if themes else ()), *(on_skills(skills, seed) if skills else ())]
    return write_exercises(found) if found else None


def on_skills(wanted: Collection[Skill], seed: int) -> Iterator[Exercise]:
    done = set()
    for puzzle in candidates(wanted, seed):
        if puzzle.theme in done:
            continue
        if not puzzle.cards:
            if not is_on_topic(puzzle):
                continue
            puzzle = measured(replace(puzzle, difficulty=difficulty(puzzle.view)), _SKILL_SHUFFLES, _SKILL_TURNS)
        if puzzle.cards or (puzzle.gap and is_separated(puzzle.gap) and not any(flaws(puzzle))):
            done.add(puzzle.theme)
            yield puzzle


def _on_themes(wanted: Collection[Theme], seed: int) -> list[Exercise]:
    random = Random(seed)
    rules = Rules(max(1, random.randint(0, MOST_PLAYERS)))
    game = play_out(Game.deal(rules, seed), load_bot(random.choice(("planner", "card"))))
    tempted = Card(WITHOUT[random.choice([each for each in WITHOUT if each in wanted] or list(WITHOUT))])
    moments = [each for each in turn_starts(game) if rules.players == 1 or each.cards_left <= _TEAM_CARDS_LEFT]
    random.shuffle(moments)
    puzzles, left = [], set(wanted)
    for moment in moments:
        view = moment.view()
        if view.deck_size == 0 and Theme.ENDGAME not in left:
            continue
        for advice in _temptations(view, (tempted, load_bot("greedy"))):
            if (about := _theme(advice, left)) and about in left and advice.tried:
                left.remove(about)
                position = Exercise.position_of(Record.of(moment))
                puzzles.append(measured(Exercise(position, about, difficulty(view), tempting=advice.tried.turn)))
                break
    return [puzzle for puzzle in puzzles if puzzle.gap and is_separated(puzzle.gap) and is_on_topic(puzzle)]


def _temptations(view: View, players: Sequence[Bot]) -> Iterator[Advice]:
    """The advice against each player's turn that is a mistake, where the game is alive and the answer short."""
    if view.deck_size and is_solvable(view):
        return  # solving every solo ending would take most of the time, and few are still open
    for turn in dict.fromkeys(player.plan(view) for player in players):
        advice = advise(view, turn)
        answers = sum(option.grade.is_right for option in advice.options)
        best = advice.best
        if len(best.turn) > LONGEST_ANSWER or answers > _MOST_ANSWERS or best.cards_left > _MOST_CARDS_LEFT:
            return
        if advice.tried and advice.tried.grade.is_costly and view.after(turn).outcome is None:
            yield advice


def _theme(advice: Advice, wanted: Collection[Theme]) -> Theme | None:
    """The coach's theme. A puzzle on judgement is instead one whose right answer may well lose to the last draws."""
    if (about := theme(advice)) != Theme.JUDGEMENT and about in wanted:
        return about
    is_gamble = 0 < advice.view.deck_size <= _LAST_DRAWS and 0.3 < advice.best.win_chance < 0.8
    return Theme.JUDGEMENT if is_gamble else None
