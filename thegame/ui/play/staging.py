"""A table as a scene. Until the game is over, this reads only the viewer's `View` and the public steps."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Final

from thegame.coach.reasons.marks import Marks, marks
from thegame.engine.rules import Turn
from thegame.language import Translator
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Cards, Choice, Grid, Heading, Link, Row, Text
from thegame.ui.play.coach_panel import coach_blocks, coach_gist
from thegame.ui.play.ending import Linker, ending_actions, ending_blocks, result_words
from thegame.ui.play.moves import may_undo, waits_for_expert
from thegame.ui.play.names import seat_name
from thegame.ui.play.sheets import sheet_blocks
from thegame.ui.play.state import WHOLE_TURN, Mode, Speed, Table

CARD_MS: Final = {Speed.WAITING: 900, Speed.SLOW: 1800, Speed.NORMAL: 900, Speed.FAST: 150}
PATIENCE_MS: Final = 4000
"""How long the table waits for the expert to be compiled before the stand-in plays."""
LISTED_TURNS: Final = 5


def scene_of(say: Translator, table: Table, link_to: Linker | None = None) -> Scene:
    """With no `link_to` there are no other pages to lead to."""
    seats = table.game.rules.seats
    scene = Scene(
        table.view,
        covered=table.covered,
        tracker=table.settings.tracker,
        laid=table.laid,
        last=_since_own_turn(table),
        names=[seat_name(say, table, seat) for seat in seats],
        badge=say("Practice") if table.record.practice else "",
        bar=list(_bar(say, table)),
        sheet=sheet_blocks(say, table, link_to),
        charted=link_to is not None and table.settings.tracker and not table.covered,
        revision=table.revision,
    )
    if outcome := table.game.outcome:
        scene = replace(
            scene,
            open_hands=dict(zip(seats, table.game.hands, strict=True)),
            message=result_words(say, table, outcome),
            tone="good" if outcome.won else "warn",
            actions=list(ending_actions(say, table, link_to)),
            panel=list(ending_blocks(say, table, outcome, link_to)),
        )
    else:
        scene = _under_way(say, table, scene, link_to)
    return replace(scene, message=say.error(table.error), tone="bad") if table.error and not table.sheet else scene


def hint_marks(table: Table) -> Marks:
    """What the coach's words point at, as far as the hint has gone."""
    if advice := table.advice:
        step = table.counsel.hint
        found = marks(advice.best.reasons[:1])
        return Marks(piles=found.piles) if step == 1 else found if step < WHOLE_TURN else Marks(passed=found.passed)
    if (graded := table.graded) and graded.advice.tried and not table.counsel.held:
        return Marks(passed=marks(graded.advice.tried.drawbacks).passed)
    return Marks()


def _under_way(say: Translator, table: Table, scene: Scene, link_to: Linker | None) -> Scene:
    held, advice, lit = table.counsel.held is not None, table.advice, hint_marks(table)
    own = table.own_last_turn
    return replace(
        scene,
        playable=table.my_turn and not held,
        waiting=table.seated and not held,
        may_ask=table.may_ask,
        may_undo_draw=may_undo(table),
        hinted=advice.best.turn if advice and table.counsel.hint == WHOLE_TURN else (),
        lit_cards=lit.cards,
        lit_piles=lit.piles,
        fresh=set(table.view.hand).difference(own.before.hand) if own else (),
        message=_message(say, table),
        tone="warn" if held and table.graded else "plain",
        gist=coach_gist(say, table),
        actions=list(_actions(say, table)),
        panel=list(_panel(say, table, link_to)),
        tick=_tick(table),
    )


def _since_own_turn(table: Table) -> Turn:
    ended = (turn for turn in reversed(table.turns) if turn.end)
    since = list(takewhile(lambda turn: turn.seat != table.viewer, ended))
    return tuple(play for turn in reversed(since) for play in turn.plays)


def _tick(table: Table) -> int | None:
    if not table.moving_bot or table.paused or table.sheet:
        return None
    if table.plan is None:
        return PATIENCE_MS if waits_for_expert(table) else None
    card = CARD_MS[table.settings.speed]
    if not table.plan:
        return card * 2 // 3
    # Time to look at the cards just drawn, and to ask.
    return card * 5 // 2 if table.may_ask and not table.laid and not _since_own_turn(table) else card


