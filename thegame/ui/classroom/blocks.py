"""The classroom's board: the usual one, with a few more blocks, a projector's style and a clicker."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final, Self

from thegame import coach
from thegame.engine.rules import Turn
from thegame.language import Translator
from thegame.language.coaching import explanation, grade_name
from thegame.store.rooms import Answer
from thegame.ui.board import Board
from thegame.ui.board.blocks import Block, Box
from thegame.ui.browser import bundle
from thegame.ui.classroom.demo import Question
from thegame.ui.classroom.experiment import CardRow
from thegame.ui.drawing import Drawing

STATIC: Final = Path(__file__).with_name("static")
PULSE_MS: Final = 10_000
"""News is pushed. But a page that only listens would never learn that its server has been restarted."""


class ClassBoard(Board):
    _esm = Board.scripts + bundle(STATIC / "classroom.js")
    _css = Board.styles + bundle(*(STATIC / f"{name}.css" for name in ("teacher", "slides", "projector", "odds")))


@dataclass(frozen=True)
class Presence(Block):
    """Draws nothing. It names the page's `activity` to the browser, and the `step` whose sliders are on show."""

    activity: str
    step: str


@dataclass(frozen=True)
class StyledText(Block):
    """A paragraph that the classroom's style sheets give a `look` of its own."""

    look: str
    text: str
    tag: str = "p"


@dataclass(frozen=True)
class Formula(Block):
    latex: str


@dataclass(frozen=True)
class Hand(Block):
    """Cards on a strip of felt. Those that matter are raised and ringed. A 0 is a card that is still to be drawn."""

    cards: Sequence[int]
    lit: Sequence[int] = ()

    @classmethod
    def of(cls, cards: Sequence[int], lit: Collection[int] = ()) -> Self:
        return cls([int(card) for card in cards], [int(card) for card in cards if card in lit])


@dataclass(frozen=True)
class Deck(Block):
    """The cards that may still come. A tap on one sends `pick`; those that a trial has drawn are `out`."""

    cards: Sequence[int]
    wanted: Sequence[int]
    out: Sequence[int]


@dataclass(frozen=True)
class RevealedChance(Block):
    """A revealed chance: in words, and as a fraction for programs."""

    fraction: str
    text: str


def remote(back: Block | None, middle: Sequence[Block], forward: Block) -> Box:
    """The row that a clicker works: its keys press `back`, and `forward` if that is primary."""
    return Box([back or Box([], "spacer"), Box(middle, "middle"), forward], "remote")


def spread(table: Sequence[CardRow]) -> Box:
    """Labelled groups of cards, side by side on one piece of felt."""
    return Box(
        [Box([StyledText("label", each.label), Hand.of(each.cards, each.lit)], "group") for each in table], "laid-out"
    )


def question_cards(question: Question) -> list[Block]:
    rows = question.table or ([CardRow("", question.cards, question.lit)] if question.cards else [])
    return [spread(rows)] if rows else []


@dataclass(frozen=True)
class VoteOption(Block):
    """A turn to vote on, filled by its `share` of the votes. It sends `choose` with its `value`."""

    value: str
    name: str
    turn: Turn
    votes: str = ""
    share: float = 0
    verdict: str = ""
    pressed: bool = False
    right: bool = False
    enabled: bool = True


@dataclass(frozen=True)
class Plot(Block):
    """A chart that keeps its place while its rows change. As text, which crosses the wire far cheaper than a dict."""

    spec: str
    content: str

    @classmethod
    def of(cls, drawing: Drawing) -> Self:
        content = {"datasets": drawing.datasets, "description": drawing.description}
        # A notebook's rows may hold NumPy's numbers and fractions.
        return cls(json.dumps(drawing.spec), json.dumps(content, default=float).replace(": NaN", ": null"))


@dataclass(frozen=True)
class DotPlot(Block):
    """Columns of `dots`, then `rings`, over their `labels`. A mark is a line with words, so many columns along."""

    description: str
    caption: str
    labels: Sequence[str]
    dots: Sequence[int]
    rings: Sequence[int] = ()
    marks: Sequence[tuple[float, str]] = ()


@dataclass(frozen=True)
class Paper(Block):
    """A whole document in a frame of its own, which the browser prints in place of the page."""

    title: str
    html: str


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
    votes = [sum(answer.value == index for answer in answers.values()) for index in range(len(turns))]
    listed = [
        VoteOption(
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
    return say("{grade}: about {cards} cards left at the end", grade=grade, cards=say.number(option.cards_left, 1))


def coach_words(say: Translator, option: coach.Option) -> str:
    """The coach's reason, and where the figure of `verdict` comes from."""
    source = say("The figures are a computer's estimates, and fewer cards left is better.")
    if option.exact:
        source = say("The chances are exact, if every later turn is the best one.")
    return f"{say('Coach: {words}', words=explanation(say, option)[0])} {source}"
