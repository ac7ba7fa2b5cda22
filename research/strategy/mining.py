"""Puzzles from bots' games: turns where a player who lacks one habit, or one advanced idea, goes clearly wrong."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from random import Random
from typing import Final, TypeAlias

import tomlkit

from research.measures import Study
from research.strategy.dilemmas import Dilemma, dilemmas, reading_case, turn_starts
from research.strategy.games import SIZES, WITHOUT
from thegame.bots import Bot, load_bot, play_out
from thegame.bots.card import Card
from thegame.coach import Advice, advise
from thegame.coach.grades import size
from thegame.coach.themes import Theme
from thegame.course.exercises import Exercise, Shortfall, read_exercises
from thegame.course.files import VERSION
from thegame.course.judging import flaws, measured, measured_entries, model_advice
from thegame.course.reading import LastTurn, held_chances
from thegame.course.topics import LIMITS, TOPICS, Skill, Topic, tips_of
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

_CLEAR_GAIN: Final = 0.52
"""By `grades.size`: a little more than an inaccuracy."""
_PROMISING: Final = 0.2
_SWAPS: Final = 25
_LONGEST_SKILL_ANSWER: Final = 4
_TIMES_LIKELIER: Final = 3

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


def is_separated(gap: Shortfall) -> bool:
    return gap.is_clear and (gap.cards > SEPARATION * gap.margin or gap.win > SEPARATION * gap.win_margin)


def difficulty(view: View) -> int:
    """1 if the planner and the card bot both find a right turn, 2 if one of them does, 3 if neither."""
    verdicts = (advise(view, load_bot(name).plan(view)).tried for name in ("planner", "card"))
    return 1 + sum(not verdict.grade.is_right for verdict in verdicts if verdict)


def is_on_topic(puzzle: Exercise) -> bool:
    """Whether the first reason that the solver is given against the tempting turn is one that its topic teaches."""
    advice = model_advice(puzzle)
    if (rival := advice.rival) is None:
        return False
    if puzzle.theme == Theme.JUDGEMENT:
        return _is_gamble(advice) or replace(rival, taught=frozenset()).theme == Theme.JUDGEMENT
    return rival.theme == Theme.ENDGAME if puzzle.theme == Theme.ENDGAME else rival.tip in tips_of(puzzle.theme)


def _is_gamble(advice: Advice) -> bool:
    """Whether the right turn may well lose to the last draws."""
    return 0 < advice.view.deck_size <= _LAST_DRAWS and 0.3 < advice.best.win_chance < 0.8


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
    """The coach's theme, if that is wanted. Otherwise a gamble makes a puzzle on judgement."""
    if advice.tried and (about := advice.tried.theme) != Theme.JUDGEMENT and about in wanted:
        return about
    return Theme.JUDGEMENT if _is_gamble(advice) else None


def candidates(wanted: Collection[Skill], players: int, seed: int) -> Iterator[Exercise]:
    """One game's positions in which an advanced lesson's idea beats the basic strategy card, not yet measured."""
    random = Random(seed)
    if Skill.READING in wanted:
        yield from _readings(Rules(players, requests=False), seed)
    if not (skills := set(wanted) - {Skill.READING}):
        return
    three = Skill.THREE_CARDS in skills and random.random() < 1.5 / len(skills)
    rules = Rules(players, "expert" if three else "standard")
    moments = [each for each in turn_starts(play_out(Game.deal(rules, seed), load_bot("card"))) if len(each.deck) > 20]
    for moment in random.sample(moments, len(moments)):
        view = moment.view()
        best, plain = quick.leading_turns(view, 1)[0], quick.judged(view, load_bot("card").plan(view))
        promising = size(plain.cards_left - best.cards_left, best.win_chance - plain.win_chance) > _PROMISING
        for dilemma in dilemmas(view, [best.turn]) if promising else ():
            near_its_rule = dilemma.skill in skills and dilemma.price <= LIMITS[dilemma.skill][-1]
            if near_its_rule and (game := sharpened(moment, dilemma, random)):
                skills.remove(dilemma.skill)
                position = Exercise.position_of(Record.of(game))
                yield Exercise(position, dilemma.skill, accepted=(dilemma.bold,), tempting=dilemma.plain)


