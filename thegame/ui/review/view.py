"""A study as a scene: the table, the controls around it, and the right panel beside it."""

from dataclasses import replace
from typing import Final

from thegame.coach import Review
from thegame.engine.positions import STUCK
from thegame.engine.view import View
from thegame.export.annotations import MARKS
from thegame.language import Translator
from thegame.language.coaching import grade_name
from thegame.language.names import burnt_words, turn_words
from thegame.language.reviewing import gist, outcome_words
from thegame.odds.key_cards import gentlest_play
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Choice, Heading, Row
from thegame.ui.comparing import ChartedTurns, Risks, TurnName
from thegame.ui.keeping import understood
from thegame.ui.review import panels, trials
from thegame.ui.review.replay import Replay
from thegame.ui.review.state import Study, Trial
from thegame.ui.turn import skipped_by
from thegame.ui.visit import Visit

COMMENTED: Final = "✎"


def scene_of(visit: Visit, study: Study) -> Scene:
    say, replay = visit.say, study.shown
    if replay is None:
        return Scene(None, title=say("Review a game"), panel=panels.opening(visit, study))
    if study.trial is not None:
        table = trials.scene(say, study, study.trial)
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
        wide=True,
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
    turns = {TurnName.OWN: attempt.turn} if attempt.turn else {}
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
