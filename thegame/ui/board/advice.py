"""The coach's words as blocks, and its marks on the table: the same on every page."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from thegame.coach import Advice, Grade, Option
from thegame.coach.facts import TurnFacts
from thegame.coach.themes import Tip
from thegame.engine.rules import Pile
from thegame.language import Translator, coaching
from thegame.ui.board.blocks import Block, Box, Button, Link, Row, Text, Tone

Linker: TypeAlias = Callable[..., str]
"""Gives the address of another page, as `Visit.link` does."""


@dataclass(frozen=True)
class Steps(Block):
    """A line for each card of a turn, numbered as its arrows are."""

    items: Sequence[str]


@dataclass(frozen=True)
class Compare(Button):
    """Opens two turns of `advice` side by side. The runtime sees to that, so a page only puts it in its panel."""

    advice: Advice | None = field(default=None, metadata={"sent": False})


class Marks(NamedTuple):
    """What to light up: cards of the hand, piles, and the cards that a turn skips."""

    cards: frozenset[int] = frozenset()
    piles: frozenset[Pile] = frozenset()
    passed: frozenset[int] = frozenset()


def press_marks(advice: Advice, press: int) -> Marks:
    """What each press of Hint shows: the piles, then the first card, then all that the turn skips."""
    turn = advice.advised.turn
    if press == 1:
        return Marks(piles=frozenset(play.pile for play in turn))
    if press == 2:
        return Marks(frozenset(play.card for play in turn[:1]), frozenset(play.pile for play in turn[:1]))
    return Marks(passed=skipped_by(advice.advised))


def skipped_by(option: Option) -> frozenset[int]:
    return frozenset(card for step in TurnFacts(option.view, option.laid).steps for card in step.skipped)


def grade_tone(grade: Grade) -> Tone:
    return "good" if grade.is_right else "bad" if grade.is_costly else "warn"


def offered(blocks: Sequence[Block], topic: str) -> Advice | None:
    """The advice behind the Compare button of that value, if these blocks show one."""
    for block in blocks:
        if isinstance(block, Compare) and block.value == topic:
            return block.advice
        if found := offered(getattr(block, "blocks", ()), topic):
            return found
    return None


def hint_blocks(say: Translator, advice: Advice, link_to: Linker | None, beside: Sequence[Block] = ()) -> list[Block]:
    """The whole hint. `beside` joins the Compare button in its row."""
    return [*worded(say, coaching.hint(say, advice), link_to), Row([*compare(say, advice.untried), *beside])]


def verdict_blocks(
    say: Translator, advice: Advice, words: coaching.Words, link_to: Linker | None, beside: Sequence[Block] = ()
) -> list[Block]:
    """A verdict, whose first line has the colour of its grade."""
    tone = grade_tone((advice.tried or advice.advised).grade)
    return [*worded(say, words, link_to, tone), Row([*compare(say, advice), *beside])]


def compare(say: Translator, advice: Advice) -> list[Block]:
    """No button if there was nothing to choose."""
    button = Compare(say("Compare turns"), "more", "tried" if advice.tried else "hint", advice=advice)
    return [] if advice.best.grade == Grade.FORCED else [button]


def worded(say: Translator, words: coaching.Words, link_to: Linker | None, tone: Tone = "plain") -> Iterator[Block]:
    if words.steps:
        yield Steps(words.steps)
    yield from (Text(line, "plain" if index else tone) for index, line in enumerate(words.remarks))
    if tip := words.tip:
        yield Box([Text(coaching.tip_line(say, tip)), *([_lesson(say, tip, link_to)] if link_to else [])], "tip")


def _lesson(say: Translator, tip: Tip, link_to: Linker) -> Link:
    if number := tip.advanced_lesson:
        return Link(say("Advanced lesson {number}", number=number), link_to("learn", course="advanced", lesson=number))
    return Link(say("Lesson {number}", number=int(tip.theme)), link_to("learn", lesson=int(tip.theme)))
