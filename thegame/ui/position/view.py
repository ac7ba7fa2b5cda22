"""The table of a position, with the coach beside it."""

from collections.abc import Iterator
from dataclasses import replace

from thegame.coach import Advice, advise_requests
from thegame.engine.notation import Record
from thegame.engine.rules import PILES, Outcome, Request, Strength, write_turn
from thegame.engine.view import View
from thegame.language import Translator, coaching
from thegame.language.names import deadlines
from thegame.ui.board import Scene
from thegame.ui.board.blocks import (
    Block,
    Bullets,
    Button,
    Cards,
    Field,
    Fold,
    Grid,
    Heading,
    Link,
    Paragraph,
    Row,
    Share,
    Upload,
)
from thegame.ui.keeping import later_moves, understood
from thegame.ui.position.editor import drawing, editor, partners_turn
from thegame.ui.position.state import PositionState, resumable
from thegame.ui.turn import fire_question, hint_blocks, looking_deeper, result_words, score, thinking
from thegame.ui.visit import Visit


def scene_of(visit: Visit, state: PositionState) -> Scene:
    say, record = visit.say, state.followed
    around = Scene(
        None, title=say("Any position"), bar=_bar(visit, state), sheet=list(_sheet(say, state)), revision=state.revision
    )
    if record is None:
        form = editor(say, state, state.entries) if state.entries else ()
        return replace(around, layout="entering", panel=[*_resuming(say, state), *form])
    view, turns, advice = record.view, record.turns, state.advice
    unfinished = bool(turns) and turns[-1].end is None
    scene = replace(
        around,
        view=view,
        notice=understood(say, state.understood),
        charted=True,
        tracker=not record.guessing,
        laid=turns[-1].plays if unfinished else (),
        last=turns[-1 - unfinished].plays if len(turns) > unfinished else (),
    )
    if view.outcome:
        return _ended(visit, state, record, view.outcome, scene)
    if state.drawn is not None:
        return replace(scene, layout="entering", panel=list(drawing(say, record, state.drawn)))
    if not state.my_turn:
        turn = partners_turn(say, record, state.selected)
        panel = [*_resuming(say, state), *turn, *_wishes(say, record), *_requests(say, view)]
        return replace(scene, layout="entering", may_ask=view.rules.requests and bool(view.hand), panel=panel)
    return replace(
        scene,
        playable=True,
        selected=state.selected,
        may_undo_draw=bool(record.seen),
        hinted=advice.advised.turn if advice else (),
        message=" ".join(deadlines(say, view))
        or say("To follow a game with real cards, repeat here each card that is played at your table."),
        tone="warn" if view.due else "plain",
        gist=_gist(say, advice) if advice else "",
        panel=[*_resuming(say, state), *_coach(visit, state), *_requests(say, view)],
    )


def _ended(visit: Visit, state: PositionState, record: Record, outcome: Outcome, scene: Scene) -> Scene:
    say = visit.say
    names = [say("Player {seat}", seat=seat) for seat in record.rules.seats]
    panel: list[Block] = [*_resuming(say, state), score(say, outcome.cards_left)]
    if _has_own_turn(record):
        review = Link(say("Review your turns"), visit.link("review"), primary=True, carry=True)
        panel += [
            Paragraph(say("The coach can now grade each of your turns, on what you knew at the time.")),
            Row([review]),
        ]
    return replace(
        scene,
        message=result_words(say, outcome, names, [1]),
        tone="good" if outcome.won else "warn",
        actions=[Button(say("Undo"), "undo", key="U")] if record.seen else [],
        panel=panel,
    )


def _has_own_turn(record: Record) -> bool:
    return any(turn.seat == 1 and (turn.plays or turn.end) for turn in record.turns)


def _resuming(say: Translator, state: PositionState) -> list[Block]:
    if not resumable(state):
        return []
    return later_moves(say) if state.record else [Row([Button(say("Resume the game that you followed"), "resume")])]


def _bar(visit: Visit, state: PositionState) -> list[Block]:
    say, record = visit.say, state.followed
    title = record.title.in_language(visit.language) if record else ""
    tools: list[Block] = [Button(say("Open…"), "open")]
    if record:
        tools = [Button(say("Edit"), "edit"), *tools, Button(say("Save…"), "share")]
    if record and _has_own_turn(record):
        tools.append(Link(say("Review"), visit.link("review"), carry=True))
    if state.library:
        tools.append(Link(say("My games"), visit.link("review", tab="games")))
    return [Row([Heading(title or say("Any position"))]), Row(tools)]


