"""The games behind the strategy figures. Every bot and every variant of the card plays the same deals."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Final

from research.measures import Study
from research.strategy.choices import Choice, Question, choices
from thegame.bots import load_bot, play_out
from thegame.bots.card import Card, Habits
from thegame.coach.figures import TEAM, Figures, Result, Worth
from thegame.coach.habits import Habit
from thegame.coach.themes import Theme
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import MOST_PLAYERS, Rules
from thegame.lab.arena import Comparison, Mean, Results

SIZES: Final = range(1, MOST_PLAYERS + 1)
BOTS: Final = ("greedy", "planner", "card", "expert")
WITHOUT: Final = {
    Theme.SMALL_STEPS: Habits(small_steps=False),
    Theme.BACKWARD_TRICK: Habits(tricks=False),
    Theme.FRESH_PILE: Habits(fresh_pile=False),
    Theme.ORDER: Habits(tucking=False),
    Theme.STOPPING: Habits(allowance=5),
    Theme.LEAST_BAD_JUMP: Habits(looking_ahead=False),
    Theme.LIVE_CARDS: Habits(counting=False),
    Theme.REQUESTS: Habits(talking=False),
    Theme.ENDGAME: Habits(patience=False),
}
ALLOWANCES: Final = (None, 2, 5)

# Solo scores spread the most, and solo games are the quickest to play.
_HABIT_DEALS: Final = {1: 1000, 2: 150, TEAM: 400, 4: 150, 5: 150}
FULLY_MEASURED: Final = (1, TEAM)
"""At the other sizes, only the habits that a review counts are measured."""
_BOT_DEALS: Final = 300


@dataclass(frozen=True)
class Played:
    """The scores by bot, missing habit or allowance and by table size, and the expert's choices by table size."""

    bots: dict[tuple[str, int], Results]
    whole_card: dict[int, Results]
    without: dict[tuple[Theme, int], Results]
    allowing: dict[tuple[int | None, int], Results]
    choices: dict[int, list[Choice]]

    def figures(self) -> Figures:
        habits = (
            Worth(
                int(theme), players, *_rounded(Comparison(results, self.whole_card[players]).cards_left), results.games
            )
            for (theme, players), results in self.without.items()
        )
        results = (
            Result(bot, players, *_rounded(Mean.of(results.scores)), results.wins, results.games)
            for (bot, players), results in self.bots.items()
        )
        pairs = list(zip(self.bots["greedy", 1].scores, self.bots["card", 1].scores, strict=True))
        return Figures(tuple(habits), tuple(results), sum(greedy < card for greedy, card in pairs), len(pairs))


def play(study: Study) -> Played:
    counted = {habit.theme for habit in Habit}
    variants = [
        (theme, size)
        for theme in WITHOUT
        for size in SIZES
        if (theme in counted or size in FULLY_MEASURED) and (size > 1 or theme != Theme.REQUESTS)
    ]
    parts = len(SIZES) + len(FULLY_MEASURED) * len(ALLOWANCES) + len(variants) + len(BOTS) * len(SIZES)
    shares = ((index, parts) for index in range(parts))

    def scores(player: str | Habits, players: int, deals: int) -> Results:
        work = partial(score, player, players)
        return Results(tuple(study.gather(f"{player} {players}", work, study.size(deals), next(shares), networks=())))

    whole = {players: scores(Habits(), players, deals) for players, deals in _HABIT_DEALS.items()}
    without = {(theme, size): scores(WITHOUT[theme], size, _HABIT_DEALS[size]) for theme, size in variants}
    allowing = {
        (allowance, players): scores(Habits(allowance=allowance), players, _HABIT_DEALS[players])
        for allowance in ALLOWANCES
        for players in FULLY_MEASURED
    }
    bots = {
        (bot, players): scores(Habits() if bot == "card" else bot, players, _BOT_DEALS)
        for bot in BOTS[:-1]
        for players in SIZES
    }
    seen = {}
    for players in SIZES:
        games = study.gather(
            f"expert's choices {players}", partial(_watch, players), study.size(_BOT_DEALS), next(shares)
        )
        bots["expert", players] = Results(tuple(score for score, _ in games))
        seen[players] = [Choice(Question(question), *rest) for _, made in games for question, *rest in made]
    return Played(bots, whole, without, allowing, seen)


def score(player: str | Habits, players: int, seed: int) -> int:
    bot = load_bot(player) if isinstance(player, str) else Card(player)
    return play_out(Game.deal(Rules(players), seed), bot).cards_left


def _watch(players: int, seed: int) -> Any:
    game = play_out(Game.deal(Rules(players), seed), load_bot("expert"))
    return game.cards_left, [choice for turn in Record.of(game).turns for choice in choices(turn)]


def _rounded(mean: Mean) -> tuple[float, float]:
    return round(mean.mean, 2), round(mean.margin or 0, 2)
