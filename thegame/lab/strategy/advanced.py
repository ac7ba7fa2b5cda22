"""The evidence for the second card, the advanced lessons and the scale of levels."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from random import Random
from statistics import fmean, stdev
from typing import Any, Final

from thegame.bots import load_bot, play_out
from thegame.coach.grading import grade_turn
from thegame.course.level import LADDER, RECENT_GAMES, level
from thegame.course.progress import PlayedGame
from thegame.course.reading import LastTurn
from thegame.course.strategy import TEAM, Result
from thegame.course.strategy.advanced import Advanced, Case, Mark
from thegame.course.topics import Skill
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import Rules
from thegame.lab.arena import Comparison, Mean, Results
from thegame.lab.measures.study import Study, table
from thegame.lab.strategy.dilemmas import case_of, dilemmas, reading_case, turn_starts
from thegame.lab.strategy.games import SIZES, score
from thegame.lab.strategy.tables import mean_words, result_words, size_words
from thegame.search import quick

_DEALS: Final = {1: 1000, TEAM: 300}
_TABLE_DEALS: Final = 300
_OTHER_DEALS: Final = 150
_WATCHED: Final = {Rules(1): 60, Rules(TEAM): 25, Rules(1, "expert"): 50}
_READ_GAMES: Final = 10
_GRADED_GAMES: Final = 24
_TRIALS: Final = 200


@dataclass(frozen=True)
class Watched:
    """Scores by bot and table size, and graded games by bot and by whether it had partners."""

    scores: dict[tuple[str, int], Results]
    cases: tuple[Case, ...]
    graded: dict[tuple[str, bool], list[PlayedGame]]

    def figures(self) -> Advanced:
        results = []
        for players in SIZES:
            first = Results(self.scores["card2", players].scores[:_TABLE_DEALS])
            mean = Mean.of(first.scores)
            figures = round(mean.mean, 2), round(mean.margin or 0, 2), first.wins, first.games
            results.append(Result("card2", players, *figures))
        return Advanced(tuple(results), self.cases, _marks(self.graded))

    def sections(self) -> dict[str, str]:
        """Markdown by the name of its place in the page."""
        return {"second-card": self._second_card(), "cases": self._cases(), "levels": self._levels()}

    def _second_card(self) -> str:
        leads = (Comparison(self.scores["card", size], self.scores["card2", size]).cards_left for size in _DEALS)
        rows = [
            *([f"`{bot}`", *(result_words(self.scores[bot, size]) for size in _DEALS)] for bot in ("card", "card2")),
            ["Cards that `card2` saves", *map(mean_words, leads)],
        ]
        head = (f"{size_words(size)}, {self.scores['card2', size].games:,} deals" for size in _DEALS)
        others = (
            f"{size_words(size)}: {result_words(self.scores['card2', size])}" for size in SIZES if size not in _DEALS
        )
        return (
            table(["", *head], rows) + f"\n`card2` on {_OTHER_DEALS} deals. {'; '.join(others).replace('<br>', ', ')}."
        )

    def _cases(self) -> str:
        rows = defaultdict(list)
        for skill, players, _, turns, right, cards in self.cases:
            gain = "" if skill == Skill.READING else f", {cards:+.2f}"
            name = Skill(skill).name.replace("_", " ").capitalize()
            rows[name, size_words(players)].append(f"{right / turns:.0%} of {turns:,}{gain}" if turns else "")
        head = ["Idea", "Table", "First case", "Second", "Third"]
        return table(head, ([*named, *cells, ""][: len(head)] for named, cells in rows.items()))

    def _levels(self) -> str:
        marks = {(mark.bot, mark.team): mark.loss for mark in _marks(self.graded)}
        rows = (
            [
                f"`{bot}`",
                *(
                    each
                    for team in (False, True)
                    for each in (f"{marks[bot, team]:.2f}", f"{self.found(bot, team=team):.0%}")
                ),
            ]
            for bot in LADDER
        )
        return table(["", "Solo mark", "Found", "Team mark", "Found"], rows)

    def found(self, bot: str, *, team: bool) -> float:
        """How often ten of a bot's games name that bot, on a scale made without those deals."""
        random, hits, games = Random(bot), 0, self.graded[bot, team]
        for _ in range(_TRIALS):
            drawn = set(random.sample(range(len(games)), min(RECENT_GAMES, len(games) - 2)))
            rest = {
                named: [game for at, game in enumerate(each) if at not in drawn] for named, each in self.graded.items()
            }
            found = level((games[at] for at in drawn), team=team, marks=_marks(rest))
            hits += found is not None and found.bot == bot
        return hits / _TRIALS


