"""What the end of a game and Review both open with: the result in context, the habits, and the guided moments."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeAlias

from thegame.coach import Review
from thegame.coach.habits import Count
from thegame.language import Translator, reviewing
from thegame.language.habits import count_words, habit_name
from thegame.ui.board.blocks import Block, Figure, Fold, Grid, Heading, Link, Paragraph, Row
from thegame.ui.turn import Linker

Opener: TypeAlias = Callable[[str, int, bool], Block]
"""Makes the control that opens a turn in Review, from its label, the turn's number, and whether it is a moment."""


def summary_blocks(
    say: Translator, review: Review, hinted: Collection[str], link_to: Linker | None, opener: Opener | None
) -> Iterator[Block]:
    if context := reviewing.context_words(say, review):
        yield Paragraph(context)
    if review.own_turns and not review.record.guessing:
        title, weakest = reviewing.work_title(say, review), review.habits.practise
        yield from [Heading(title), Paragraph(count_words(say, weakest))] if weakest else [Paragraph(title)]
        if strength := reviewing.strength_words(say, review, hinted):
            yield Paragraph(strength, "good")
    yield Row(list(_ways_on(say, review, link_to, opener)))


def folds(say: Translator, review: Review, opener: Opener | None) -> Iterator[Block]:
    """What waits until it is asked for: every count, and the sum of decisions and luck."""
    if counts := [count for count in review.habits.counts if count.chances]:
        counts.sort(key=lambda count: count != review.habits.practise)
        yield Fold(say("Each habit, with its turns"), [each for count in counts for each in _count(say, count, opener)])
    figures, loss = reviewing.ledger(say, review), reviewing.loss_words(say, review) if review.own_turns else ""
    yield Fold(
        say("Decisions and luck, in numbers"),
        [
            Paragraph(reviewing.luck_words(say, review)),
            Paragraph(reviewing.ledger_note(say, review), "quiet"),
            Grid([caption for _, caption in figures], [[Figure(value, "") for value, _ in figures]]),
            *(Paragraph(line) for line in (loss, reviewing.expert_words(say, review)) if line),
        ],
    )


def _ways_on(say: Translator, review: Review, link_to: Linker | None, opener: Opener | None) -> Iterator[Block]:
    if opener and (moments := review.guided):
        label = say.plural("Try {n} moment again", "Try {n} moments again", len(moments))
        yield opener(label, moments[0].number, True)
    if link_to and (weakest := review.habits.practise):
        yield Link(say("Practise"), link_to("learn", tab="tonight", habit=weakest.habit))


def _count(say: Translator, count: Count, opener: Opener | None) -> Iterator[Block]:
    yield Heading(habit_name(say, count.habit))
    for part in count.parts:
        yield Paragraph(count_words(say, part))
        for label, chances in ((say("Missed in turns:"), part.missed), (say("Taken in turns:"), part.taken)):
            numbers = (chance.number for chance in chances)
            turns = [opener(str(number), number, False) if opener else Paragraph(str(number)) for number in numbers]
            yield from [Row([Paragraph(label, "quiet"), *turns])] if turns else []