def _sheet(say: Translator, state: PositionState) -> Iterator[Block]:
    if state.sheet == "open":
        example = say("2 players\nPiles: 12 30 88 71\nHand: 15 25 33 47 52 60 69\nDeck: 50")
        yield Heading(say("Open a position"))
        yield Row([Upload(say("Choose a file"), "upload")])
        yield Field(say("Or paste its text, or a link"), "paste", state.pasted, lines=6, hint=example)
        yield Row([Button(say("Open it"), "open-pasted", primary=True)])
    elif state.sheet == "share":
        yield Heading(say("Save this position"))
        yield Paragraph(say("The link and the file hold the position and every turn entered since."))
        yield Share.of(say)
        yield Row([Button(say("Download the file"), "download")])
    elif state.sheet == "fire" and state.record:
        yield from fire_question(say, state.record.view)


def _gist(say: Translator, advice: Advice) -> str:
    turn = coaching.next_step(say, advice)
    return say("A guess: {advice}", advice=turn) if advice.guessing else turn


def _wishes(say: Translator, record: Record) -> Iterator[Block]:
    # Requests are about the next live cards, which a guess would only invent.
    if not record.guessing and (wishes := advise_requests(record.view)):
        yield Heading(say("What to ask for"))
        yield Bullets([coaching.request_words(say, wish) for wish in wishes])


def _coach(visit: Visit, state: PositionState) -> Iterator[Block]:
    say, advice, look = visit.say, state.advice, state.deep_look
    yield Heading(say("The coach's advice"))
    if advice is None:
        if state.hint not in state.answers:
            yield thinking(say, state)
        return
    turn = write_turn(advice.advised.turn)
    buttons = [Button(say("Play this turn"), "play-turn", turn, primary=True)] if turn else []
    if not (state.deep or advice.best.exact):
        buttons.append(Button(say("Look deeper"), "deeper"))
    yield from hint_blocks(say, advice, visit.link, buttons)
    yield Paragraph(coaching.outlook(say, advice.advised), "quiet")
    yield Paragraph(coaching.method_label(say, advice), "warn" if advice.guessing else "quiet")
    if advice.guessing:
        offer = say("Enter the played cards to get more reliable advice, and to see which cards are likely to come.")
        yield Paragraph(offer, "quiet")
    if look and look not in state.answers:
        yield looking_deeper(say, state, look, "stop")
    if len(advice.options) > 1:
        yield Fold(say("Other turns"), list(_alternatives(say, advice)))


def _alternatives(say: Translator, advice: Advice) -> Iterator[Block]:
    for option in (each for each in advice.options if each.facts.position != advice.advised.facts.position):
        grade = coaching.grade_name(say, option.grade)
        yield Cards(option.turn, grade) if option.turn else Paragraph(f"{grade}: {say('Stop here')}")
        yield Paragraph(
            " ".join([coaching.outlook(say, option), *coaching.objections(say, option, coaching.THIS)[:1]]), "quiet"
        )


def _requests(say: Translator, view: View) -> Iterator[Block]:
    """A button for each waiting partner and pile, which steps through the strengths."""
    askers = [seat for seat in view.partners if seat != view.mover and view.hand_sizes[seat - 1]]
    if not (askers and view.rules.requests):
        return
    standing = {(request.seat, request.pile): request.strength for request in view.requests}
    steps = {
        Strength.CLEAR: ("–", say("No request"), Strength.CAREFUL),
        Strength.CAREFUL: ("!", say("Careful"), Strength.KEEP_OFF),
        Strength.KEEP_OFF: ("✕", say("Keep off"), Strength.CLEAR),
    }
    rows: list[list[str | Block]] = []
    for seat in askers:
        rows.append([str(seat)])
        for pile in PILES:
            sign, name, onward = steps[standing.get((seat, pile), Strength.CLEAR)]
            spoken = f"{say('Player {seat}', seat=seat)}, {pile}: {name}"
            rows[-1].append(Button(sign, "asked", str(Request(seat, onward, pile)), spoken=spoken))
    legend = Paragraph(say("Tap once for “careful” (!), and again for “keep off” (✕)."), "quiet")
    yield Fold(say("Partners' requests"), [legend, Grid([say("Player"), *map(str, PILES)], rows)])
