"""The coach's side of the table: hints, verdicts, advice on requests, and the turns that the charts compare."""

from collections.abc import Iterator, Sequence
from typing import Final

from thegame.coach import Advice, Option, advise_requests
from thegame.coach.company import table_chance
from thegame.coach.grading import GradedTurn
from thegame.language import Translator, coaching, reviewing
from thegame.odds.key_cards import gentlest_play
from thegame.search.estimates import Method
from thegame.ui.board.blocks import Block, Bullets, Button, Cards, Fold, Grid, Heading, Progress, Row, Text
from thegame.ui.comparing import Choices, Risks, Whose
from thegame.ui.play.state import WHOLE_TURN, Mode, Seat
from thegame.ui.turn import Linker, grade_tone, hint_blocks, verdict_blocks, worded

MOST_OPTIONS: Final = 5


def coach_blocks(say: Translator, seat: Seat, link_to: Linker | None) -> Iterator[Block]:
    """Empty when the coach is off, or has nothing to say."""
    if seat.settings.coach is Mode.OFF or not seat.seated:
        return
    counsel, advice, graded = seat.counsel, seat.advice, seat.graded
    if counsel.hint:
        yield Heading([say("Where to look"), say("The idea"), say("The whole turn")][counsel.hint - 1])
        yield from _hint(say, seat, advice, link_to) if advice else [_thinking(say, seat)]
    if counsel.verdict:
        yield Heading(say("Wait a moment") if counsel.held and graded else say("Your turn, judged"))
        yield from _verdict(say, seat, graded, link_to) if graded else [_thinking(say, seat)]
    if wishes := _wishes(say, seat):
        yield Heading(say("What to ask for"))
        yield Bullets(wishes)
    if not (advice and counsel.hint == WHOLE_TURN):
        yield Row(_why(say, seat))


def coach_gist(say: Translator, seat: Seat) -> str:
    """The latest thing that the coach has said, in a line."""
    counsel, advice, graded = seat.counsel, seat.advice, seat.graded
    if counsel.hint and advice:
        return (coaching.nudge, coaching.the_idea, coaching.next_step)[counsel.hint - 1](say, advice)
    if counsel.hint or (counsel.verdict and not graded):
        return "" if seat.search_ready else _thinking(say, seat).label
    if counsel.requests:
        return _wishes(say, seat)[0] if seat.may_ask else ""
    if graded and (counsel.held or seat.settings.coach is not Mode.WATCHING or not graded.grade.is_right):
        return reviewing.verdict(say, graded)[0]
    return ""


def _thinking(say: Translator, seat: Seat) -> Progress:
    if seat.search_ready:
        return Progress(say("The coach is thinking…"))
    return Progress(say("The coach is starting up. The first time, this can take a minute. You can play on."))


def _hint(say: Translator, seat: Seat, advice: Advice, link_to: Linker | None) -> Iterator[Block]:
    step = seat.counsel.hint
    if step < WHOLE_TURN:
        yield Text(coaching.nudge(say, advice) if step == 1 else coaching.the_idea(say, advice))
        yield Text(say("Step {step} of 3. Ask again to see more.", step=step), "quiet")
        return
    if seat.counsel.verdict is None:
        yield from hint_blocks(say, advice, link_to, _deeper(say, seat, advice))
    else:
        # After "Show me" the verdict below compares this turn with the one taken back.
        yield from worded(say, coaching.Words(coaching.hint(say, advice).steps), None)
        yield Row(_deeper(say, seat, advice))
    here = _chance_at_this_table(say, seat, advice)
    yield from _numbers(say, seat, advice, [Text(f"{coaching.outlook(say, advice.advised)} {here}".strip())])


def _chance_at_this_table(say: Translator, seat: Seat, advice: Advice) -> str:
    """Nothing in an exact ending, where a formula has nothing to add to what the hint shows how to play."""
    level = seat.answer(seat.level, float)
    if seat.level is None or level is None or advice.method == Method.EXACT:
        return ""
    chance = table_chance(advice.view, advice.best.win_chance, seat.table.record.bots, level)
    words = say.percent(min(max(chance, 1e-4), 1 - 1e-4))
    words = f"≈{words}" if words[0].isdigit() else words
    if not seat.level.turns:
        return say("That is with best play. At this table, for a fairly new player: {chance}.", chance=words)
    return say("That is with best play. At this table, going by your turns so far: {chance}.", chance=words)


