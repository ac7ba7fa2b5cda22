"""An exercise in reading a partner: which of some cards do they hold?"""

from collections.abc import Iterator

from thegame.course.exercises import Exercise
from thegame.course.reading import LastTurn, asked_for
from thegame.engine.rules import PILES
from thegame.language import Translator
from thegame.ui.board.blocks import Block, Cards, Paragraph
from thegame.ui.learn.answering import Answering


def last_turn(exercise: Exercise) -> LastTurn:
    last = LastTurn.before(exercise.view)
    assert last is not None
    return last


def question_words(say: Translator, exercise: Exercise) -> str:
    last, cards = last_turn(exercise), say.listing(exercise.cards)
    if exercise.view.rules.players == 2:
        return say("{cards} are still to come. Which is your partner more likely to hold?", cards=cards)
    return say("{cards} are still to come. Which is player {seat} more likely to hold?", cards=cards, seat=last.seat)


def evidence_words(say: Translator, exercise: Exercise) -> str:
    """The last turn, pile by pile, from the top card that it found."""
    last = last_turn(exercise)
    runs = {pile: [str(card) for card, onto in last.plays if onto == pile] for pile in PILES}
    moves = (f"{pile} {' → '.join([str(last.tops[pile]), *cards])}" for pile, cards in runs.items() if cards)
    return say("Their last turn: {moves}.", moves=", ".join(moves))


def evidence_blocks(say: Translator, exercise: Exercise) -> Iterator[Block]:
    yield Cards(last_turn(exercise).plays, say("They played"))
    yield Paragraph(evidence_words(say, exercise), "quiet")


def reading_hints(say: Translator, answering: Answering) -> list[str]:
    if not (chances := answering.chances):
        return []
    exercise = answering.exercise
    nudge = say("Go back to their turn. Would one of these cards have been a small step?")
    answer = say("Choose {card}.", card=max(chances, key=chances.__getitem__))
    return [exercise.hint.in_language(say.language) or nudge, _clues(say, exercise, exercise.cards), answer]


def reading_feedback(say: Translator, answering: Answering) -> list[str]:
    """The verdict, then its reasons."""
    exercise, view = answering.exercise, answering.exercise.view
    if not answering.is_right:
        assert answering.guess is not None
        verdict = say("Not yet: they are less likely to hold {card}.", card=answering.guess)
        return [verdict, _clues(say, exercise, (answering.guess,))]
    chances = (f"{card}: {say.percent(chance)}" for card, chance in (answering.chances or {}).items())
    flat = say.percent(view.hand_sizes[last_turn(exercise).seat - 1] / len(view.unseen))
    figures = say(
        "Estimated chances: {chances}. With no clue, each would be {flat}.", chances="; ".join(chances), flat=flat
    )
    why = exercise.why.in_language(say.language)
    return [say("Right! That card is the likelier."), why or _clues(say, exercise, exercise.cards), figures]


def _clues(say: Translator, exercise: Exercise, cards: tuple[int, ...]) -> str:
    """A request is newer than the last turn, so where it points at one card, it is the clue to give."""
    asked = [(card, pile) for card in exercise.cards if (pile := asked_for(exercise.view, card)) is not None]
    if len(asked) == 1:
        card, pile = asked[0]
        return say(
            "Their request is newer than their turn. It is about {pile}, where {card} fits well.", pile=pile, card=card
        )
    skips = say.plural("Their turn skipped {n} card.", "Their turn skipped {n} cards.", last_turn(exercise).passed)
    return " ".join([skips, *(_chance_words(say, exercise, card) for card in cards)])


def _chance_words(say: Translator, exercise: Exercise, card: int) -> str:
    if (chance := last_turn(exercise).chance_for(card)) is None:
        return say("{card} fitted no pile then.", card=card)
    facts = {"card": card, "pile": chance.play.pile, "top": chance.top}
    if chance.passed is None:
        return say("{card} would have taken {pile} back from {top}.", **facts)
    return say.plural(
        "{card} on {pile}, then at {top}, would have skipped {n} card.",
        "{card} on {pile}, then at {top}, would have skipped {n} cards.",
        chance.passed,
        **facts,
    )
