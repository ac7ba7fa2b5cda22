"""Puzzles from bots' games: turns where a player who lacks one habit goes clearly wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Final

from thegame.bots import Bot, load_bot, play_out
from thegame.bots.card import Card, Habits
from thegame.coach import Advice, advise
from thegame.coach.themes import Theme, theme
from thegame.course.exercises import Exercise, Gap, read_exercises, write_exercises
from thegame.course.margins import measured
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import MOST_PLAYERS, Play, Rules
from thegame.engine.view import View
from thegame.lab.measures import Study
from thegame.lab.strategy.games import WITHOUT
from thegame.search.exact import is_solvable

SEPARATION: Final = 2
"""A gap must be this many 95% margins wide. One would let the luckiest of many candidates through."""

LONGEST_ANSWER: Final = 5
_MOST_CARDS_LEFT: Final = 15
_MOST_ANSWERS: Final = 3
_LAST_DRAWS: Final = 12
_TEAM_CARDS_LEFT: Final = 70  # a team's rollouts from any earlier are slow and noisy
_MOST_GAMES_PER_PUZZLE: Final = 50


def mine(study: Study, per_theme: int, themes: Sequence[Theme] = tuple(Theme)) -> list[Exercise]:
    """That many puzzles on each theme, one a game at most; fewer if the games yield too few."""
    puzzles: list[Exercise] = []
    for index, wanted in enumerate(themes):
        quiet, found, games = replace(study, progress=lambda share: None), list[str](), 0
        while len(found) < per_theme and games < per_theme * _MOST_GAMES_PER_PUZZLE:
            games += per_theme - len(found)
            found = list(filter(None, quiet.gather(f"puzzles {wanted.name}", partial(_mined, wanted), games)))
            study.progress((index + len(found) / per_theme) / len(themes))
        puzzles += (puzzle for text in found for puzzle in read_exercises("checkpoint", text, replay=False))
    return puzzles


def is_separated(gap: Gap) -> bool:
    return gap.is_clear and (gap.cards > SEPARATION * gap.margin or gap.win > SEPARATION * gap.win_margin)


def difficulty(view: View) -> int:
    """1 if the planner and the card bot both find a right turn, 2 if one of them does, 3 if neither."""
    verdicts = (advise(view, load_bot(name).plan(view)).tried for name in ("planner", "card"))
    return 1 + sum(not verdict.grade.is_right for verdict in verdicts if verdict)


def _mined(wanted: Theme, number: int) -> str | None:
    """The puzzle from one game, as the text of a file."""
    seed = number * len(Theme) + wanted - 1
    random = Random(seed)
    game = play_out(Game.deal(_table(wanted, random), seed), load_bot(random.choice(("planner", "card"))))
    moments = [each for each in _before_first_cards(game) if _suits(wanted, each.view())]
    random.shuffle(moments)
    players = (Card(WITHOUT.get(wanted, Habits())), load_bot("greedy"))
    for moment in moments:
        if (advice := _temptation(wanted, moment.view(), players)) and advice.tried:
            position = Exercise.position_of(Record.of(moment))
            puzzle = measured(Exercise(position, wanted, difficulty(advice.view), tempting=advice.tried.turn))
            return write_exercises([puzzle]) if puzzle.gap and is_separated(puzzle.gap) else None
    return None


def _table(wanted: Theme, random: Random) -> Rules:
    return Rules(random.randint(2 if wanted in (Theme.REQUESTS, Theme.ENDGAME) else 1, MOST_PLAYERS))


def _before_first_cards(game: Game) -> Iterator[Game]:
    """The game at each turn, once the waiting seats have spoken."""
    for moment, step in zip(game.history(), game.steps, strict=False):
        if moment.played == 0 and isinstance(step, Play):
            yield moment


def _suits(wanted: Theme, view: View) -> bool:
    if wanted == Theme.ENDGAME:
        return view.deck_size == 0
    if wanted == Theme.JUDGEMENT:
        return 0 < view.deck_size <= _LAST_DRAWS
    if view.rules.players > 1 and view.cards_left > _TEAM_CARDS_LEFT:
        return False
    return view.deck_size > 0 and not is_solvable(view) and (wanted != Theme.REQUESTS or bool(view.requests))


def _temptation(wanted: Theme, view: View, players: tuple[Bot, ...]) -> Advice | None:
    """The advice against the first player's turn that is a mistake on this theme, in a game still worth playing."""
    for turn in dict.fromkeys(player.plan(view) for player in players):
        advice = advise(view, turn)
        best = advice.best
        answers = sum(option.grade.is_right for option in advice.options)
        if len(best.turn) > LONGEST_ANSWER or answers > _MOST_ANSWERS or best.cards_left > _MOST_CARDS_LEFT:
            return None
        mistaken = advice.tried and advice.tried.grade.is_costly and view.after(turn).outcome is None
        if mistaken and _is_about(wanted, advice):
            return advice
    return None


def _is_about(wanted: Theme, advice: Advice) -> bool:
    """A puzzle on judgement is one whose right answer may well lose."""
    return 0.3 < advice.best.win_chance < 0.8 if wanted == Theme.JUDGEMENT else theme(advice) == wanted
