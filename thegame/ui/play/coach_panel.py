"""The coach's side of the table: hints, verdicts, advice on requests, and the turns that the charts compare."""

from collections.abc import Iterator, Sequence
from typing import Final

from thegame.coach import Advice, Option, advise_requests
from thegame.coach.forecasts import table_chance
from thegame.coach.grading import GradedTurn
from thegame.language import Translator, coaching, reviewing
from thegame.odds.key_cards import gentlest_play
from thegame.search.estimates import Method
from thegame.ui.board.blocks import Block, Bullets, Button, Cards, Fold, Grid, Heading, Paragraph, Row
from thegame.ui.comparing import ChartedTurns, Risks, TurnName
from thegame.ui.play.state import WHOLE_TURN, Mode, PlayState
from thegame.ui.turn import Linker, grade_tone, hint_blocks, looking_deeper, thinking, verdict_blocks, worded

MOST_OPTIONS: Final = 5


def coach_blocks(say: Translator, state: PlayState, link_to: Linker | None) -> Iterator[Block]:
    """Empty when the coach is off, or has nothing to say."""
    if state.settings.coach is Mode.OFF or not state.seated:
        return
    coach_help, advice, graded = state.coach_help, state.advice, state.graded
    if coach_help.hint:
        yield Heading([say("Where to look"), say("The idea"), say("The whole turn")][coach_help.hint - 1])
        yield from _hint(say, state, advice, link_to) if advice else [thinking(say, state)]
    if coach_help.verdict:
        yield Heading(say("Wait a moment") if coach_help.held and graded else say("The coach on your turn"))
        yield from _verdict(say, state, graded, link_to) if graded else [thinking(say, state)]
    if wishes := _wishes(say, state):
        yield Heading(say("What to ask for"))
        yield Bullets(wishes)
    if not (advice and coach_help.hint == WHOLE_TURN):
        yield Row(_why(say, state))


def coach_gist(say: Translator, state: PlayState) -> str:
    """The latest thing that the coach has said, in a line."""
    coach_help, advice, graded = state.coach_help, state.advice, state.graded
    if coach_help.hint and advice:
        return (coaching.nudge, coaching.the_idea, coaching.next_step)[coach_help.hint - 1](say, advice)
    if coach_help.hint or (coach_help.verdict and not graded):
        return "" if state.search_ready else thinking(say, state).label
    if coach_help.requests:
        return _wishes(say, state)[0] if state.may_ask else ""
    if graded and (coach_help.held or state.settings.coach is not Mode.WATCHING or not graded.grade.is_right):
        return reviewing.verdict(say, graded)[0]
    return ""


def _hint(say: Translator, state: PlayState, advice: Advice, link_to: Linker | None) -> Iterator[Block]:
    step = state.coach_help.hint
    if step < WHOLE_TURN:
        yield Paragraph(coaching.nudge(say, advice) if step == 1 else coaching.the_idea(say, advice))
        yield Paragraph(say("Step {step} of 3. Ask again to see more.", step=step), "quiet")
        return
    if state.coach_help.verdict is None:
        yield from hint_blocks(say, advice, link_to, _deeper(say, state, advice))
    else:
        # After "Show me" the verdict below compares this turn with the one taken back.
        yield from worded(say, coaching.Words(coaching.hint(say, advice).steps), None)
        yield Row(_deeper(say, state, advice))
    here = _chance_at_this_table(say, state, advice)
    yield from _numbers(say, state, advice, [Paragraph(f"{coaching.outlook(say, advice.advised)} {here}".strip())])


def _chance_at_this_table(say: Translator, state: PlayState, advice: Advice) -> str:
    """Nothing in an exact ending, where a formula has nothing to add to what the hint shows how to play."""
    level = state.answer(state.level, float)
    if state.level is None or level is None or advice.method == Method.EXACT:
        return ""
    chance = table_chance(advice.view, advice.best.win_chance, state.table.record.bots, level)
    words = say.percent(min(max(chance, 1e-4), 1 - 1e-4))
    words = f"≈{words}" if words[0].isdigit() else words
    if not state.level.turns:
        return say(
            "That is with best play. If you are fairly new to the game, this table's chance is {chance}.", chance=words
        )
    return say("That is with best play. Going by your turns so far, this table's chance is {chance}.", chance=words)