def sharpened(game: Game, dilemma: Dilemma, random: Random) -> Game | None:
    """The game with some of the mover's other cards swapped with the deck's, until the idea clearly gains.

    In most real positions these ideas gain a fraction of a card, which is too little to call an answer wrong.
    """
    view, order = game.view(), list(game.order)
    involved = {card for card, _ in dilemma.bold + dilemma.plain}
    gain, deck = _gain(view, dilemma), list(game.deck)
    for _ in range(_SWAPS if gain > -1 and len(involved) < len(view.hand) else 0):
        if gain >= _CLEAR_GAIN:
            break
        held, drawn = random.choice([card for card in view.hand if card not in involved]), random.choice(deck)
        swap = {held: drawn, drawn: held}
        hand, unseen = (tuple(sorted(swap.get(card, card) for card in each)) for each in (view.hand, view.unseen))
        if (more := _gain(other := replace(view, hand=hand, unseen=unseen), dilemma)) > gain:
            view, gain = other, more
            order, deck = ([swap.get(card, card) for card in each] for each in (order, deck))
    return Game.deal(game.rules, deck=order).after(game.steps) if gain >= _CLEAR_GAIN else None


def _gain(view: View, dilemma: Dilemma) -> float:
    """What the idea gains over the plain turn, less twice its own loss. At most 0 unless its rule calls for it."""
    skill, bold, plain, _ = dilemma
    counts = [each.price for each in dilemmas(view, [bold]) if (each.skill, each.plain) == (skill, plain)]
    if len(bold) > _LONGEST_SKILL_ANSWER or not counts:
        return -inf
    best, idea, usual = quick.leading_turns(view, 1)[0], quick.judged(view, bold), quick.judged(view, plain)
    if best.cards_left > _MOST_CARDS_LEFT:
        return -inf
    gain = size(usual.cards_left - idea.cards_left, idea.win_chance - usual.win_chance)
    gain -= 2 * size(idea.cards_left - best.cards_left, best.win_chance - idea.win_chance)
    excess = counts[0] - LIMITS[skill][0]
    return gain if excess <= 0 else min(gain, 0) - excess / 10


def _readings(rules: Rules, seed: int) -> Iterator[Exercise]:
    """A card that the last player let go by, and one nearby that they had no use for."""
    moments, random = list(turn_starts(play_out(Game.deal(rules, seed), load_bot("card"))))[2:30], Random(seed)
    for moment in random.sample(moments, len(moments)):
        if (last := LastTurn.before(view := moment.view())) is None:
            continue
        cases = {card: reading_case(last, card) for card in view.unseen}
        if not (let_go := [card for card, case in cases.items() if case == 0]):
            continue
        cheap = random.choice(let_go)
        chances = held_chances(view, view.unseen)
        likely = (
            card for card, case in cases.items() if case == 2 and chances[card] > _TIMES_LIKELIER * chances[cheap]
        )
        if other := min(likely, key=lambda card: abs(card - cheap - random.choice((-15, 15))), default=None):
            cards = min(cheap, other), max(cheap, other)
            yield Exercise(Exercise.position_of(Record.of(moment)), Skill.READING, 2, cards=cards)


def write_exercises(exercises: Iterable[Exercise]) -> str:
    """The text of a file of puzzles. It holds no words: the coach supplies those."""
    sections = tomlkit.aot()
    for exercise in exercises:
        section = {
            "theme": int(exercise.theme),
            "difficulty": exercise.difficulty,
            "position": tomlkit.string(exercise.position, multiline=True),
        }
        asked = {"cards": " ".join(map(str, exercise.cards))} if exercise.cards else measured_entries(exercise)
        sections.append(tomlkit.item(section | asked))
    return tomlkit.dumps({"format": VERSION, "exercise": sections})
