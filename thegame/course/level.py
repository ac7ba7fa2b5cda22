"""A learner's level: the cards lost per turn in recent games, beside what the bots lose in the same positions."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from math import sqrt
from typing import Annotated, Final, TypeAlias

from msgspec import Meta

from thegame.bots import load_bot
from thegame.coach import ReviewedTurn, Theme
from thegame.course.strategy import Mark, advanced
from thegame.engine.rules import CARDS, MOST_PLAYERS, Turn
from thegame.engine.view import View

RIVALS: Final = ("greedy", "planner", "card", "card2")
"""The weakest first. The expert is the coach itself, and loses nothing."""
LADDER: Final = (*RIVALS, "expert")
RECENT_GAMES: Final = 10
FEWEST_TURNS: Final = 5
"""A game with fewer unaided turns says too little."""

Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**6)]
_Loss: TypeAlias = Annotated[float, Meta(ge=0, le=len(CARDS) ** 2)]


@dataclass(frozen=True)
class PlayedGame:
    """`loss` is the coach's estimate of the cards lost in the learner's `turns`, and `habit` the costliest theme.

    `own_turns` and `own_loss` are what counts for the level: the turns without a hint, under the standard rules.
    `rivals` is what each of `RIVALS` would have lost in those turns.
    """

    day: date
    players: Annotated[int, Meta(ge=1, le=MOST_PLAYERS)]
    turns: Annotated[int, Meta(ge=1, le=len(CARDS) + 1)]
    loss: _Loss
    cards_left: Annotated[int, Meta(ge=0, le=len(CARDS))]
    habit: Theme | None
    own_turns: Count = 0
    own_loss: _Loss = 0.0
    rivals: tuple[_Loss, ...] = ()

    def __post_init__(self) -> None:
        if len(self.rivals) not in (0, len(RIVALS)):
            raise ValueError("a loss for each rival, or none")

    @property
    def loss_per_turn(self) -> float:
        return self.loss / self.turns

    def counting(self, own: Collection[ReviewedTurn]) -> "PlayedGame":
        """The game with these turns counted for the level."""
        rivals = tuple(round(sum(_rival_loss(turn, bot) for turn in own), 3) for bot in RIVALS)
        return replace(self, own_turns=len(own), own_loss=round(sum(turn.loss for turn in own), 3), rivals=rivals)


@dataclass(frozen=True)
class Level:
    """`marks` are the bots' losses, and `players` is the commonest table size of these `games`.

    The 95% `margin` is that of the distance to the nearest mark.
    """

    loss: float
    margin: float
    games: int
    players: int
    marks: dict[str, float]

    @property
    def bot(self) -> str:
        """The nearest one, or of equals the strongest. Larger losses vary more, and roots even that out."""
        return min(reversed(self.marks), key=lambda bot: abs(sqrt(self.marks[bot]) - sqrt(self.loss)))

    @property
    def span(self) -> tuple[str, str]:
        """The weakest and the strongest bot that the margin allows."""
        ends = {replace(self, loss=max(self.loss + each, 0)).bot for each in (-self.margin, self.margin)}
        allowed = [bot for bot in LADDER if bot in ends or abs(self.marks[bot] - self.loss) <= self.margin]
        return allowed[0], allowed[-1]


def level(games: Iterable[PlayedGame], *, team: bool, marks: Sequence[Mark] = ()) -> Level | None:
    """Alone or in teams, from games listed oldest first. None if none of them counts.

    A game that was stored without the bots' losses takes their usual `marks`.
    """
    recent = [game for game in games if game.own_turns >= FEWEST_TURNS and (game.players > 1) == team][-RECENT_GAMES:]
    if not recent:
        return None
    usual = {mark.bot: mark for mark in marks or advanced().marks if mark.team == team}

    def lost(bot: str, game: PlayedGame) -> float:
        return dict(zip(RIVALS, game.rivals, strict=False)).get(bot, usual[bot].loss * game.own_turns)

    count, turns, sizes = len(recent), sum(game.own_turns for game in recent), [game.players for game in recent]
    scale = {bot: sum(lost(bot, game) for game in recent) / turns for bot in LADDER}
    found = Level(sum(game.own_loss for game in recent) / turns, 0, count, max(reversed(sizes), key=sizes.count), scale)
    bot, gap = found.bot, found.loss - scale[found.bot]
    seen = sum(((game.own_loss - lost(bot, game) - gap * game.own_turns) * count / turns) ** 2 for game in recent)
    # A few games cannot show their own spread, so the nearest bot's counts as two more.
    return replace(found, margin=2 * sqrt((seen + 2 * usual[bot].spread ** 2) / (count + 1) / count))


def _rival_loss(turn: ReviewedTurn, bot: str) -> float:
    """The review's own figure if the bot plays the same, and otherwise the quick look's."""
    loss, agrees = 0.0, True
    for decision, following in zip(turn.decisions, [*turn.decisions[1:], None], strict=True):
        view = decision.advice.view
        # Where a request came between two cards, the bot too may think again.
        laid = len(following.earlier) - len(decision.earlier) if following else None
        plan = load_bot(bot).plan(view)[:laid]
        agrees &= view.after(plan) == view.after(decision.verdict.turn[:laid])
        loss += _loss(view, plan, goes_on=len(plan) == laid)
    return turn.loss if agrees else loss


def _loss(view: View, cards: Turn, *, goes_on: bool) -> float:
    from thegame.search import quick

    best, after = quick.leading_turns(view, 1)[0], view.after(cards)
    found = quick.leading_turns(after, 1)[0] if goes_on and not after.outcome else quick.judged(view, cards)
    return max(found.cards_left - best.cards_left, 0) if found.score < best.score else 0
