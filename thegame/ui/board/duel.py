"""Any two turns side by side: on the table, in words, and line by line."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Final

from thegame.coach import Advice, Option, advise, next_turn
from thegame.coach.contrast import between, contrast
from thegame.coach.ledger import Line, difference
from thegame.coach.teamwork import tells
from thegame.engine.rules import PILES, Turn, write_turn
from thegame.language import Translator, coaching
from thegame.language.cards import play_words, short_turn_words
from thegame.language.contrasts import FIRST, SECOND, contrast_words
from thegame.language.points import predicate
from thegame.language.principles import line_name
from thegame.language.teamwork import tell_words
from thegame.search.estimates import Method, Progress
from thegame.ui.board.advice import worded
from thegame.ui.board.blocks import (
    Balance,
    Block,
    Box,
    Bullets,
    Button,
    Cards,
    Choice,
    Grid,
    Heading,
    Run,
    Text,
)
from thegame.ui.board.blocks import Progress as Waiting
from thegame.ui.questions import Question

_SIDES: Final = ("first", "second")


@dataclass(frozen=True)
class Weighing(Question):
    """How good is a turn of the visitor's own making?"""

    advice: Advice
    turn: Turn

    @property
    def slow(self) -> bool:
        return self.advice.method != Method.NETWORK

    def work(self, progress: Progress | None = None) -> Option | None:
        advice, deep = self.advice, self.advice.method == Method.ROLLOUTS
        return advise(advice.view, self.turn, deep=deep, progress=progress, guessing=advice.guessing).tried


@dataclass(frozen=True)
class Duel:
    """`turns` start from the advice's view. While the visitor builds one, it may still owe cards."""

    advice: Advice
    turns: tuple[Turn, ...]

    @classmethod
    def of(cls, advice: Advice) -> "Duel":
        """The two turns that the coach's words were about, or else the best and the next that really differs."""
        found = contrast(advice)
        if found:
            return cls(advice, (found.better.turn, found.other.turn))
        best = advice.best
        unlike = (each for each in advice.options if max(map(abs, difference(best.ledger, each.ledger).values())) > 2)
        return cls(advice, (best.turn, next(unlike, advice.options[-1]).turn))

    @property
    def judged(self) -> dict[Turn, Option]:
        advice = self.advice
        return {each.turn: each for each in (*advice.options, advice.rival, advice.tried) if each}

    def is_whole(self, turn: Turn) -> bool:
        end = self.advice.view.after(turn)
        return not end.owed or end.outcome is not None

    @property
    def questions(self) -> list[Weighing]:
        return [Weighing(self.advice, turn) for turn in self.turns if self.is_whole(turn) and turn not in self.judged]

    def after(self, action: str, value: str) -> "Duel":
        """After `duel-first-pick`, `duel-second-add` and so on. A value that is not on offer changes nothing."""
        _, side, deed = (*action.split("-", 2), "", "")[:3]
        if side not in _SIDES:
            return self
        turn = self.turns[index := _SIDES.index(side)]
        end = self.advice.view.after(turn)
        offers = {
            "pick": {write_turn(each): each for each in self.judged},
            "add": {} if end.outcome else {str(play): (*turn, play) for play in end.legal},
            "back": {"": turn[:-1]},
        }
        turn = offers.get(deed, {}).get(value, turn)
        return replace(self, turns=(*self.turns[:index], turn, *self.turns[index + 1 :]))


def duel_sheet(say: Translator, duel: Duel, answers: Mapping[Question, object], names: Sequence[str]) -> list[Block]:
    found = [duel.judged.get(turn) or answers.get(Weighing(duel.advice, turn)) for turn in duel.turns]
    options = [each if isinstance(each, Option) else None for each in found]
    sides = [
        Box(list(_side(say, duel, index, option)), f"duel-side {_SIDES[index]}") for index, option in enumerate(options)
    ]
    blocks: list[Block] = [Heading(say("Two turns, side by side")), Box(sides, "duel")]
    first, second = options
    if first and second:
        return [*blocks, *_compared(say, duel.advice, first, second, names)]
    if all(map(duel.is_whole, duel.turns)):
        return [*blocks, Waiting(say("The coach is thinking…"))]
    return blocks