def watch(study: Study) -> Watched:
    parts = (2 + len(LADDER)) * len(SIZES) + len(_WATCHED) + 2
    shares = ((index, parts) for index in range(parts))

    def gather(label: str, work: Any, count: int, **options: Any) -> list[Any]:
        return study.gather(label, work, study.size(count), next(shares), **options)

    counted = defaultdict[tuple[int, int, int], list[float]](list)
    for rules, games in _WATCHED.items():
        for game in gather(f"dilemmas {rules.players} {rules.name}", partial(_dilemmas, rules), games):
            for skill, case, gain in game:
                counted[skill, rules.players, case].append(gain)
    for players in (2, TEAM):
        for game in gather(f"reading {players}", partial(_readings, players), _READ_GAMES, networks=()):
            for case, held in game:
                counted[Skill.READING, players, case].append(held)
    cases = tuple(
        Case(int(skill), players, case, len(gains), sum(gain > 0 for gain in gains), round(fmean(gains), 2))
        for (skill, players, case), gains in sorted(counted.items())
    )
    graded = {
        (bot, team): [
            PlayedGame(date.min, players, turns, loss, left, None, turns, loss)
            for players, left, turns, loss in gather(
                f"graded {bot} {team}", partial(graded_game, bot, team), _GRADED_GAMES
            )
        ]
        for team in (False, True)
        for bot in LADDER
    }
    scores = {
        (bot, size): Results(
            tuple(gather(f"{bot} {size}", partial(score, bot, size), _DEALS.get(size, _OTHER_DEALS), networks=()))
        )
        for bot, sizes in (("card2", SIZES), ("card", _DEALS))
        for size in sizes
    }
    return Watched(scores, cases, graded)


def graded_game(bot: str, team: bool, seed: int) -> tuple[int, int, int, float]:
    """The table's size, the score, and seat 1's turns and loss. Any other seat is the expert's."""
    players = SIZES[1:][seed % len(SIZES[1:])] if team else 1
    seats = {seat: load_bot(bot if seat == 1 else "expert") for seat in range(1, players + 1)}
    game = play_out(Game.deal(Rules(players), seed), seats)
    own = [turn for turn in Record.of(game).turns if turn.seat == 1 and (turn.plays or turn.end)]
    graded = [grade_turn(turn.before, turn.steps, ended=turn.end is not None) for turn in own]
    return players, game.cards_left, len(graded), round(sum(turn.loss for turn in graded), 3)


def _marks(graded: dict[tuple[str, bool], list[PlayedGame]]) -> tuple[Mark, ...]:
    def mark(bot: str, team: bool, games: list[PlayedGame]) -> Mark:
        loss = sum(game.loss for game in games) / sum(game.turns for game in games)
        return Mark(bot, team, round(loss, 3), round(stdev([game.loss_per_turn for game in games]), 3))

    return tuple(mark(*named, games) for named, games in graded.items())


def _dilemmas(rules: Rules, seed: int) -> list[tuple[int, int, float]]:
    """Each one's skill, case, and the cards that its idea gains by the quick look."""
    found = []
    for moment in turn_starts(play_out(Game.deal(rules, seed), load_bot("card2"))):
        if (view := moment.view()).deck_size >= rules.hand_size:
            for skill, bold, plain, count in dilemmas(view):
                gain = quick.judged(view, plain).cards_left - quick.judged(view, bold).cards_left
                found.append((int(skill), case_of(skill, count), round(gain, 3)))
    return found


def _readings(players: int, seed: int) -> list[tuple[int, bool]]:
    """For each unseen card at a silent table: its case, and whether the partner who played last held it."""

    def seen() -> Iterator[tuple[int, bool]]:
        for moment in turn_starts(play_out(Game.deal(Rules(players, requests=False), seed), load_bot("card"))):
            if (view := moment.view()).deck_size >= view.rules.hand_size and (last := LastTurn.before(view)):
                yield from ((reading_case(last, card), card in moment.hands[last.seat - 1]) for card in view.unseen)

    return list(seen())