def _message(say: Translator, table: Table) -> str:
    mover = seat_name(say, table, table.game.mover)
    if table.choosing:
        return say("Look at the cards, then choose who starts.")
    if table.covered and not table.moving_bot:
        return say("{name} is to move. Pass the screen on, and look away.", name=mover)
    if table.counsel.held:
        return say("This turn is costly. Think again?") if table.graded else say("The coach is checking your turn…")
    if table.my_turn:
        return _own_turn_message(say, table)
    if waits_for_expert(table):
        return say("The expert is starting up…")
    if table.standing_in:
        return say("The expert is not ready, so the planner bot plays this turn for it.")
    if table.paused and table.moving_bot:
        return say("The bots wait for you.")
    if table.may_ask:
        return say("{name} is to move. You may make a request at any pile.", name=mover)
    return say("{name} is to move.", name=mover)


def _own_turn_message(say: Translator, table: Table) -> str:
    view = table.view
    if table.own_last_turn is None and not view.played:
        return say("Choose a card, then a pile: A and B go up, C and D go down.")
    if not view.owed:
        return say("Play on, or end your turn.") if view.legal else say("Nothing more to play: end your turn.")
    if view.played:
        return say.plural("Play at least {n} more card.", "Play at least {n} more cards.", view.owed)
    return say.plural("Your turn: play at least {n} card.", "Your turn: play at least {n} cards.", view.owed)


def _actions(say: Translator, table: Table) -> Iterator[Block]:
    several, mover = len(table.people) > 1, table.game.mover
    if table.counsel.held:
        if table.graded:
            yield Button(say("Rethink"), "rethink", primary=True)
            yield Button(say("Show me"), "show-me")
        yield Button(say("Go on"), "go-on")
    elif table.covered:
        for seat in table.people:
            label = say("I am {name}", name=seat_name(say, table, seat))
            yield Button(label, "look", str(seat), primary=seat == mover and not table.choosing)
    elif several and not table.my_turn and not table.moving_bot:
        yield Button(say("Hide my cards"), "cover", primary=True)
    if table.choosing:
        for seat in table.game.rules.seats:
            name = seat_name(say, table, seat)
            label = say("I start") if table.people == (seat,) else say("{name} starts", name=name)
            yield Button(label, "first", str(seat), primary=table.people == (seat,))
    if table.seated and not table.counsel.held and table.settings.coach is not Mode.OFF:
        step = table.counsel.hint
        label = [say("Hint"), say("The idea"), say("Show turn"), say("Hint")][step]
        yield Button(label, "hint", enabled=table.may_ask or (table.my_turn and step < WHOLE_TURN), key="H")
    if table.moving_bot and table.paused:
        yield Button(say("Let them play"), "pause", "off", primary=True, key="P")
    elif table.moving_bot:
        yield Button(say("Pause"), "pause", "on", key="P")


def _panel(say: Translator, table: Table, link_to: Linker | None) -> Iterator[Block]:
    if table.earlier and table.own_last_turn is None:
        yield Button(say("Resume the last game"), "resume", primary=True)
    if table.record.practice:
        yield Text(say("Practice game: you have seen cards that were still to come."), "quiet")
    yield from coach_blocks(say, table)
    if len(table.people) > 1 and table.my_turn:
        yield Row([Button(say("Hide my cards"), "cover")])
    if table.counsel.hint or table.counsel.held:
        return
    if turns := [turn for turn in table.turns if turn.plays][-LISTED_TURNS:]:
        yield Heading(say("Last turns"))
        yield Grid((), [[seat_name(say, table, turn.seat), Cards(turn.plays)] for turn in reversed(turns)])
        return
    yield Heading(say("Nobody leaves until the cards are gone"))
    yield Text(say("Play all 98 cards and you win. The smaller your steps, the longer the piles last."))
    yield Text(say("One way leads back: a card exactly 10 against a pile's direction."))
    if table.view.requests:
        yield Text(say("A speech bubble is a partner's request about that pile. Heed it if you can."))
    if table.settings.coach is not Mode.OFF:
        yield Text(say("The coach sees only what you see. Ask for a hint whenever you like."), "quiet")
    guide = [Link(say("Learn by playing"), link_to("learn", guide=1))] if link_to else []
    yield Row([Button(say("How to play"), "help"), *guide])


def _bar(say: Translator, table: Table) -> Iterator[Block]:
    settings = table.settings
    yield Row(
        [
            Button(say("New game"), "sheet", "new"),
            Button(say("Rules"), "sheet", "rules"),
            Button(say("Share"), "sheet", "share"),
        ]
    )
    yield Button(say("Tracker"), "tracker", pressed=settings.tracker)
    if table.record.bots:
        speeds = zip(Speed, [say("wait for me"), say("slow"), say("normal"), say("fast")], strict=True)
        yield Choice(say("Bots"), "speed", list(speeds), settings.speed, compact=True)
    modes = zip(Mode, [say("Off"), say("On request"), say("Watching")], strict=True)
    yield Choice(say("Coach"), "coach", list(modes), settings.coach)
