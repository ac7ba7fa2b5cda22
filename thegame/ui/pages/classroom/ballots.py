"""Turns to vote on, as the teacher's and the pupils' screens show them."""

from collections.abc import Collection, Mapping, Sequence

from thegame import coach
from thegame.engine.rules import Turn
from thegame.language import Translator
from thegame.language.coaching import grade_name
from thegame.shared.rooms import Answer
from thegame.ui.board.blocks import Box
from thegame.ui.pages.classroom.blocks import Option


def votes_for(turns: Sequence[Turn], answers: Mapping[int, Answer]) -> list[int]:
    return [sum(answer.value == index for answer in answers.values()) for index in range(len(turns))]


def options(
    say: Translator,
    turns: Sequence[Turn],
    answers: Mapping[int, Answer],
    *,
    names: Sequence[str] = (),
    chosen: int | None = None,
    right: Collection[int] = (),
    verdicts: Sequence[str] = (),
    enabled: bool = True,
) -> Box:
    votes = votes_for(turns, answers)
    listed = [
        Option(
            str(index),
            f"{index + 1}. {names[index]}" if names else f"{index + 1}.",
            turn,
            say.plural("{n} vote", "{n} votes", votes[index]) if answers else "",
            votes[index] / max(sum(votes), 1),
            verdicts[index] if verdicts else "",
            pressed=index == chosen,
            right=index in right,
            enabled=enabled,
        )
        for index, turn in enumerate(turns)
    ]
    return Box(listed, "offers")


def verdict(say: Translator, option: coach.Option) -> str:
    grade = grade_name(say, option.grade)
    if option.exact:
        return say("{grade}: wins {chance}", grade=grade, chance=say.percent(option.win_chance))
    return say("{grade}: ends with about {cards} left", grade=grade, cards=say.number(option.cards_left, 1))
