"""The table of a position, with the coach beside it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from thegame import search
from thegame.coach import Advice, advise_requests
from thegame.engine.errors import GameError
from thegame.engine.notation import Record
from thegame.engine.rules import PILES, Request, Strength, write_turn
from thegame.engine.view import View
from thegame.language import Translator, coaching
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
    Progress,
    Row,
    Share,
    Text,
    Upload,
)  # fmt: skip
from thegame.ui.position.desk import Desk
from thegame.ui.visit import Visit


@dataclass(frozen=True)
class Counsel:
    """The coach's answer about the view on the table. `share` is how far a deep look has come, while one runs."""

    advice: Advice | None = None
    deep: bool = False
    share: float | None = None
    error: GameError | None = None


def wants_advice(desk: Desk) -> View | None:
    """The view to advise on, if the visitor has a turn to play."""
    record = desk.following
    return record.view if record and desk.drawn is None and record.view.mover == 1 and not record.view.outcome else None


def scene(visit: Visit, desk: Desk, counsel: Counsel, revision: int) -> Scene:
    say, record = visit.say, desk.following
    around = Scene(None, bar=_bar(visit, record), sheet=list(_sheet(say, desk)), revision=revision)
    if record is None:
        return around
    view, turns = record.view, record.turns
    playing, advice = wants_advice(desk) is not None, counsel.advice
    unfinished = bool(turns) and turns[-1].end is None
    refused = desk.error if playing and not desk.sheet else None
    return replace(
        around,
        view=view,
        playable=playing,
        may_ask=view.rules.requests and view.mover != 1 and bool(view.hand),
        may_undo_draw=bool(record.seen),
        charted=True,
        tracker=not record.guessing,
        laid=turns[-1].plays if unfinished else (),
        last=turns[-1 - unfinished].plays if len(turns) > unfinished else (),
        hinted=advice.best.turn if advice else (),
        message=say.error(refused) if refused else _instruction(say, view, playing),
        tone="bad" if refused else "plain",
        gist=_gist(say, advice) if advice else "",
        actions=[Button(say("Undo"), "undo")] if view.outcome and record.seen else [],
        panel=[*_coach(say, view, counsel, playing, record.guessing), *_requests(say, view)],
    )


def _bar(visit: Visit, record: Record | None) -> list[Block]:
    say = visit.say
    title = record.title.in_language(visit.language) if record else ""
    tools: list[Block] = [Button(say("Open…"), "open")]
    if record:
        tools = [Button(say("Edit"), "edit"), *tools, Button(say("Save…"), "share")]
    if record and record.turns:
        tools.append(Link(say("Review"), visit.link("review"), carry=True))
    return [Row([Heading(title or say("Any position"))]), Row(tools)]


def _sheet(say: Translator, desk: Desk) -> Iterator[Block]:
    if desk.sheet == "open":
        yield Heading(say("Open a position"))
        yield Upload(say("Choose a file"), "upload")
        yield Field(say("Or paste its text, then tap outside the box"), "paste", desk.pasted, lines=6)
        if desk.error:
            yield Text(say.error(desk.error), "bad")
    elif desk.sheet == "share":
        yield Heading(say("Keep this position"))
        yield Text(say("The link and the file hold the position and every turn entered since."))
        yield Share(say("Copy the link"), say("Copied"))
        yield Row([Button(say("Download the file"), "download")])


def _instruction(say: Translator, view: View, playing: bool) -> str:
    if view.outcome is None:
        return say("To follow your game, play here what you play at the table.") if playing else ""
    if view.outcome.won:
        return say("Won: all 98 cards are played.")
    return say.plural(
        "No card fits: lost with {n} card left.", "No card fits: lost with {n} cards left.", view.cards_left
    )


def _gist(say: Translator, advice: Advice) -> str:
    turn = coaching.whole_turn(say, advice)
    return say("A guess: {advice}", advice=turn) if advice.guessing else turn


def _coach(say: Translator, view: View, counsel: Counsel, playing: bool, guessing: bool) -> Iterator[Block]:
    if not playing:
        # Requests are about the next live cards, which a guess would only invent.
        if view.mover != 1 and not guessing and (wishes := advise_requests(view)):
            yield Heading(say("What to ask for"))
            yield Bullets([coaching.request_words(say, wish) for wish in wishes])
        return
    yield Heading(say("The coach's advice"))
    if counsel.advice:
        yield from _advice(say, counsel.advice)
    if counsel.error:
        yield Text(say.error(counsel.error), "bad")
    if counsel.share is not None:
        yield Progress(say("Looking deeper…"), counsel.share)
        yield Row([Button(say("Cancel"), "stop")])
    elif advice := counsel.advice:
        turn = write_turn(advice.best.turn)
        deeper = not (counsel.deep or advice.best.exact)
        yield Row(
            [Button(say("Play this turn"), "play-turn", turn, primary=True)] * bool(turn)
            + [Button(say("Look deeper"), "deeper")] * deeper
        )
    elif counsel.error is None:
        starting = say("The coach is starting up. The first time, this can take a minute. You can play on.")
        yield Progress(say("The coach is thinking…") if search.is_ready() else starting)
    if counsel.advice and len(counsel.advice.options) > 1:
        yield Fold(say("Other turns"), list(_alternatives(say, counsel.advice)))


def _advice(say: Translator, advice: Advice) -> Iterator[Block]:
    yield Text(coaching.whole_turn(say, advice), "good")
    yield Bullets(coaching.explanation(say, advice.best)[:3])
    yield Text(coaching.outlook(say, advice.best), "quiet")
    yield Text(coaching.method_label(say, advice), "warn" if advice.guessing else "quiet")
    if advice.guessing:
        yield Text(say("Enter the played cards to get firmer advice and the chart of chances."), "quiet")


def _alternatives(say: Translator, advice: Advice) -> Iterator[Block]:
    for option in advice.options[1:]:
        grade = coaching.grade_name(say, option.grade)
        yield Cards(option.turn, grade) if option.turn else Text(f"{grade}: {say('Stop here')}")
        yield Text(" ".join([coaching.outlook(say, option), *coaching.objections(say, option)[:1]]), "quiet")


def _requests(say: Translator, view: View) -> Iterator[Block]:
    """A button for each waiting partner and pile, which steps through the strengths."""
    askers = [seat for seat in view.partners if seat != view.mover and view.hand_sizes[seat - 1]]
    if not (askers and view.rules.requests) or view.outcome:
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
    legend = Text(say("Tap once for “careful” (!), and again for “keep off” (✕)."), "quiet")
    yield Fold(say("Partners' requests"), [legend, Grid([say("Player"), *map(str, PILES)], rows)])
