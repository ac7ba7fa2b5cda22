"""Advice, grades and reviews, as numbers and typed reasons. `thegame.language` puts them together."""

from thegame.coach.advice import Advice, Option, advise
from thegame.coach.facts import room, small_steps
from thegame.coach.forecasts import cards_at_risk, race_turns
from thegame.coach.grades import Grade
from thegame.coach.next_turn import NextTurn, next_turn
from thegame.coach.requests import RequestAdvice, advise_requests
from thegame.coach.reviewing import Review, ReviewedTurn, review
from thegame.coach.themes import Theme

__all__ = [
    "Advice",
    "Grade",
    "NextTurn",
    "Option",
    "RequestAdvice",
    "Review",
    "ReviewedTurn",
    "Theme",
    "advise",
    "advise_requests",
    "cards_at_risk",
    "next_turn",
    "race_turns",
    "review",
    "room",
    "small_steps",
]
