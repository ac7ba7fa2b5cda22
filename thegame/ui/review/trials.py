"""The table while the visitor tries a turn. Nothing here tells the answer before `Trial.answered`."""

from collections.abc import Iterator
from dataclasses import replace

from thegame.language import Translator
from thegame.language.coaching import grade_name, method_label, nudge
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Heading, Paragraph, Row
from thegame.ui.review import verdicts
from thegame.ui.review.panels import score
from thegame.ui.review.state import Study, Trial
from thegame.ui.review.verdicts import cards, grade_line
from thegame.ui.turn import grade_tone


def scene(say: Translator, study: Study, trial: Trial) -> Scene:
    panel = list(_panel(say, study, trial))
    if not trial.answered and not trial.attempt.finished:
        hint = nudge(say, trial.asked) if trial.nudged else ""
        actions = [Button(say("Hint"), "hint", enabled=not trial.nudged, key="H")]
        return trial.attempt.scene(say, message=hint or say("Find the best turn."), actions=actions, panel=panel)
    advice = trial.advice
    table = Scene(trial.attempt.view, laid=trial.attempt.turn, actions=list(_ways_on(say, study, trial)), panel=panel)
    if advice and advice.tried:
        table = replace(table, message=grade_line(say, advice), tone=grade_tone(advice.tried.grade))
    if trial.answered and not trial.right:
        table = replace(table, view=trial.attempt.start, laid=(), hinted=(advice or trial.asked).advised.turn)
    return table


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
        yield Paragraph(score(say, study), "quiet")
    if trial.answered:
        yield from _answer(say, study, trial)
    elif trial.advice:
        yield from verdicts.of_try(say, trial)
    else:
        yield Paragraph(
            say("You know what the player knew then. Every turn about as good as the best counts as right.")
        )
        if not guessing and not turn.grade.is_right:
            earlier = turn.costliest.earlier
            yield from [cards(say, earlier, say("Already played"))] if earlier else []
            yield cards(say, turn.played[len(earlier) :], say("In the game"))
            yield Paragraph(grade_line(say, turn.advice), grade_tone(turn.grade))
    leave = Button(say("Stop guessing") if guessing else say("Back to the game"), "leave")
    yield Row([leave] if guessing or trial.answered else [Button(say("Show the answer"), "reveal"), leave])


def _answer(say: Translator, study: Study, trial: Trial) -> Iterator[Block]:
    turn = trial.turn
    yield from verdicts.of_try(say, trial)
    yield cards(say, turn.played, f"{say('In the game')} ({grade_name(say, turn.grade).lower()})")
    if words := study.comment(turn.number).in_language(say.language):
        yield Paragraph(words)
    yield Paragraph(method_label(say, trial.advice or trial.asked), "quiet")
