"""A study as a scene: the table, the controls around it, and the right panel beside it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from thegame.coach import Review
from thegame.coach.facts import TurnFacts
from thegame.coach.habits import Habit
from thegame.engine.positions import STUCK
from thegame.engine.view import View
from thegame.export.annotations import MARKS
from thegame.language import Translator, coaching
from thegame.language.coaching import grade_name
from thegame.language.habits import habit_name, miss_words, skips_words
from thegame.language.names import burnt_words, turn_words
from thegame.language.reviewing import gist, outcome_words
from thegame.odds.key_cards import gentlest_play
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Choice, Fold, Heading, Paragraph, Row
from thegame.ui.comparing import ChartedTurns, Risks, TurnName
from thegame.ui.keeping import understood
from thegame.ui.review import panels
from thegame.ui.review.replay import Replay
from thegame.ui.review.state import Study, Trial
from thegame.ui.turn import grade_tone, hint_blocks, skipped_by, turn_prompt, verdict_blocks
from thegame.ui.visit import Visit

COMMENTED: Final = "✎"


def scene_of(visit: Visit, study: Study) -> Scene:
    say, replay = visit.say, study.shown
    if replay is None:
        return Scene(None, title=say("Review a game"), panel=panels.opening(visit, study))
    if study.trial is not None:
        table = _trying(say, study, study.trial)
    elif study.resuming:
        # The turn may be one to guess, so nothing is said of it.
        table = Scene(seen(study))
    else:
        table = replace(_replayed(say, study, replay), panel=panels.panel(visit, study, replay))
        if study.on_summary and replay.at_end and not study.win_line:
            table = replace(table, gist=gist(say, table.message, study.review))
        if replay.record.position and not (replay.record.turns or replay.view.outcome):
            actions = [panels.advice_link(visit, primary=True)]
            table = replace(table, message=say("This position has no turns to review."), actions=actions)
    return replace(
        table,
        title=say("Review a game"),
        names=study.names(say),
        tracker=not replay.record.guessing,
        charted=True,
        selected=study.trial.attempt.selected if study.trial else None,
        compared=found.compared(say) if (found := _judged(study)) else None,
        layout="wide-panel",
        bar=_bar(say, study),
        notice=understood(say, study.understood),
        panel=[*panels.waiting(say, study), *table.panel],
        sheet=panels.sheet(visit, study),
        revision=study.revision,
    )


def seen(study: Study) -> View | None:
    """The view on the screen: the mover's, unless that hand is hindsight."""
    if (trial := study.trial) is not None:
        return trial.attempt.start if trial.answered and not trial.right else trial.attempt.view
    if (replay := study.shown) is None:
        return None
    if replay.game and not study.win_line and study.hides(replay.view.mover):
        return replay.game.view(next(seat for seat in replay.view.partners if not study.hides(seat)))
    return replay.view


def turn_shown(study: Study) -> int | None:
    turn = study.replay and study.replay.turn
    return turn.number if turn and not study.on_summary and not study.win_line else None


def steps_known(study: Study) -> int | None:
    all_known = study.hindsight and not study.trial and not study.resuming
    return study.shown.step if study.shown and not all_known else None


def review_so_far(study: Study) -> Review | None:
    """The rest of the graph would tell a guesser how the turn went."""
    review, trial = study.review, study.trial
    if review and trial and study.guesses is not None:
        return replace(review, turns=tuple(turn for turn in review.turns if turn.number < trial.turn.number))
    return review


def marked_cards(study: Study) -> frozenset[int]:
    """The live cards that the turn on the table passes or strands, as far as that may be told."""
    if study.trial is not None:
        tried = study.trial.advice and study.trial.advice.tried
        return skipped_by(tried) if tried else frozenset()
    graded = study.graded
    if graded is None or study.on_summary or study.win_line or study.secret_in(graded):
        return frozenset()
    return frozenset() if graded.grade.is_right else skipped_by(graded.verdict)


