"""The strategy cards, and the measured worth of their rules."""

from thegame.coach.figures import TEAM, Figures, Result, Worth, figures
from thegame.course.strategy.advanced import advanced
from thegame.course.strategy.rules import CARD, SECOND_CARD, Rule, rule

__all__ = [
    "CARD",
    "SECOND_CARD",
    "TEAM",
    "Figures",
    "Result",
    "Rule",
    "Worth",
    "advanced",
    "figures",
    "results",
    "rule",
]


def results() -> dict[str, tuple[Result, ...]]:
    """Each bot's results by table size, the weakest bot first."""
    *simple, expert = figures().by_bot.items()
    return dict([*simple, ("card2", advanced().results), expert])
