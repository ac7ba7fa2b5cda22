"""The strategy card, and the measured worth of its rules."""

from thegame.course.strategy.figures import TEAM, Figures, Result, Worth, figures
from thegame.course.strategy.rules import CARD, Rule, rule

__all__ = ["CARD", "TEAM", "Figures", "Result", "Rule", "Worth", "figures", "rule"]