def _verdict(say: Translator, seat: Seat, graded: GradedTurn, link_to: Linker | None) -> Iterator[Block]:
    words = reviewing.verdict_words(say, graded)
    if seat.counsel.held or graded.grade.is_right:
        yield Cards(graded.played, say("You played"))
    if seat.counsel.held:
        # The better turn stays hidden, or there would be nothing to rethink.
        yield Text(words.remarks[0], grade_tone(graded.grade))
        yield Text(" ".join(coaching.objections(say, graded.verdict, secret=True)))
        yield Text(say("There is a clearly better turn. Look for it, go on as you are, or let me show you."))
        return
    beside = [] if seat.counsel.hint else _deeper(say, seat, graded.advice)
    yield from verdict_blocks(say, graded.advice, words, link_to, beside)
    if not seat.counsel.hint:
        yield from _numbers(say, seat, graded.advice)


def _deeper(say: Translator, seat: Seat, advice: Advice) -> list[Block]:
    deeper = [] if seat.counsel.deep or advice.best.exact else [Button(say("Look deeper"), "deeper")]
    return [*deeper, *_why(say, seat)]


def _numbers(say: Translator, seat: Seat, advice: Advice, forecast: Sequence[Block] = ()) -> Iterator[Block]:
    method = Text(coaching.method_label(say, advice), "quiet")
    if seat.counsel.deep and (look := seat.deep_look) and look not in seat.answers:
        share = seat.shares.get(look, 0.0)
        waiting = say("Looking deeper…") if share else say("Waiting for a deeper look…")
        yield Row([Progress(waiting, share), Button(say("Cancel"), "cancel")])
    elif seat.counsel.deep:
        yield method
    grid = Grid([say("Turn"), say("Cards left at the end"), say("Chance to win")], list(_option_rows(say, advice)))
    yield Fold(say("Forecasts"), [*forecast, grid, method])


def _option_rows(say: Translator, advice: Advice) -> Iterator[list[str | Block]]:
    tried = [advice.tried] if advice.tried and not advice.tried.unplayed else []
    options: dict[object, Option] = {}
    for option in (advice.advised, *advice.options[:MOST_OPTIONS], *tried):
        options.setdefault(option.facts.position, option)
    for option in options.values():
        margin = f" ±{say.number(option.margin, 1)}" if round(option.margin, 1) else ""
        yield [
            Cards(option.turn) if option.turn else say("Stop here"),
            say.number(option.cards_left, 1) + margin,
            coaching.win_chance(say, option),
        ]


def _why(say: Translator, seat: Seat) -> list[Block]:
    return [Button(say("Why not my move?"), "why", key="W")] if seat.own_last_turn and not seat.counsel.verdict else []


def _wishes(say: Translator, seat: Seat) -> list[str]:
    asked = seat.counsel.requests
    if not seat.may_ask or not (asked or seat.settings.coach is Mode.WATCHING):
        return []
    wishes = [coaching.request_words(say, advice) for advice in advise_requests(seat.view)]
    return wishes or ([say("There is nothing more that is worth asking for.")] if asked else [])


def judged(seat: Seat) -> Choices | None:
    """A turn that the coach has faulted, beside the coach's own, until the player turns to something else."""
    graded = None if seat.counsel.held or seat.counsel.hint or seat.selected else seat.graded
    return Choices.of(graded.advice) if graded and not graded.grade.is_right else None


def choices(seat: Seat) -> Choices:
    """The coach's turn is among them only while the coach's own words show it."""
    view, counsel, turn = seat.view, seat.counsel, seat.table.turn
    if verdict := judged(seat):
        return verdict
    if not seat.my_turn:
        return Choices(view, {})
    start, laid = (turn.before, turn.plays) if turn and turn.plays else (view, ())
    advice, chosen = seat.advice if counsel.hint == WHOLE_TURN else None, gentlest_play(view, seat.selected)
    turns = {Whose.OWN: laid} if laid and not (advice and chosen) else {}
    if chosen:
        turns[Whose.CHOSEN] = (*laid, chosen)
    if advice and not turns:
        return Choices.of(advice.untried)
    if advice:
        turns[Whose.COACH] = laid + advice.advised.turn
    return Choices(start, turns)


def risks_question(seat: Seat) -> Risks | None:
    """Rollouts are the coach's work, and are made only for a chart in sight."""
    if not (seat.risks_in_sight and seat.tracking and seat.seated and seat.settings.coach is not Mode.OFF):
        return None
    found = choices(seat)
    return found.risks if found.whole or seat.my_turn else None
