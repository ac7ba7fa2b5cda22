"""The table while the visitor tries a turn. Nothing here tells the answer before `Trial.answered`."""

from collections.abc import Iterator
from dataclasses import replace

from thegame.coach import Advice
from thegame.coach.reasons import Reason, facts
from thegame.coach.reasons.marks import marks
from thegame.language import Translator
from thegame.language.coaching import comparison, explanation, grade_name, headline, method_label, nudge
from thegame.language.facts import fact_words
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Bullets, Button, Heading, Row, Text
from thegame.ui.review.panels import cards, comment, score, tone
from thegame.ui.review.study import Study, Trial


def scene(say: Translator, study: Study, trial: Trial) -> Scene:
    panel = list(_panel(say, study, trial))
    if not trial.answered and not trial.attempt.finished:
        hint = nudge(say, _asked(trial)) if trial.nudged else ""
        actions = [Button(say("Hint"), "hint", enabled=not trial.nudged, key="H")]
        return trial.attempt.scene(say, message=hint or say("Find the best turn."), actions=actions, panel=panel)
    advice = trial.advice
    table = Scene(trial.attempt.view, laid=trial.attempt.turn, actions=list(_ways_on(say, study, trial)), panel=panel)
    if advice and advice.tried:
        table = replace(table, message=_headline(say, advice), tone=tone(advice.tried.grade))
    if trial.answered and not (advice and advice.tried and advice.tried.grade.is_right):
        table = replace(table, view=trial.attempt.start, laid=(), hinted=(advice or _asked(trial)).best.turn)
    return table


def marked_cards(trial: Trial) -> frozenset[int]:
    """What the visitor's own try passed or stranded."""
    if trial.advice is None or trial.advice.tried is None:
        return frozenset()
    reasons: list[Reason] = [*_passing(trial.advice), *(trial.advice.tried.drawbacks if trial.answered else ())]
    return marks(reasons).passed


def _asked(trial: Trial) -> Advice:
    """The review's own advice for the position of this try."""
    return next(each.advice for each in trial.turn.decisions if each.advice.view == trial.attempt.start)


def _passing(advice: Advice) -> list[facts.PassesLiveCards]:
    reasons = advice.tried.reasons if advice.tried else ()
    return [replace(fact, fewest=False) for fact in reasons if isinstance(fact, facts.PassesLiveCards)]


def _headline(say: Translator, advice: Advice) -> str:
    tried = advice.tried or advice.best
    if tried.grade.is_right:
        return say("Right! {grade}.", grade=grade_name(say, tried.grade))
    return headline(say, tried)


def _ways_on(say: Translator, study: Study, trial: Trial) -> Iterator[Block]:
    if study.task is not None:
        return
    if study.guesses is not None:
        yield Button(say("Next turn"), "next-guess", primary=True, key="PageDown")
    elif not trial.answered:
        yield Button(say("Try again"), "again", primary=True)
    elif study.review and (left := [number for number in study.review.moments if number not in study.revealed]):
        yield Button(say("Next moment"), "retry", str(left[0]), primary=True)
    else:
        yield Button(say("Back to the game"), "leave", "done", primary=True)


def _panel(say: Translator, study: Study, trial: Trial) -> Iterator[Block]:
    turn, guessing = trial.turn, study.guesses is not None
    yield Heading(say("Turn {number}: your move", number=turn.number))
    if study.guesses:
        yield Text(score(say, study.guesses), "quiet")
    if trial.answered:
        yield from _answer(say, study, trial)
    elif trial.advice:
        yield cards(say, trial.attempt.turn, say("Your try"))
        yield Bullets(
            [
                *(fact_words(say, fact) for fact in _passing(trial.advice)),
                say("There is a better turn. Can you find it?"),
            ]
        )
    else:
        yield Text(say("You know what the player knew then. Every turn about as good as the best counts as right."))
        if not guessing and not turn.grade.is_right:
            earlier = turn.costliest.earlier
            yield from [cards(say, earlier, say("Already played"))] if earlier else []
            yield cards(say, turn.played[len(earlier) :], say("In the game"))
            yield Text(_headline(say, turn.advice), tone(turn.grade))
    leave = Button(say("Stop guessing") if guessing else say("Back to the game"), "leave")
    yield Row([leave] if guessing or trial.answered else [Button(say("Show the answer"), "reveal"), leave])


def _answer(say: Translator, study: Study, trial: Trial) -> Iterator[Block]:
    assert study.replay is not None
    turn, advice = trial.turn, trial.advice or _asked(trial)
    if trial.advice and advice.tried:
        yield cards(say, trial.attempt.turn, say("Your try"))
        yield Bullets(comparison(say, advice)[not advice.tried.grade.is_right :])
    else:
        yield cards(say, advice.best.turn, say("The coach"))
        yield Bullets(explanation(say, advice.best)[:3])
    yield cards(say, turn.played, f"{say('In the game')} ({grade_name(say, turn.grade).lower()})")
    if words := comment(say, study.replay, turn.number):
        yield Text(words)
    yield Text(method_label(say, advice), "quiet")
