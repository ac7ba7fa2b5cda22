"""The table while the visitor tries a turn. Nothing here tells the answer before `Trial.answered`."""

from collections.abc import Iterator
from dataclasses import replace

from thegame.language import Translator, coaching
from thegame.language.habits import habit_name, miss_words
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Fold, Heading, Paragraph, Row
from thegame.ui.review.panels import cards, score
from thegame.ui.review.state import Study, Trial
from thegame.ui.turn import grade_tone, hint_blocks, verdict_blocks


def scene(say: Translator, study: Study, trial: Trial) -> Scene:
    panel = list(_panel(say, study, trial))
    if not trial.answered and not trial.attempt.finished:
        hint = coaching.nudge(say, trial.asked) if trial.nudged else ""
        actions = [Button(say("Hint"), "hint", enabled=not trial.nudged, key="H")]
        return trial.attempt.scene(say, message=hint or say("What would you play?"), actions=actions, panel=panel)
    advice = trial.advice
    table = Scene(trial.attempt.view, laid=trial.attempt.turn, actions=list(_ways_on(say, study, trial)), panel=panel)
    if trial.right:
        table = replace(table, message=say("Right!"), tone="good")
    elif advice and advice.tried:
        tone = "warn" if trial.miss else grade_tone(advice.tried.grade)
        table = replace(table, message=say("There is a better turn."), tone=tone)
    if trial.answered and not trial.right:
        table = replace(table, view=trial.attempt.start, laid=(), hinted=(advice or trial.asked).advised.turn)
    return replace(table, gist=f"{table.message} {_reason(say, trial)}".strip()) if trial.answered else table


def _moments(study: Study) -> list[int]:
    return [number for number, _ in study.review.guided] if study.review else []


def _ways_on(say: Translator, study: Study, trial: Trial) -> Iterator[Block]:
    if study.task is not None:
        return
    if study.guesses is not None:
        yield Button(say("Next turn"), "next-guess", primary=True, key="PageDown")
    elif not trial.answered:
        yield Button(say("Try again"), "again", primary=True)
    elif trial.guided and (later := _moments(study)[_moments(study).index(trial.turn.number) + 1 :]):
        yield Button(say("Next moment"), "moment", str(later[0]), primary=True)
    else:
        yield Button(say("Done") if trial.guided else say("Back to the game"), "leave", "done", primary=True)


def _panel(say: Translator, study: Study, trial: Trial) -> Iterator[Block]:
    number, guessing = trial.turn.number, study.guesses is not None
    if trial.guided:
        place = {"index": _moments(study).index(number) + 1, "count": len(_moments(study))}
        yield Heading(say("Moment {index} of {count}: turn {number}", number=number, **place))
    else:
        yield Heading(say("Turn {number}: your move", number=number))
    if study.guesses:
        yield Paragraph(score(say, study), "quiet")
    if trial.answered:
        yield from _answer(say, study, trial)
    elif trial.advice and trial.advice.tried:
        yield cards(say, trial.attempt.turn, say("Your try"))
        yield Paragraph(" ".join([*coaching.objections(say, trial.advice.tried, secret=True), say("Can you find it?")]))
    else:
        if trial.chance:
            yield Paragraph(say("This one is about {habit}.", habit=habit_name(say, trial.chance.habit).lower()))
        if earlier := trial.turn.played[: len(trial.turn.played) - len(trial.played)]:
            yield cards(say, earlier, say("Already played"))
        yield Paragraph(
            say("Play your cards, then end the turn.") if trial.attempt.start.owed else say("Play on, or stop?")
        )
    leave = Button(say("Stop guessing") if guessing else say("Back to the game"), "leave")
    again = [Button(say("Try again"), "again")] if trial.guided and not trial.right else []
    yield Row([*again, leave] if guessing or trial.answered else [Button(say("Show the answer"), "reveal"), leave])


def _answer(say: Translator, study: Study, trial: Trial) -> Iterator[Block]:
    advice, tried = trial.advice or trial.asked, trial.advice and trial.advice.tried
    yield from (cards(say, turn, say(whose.value)) for whose, turn in trial.compared.items())
    if reason := _reason(say, trial):
        yield Paragraph(reason)
    if words := study.comment(trial.turn.number).in_language(say.language):
        yield Paragraph(words)
    # The verdict on a try whose grade is right would praise it, even if it misses the habit.
    if tried and (trial.right or not tried.grade.is_right):
        more = verdict_blocks(say, advice, coaching.verdict(say, advice), None)
    else:
        more = hint_blocks(say, advice.untried, None)
    yield Fold(say("More from the coach"), [*more, Paragraph(coaching.method_label(say, advice), "quiet")])


def _reason(say: Translator, trial: Trial) -> str:
    """It is about the try if that was wrong, and otherwise about the game's turn, if that was."""
    if trial.miss:
        return miss_words(say, trial.miss)
    if trial.advice and trial.advice.tried and not trial.right:
        return " ".join(coaching.objections(say, trial.advice.tried))
    if trial.chance:
        return say("In the game: {reason}", reason=miss_words(say, trial.chance))
    same_start = trial.attempt.start == trial.turn.advice.view
    return " ".join(coaching.objections(say, trial.turn.verdict, coaching.PLAYED)) if same_start else ""
