"""The classroom's board: the usual one, with a few more blocks, a projector's style and a clicker."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final, Self

from thegame import coach
from thegame.charts.drawing import Drawing
from thegame.engine.rules import Turn
from thegame.language import Translator
from thegame.language.coaching import explanation, grade_name
from thegame.store.rooms import Answer
from thegame.ui.board import Board
from thegame.ui.board.blocks import Block, Box, Button, Field
from thegame.ui.browser import bundle
from thegame.ui.classroom.content.experiment import CardRow
from thegame.ui.classroom.content.steps import BATCHES, topped_up
from thegame.ui.classroom.content.typed import Fields

STATIC: Final = Path(__file__).with_name("static")


class ClassBoard(Board):
    _esm = Board.scripts + bundle(STATIC / "classroom.js")
    _css = Board.styles + bundle(
        *(STATIC / f"{name}.css" for name in ("teacher", "slides", "home", "projector", "odds"))
    )


@dataclass(frozen=True)
class Presence(Block):
    """Draws nothing. In a room, the browser checks now and then for a lost server.

    `activity` names what the first release may have left in this tab, and `step` chooses the sliders on show.
    """

    in_room: bool = False
    activity: str = ""
    step: str = ""


@dataclass(frozen=True)
class StyledText(Block):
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


def field_blocks(say: Translator, entry: Fields) -> list[Block]:
    parts = zip(entry.labels, entry.actions, entry.texts, entry.errors, strict=True)
    # One field alone takes a list, and a number pad has no space bar.
    digits = len(entry.labels) > 1
    fields = [Field(label, action, text, invalid=bool(error), digits=digits) for label, action, text, error in parts]
    return [*fields, *([StyledText("mistyped", say.error(entry.error))] if entry.error else [])]


def deal_buttons(say: Translator, ordered: int, most: int) -> list[Button]:
    """One more deal, and as many as lead up to the next ten and the next thousand."""
    totals = {batch: say.number(min(topped_up(ordered, batch), most)) for batch in BATCHES}
    return [
        Button("+1" if batch == 1 else say("To {total}", total=total), "deal", str(batch), enabled=ordered < most)
        for batch, total in totals.items()
    ]


def spread(table: Sequence[CardRow]) -> Box:
    """Labelled groups of cards, side by side on one piece of felt."""
    return Box(
        [Box([StyledText("label", each.label), Hand.of(each.cards, each.lit)], "group") for each in table], "laid-out"
    )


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
    def of(cls, drawing: Drawing, *, low: bool = False) -> Self:
        """A `low` chart leaves room for cards above it."""
        spec = {**drawing.spec, "height": 86} if low else drawing.spec
        content = {"datasets": drawing.datasets, "description": drawing.description}
        # A notebook's rows may hold NumPy's numbers and fractions.
        return cls(json.dumps(spec), json.dumps(content, default=float).replace(": NaN", ": null"))


@dataclass(frozen=True)
class Image(Block):
    look: str
    source: str
    spoken: str = ""


@dataclass(frozen=True)
class Paper(Block):
    """A whole document in a frame of its own, which the browser prints in place of the page."""

    title: str
    html: str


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
    source = (
        say("The chances are exact, if every later turn is the best one.")
        if option.exact
        else say("The figures are a computer's estimates, and fewer cards left is better.")
    )
    return f"{say('Coach: {words}', words=explanation(say, option)[0])} {source}"
