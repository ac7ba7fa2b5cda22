"""The screen of a game that is played at one screen: the coached seat, with the menu and the change of players."""

from collections.abc import Iterator
from dataclasses import replace

from thegame.language import Translator
from thegame.language.coaching import grade_name
from thegame.ui.board import Scene
from thegame.ui.board.blocks import Block, Button, Fold, Heading, Link, Paragraph, Row, Share, Upload
from thegame.ui.keeping import later_moves
from thegame.ui.play.coach_view import coach_choice, coached_scene
from thegame.ui.play.new_game import code_field, form_sheet
from thegame.ui.play.state import PlayState
from thegame.ui.turn import Linker


def scene_of(say: Translator, state: PlayState, link_to: Linker | None = None) -> Scene:
    """With no `link_to` there are no other pages to lead to."""
    scene = coached_scene(say, state, link_to)
    scene = replace(scene, bar=list(_bar(say, state, link_to)), sheet=list(_sheet(say, state, link_to)) or scene.sheet)
    if state.table.over:
        review = [Link(say("Review"), link_to("review"), carry=True)] if link_to else []
        again = Button(say("Same deal"), "same-deal"), *review, Button(say("New deal"), "next-deal", primary=True)
        return replace(scene, actions=again)
    ways_on = [_ways_on(say, link_to)] if link_to and state.table.untouched and not state.coach_help.hint else []
    scene = replace(scene, panel=[*_ways_back(say, state), *scene.panel, *ways_on])
    if len(state.own_seats) > 1:
        scene = _shared_screen(say, state, scene)
    return _choosing(say, state, scene) if state.table.choosing else scene


def _shared_screen(say: Translator, state: PlayState, scene: Scene) -> Scene:
    """Several people take turns at the screen, and the hand is covered between them."""
    table, hide = state.table, Button(say("Hide my cards"), "cover")
    if state.my_turn:
        return replace(scene, panel=[*scene.panel, Row([hide])])
    if not state.covered:
        return scene if table.moving_bot else replace(scene, actions=[replace(hide, primary=True), *scene.actions])
    mover = None if table.choosing else table.game.mover
    looking = [
        Button(say("I am {name}", name=scene.names[seat - 1]), "look", str(seat), primary=seat == mover)
        for seat in state.own_seats
    ]
    scene = replace(scene, on_cover=looking, waiting=not table.choosing)
    if table.moving_bot:
        return scene
    message = say("{name} is to move. Pass the screen on, and look away.", name=scene.names[table.game.mover - 1])
    if grade := state.coach_help.passed_with:
        message = f"{say('That turn: {grade}.', grade=grade_name(say, grade).lower())} {message}"
    return replace(scene, message=message)


def _choosing(say: Translator, state: PlayState, scene: Scene) -> Scene:
    starters = [
        Button(say("I start"), "first", str(seat), primary=True)
        if state.own_seats == (seat,)
        else Button(say("{name} starts", name=name), "first", str(seat))
        for seat, name in enumerate(scene.names, 1)
    ]
    return replace(
        scene, message=say("Look at the cards, then choose who starts."), actions=[*scene.actions, *starters]
    )


def _ways_back(say: Translator, state: PlayState) -> Iterator[Block]:
    if state.undone:
        yield Row([Button(say("Redo the turns"), "redo")])
    elif state.bookmark.later and not state.table.untouched:
        yield from later_moves(say)
    elif state.resumable:
        yield Button(say("Resume the last game"), "resume", primary=True)


def _ways_on(say: Translator, link_to: Linker) -> Row:
    return Row(
        [
            Link(say("Learn the rules"), link_to("learn", guide=1)),
            Link(say("Get better tonight"), link_to("learn", tab="tonight")),
            Link(say("Teach a class"), link_to("classroom")),
            Link(say("Playing with real cards?"), link_to("review", tab="position")),
        ]
    )


def _bar(say: Translator, state: PlayState, link_to: Linker | None) -> Iterator[Block]:
    sheets = {"new": say("New game"), "rules": say("Rules"), "share": say("Share")}
    menu: list[Block] = [Button(label, "sheet", name) for name, label in sheets.items()]
    if link_to:
        menu.append(Button(say("Invite friends"), "invite"))
    if link_to and state.library:
        menu.append(Link(say("My games"), link_to("review", tab="games")))
    yield Row(menu)
    yield Button(say("Tracker"), "tracker", pressed=state.tracker)
    if state.table.record.bots:
        yield state.speed_choice(say)
    yield coach_choice(say, state)


def _sheet(say: Translator, state: PlayState, link_to: Linker | None) -> Iterator[Block]:
    if state.sheet == "new":
        yield from form_sheet(say, state.form)
        yield from [Fold(say("Join friends by a code"), code_field(say, state.code))] if link_to else []
    elif state.sheet == "share":
        yield from _sharing(say, state, link_to)
    elif state.sheet == "undo":
        yield Heading(say("Take back other people's turns?"))
        yield Paragraph(
            say(
                "Others have played since your last card. Their turns will be taken back too, and the game will "
                "count as practice."
            )
        )
        yield Row([Button(say("Keep playing"), "close", primary=True), Button(say("Take them back"), "undo-turns")])


def _sharing(say: Translator, state: PlayState, link_to: Linker | None) -> Iterator[Block]:
    yield Heading(say("Share and save"))
    if link_to:
        yield Paragraph(
            say("This link holds the deal and every turn. Whoever opens it can play on from here in their own copy.")
        )
        yield Share.of(say)
    yield Paragraph(
        say("A game file is plain text. It shows the order of the deck, so do not read it until the game is over.")
    )
    files: list[Block] = [Button(say("Download this game"), "download"), Upload(say("Open a game file"), "upload")]
    if link_to and not state.table.untouched:
        files.append(Link(say("Review it so far"), link_to("review"), carry=True))
    yield Row(files)