def choices(study: Study) -> ChartedTurns | None:
    """The turn on the table beside the coach's, as far as that may be told."""
    view, trial, graded = seen(study), study.trial, study.graded
    if view is None or study.shown is None or study.shown.record.guessing:
        return None
    if trial is not None:
        return _tried(trial)
    if graded is None or study.on_summary or study.win_line or study.resuming:
        return ChartedTurns(view, {})
    advice = graded.advice
    if study.secret_in(graded):
        return ChartedTurns(advice.view, {TurnName.PLAYED: graded.verdict.laid})
    if study.review and (miss := study.review.hidden_miss(graded.number)) and miss.advice:
        return ChartedTurns(miss.view, {TurnName.PLAYED: miss.played, TurnName.COACH: miss.advice.advised.turn})
    return ChartedTurns.of(advice, TurnName.PLAYED)


def _judged(study: Study) -> ChartedTurns | None:
    """The turns of a verdict. A try that is under way is on the table itself."""
    found = choices(study) if study.trial is None or study.trial.answered or study.trial.attempt.finished else None
    return found if found and found.turns else None


def risks_question(study: Study) -> Risks | None:
    """The grades come first."""
    found = choices(study) if study.risks_in_sight and study.review else None
    return found.risks if found else None


def _tried(trial: Trial) -> ChartedTurns:
    if trial.answered:
        return ChartedTurns(trial.attempt.start, trial.compared)
    attempt = trial.attempt
    turns = {TurnName.TRY: attempt.turn} if attempt.turn else {}
    if chosen := gentlest_play(attempt.view, attempt.selected):
        turns[TurnName.CHOSEN] = (*attempt.turn, chosen)
    return ChartedTurns(attempt.start, turns)


def _replayed(say: Translator, study: Study, replay: Replay) -> Scene:
    turn, game, outcome = replay.turn, replay.game, replay.view.outcome
    all_seen = study.hindsight or study.win_line is not None
    number = turn_shown(study)
    table = Scene(
        seen(study),
        laid=replay.laid,
        last=() if replay.laid else replay.previous,
        open_hands=dict(enumerate(game.hands, 1)) if game and all_seen else {},
        message=" ".join([outcome_words(say, outcome), *(burnt_words(say, outcome) if outcome else ())]),
        actions=_steps(say, replay),
        story=study.comment(number).in_language(say.language) if number else "",
    )
    if turn is None or outcome or not (turn.plays or turn.end):
        return table
    if turn.end is STUCK and replay.laid == turn.plays:
        stuck = study.player_name(say, turn)
        return replace(table, message=say("{name} has no card that fits.", name=stuck))
    message = say("Turn {number}: {turn}.", number=turn.number, turn=turn_words(say, turn.plays))
    graded = None if study.win_line else study.graded
    if graded and study.review and not study.review.hidden_miss(graded.number):
        message = f"{message} {grade_name(say, graded.grade)}."
    if graded and graded.wrong and not replay.laid and not study.secret_in(graded):
        return replace(table, message=f"{message} {say('The better turn is marked.')}", hinted=graded.best)
    return replace(table, message=message, lit_cards={play.card for play in turn.plays})


def _steps(say: Translator, replay: Replay) -> list[Block]:
    back, on = not replay.at_start, not replay.at_end
    arrows = [
        Button("«", "move", "previous-turn", enabled=back, key="PageUp", spoken=say("Previous turn")),
        Button("‹", "move", "previous-card", enabled=back, key="ArrowLeft", spoken=say("Previous card")),
        Button("›", "move", "next-card", enabled=on, key="ArrowRight", spoken=say("Next card")),
        Button("»", "move", "next-turn", primary=on, enabled=on, key="PageDown", spoken=say("Next turn")),
    ]
    return [
        Row(arrows),
        Button(say("To the start"), "move", "start", primary=back and not on, enabled=back, key="Home"),
    ]


def _bar(say: Translator, study: Study) -> list[Block]:
    replay = study.replay
    assert replay is not None
    title = replay.record.title.in_language(say.language) or say("A game in review")
    blocks: list[Block] = [Row([Heading(title)])]
    browsing = not study.trial and not study.resuming
    if browsing:
        blocks += [
            *([] if study.win_line else [_turn_list(say, study, replay)]),
            *([Button(say("Hindsight"), "hindsight", pressed=study.hindsight)] if replay.game else []),
            Button(say("Summary"), "summary", enabled=not study.on_summary or bool(study.win_line)),
        ]
    return [
        *blocks,
        Button(say("Open…"), "sheet", "open"),
        *([Button(say("Save…"), "sheet", "save")] if browsing else []),
    ]


