"""A seat as a scene. Until the game is over, this reads only the viewer's `View` and the public steps."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Final

from thegame.engine.rules import Turn
from thegame.language import Translator
from thegame.language.coaching import grade_name
from thegame.language.names import deadlines
from thegame.table import PATIENCE_SECONDS
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Cards, Choice, Grid, Heading, Link, Paragraph, Row
from thegame.ui.play.coach_panel import coach_blocks, coach_gist, judged
from thegame.ui.play.ending import ending_actions, ending_blocks, ending_gist, result_words
from thegame.ui.play.sheets import sheet_blocks
from thegame.ui.play.state import WHOLE_TURN, Mode, PlayState, Speed
from thegame.ui.play.update import resumable
from thegame.ui.turn import Linker, Marks, press_marks, skipped_by

LISTED_TURNS: Final = 5


def scene_of(say: Translator, state: PlayState, link_to: Linker | None = None) -> Scene:
    """With no `link_to` there are no other pages to lead to."""
    seats = state.table.game.rules.seats
    scene = Scene(
        state.view,
        covered=state.covered,
        tracker=state.settings.tracker,
        laid=state.table.laid,
        last=_since_own_turn(state),
        names=state.names(say),
        title=say("Play") if link_to else "",
        badge=say("Practice") if state.table.record.practice else "",
        bar=list(_bar(say, state, link_to)),
        sheet=sheet_blocks(say, state, link_to),
        charted=True,
        over=state.table.over,
        revision=state.table.revision,
    )
    if outcome := state.table.game.outcome:
        return replace(
            scene,
            open_hands=dict(zip(seats, state.table.game.hands, strict=True)),
            message=result_words(say, state, outcome),
            gist=ending_gist(say, state, outcome),
            tone="good" if outcome.won else "warn",
            actions=list(ending_actions(say, state, link_to)),
            panel=list(ending_blocks(say, state, outcome, link_to)),
        )
    return _under_way(say, state, scene, link_to)


def hint_marks(state: PlayState) -> Marks:
    """What the coach's words point at, as far as the hint has gone."""
    if advice := state.advice:
        return press_marks(advice, state.coach_help.hint)
    if (graded := state.graded) and not graded.grade.is_right:
        return Marks(passed=skipped_by(graded.verdict))
    return Marks()


def _under_way(say: Translator, state: PlayState, scene: Scene, link_to: Linker | None) -> Scene:
    held, advice, lit = state.coach_help.held is not None, state.advice, hint_marks(state)
    own, looking = state.own_last_turn, list(_looking(say, state))
    return replace(
        scene,
        playable=state.my_turn and not held,
        waiting=(state.seated or bool(looking and not state.table.choosing)) and not held,
        on_cover=looking,
        may_ask=state.may_ask,
        may_undo_draw=state.may_undo,
        hinted=advice.advised.turn if advice and state.coach_help.hint == WHOLE_TURN else (),
        selected=state.selected,
        compared=verdict.compared(say) if (verdict := judged(state)) else None,
        lit_cards=lit.cards,
        lit_piles=lit.piles,
        fresh=set(state.view.hand).difference(own.before.hand) if own else (),
        message=_message(say, state),
        tone="warn" if (held and state.graded) or (state.my_turn and state.view.due) else "plain",
        gist=coach_gist(say, state),
        actions=list(_actions(say, state)),
        panel=list(_panel(say, state, link_to)),
        tick=_tick(state),
    )


def _since_own_turn(state: PlayState) -> Turn:
    ended = (turn for turn in reversed(state.table.turns) if turn.end)
    since = list(takewhile(lambda turn: turn.seat != state.number, ended))
    return tuple(play for turn in reversed(since) for play in turn.plays)


def _tick(state: PlayState) -> int | None:
    if not state.table.moving_bot or state.paused or state.sheet or state.two_turns:
        return None
    if state.table.plan is None:
        return 1000 * PATIENCE_SECONDS if state.waits_for_expert else None
    speed = state.settings.speed
    return round(1000 * state.table.bot_pause(Speed.NORMAL if speed is Speed.WAITING else speed))


def _message(say: Translator, state: PlayState) -> str:
    mover = state.names(say)[state.table.game.mover - 1]
    if state.table.choosing:
        return say("Look at the cards, then choose who starts.")
    if state.covered and not state.table.moving_bot:
        passing = say("{name} is to move. Pass the screen on, and look away.", name=mover)
        grade = state.coach_help.passed_with
        return f"{say('That turn: {grade}.', grade=grade_name(say, grade).lower())} {passing}" if grade else passing
    if state.coach_help.held:
        return say("This turn is costly. Think again?") if state.graded else say("The coach is checking your turn…")
    if state.my_turn:
        return _own_turn_message(say, state)
    if state.waits_for_expert:
        return say("The expert bot is starting up…")
    if state.standing_in:
        return say("The expert bot is not ready, so the planner bot plays this turn for it.")
    if state.paused and state.table.moving_bot:
        return say("The bots wait for you.")
    if state.may_ask:
        return say("{name} is to move. You may make a request at any pile.", name=mover)
    return say("{name} is to move.", name=mover)


