"""How the game on a table moves on, and back."""

from dataclasses import replace

from thegame.bots import load_bot
from thegame.engine.notation import RecordedTurn
from thegame.engine.rules import END_TURN, Play, Request, Step
from thegame.ui.play.state import PARTNER, WHOLE_TURN, Counsel, Speed, Table


def settled(table: Table) -> Table:
    """The table once the waiting bots have had their say. A moving bot thinks again after any request."""
    game = table.game
    if game.rules.requests and not table.choosing and not table.over:
        for seat, name in table.record.bots.items():
            if seat != game.mover and game.hands[seat - 1]:
                for request in load_bot(name).ask(game.view(seat)):
                    table = replace(_stepped(table, request), plan=None)
    return table


def person_plays(table: Table, step: Step) -> Table:
    """A card, or the end of the turn. A hint that is being followed goes on."""
    advice = table.advice
    follows = table.counsel.hint == WHOLE_TURN and advice is not None and advice.best.turn[:1] == (step,)
    moved = settled(_stepped(table, step))
    moved = replace(moved, selected=None, counsel=Counsel(hint=WHOLE_TURN if follows and not moved.over else 0))
    if step is END_TURN:
        return _passed_on(replace(moved, paused=table.settings.speed is Speed.WAITING))
    return moved


def person_asks(table: Table, request: Request) -> Table:
    if request in table.game.requests:
        return table
    return replace(_stepped(table, request), plan=None)


def bot_plays(table: Table) -> Table:
    """The next step of the moving bot's plan. An expert that is still not ready hands over to its stand-in."""
    if table.plan is None:
        return replace(table, standing_in=True) if waits_for_expert(table) else table
    if table.plan:
        return settled(_stepped(replace(table, plan=table.plan[1:]), table.plan[0]))
    standing_in = table.standing_in and not table.search_ready
    return _passed_on(settled(_stepped(replace(table, plan=None, standing_in=standing_in), END_TURN)))


def waits_for_expert(table: Table) -> bool:
    return table.moving_bot == PARTNER and table.plan is None and not (table.search_ready or table.standing_in)


def may_undo(table: Table) -> bool:
    return table.viewer in table.people and not table.covered and table.own_last_turn is not None


def undo(table: Table) -> Table:
    """Take back the viewer's last card; or, as practice, their last draw and all that followed."""
    turn = table.own_last_turn
    if turn is None or not may_undo(table):
        return table
    kept = len(turn.steps) if turn.end else max(i for i, step in enumerate(turn.steps) if isinstance(step, Play))
    # The end of a game shows the deal, so going back from there is practice too.
    saw_hidden_cards = bool(turn.before.unseen) and (turn.end is not None or table.over)
    return _rewound(table, turn.start + kept, turn.number, practice=saw_hidden_cards)


def restart_turn(table: Table) -> Table:
    """Take back all cards of the turn in progress."""
    turn = table.turn
    if turn is None or not turn.plays:
        return replace(table, counsel=Counsel())
    return _rewound(table, turn.start + turn.steps.index(turn.plays[0]), turn.number, practice=False)


def _rewound(table: Table, steps: int, number: int, *, practice: bool) -> Table:
    game = table.game.rewound(steps)
    played = {step.card for step in game.steps if isinstance(step, Play)}
    record = replace(
        table.record,
        game=game,
        practice=table.record.practice or practice,
        comments={turn: text for turn, text in table.record.comments.items() if turn < number},
        marks={card: mark for card, mark in table.record.marks.items() if card in played},
    )
    return replace(table, record=record, turns=record.turns, selected=None, plan=None, paused=False, counsel=Counsel())


def _passed_on(table: Table) -> Table:
    """The cover falls when another person is to move."""
    mover = table.game.mover
    if mover in table.people and mover != table.viewer and not table.over:
        return replace(table, covered=True, counsel=Counsel())
    return table


def _stepped(table: Table, step: Step) -> Table:
    game, turns = table.game, table.turns
    record = replace(table.record, game=game.play(step))
    turn = table.turn or RecordedTurn(len(turns) + 1, game.mover, len(game.steps), game.view(), (), None)
    turn = replace(turn, end=step) if step is END_TURN else replace(turn, steps=(*turn.steps, step))
    return replace(table, record=record, turns=(*turns[: turn.number - 1], turn))
