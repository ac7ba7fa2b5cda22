"""All that the coach says about one turn: the game's, or the visitor's own try."""

from collections.abc import Iterator

from thegame.coach import Advice, Grade, ReviewedTurn
from thegame.coach.reasons.marks import marks
from thegame.engine.rules import Play, Turn
from thegame.language import Translator, reviewing
from thegame.language.cards import card_list, play_words, turn_words
from thegame.language.coaching import comparison, grade_name, headline
from thegame.ui.board.advice import Linker, compared, hint_blocks
from thegame.ui.board.blocks import Block, Bullets, Cards, Text, Tone
from thegame.ui.pages.review.state import Trial


def tone(grade: Grade) -> Tone:
    return "good" if grade.is_right else "bad" if grade.is_costly else "warn"


def cards(say: Translator, turn: Turn, label: str) -> Block:
    """A turn as small cards, or in words if it only stops."""
    return Cards(turn, label) if turn else Text(f"{label}: {turn_words(say, turn)}")


def grade_line(say: Translator, advice: Advice) -> str:
    """The grade of a try. It does not give the better turn away."""
    tried = advice.tried or advice.best
    return say("Right! {grade}.", grade=grade_name(say, tried.grade)) if tried.grade.is_right else headline(say, tried)


def of_turn(say: Translator, turn: ReviewedTurn, secret: int | None, link_to: Linker) -> Iterator[Block]:
    """`secret` is the moment that the whole verdict would give away."""
    if secret is None:
        first, *rest = reviewing.verdict(say, turn)
        yield Text(first, tone(turn.grade))
        yield from compared(say, turn.telling.advice, rest, link_to)
        return
    grade = f"{grade_name(say, turn.grade)}." if turn.grade.is_right else headline(say, turn.verdict)
    yield Text(grade, tone(turn.grade))
    if secret == turn.number:
        yield Text(say("There is a better turn. Can you find it?"))
    else:
        yield Text(say("The coach's choice here would give away turn {number}, which you can retry.", number=secret))


def of_try(say: Translator, trial: Trial) -> Iterator[Block]:
    """Until it is answered, only what the try itself does."""
    advice = trial.advice
    if advice is None or advice.tried is None:
        yield cards(say, trial.asked.best.turn, say("The coach"))
        yield from hint_blocks(say, trial.asked, None)
        return
    yield cards(say, trial.attempt.turn, say("Your try"))
    if trial.answered:
        yield from compared(say, advice, comparison(say, advice)[not trial.right :], None)
    else:
        yield Bullets([*_passing(say, trial), say("There is a better turn. Can you find it?")])


def marked_by_turn(turn: ReviewedTurn) -> frozenset[int]:
    """The live cards that the verdict on a turn is about."""
    return marks(turn.costliest.verdict.drawbacks).passed


def marked_by_try(trial: Trial) -> frozenset[int]:
    if trial.advice is None or (tried := trial.advice.tried) is None:
        return frozenset()
    own = frozenset(card for _, passed in _passed(trial) for card in passed)
    return own | marks(tried.drawbacks).passed if trial.answered else own


def _passed(trial: Trial) -> Iterator[tuple[Play, tuple[int, ...]]]:
    """Each forward play of the try, with the live cards that it shuts out of its pile."""
    view = trial.attempt.start
    for play in trial.attempt.turn:
        if play.pile.jump(view.tops[play.pile], play.card) > 0 and (passed := view.passed(play)):
            yield play, passed
        view = view.play(play)


def _passing(say: Translator, trial: Trial) -> Iterator[str]:
    for play, passed in _passed(trial):
        yield say.plural(
            "{play} passes {n} live card: {cards}.",
            "{play} passes {n} live cards: {cards}.",
            len(passed),
            play=play_words(say, play),
            cards=card_list(say, passed),
        )