def _turn_list(say: Translator, study: Study, replay: Replay) -> Choice:
    turns, commented = study.review.turns if study.review else (), study.commented
    graded = {turn.number: MARKS.get(turn.grade) for turn in turns if not study.hides(turn.seat)}
    options = [
        (str(n), " ".join(filter(None, [str(n), graded.get(n), COMMENTED * (n in commented)])))
        for n in range(1, len(replay.record.turns) + 1)
    ]
    end = str(len(options) + 1)
    chosen = str(replay.turn.number) if replay.turn and not replay.at_end else end
    return Choice(say("Turn"), "turn", [*options, (end, say("end"))], chosen, compact=True)


def _trying(say: Translator, study: Study, trial: Trial) -> Scene:
    """The table while the visitor tries a turn. Nothing here tells the answer before `Trial.answered`."""
    panel = list(_trial_panel(say, study, trial))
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


def _trial_panel(say: Translator, study: Study, trial: Trial) -> Iterator[Block]:
    number, guessing = trial.turn.number, study.guesses is not None
    if trial.guided:
        place = {"index": _moments(study).index(number) + 1, "count": len(_moments(study))}
        yield Heading(say("Moment {index} of {count}: turn {number}", number=number, **place))
    else:
        yield Heading(say("Turn {number}: your move", number=number))
    if study.guesses:
        yield Paragraph(panels.score(say, study), "quiet")
    if trial.answered:
        yield from _answer(say, study, trial)
    elif trial.advice and trial.advice.tried:
        yield panels.cards(say, trial.attempt.turn, say("Your try"))
        yield Paragraph(
            " ".join(
                [*coaching.objections(say, trial.advice.tried, coaching.TRY, secret=True), say("Can you find it?")]
            )
        )
    else:
        if trial.chance:
            yield Paragraph(say("This one is about {habit}.", habit=habit_name(say, trial.chance.habit).lower()))
        if earlier := trial.turn.played[: len(trial.turn.played) - len(trial.played)]:
            yield panels.cards(say, earlier, say("Already played"))
        yield Paragraph(turn_prompt(say, trial.attempt.view))
    leave = Button(say("Stop guessing") if guessing else say("Back to the game"), "leave")
    again = [Button(say("Try again"), "again")] if trial.guided and not trial.right else []
    yield Row([*again, leave] if guessing or trial.answered else [Button(say("Show the answer"), "reveal"), leave])


def _answer(say: Translator, study: Study, trial: Trial) -> Iterator[Block]:
    advice, tried = trial.advice or trial.asked, trial.advice and trial.advice.tried
    yield from (panels.cards(say, turn, say(whose.value)) for whose, turn in trial.compared.items())
    if reason := _reason(say, trial):
        yield Paragraph(reason)
    if words := study.comment(trial.turn.number).in_language(say.language):
        yield Paragraph(words)
    # The verdict on a try whose grade is right would praise it, even if it misses the habit.
    if tried and (trial.right or not tried.grade.is_right):
        more = verdict_blocks(say, advice, coaching.verdict(say, advice, coaching.TRY), None)
    else:
        more = hint_blocks(say, advice.untried, None)
    yield Fold(say("More from the coach"), [*more, Paragraph(coaching.method_label(say, advice), "quiet")])


def _reason(say: Translator, trial: Trial) -> str:
    """It is about the try if that was wrong, and otherwise about the game's turn, if that was."""
    if trial.advice and trial.advice.tried and not (trial.right or trial.miss):
        return " ".join(coaching.objections(say, trial.advice.tried, coaching.TRY))
    if trial.chance and trial.chance.habit == Habit.STEPS:
        # The sentence counts the two turns on show, and calls them what their labels do.
        shown = ((whose.value, TurnFacts(trial.attempt.start, turn)) for whose, turn in trial.compared.items())
        return skips_words(say, *shown)
    if trial.miss:
        return miss_words(say, trial.miss)
    if trial.chance:
        return say("In the game: {reason}", reason=miss_words(say, trial.chance))
    same_start = trial.attempt.start == trial.turn.advice.view
    return " ".join(coaching.objections(say, trial.turn.verdict, coaching.PLAYED)) if same_start else ""
