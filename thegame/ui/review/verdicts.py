"""All that the coach says about one turn: the game's, or the visitor's own try."""

from collections.abc import Iterator

from thegame.coach import Advice, ReviewedTurn
from thegame.engine.rules import Turn
from thegame.language import Translator, coaching, reviewing
from thegame.language.cards import turn_words
from thegame.language.coaching import grade_name, headline
from thegame.ui.board.blocks import Block, Cards, Paragraph
from thegame.ui.review.state import Trial
from thegame.ui.turn import Linker, grade_tone, hint_blocks, skipped_by, verdict_blocks


def cards(say: Translator, turn: Turn, label: str) -> Block:
    """A turn as small cards, or in words if it only stops."""
    return Cards(turn, label) if turn else Paragraph(f"{label}: {turn_words(say, turn)}")


def grade_line(say: Translator, advice: Advice) -> str:
    """The grade of a try. It does not give the better turn away."""
    tried = advice.tried or advice.best
    return say("Right! {grade}.", grade=grade_name(say, tried.grade)) if tried.grade.is_right else headline(say, tried)


def of_turn(say: Translator, turn: ReviewedTurn, secret: int | None, link_to: Linker) -> Iterator[Block]:
    """`secret` is the moment that the whole verdict would give away."""
    if secret is None:
        yield from verdict_blocks(say, turn.advice, reviewing.verdict_words(say, turn), link_to)
        return
    grade = f"{grade_name(say, turn.grade)}." if turn.grade.is_right else headline(say, turn.verdict)
    yield Paragraph(grade, grade_tone(turn.grade))
    if secret == turn.number:
        yield Paragraph(say("There is a better turn. Can you find it?"))
    else:
        yield Paragraph(
            say("The coach's choice here would give away turn {number}, which you can retry.", number=secret)
        )


def of_try(say: Translator, trial: Trial) -> Iterator[Block]:
    """Until it is answered, only what the try itself does."""
    advice = trial.advice
    if advice is None or advice.tried is None:
        yield cards(say, trial.asked.advised.turn, say("The coach"))
        yield from hint_blocks(say, trial.asked, None)
        return
    if trial.answered:
        yield from verdict_blocks(say, advice, coaching.verdict(say, advice), None)
        return
    yield cards(say, trial.attempt.turn, say("Your try"))
    yield Paragraph(" ".join(coaching.objections(say, advice.tried, secret=True)))
    yield Paragraph(say("There is a better turn. Can you find it?"))


def marked_by_turn(turn: ReviewedTurn) -> frozenset[int]:
    """The cards that a wrong turn skipped."""
    return frozenset() if turn.grade.is_right else skipped_by(turn.verdict)


def marked_by_try(trial: Trial) -> frozenset[int]:
    return skipped_by(trial.advice.tried) if trial.advice and trial.advice.tried else frozenset()
