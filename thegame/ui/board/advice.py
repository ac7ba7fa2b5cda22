"""The coach's words as blocks, the same on every page."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from thegame.coach import Advice, Grade
from thegame.coach.contrast import Contrast, contrast
from thegame.coach.principles import Principle
from thegame.language import Translator
from thegame.language.contrasts import hint_words
from thegame.language.principles import principle_words
from thegame.ui.board.blocks import Block, Box, Button, Link, Row, Text

Linker: TypeAlias = Callable[..., str]
"""Gives the address of another page, as `Visit.link` does."""


@dataclass(frozen=True)
class More(Button):
    """Opens two turns of `advice` side by side. The runtime sees to that, so a page only puts it in its panel."""

    advice: Advice | None = field(default=None, metadata={"sent": False})


def offered(blocks: Sequence[Block], topic: str) -> Advice | None:
    """The advice behind the More button of that value, if these blocks show one."""
    for block in blocks:
        if isinstance(block, More) and block.value == topic:
            return block.advice
        if found := offered(getattr(block, "blocks", ()), topic):
            return found
    return None


def hint_blocks(say: Translator, advice: Advice, link_to: Linker | None, beside: Sequence[Block] = ()) -> list[Block]:
    """Why the best turn is better than the tempting one. `beside` joins the More button in its row."""
    advice = advice.untried
    return compared(say, advice, hint_words(say, advice), link_to, beside)


def compared(
    say: Translator, advice: Advice, words: Sequence[str], link_to: Linker | None, beside: Sequence[Block] = ()
) -> list[Block]:
    """The `words` of a hint or a verdict, with their principle set apart, and the way to more."""
    topic = "tried" if advice.tried else "hint"
    more = [] if advice.best.grade == Grade.FORCED else [More(say("More"), "more", topic, advice=advice)]
    return [*worded(say, contrast(advice), words, link_to), Row([*more, *beside])]


def worded(say: Translator, found: Contrast | None, words: Sequence[str], link_to: Linker | None) -> Iterator[Block]:
    principle = found and found.principle
    if not principle or principle_words(say, principle) not in words:
        yield Text(" ".join(words))
        return
    rule = principle_words(say, principle)
    yield Text(" ".join(sentence for sentence in words if sentence != rule))
    yield Box([Text(rule), *([_lesson(say, principle, link_to)] if link_to else [])], "principle")


def _lesson(say: Translator, principle: Principle, link_to: Linker) -> Link:
    if number := principle.advanced_lesson:
        return Link(say("Advanced lesson {number}", number=number), link_to("learn", course="advanced", lesson=number))
    return Link(say("Lesson {number}", number=int(principle.theme)), link_to("learn", lesson=int(principle.theme)))
