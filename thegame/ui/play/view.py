"""A seat as a scene. Until the game is over, this reads only the viewer's `View` and the public steps."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Final

from thegame.engine.rules import Turn
from thegame.language import Translator
from thegame.language.coaching import grade_name
from thegame.language.variants import deadlines
from thegame.table import PATIENCE_SECONDS
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Cards, Choice, Grid, Heading, Link, Row, Text
from thegame.ui.play.coach_panel import coach_blocks, coach_gist, judged
from thegame.ui.play.ending import ending_actions, ending_blocks, result_words
from thegame.ui.play.sheets import sheet_blocks
from thegame.ui.play.state import WHOLE_TURN, Mode, Seat, Speed
from thegame.ui.play.update import resumable
from thegame.ui.turn import Linker, Marks, press_marks, skipped_by

LISTED_TURNS: Final = 5


def scene_of(say: Translator, seat: Seat, link_to: Linker | None = None) -> Scene:
    """With no `link_to` there are no other pages to lead to."""
    seats = seat.table.game.rules.seats
    scene = Scene(
        seat.view,
        covered=seat.covered,
        tracker=seat.settings.tracker,
        laid=seat.table.laid,
        last=_since_own_turn(seat),
        names=seat.names(say),
        title=say("Play") if link_to else "",
        badge=say("Practice") if seat.table.record.practice else "",
        bar=list(_bar(say, seat, link_to)),
        sheet=sheet_blocks(say, seat, link_to),
        charted=True,
        revision=seat.table.revision,
    )
    if outcome := seat.table.game.outcome:
        return replace(
            scene,
            open_hands=dict(zip(seats, seat.table.game.hands, strict=True)),
            message=result_words(say, seat, outcome),
            tone="good" if outcome.won else "warn",
            actions=list(ending_actions(say, seat, link_to)),
            panel=list(ending_blocks(say, seat, outcome, link_to)),
        )
    return _under_way(say, seat, scene, link_to)


def hint_marks(seat: Seat) -> Marks:
    """What the coach's words point at, as far as the hint has gone."""
    if advice := seat.advice:
        return press_marks(advice, seat.counsel.hint)
    if (graded := seat.graded) and not graded.grade.is_right:
        return Marks(passed=skipped_by(graded.verdict))
    return Marks()


def _under_way(say: Translator, seat: Seat, scene: Scene, link_to: Linker | None) -> Scene:
    held, advice, lit = seat.counsel.held is not None, seat.advice, hint_marks(seat)
    own, looking = seat.own_last_turn, list(_looking(say, seat))
    return replace(
        scene,
        playable=seat.my_turn and not held,
        waiting=(seat.seated or bool(looking and not seat.table.choosing)) and not held,
        on_cover=looking,
        may_ask=seat.may_ask,
        may_undo_draw=seat.may_undo,
        hinted=advice.advised.turn if advice and seat.counsel.hint == WHOLE_TURN else (),
        selected=seat.selected,
        compared=verdict.compared(say) if (verdict := judged(seat)) else None,
        lit_cards=lit.cards,
        lit_piles=lit.piles,
        fresh=set(seat.view.hand).difference(own.before.hand) if own else (),
        message=_message(say, seat),
        tone="warn" if (held and seat.graded) or (seat.my_turn and seat.view.due) else "plain",
        gist=coach_gist(say, seat),
        actions=list(_actions(say, seat)),
        panel=list(_panel(say, seat, link_to)),
        tick=_tick(seat),
    )


def _since_own_turn(seat: Seat) -> Turn:
    ended = (turn for turn in reversed(seat.table.turns) if turn.end)
    since = list(takewhile(lambda turn: turn.seat != seat.number, ended))
    return tuple(play for turn in reversed(since) for play in turn.plays)


def _tick(seat: Seat) -> int | None:
    if not seat.table.moving_bot or seat.paused or seat.sheet or seat.two_turns:
        return None
    if seat.table.plan is None:
        return 1000 * PATIENCE_SECONDS if seat.waits_for_expert else None
    speed = seat.settings.speed
    return round(1000 * seat.table.bot_pause(Speed.NORMAL if speed is Speed.WAITING else speed))


def _message(say: Translator, seat: Seat) -> str:
    mover = seat.names(say)[seat.table.game.mover - 1]
    if seat.table.choosing:
        return say("Look at the cards, then choose who starts.")
    if seat.covered and not seat.table.moving_bot:
        passing = say("{name} is to move. Pass the screen on, and look away.", name=mover)
        grade = seat.counsel.passed_with
        return f"{say('That turn: {grade}.', grade=grade_name(say, grade).lower())} {passing}" if grade else passing
    if seat.counsel.held:
        return say("This turn is costly. Think again?") if seat.graded else say("The coach is checking your turn…")
    if seat.my_turn:
        return _own_turn_message(say, seat)
    if seat.waits_for_expert:
        return say("The expert is starting up…")
    if seat.standing_in:
        return say("The expert is not ready, so the planner bot plays this turn for it.")
    if seat.paused and seat.table.moving_bot:
        return say("The bots wait for you.")
    if seat.may_ask:
        return say("{name} is to move. You may make a request at any pile.", name=mover)
    return say("{name} is to move.", name=mover)