def _verdict(say: Translator, state: PlayState, graded: GradedTurn, link_to: Linker | None) -> Iterator[Block]:
    words = reviewing.verdict_words(say, graded)
    if state.coach_help.held or graded.grade.is_right:
        yield Cards(graded.played, say("You played"))
    if state.coach_help.held:
        # The better turn stays hidden, or there would be nothing to rethink.
        yield Paragraph(words.remarks[0], grade_tone(graded.grade))
        yield Paragraph(" ".join(coaching.objections(say, graded.verdict, secret=True)))
        yield Paragraph(say("There is a clearly better turn. You can look for it, keep your own, or see the answer."))
        return
    beside = [] if state.coach_help.hint else _deeper(say, state, graded.advice)
    yield from verdict_blocks(say, graded.advice, words, link_to, beside)
    if not state.coach_help.hint:
        yield from _numbers(say, state, graded.advice)


def _deeper(say: Translator, state: PlayState, advice: Advice) -> list[Block]:
    deeper = [] if state.coach_help.deep or advice.best.exact else [Button(say("Look deeper"), "deeper")]
    return [*deeper, *_why(say, state)]


def _numbers(say: Translator, state: PlayState, advice: Advice, forecast: Sequence[Block] = ()) -> Iterator[Block]:
    method = Paragraph(coaching.method_label(say, advice), "quiet")
    if state.coach_help.deep and (look := state.deep_look) and look not in state.answers:
        yield looking_deeper(say, state, look, "cancel")
    elif state.coach_help.deep:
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


def _why(say: Translator, state: PlayState) -> list[Block]:
    return (
        [Button(say("Why not my move?"), "why", key="W")]
        if state.own_last_turn and not state.coach_help.verdict
        else []
    )


def _wishes(say: Translator, state: PlayState) -> list[str]:
    asked = state.coach_help.requests
    if not state.may_ask or not (asked or state.settings.coach is Mode.WATCHING):
        return []
    wishes = [coaching.request_words(say, advice) for advice in advise_requests(state.view)]
    return wishes or ([say("There is nothing more that is worth asking for.")] if asked else [])


def judged(state: PlayState) -> ChartedTurns | None:
    """A turn that the coach has faulted, beside the coach's own, until the player turns to something else."""
    graded = None if state.coach_help.held or state.coach_help.hint or state.selected else state.graded
    return ChartedTurns.of(graded.advice) if graded and not graded.grade.is_right else None


def choices(state: PlayState) -> ChartedTurns:
    """The coach's turn is among them only while the coach's own words show it."""
    view, coach_help, turn = state.view, state.coach_help, state.table.turn
    if verdict := judged(state):
        return verdict
    if not state.my_turn:
        return ChartedTurns(view, {})
    start, laid = (turn.before, turn.plays) if turn and turn.plays else (view, ())
    advice, chosen = state.advice if coach_help.hint == WHOLE_TURN else None, gentlest_play(view, state.selected)
    turns = {TurnName.OWN: laid} if laid and not (advice and chosen) else {}
    if chosen:
        turns[TurnName.CHOSEN] = (*laid, chosen)
    if advice and not turns:
        return ChartedTurns.of(advice.untried)
    if advice:
        turns[TurnName.COACH] = laid + advice.advised.turn
    return ChartedTurns(start, turns)


def risks_question(state: PlayState) -> Risks | None:
    """Rollouts are the coach's work, and are made only for a chart in sight."""
    if not (state.risks_in_sight and state.tracking and state.seated and state.settings.coach is not Mode.OFF):
        return None
    found = choices(state)
    return found.risks if found.whole or state.my_turn else None
