"""A study as a scene: the table, the controls around it, and the right panel beside it."""

from dataclasses import replace

from thegame.coach.reasons.marks import marks
from thegame.engine.notation import Record
from thegame.export.annotations import MARKS
from thegame.language import Translator
from thegame.language.cards import turn_words
from thegame.language.coaching import grade_name
from thegame.language.reviewing import outcome_words
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Choice, Heading, Row, Text
from thegame.ui.review import panels, sheets, trials
from thegame.ui.review.replay import Replay
from thegame.ui.review.study import Study
from thegame.ui.visit import Visit


def scene(visit: Visit, study: Study) -> Scene:
    say, replay = visit.say, study.shown
    error = [Text(say.error(study.error), "bad")] if study.error else []
    if replay is None:
        return Scene(None, panel=sheets.opening(visit, study, error))
    sheet = sheets.sheet(visit, study, error)
    if study.trial is not None:
        table = trials.scene(say, study, study.trial)
    else:
        table = _replayed(say, study, replay)
        table = replace(table, panel=panels.panel(visit, study, replay), actions=_steps(say, replay))
    return replace(
        table,
        names=_names(say, replay.record),
        tracker=not replay.record.guessing,
        charted=True,
        bar=_bar(say, study),
        panel=[*(() if sheet else error), *panels.waiting(say, study), *table.panel],
        sheet=sheet,
        revision=study.revision,
    )


def marked_cards(study: Study) -> frozenset[int]:
    """The live cards that the turn on the table passes or strands, as far as that may be told."""
    if study.trial is not None:
        return trials.marked_cards(study.trial)
    graded = study.graded
    if graded is None or study.on_summary or study.win_line or study.keeps_secret(graded.number):
        return frozenset()
    return marks(graded.costliest.verdict.drawbacks).passed


def _replayed(say: Translator, study: Study, replay: Replay) -> Scene:
    view, turn, game = replay.view, replay.turn, replay.game
    hidden = not study.win_line and study.hides(view.mover)
    if game and hidden:
        view = game.view(next(seat for seat in view.partners if not study.hides(seat)))
    all_seen = study.hindsight or study.win_line is not None
    table = Scene(
        view,
        laid=replay.laid,
        last=() if replay.laid else replay.previous,
        open_hands=dict(enumerate(game.hands, 1)) if game and all_seen else {},
        message=outcome_words(say, view.outcome),
    )
    if turn is None or view.outcome or not (turn.plays or turn.end):
        return table
    message = say("Turn {number}: {turn}.", number=turn.number, turn=turn_words(say, turn.plays))
    graded = None if study.win_line else study.graded
    if graded:
        message = f"{message} {grade_name(say, graded.grade)}."
    if graded and graded.wrong and not replay.laid and not study.keeps_secret(graded.number):
        return replace(table, message=f"{message} {say('The better turn is marked.')}", hinted=graded.best)
    return replace(table, message=message, lit_cards={play.card for play in turn.plays})


def _names(say: Translator, record: Record) -> list[str]:
    return [
        say("Bot {seat}", seat=seat) if seat in record.bots else say("Player {seat}", seat=seat)
        for seat in record.rules.seats
    ]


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
    if study.trial is None:
        graphs = (("cards", say("Cards left")), ("win", say("Chance to win")))
        blocks += [
            *([] if study.win_line else [_turn_list(say, study, replay)]),
            Choice(say("Graph"), "graph", graphs, "win" if study.win_graph else "cards", compact=True),
            *([Button(say("Hindsight"), "hindsight", pressed=study.hindsight)] if replay.game else []),
            Button(say("Summary"), "summary", enabled=not study.on_summary or bool(study.win_line)),
        ]
    return [
        *blocks,
        Button(say("Open…"), "sheet", "open"),
        *([] if study.trial else [Button(say("Save…"), "sheet", "save")]),
    ]


def _turn_list(say: Translator, study: Study, replay: Replay) -> Choice:
    graded = {turn.number: MARKS.get(turn.grade, "") for turn in study.review.turns} if study.review else {}
    options = [
        (str(turn.number), f"{turn.number} {graded.get(turn.number, '')}".strip()) for turn in replay.record.turns
    ]
    end = str(len(options) + 1)
    chosen = str(replay.turn.number) if replay.turn and not replay.at_end else end
    return Choice(say("Turn"), "turn", [*options, (end, say("end"))], chosen, compact=True)