def _own_turn_message(say: Translator, seat: Seat) -> str:
    view = seat.view
    if view.due:
        return " ".join(deadlines(say, view)[: len(view.due)])
    if seat.own_last_turn is None and not view.played:
        return say("Choose a card, then a pile: A and B go up, C and D go down.")
    if not view.owed:
        return say("Play on, or end your turn.") if view.legal else say("Nothing more to play: end your turn.")
    if view.played:
        return say.plural("Play at least {n} more card.", "Play at least {n} more cards.", view.owed)
    return say.plural("Your turn: play at least {n} card.", "Your turn: play at least {n} cards.", view.owed)


def _looking(say: Translator, seat: Seat) -> Iterator[Block]:
    for number in seat.sharers if seat.covered else ():
        label = say("I am {name}", name=seat.names(say)[number - 1])
        yield Button(label, "look", str(number), primary=number == seat.table.game.mover and not seat.table.choosing)


def _actions(say: Translator, seat: Seat) -> Iterator[Block]:
    if seat.counsel.held:
        if seat.graded:
            yield Button(say("Rethink"), "rethink", primary=True)
            yield Button(say("Show me"), "show-me")
        yield Button(say("Go on"), "go-on")
    elif len(seat.sharers) > 1 and not (seat.covered or seat.my_turn or seat.table.moving_bot):
        yield Button(say("Hide my cards"), "cover", primary=True)
    if seat.table.choosing:
        for number in seat.table.game.rules.seats:
            name = seat.names(say)[number - 1]
            label = say("I start") if seat.sharers == (number,) else say("{name} starts", name=name)
            yield Button(label, "first", str(number), primary=seat.sharers == (number,))
    if seat.seated and not seat.counsel.held and seat.settings.coach is not Mode.OFF:
        step = seat.counsel.hint
        label = [say("Hint"), say("The idea"), say("Show turn"), say("Hint")][step]
        yield Button(label, "hint", enabled=seat.may_ask or (seat.my_turn and step < WHOLE_TURN), key="H")
    if seat.table.moving_bot and seat.paused:
        yield Button(say("Let them play"), "pause", "off", primary=True, key="P")
    elif seat.table.moving_bot and seat.owns_game:
        yield Button(say("Pause"), "pause", "on", key="P")


def _panel(say: Translator, seat: Seat, link_to: Linker | None) -> Iterator[Block]:
    if seat.undone:
        yield Row([Button(say("Redo the turns"), "redo")])
    if name := resumable(seat):
        yield from _resuming(say, seat, name)
    if seat.table.record.practice:
        yield Text(say("Practice game: you have seen cards that were still to come."), "quiet")
    yield from coach_blocks(say, seat, link_to)
    if len(seat.sharers) > 1 and seat.my_turn:
        yield Row([Button(say("Hide my cards"), "cover")])
    if seat.counsel.hint or seat.counsel.held:
        return
    if turns := [turn for turn in seat.table.turns if turn.plays][-LISTED_TURNS:]:
        yield Heading(say("Last turns"))
        names = seat.names(say)
        yield Grid((), [[names[turn.seat - 1], Cards(turn.plays)] for turn in reversed(turns)])
        return
    yield Heading(say("Nobody leaves until the cards are gone"))
    yield Text(say("Play all 98 cards and you win. The smaller your steps, the longer the piles last."))
    yield Text(say("One way leads back: a card exactly 10 against a pile's direction."))
    if seat.view.requests:
        yield Text(say("A speech bubble is a partner's request about that pile. Heed it if you can."))
    if seat.settings.coach is not Mode.OFF:
        yield Text(say("The coach sees only what you see. Ask for a hint whenever you like."), "quiet")
    if link_to and seat.owns_game:
        yield Row([Link(say("Learn by playing"), link_to("learn", guide=1))])


def _resuming(say: Translator, seat: Seat, name: str) -> Iterator[Block]:
    if name == seat.bookmark.later and not seat.table.untouched:
        yield Text(say("You have played further in this game. Another card here starts a second copy."), "warn")
        yield Button(say("Go on from the latest move"), "resume", primary=True)
    else:
        yield Button(say("Resume the last game"), "resume", primary=True)


def _bar(say: Translator, seat: Seat, link_to: Linker | None) -> Iterator[Block]:
    settings = seat.settings
    kept = [Link(say("My games"), link_to("review", tab="games"))] if link_to and seat.library else []
    yield Row(
        [
            Button(say("New game"), "sheet", "new"),
            Button(say("Rules"), "sheet", "rules"),
            Button(say("Share"), "sheet", "share"),
            *([Button(say("Invite friends"), "invite")] if link_to else []),
            *kept,
        ]
    )
    yield Button(say("Tracker"), "tracker", pressed=settings.tracker)
    if seat.table.record.bots:
        speeds = zip(Speed, [say("wait for me"), say("slow"), say("normal"), say("fast")], strict=True)
        yield Choice(say("Bots"), "speed", list(speeds), settings.speed, compact=True)
    yield coach_choice(say, seat)


def coach_choice(say: Translator, seat: Seat) -> Choice:
    modes = zip(Mode, [say("Off"), say("On request"), say("Watching")], strict=True)
    return Choice(say("Coach"), "coach", list(modes), seat.settings.coach)
