"""A solver that sees every card. It shows what was possible, and must never advise or grade."""

from thegame.hindsight.solver import Rescue, Solution, Winnable, last_win, solve

__all__ = ["Rescue", "Solution", "Winnable", "last_win", "solve"]
