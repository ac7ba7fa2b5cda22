"""Puzzles from bots' games: turns where a player who lacks one habit goes clearly wrong."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Final, TypeAlias

from research.measures import Study
from research.strategy.dilemmas import turn_starts
from research.strategy.games import SIZES, WITHOUT
from research.strategy.skill_mining import candidates
from thegame.bots import Bot, load_bot, play_out
from thegame.bots.card import Card
from thegame.coach import Advice, advise
from thegame.coach.grades import size
from thegame.coach.themes import Theme
from thegame.course.exercises import Exercise, Gap, read_exercises, write_exercises
from thegame.course.judging import judge
from thegame.course.margins import flaws, measured
from thegame.course.topics import TOPICS, Skill, Topic, tips_of
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import Rules, Turn
from thegame.engine.view import View
from thegame.search import quick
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
_DEALS_APART: Final = 10_000
_SHORT_ROLLOUTS: Final = 120, 3
"""Shuffles, and turns of the mover. Longer rollouts drown a small gap in noise, and take a team too long."""
_SIZES: Final[dict[Topic, Sequence[int]]] = {
    **dict.fromkeys(Skill, (1,)),
    **dict.fromkeys((Theme.REQUESTS, Theme.ENDGAME, Skill.READING), SIZES[1:]),
    Skill.STORE: (),
}
"""Where a topic does not arise, or does not hold, at every table."""

Slot: TypeAlias = tuple[Topic, int]
"""A topic and a number of players."""


def mine(
    study: Study, per_theme: int, themes: Sequence[Topic] = tuple(TOPICS.values()), known: Sequence[Exercise] = ()
) -> Iterator[Exercise]:
    """New puzzles, until they and the `known` ones are enough, or the games yield too few."""
    counts, names = Counter(map(_slot, known)), {puzzle.name for puzzle in known}
    quiet, slots = replace(study, progress=lambda share: None), len(lacking(counts, per_theme, themes))
    for games in range(_GAMES_AT_ONCE, per_theme * _MOST_GAMES_PER_PUZZLE + 1, _GAMES_AT_ONCE):
        if not (wanted := lacking(counts, per_theme, themes)):
            return
        study.progress(1 - len(wanted) / slots)
        # A fuller file gets other deals, which have not been searched for it before.
        work = partial(_mined, wanted, len(known) * _DEALS_APART)
        batch = quiet.gather(f"puzzles {per_theme} {list(themes)} {len(known)}", work, games)[-_GAMES_AT_ONCE:]
        for text in filter(None, batch):
            for puzzle in read_exercises("checkpoint", text, replay=False):
                if puzzle.name not in names and _slot(puzzle) in lacking(counts, per_theme, themes):
                    counts[_slot(puzzle)] += 1
                    names.add(puzzle.name)
                    yield puzzle


def lacking(counts: Counter[Slot], per_theme: int, themes: Sequence[Topic]) -> frozenset[Slot]:
    """A basic theme needs `per_theme` puzzles and an advanced one half that, with a tenth at each of its sizes."""

    def is_short(topic: Topic, players: int) -> bool:
        total = sum(counts[topic, each] for each in SIZES) * (2 if isinstance(topic, Skill) else 1)
        return total < per_theme or counts[topic, players] < round(per_theme / 10)

    return frozenset((topic, each) for topic in themes for each in _SIZES.get(topic, SIZES) if is_short(topic, each))


def _slot(puzzle: Exercise) -> Slot:
    return puzzle.theme, puzzle.view.rules.players


def is_separated(gap: Gap) -> bool:
    return gap.is_clear and (gap.cards > SEPARATION * gap.margin or gap.win > SEPARATION * gap.win_margin)


def difficulty(view: View) -> int:
    """1 if the planner and the card bot both find a right turn, 2 if one of them does, 3 if neither."""
    verdicts = (advise(view, load_bot(name).plan(view)).tried for name in ("planner", "card"))
    return 1 + sum(not verdict.grade.is_right for verdict in verdicts if verdict)


def is_on_topic(puzzle: Exercise) -> bool:
    """Whether the coach faults its tempting turn for something that its own topic teaches."""
    rival = judge(puzzle, puzzle.accepted[0]).rival
    if rival is None or puzzle.theme in (Theme.ENDGAME, Theme.JUDGEMENT):
        return rival is not None
    return any(fault.tip in tips_of(puzzle.theme) for fault in rival.drawbacks)


def _mined(wanted: frozenset[Slot], offset: int, seed: int) -> str | None:
    """One deal's puzzles, at most one a topic, as the text of a file."""
    seed += offset
    players = Random(f"size {seed}").choice(sorted(each for _, each in wanted))
    topics = {topic for topic, each in wanted if each == players}
    themes, skills = {each for each in Theme if each in topics}, {each for each in Skill if each in topics}
    found = [*(_on_themes(themes, players, seed) if themes else ()), *_on_skills(skills, players, seed)]
    return write_exercises(found) if found else None


def _on_skills(wanted: Collection[Skill], players: int, seed: int) -> Iterator[Exercise]:
    done = set()
    for puzzle in candidates(wanted, players, seed):
        if puzzle.theme in done:
            continue
        if not puzzle.cards:
            if not is_on_topic(puzzle):
                continue
            puzzle = measured(replace(puzzle, difficulty=difficulty(puzzle.view)), *_SHORT_ROLLOUTS)
        if puzzle.cards or (puzzle.gap and is_separated(puzzle.gap) and not any(flaws(puzzle))):
            done.add(puzzle.theme)
            yield puzzle


def _on_themes(wanted: Collection[Theme], players: int, seed: int) -> list[Exercise]:
    random, rules = Random(seed), Rules(players)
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
                puzzles.append(Exercise(position, about, difficulty(view), (advice.best.turn,), advice.tried.turn))
                break
    found = (measured(each, *_SHORT_ROLLOUTS if players > 1 else ()) for each in puzzles if is_on_topic(each))
    return [puzzle for puzzle in found if puzzle.gap and is_separated(puzzle.gap)]


def _temptations(view: View, players: Sequence[Bot]) -> Iterator[Advice]:
    """The advice against each player's turn that is a mistake, where the game is alive and the answer short."""
    if view.deck_size and is_solvable(view):
        return  # solving every solo ending would take most of the time, and few are still open
    for turn in dict.fromkeys(player.plan(view) for player in players):
        if view.deck_size and not _may_be_costly(view, turn):
            continue
        advice = advise(view, turn)
        answers = sum(option.grade.is_right for option in advice.options)
        best = advice.best
        if len(best.turn) > LONGEST_ANSWER or answers > _MOST_ANSWERS or best.cards_left > _MOST_CARDS_LEFT:
            return
        if advice.tried and advice.tried.grade.is_costly and view.after(turn).outcome is None:
            yield advice


def _may_be_costly(view: View, turn: Turn) -> bool:
    """The quick look spares most positions the coach's slower one."""
    best, tried = quick.leading_turns(view, 1)[0], quick.judged(view, turn)
    return size(tried.cards_left - best.cards_left, best.win_chance - tried.win_chance) >= 1


def _theme(advice: Advice, wanted: Collection[Theme]) -> Theme | None:
    """The coach's theme. A puzzle on judgement is instead one whose right answer may well lose to the last draws."""
    if advice.tried and (about := advice.tried.theme) != Theme.JUDGEMENT and about in wanted:
        return about
    is_gamble = 0 < advice.view.deck_size <= _LAST_DRAWS and 0.3 < advice.best.win_chance < 0.8
    return Theme.JUDGEMENT if is_gamble else None