def _own_turn_message(say: Translator, state: PlayState) -> str:
    view = state.view
    if view.due:
        return " ".join(deadlines(say, view)[: len(view.due)])
    if state.own_last_turn is None and not view.played:
        return say("Choose a card, then a pile: A and B go up, C and D go down.")
    if not view.owed:
        return say("Play on, or end your turn.") if view.legal else say("Nothing more to play: end your turn.")
    if view.played:
        return say.plural("Play at least {n} more card.", "Play at least {n} more cards.", view.owed)
    return say.plural("Your turn: play at least {n} card.", "Your turn: play at least {n} cards.", view.owed)


def _looking(say: Translator, state: PlayState) -> Iterator[Block]:
    for number in state.sharers if state.covered else ():
        label = say("I am {name}", name=state.names(say)[number - 1])
        yield Button(label, "look", str(number), primary=number == state.table.game.mover and not state.table.choosing)


def _actions(say: Translator, state: PlayState) -> Iterator[Block]:
    if state.coach_help.held:
        if state.graded:
            yield Button(say("Rethink"), "rethink", primary=True)
            yield Button(say("Show me"), "show-me")
        yield Button(say("Go on"), "go-on")
    elif len(state.sharers) > 1 and not (state.covered or state.my_turn or state.table.moving_bot):
        yield Button(say("Hide my cards"), "cover", primary=True)
    if state.table.choosing:
        for number in state.table.game.rules.seats:
            name = state.names(say)[number - 1]
            label = say("I start") if state.sharers == (number,) else say("{name} starts", name=name)
            yield Button(label, "first", str(number), primary=state.sharers == (number,))
    if state.seated and not state.coach_help.held and state.settings.coach is not Mode.OFF:
        step = state.coach_help.hint
        label = [say("Hint"), say("The idea"), say("Show turn"), say("Hint")][step]
        yield Button(label, "hint", enabled=state.may_ask or (state.my_turn and step < WHOLE_TURN), key="H")
    if state.table.moving_bot and state.paused:
        yield Button(say("Let them play"), "pause", "off", primary=True, key="P")
    elif state.table.moving_bot and state.owns_game:
        yield Button(say("Pause"), "pause", "on", key="P")


def _panel(say: Translator, state: PlayState, link_to: Linker | None) -> Iterator[Block]:
    if state.undone:
        yield Row([Button(say("Redo the turns"), "redo")])
    if name := resumable(state):
        yield from _resuming(say, state, name)
    if state.table.record.practice:
        yield Paragraph(say("This game now counts as practice, because you have seen cards that were hidden."), "quiet")
    yield from coach_blocks(say, state, link_to)
    if len(state.sharers) > 1 and state.my_turn:
        yield Row([Button(say("Hide my cards"), "cover")])
    if state.coach_help.hint or state.coach_help.held:
        return
    if turns := [turn for turn in state.table.turns if turn.plays][-LISTED_TURNS:]:
        yield Heading(say("Last turns"))
        names = state.names(say)
        yield Grid((), [[names[turn.seat - 1], Cards(turn.plays)] for turn in reversed(turns)])
        return
    yield Heading(say("Nobody leaves until the cards are gone"))
    yield Paragraph(say("Play all 98 cards and you win. The smaller your steps, the longer the piles last."))
    yield Paragraph(say("A pile also takes the card that is exactly 10 the wrong way: the backward trick."))
    if state.view.requests:
        yield Paragraph(say("A speech bubble is a partner's request about that pile. Heed it if you can."))
    if link_to and state.owns_game:
        yield Row(list(_ways_on(say, link_to)))


def _ways_on(say: Translator, link_to: Linker) -> Iterator[Block]:
    yield Link(say("Learn the rules"), link_to("learn", guide=1))
    yield Link(say("Get better tonight"), link_to("learn", tab="tonight"))
    yield Link(say("Teach a class"), link_to("classroom"))
    yield Link(say("Playing with real cards?"), link_to("review", tab="position"))


def _resuming(say: Translator, state: PlayState, name: str) -> Iterator[Block]:
    if name == state.bookmark.later and not state.table.untouched:
        yield Paragraph(
            say(
                "You have already played past this point. If you play a card here, it starts a second copy of the game."
            ),
            "warn",
        )
        yield Button(say("Go on from the latest move"), "resume", primary=True)
    else:
        yield Button(say("Resume the last game"), "resume", primary=True)


def _bar(say: Translator, state: PlayState, link_to: Linker | None) -> Iterator[Block]:
    settings = state.settings
    kept = [Link(say("My games"), link_to("review", tab="games"))] if link_to and state.library else []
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
    if state.table.record.bots:
        speeds = zip(Speed, [say("wait for me"), say("slow"), say("normal"), say("fast")], strict=True)
        yield Choice(say("Bots"), "speed", list(speeds), settings.speed, compact=True)
    yield coach_choice(say, state)


def coach_choice(say: Translator, state: PlayState) -> Choice:
    modes = zip(Mode, [say("Off"), say("On request"), say("Watching")], strict=True)
    return Choice(say("Coach"), "coach", list(modes), state.settings.coach)
