"""The evidence for the second card, the advanced lessons and the scale of levels."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from random import Random
from statistics import fmean, stdev
from typing import Any, Final

from msgspec.structs import astuple

from research.measures.study import Study, table
from research.strategy.dilemmas import case_of, dilemmas, reading_case, turn_starts
from research.strategy.games import SIZES, score
from research.strategy.tables import mean_words, result_words, size_words
from research.strategy.tuning import played
from thegame.bots import load_bot, play_out
from thegame.bots.card2 import ALONE, IN_A_TEAM
from thegame.coach.figures import TEAM, Result
from thegame.coach.grading import grade_turn
from thegame.coach.reviewing import Prospects, ReviewedTurn
from thegame.course.level import LADDER, RECENT_GAMES, PlayedGame, level
from thegame.course.reading import LastTurn
from thegame.course.strategy import Advanced, Case, Mark
from thegame.course.topics import Skill
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import Rules
from thegame.lab.arena import Comparison, Mean, Results
from thegame.search import quick

_PAIRED_DEALS: Final = {1: 3000, TEAM: 600}
_SIMULATED_DEALS: Final = 10_000
_TABLE_DEALS: Final = 300
_WATCHED: Final = {Rules(1): 70, Rules(TEAM): 30, Rules(1, "expert"): 40}
_READ_GAMES: Final = 10
_GRADED_GAMES: Final = 20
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
        def paired(size: int) -> list[str]:
            first = self.scores["card", size]
            second = Results(self.scores["card2", size].scores[: first.games])
            lead = mean_words(Comparison(first, second).cards_left)
            return [f"{size_words(size)}, {first.games:,} deals", result_words(first), result_words(second), lead]

        simulated = [self.scores["card2", size] for size in SIZES]
        return "\n".join(
            (
                table(["", "`card`", "`card2`", "Cards that `card2` saves"], map(paired, _PAIRED_DEALS)),
                table(
                    [f"{simulated[0].games:,} deals a cell", *map(size_words, SIZES)],
                    [["`card2`", *map(result_words, simulated)]],
                ),
            )
        )

    def _cases(self) -> str:
        rows = defaultdict(list)
        for case in self.cases:
            skill, players, _, turns, right, cards = astuple(case)
            gain = "" if skill == Skill.READING else f", {cards:+.2f}"
            name = Skill(skill).name.replace("_", " ").capitalize()
            rows[name, size_words(players)].append(f"{right / turns:.0%} of {turns:,}{gain}" if turns else "")
        head = ["Idea", "Table", "First case", "Second", "Third"]
        return table(head, ([*named, *cells, ""][: len(head)] for named, cells in rows.items()))

    def _levels(self) -> str:
        marks = {(mark.bot, mark.team): mark.loss for mark in _marks(self.graded)}

        def cells(bot: str, team: bool) -> list[str]:
            found = (f"{self.found(bot, team=team, fixed=fixed):.0%}" for fixed in (False, True))
            return [f"{marks[bot, team]:.3f}", *found]

        head = ["", "Solo loss", "Found", "On a fixed scale", "Team loss", "Found", "On a fixed scale"]
        return table(head, ([f"`{bot}`", *cells(bot, False), *cells(bot, True)] for bot in LADDER))

    def found(self, bot: str, *, team: bool, fixed: bool) -> float:
        """How often ten of a bot's games name that bot. A `fixed` scale is made from the other deals."""
        random, hits = Random(bot), 0
        games = [replace(game, rivals=()) if fixed else game for game in self.graded[bot, team]]
        for _ in range(_TRIALS):
            drawn = set(random.sample(range(len(games)), min(RECENT_GAMES, len(games) - 2)))
            rest = {
                named: [game for at, game in enumerate(each) if at not in drawn] for named, each in self.graded.items()
            }
            found = level((games[at] for at in drawn), team=team, marks=_marks(rest))
            hits += found is not None and found.bot == bot
        return hits / _TRIALS


def watch(study: Study) -> Watched:
    parts = len(_WATCHED) + 2 + 2 * len(LADDER) + len(_PAIRED_DEALS)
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
            PlayedGame(date.min, players, turns, loss, left, None, turns, loss, tuple(rivals))
            for players, left, turns, loss, rivals in gather(
                f"graded {bot} {team}", partial(_graded_game, bot, team), _GRADED_GAMES
            )
        ]
        for team in (False, True)
        for bot in LADDER
    }
    scores = {
        ("card", size): Results(tuple(gather(f"card {size}", partial(score, "card", size), deals, networks=())))
        for size, deals in _PAIRED_DEALS.items()
    }
    for size in SIZES:
        scores["card2", size] = played(IN_A_TEAM if size > 1 else ALONE, size, study.size(_SIMULATED_DEALS))
    return Watched(scores, cases, graded)


def _graded_game(bot: str, team: bool, seed: int) -> tuple[int, int, int, float, tuple[float, ...]]:
    """The table's size, the score, seat 1's turns and loss, and its rivals' losses. Any other seat is the expert's."""
    players = SIZES[1:][seed % len(SIZES[1:])] if team else 1
    seats = {seat: load_bot(bot if seat == 1 else "expert") for seat in range(1, players + 1)}
    game, unknown = play_out(Game.deal(Rules(players), seed), seats), Prospects(0, 0)
    # A whole review would grade the partners too.
    own = [turn for turn in Record.of(game).turns if turn.seat == 1 and (turn.plays or turn.end)]
    graded = (grade_turn(turn.before, turn.steps, ended=turn.end is not None) for turn in own)
    turns = [ReviewedTurn(turn.played, turn.decisions, 0, 1, unknown, unknown, 0) for turn in graded]
    counted = PlayedGame(date.min, players, len(turns), 0, game.cards_left, None).counting(turns)
    return players, game.cards_left, counted.own_turns, counted.own_loss, counted.rivals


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
