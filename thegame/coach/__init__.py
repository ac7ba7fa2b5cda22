"""Advice, grades and reviews, as numbers and typed reasons. `thegame.language` puts them into words."""

from thegame.coach.advice import Advice, Option, advise
from thegame.coach.grades import Grade
from thegame.coach.requests import RequestAdvice, advise_requests
from thegame.coach.reviewing import Review, ReviewedTurn, review
from thegame.coach.themes import Theme

__all__ = [
    "Advice",
    "Grade",
    "Option",
    "RequestAdvice",
    "Review",
    "ReviewedTurn",
    "Theme",
    "advise",
    "advise_requests",
    "review",
]