def _side(say: Translator, duel: Duel, index: int, option: Option | None) -> Iterator[Block]:
    advice, turn, action = duel.advice, duel.turns[index], f"duel-{_SIDES[index]}"
    view, end = advice.view, advice.view.after(turn)
    offered = [(write_turn(each), _label(say, advice, each)) for each in dict.fromkeys((*duel.judged, turn))]
    yield Choice(say((FIRST, SECOND)[index]).capitalize(), f"{action}-pick", offered, write_turn(turn), compact=True)
    laid = {pile: [play.card for play in turn if play.pile == pile] for pile in PILES}
    yield Box([Run(pile, [view.tops[pile], *cards], lit=cards) for pile, cards in laid.items()], "duel-felt")
    yield Cards(end.hand, say("Kept"))
    plays = [] if end.outcome else [(str(play), play_words(say, play)) for play in end.legal]
    unchosen = f"after {write_turn(turn)}"  # new for each turn, or the list would go on showing the last choice
    adding = Choice(say("Add a card"), f"{action}-add", [(unchosen, say("Add a card")), *plays], unchosen, compact=True)
    yield Box([adding, Button("↶", f"{action}-back", enabled=bool(turn), spoken=say("Take back a card"))], "duel-edit")
    if option:
        yield Text(f"{coaching.grade_name(say, option.grade)}. {coaching.outlook(say, option)}", "quiet")
    elif not duel.is_whole(turn):
        yield Text(say.plural("Play at least {n} more card.", "Play at least {n} more cards.", end.owed), "warn")


def _label(say: Translator, advice: Advice, turn: Turn) -> str:
    words = short_turn_words(say, turn) or say("Stop here")
    named = ((advice.best, say("Coach")), (advice.tried, say("Played")), (advice.rival, say("Tempting")))
    return next((f"{name}: {words}" for option, name in named if option and option.turn == turn), words)


def _compared(say: Translator, advice: Advice, first: Option, second: Option, seats: Sequence[str]) -> Iterator[Block]:
    if first.played.table == second.played.table:
        yield Text(say("Both turns leave the same table."))
        return
    found = between(first, second)
    names = (FIRST, SECOND) if found.better is first else (SECOND, FIRST)
    yield from worded(say, found, contrast_words(say, found, *names), None)
    lead = difference(first.ledger, second.ledger)
    facts = {each.line: each.point for each in reversed(found.arguments)}
    rows = []
    for line in Line:
        if round(lead[line]):
            point = facts.get(line)
            note = point and f"{say(FIRST if point.turn == first.turn else SECOND)} {predicate(say, point)}"
            rows.append((line_name(say, line), round(lead[line]), note or ""))
    total = (say("In all"), sum(points for _, points, _ in rows), "")
    if rows:
        yield Heading(say("Line by line"))
        yield Balance([say("first is better"), say("second is better")], [*rows, total])
        yield Text(
            say("Points are fitted prices times things that you can count. The grade does not rest on them."), "quiet"
        )
    if not advice.guessing:
        yield from _next_turns(say, advice, first, second)
        yield from _tells(say, advice, first, second, seats)
    yield Text(coaching.method_label(say, advice), "quiet")


def _next_turns(say: Translator, advice: Advice, first: Option, second: Option) -> Iterator[Block]:
    one, other = (next_turn(advice.view, option.turn) for option in (first, second))
    if one is None or other is None:
        return
    rows: dict[str, list[Fraction | int]] = {
        say("passes at most 2 live cards"): [sum(each.chances[:3]) for each in (one, other)],
        say("passes 3 to 10"): [sum(each.chances[3:5]) for each in (one, other)],
        say("passes more than 10"): [each.chances[5] for each in (one, other)],
        say("is stuck"): [each.stuck for each in (one, other)],
    }
    sign = "" if one.exact and other.exact else "≈ "
    whose = (
        say("Your next turn, over all draws")
        if one.seat == advice.view.seat
        else say("The next player, over all hands")
    )
    yield Grid(
        [whose, say("first"), say("second")],
        [[name, *(sign + say.percent(float(each)) for each in pair)] for name, pair in rows.items() if any(pair)],
    )


def _tells(say: Translator, advice: Advice, first: Option, second: Option, names: Sequence[str]) -> Iterator[Block]:
    piles = {pile for pile in PILES if first.played.end.tops[pile] != second.played.end.tops[pile]}
    if found := tells(advice.view, piles):
        yield Heading(say("What the partners' words reveal"))
        yield Bullets([tell_words(say, tell, names) for tell in found[:4]])
        yield Text(say("Estimates, if partners ask as our bots do, against the chance with no clue."), "quiet")
