"""How often the review of one two-player game names the habit that its player lacks.

The counts were tuned on variants of the `card` bot. `Lacking` takes a habit from another bot, in another way.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from typing import Final
from zlib import crc32

from research.measures.study import Study, table
from research.strategy.games import WITHOUT
from thegame.bots import Bot, load_bot, play_out
from thegame.bots.card import Card
from thegame.coach.facts import TurnFacts
from thegame.coach.habits import Habit, diagnose
from thegame.engine.game import Game
from thegame.engine.notation import Record
from thegame.engine.rules import CARDS, Request, Rules, Turn
from thegame.engine.view import View
from thegame.odds import wilson

MAIN: Final = (Habit.PAIRS, Habit.REQUESTS, Habit.COUNTING, Habit.STOPPING)
_GAMES: Final = 30
_CARELESS: Final = 4
"""A player who does not stop goes on with any card that skips at most this many."""


@dataclass
class Lacking(Bot):
    """`card2` without one habit: always, or in about half of its turns."""

    habit: Habit
    half: bool = False
    name: str = "lacking"

    def plan(self, view: View) -> Turn:
        plan = load_bot("card2").plan
        # The cards still to come do not change during a turn, so neither does the toss.
        if not self._slips(view.unseen):
            return plan(view)
        if self.habit == Habit.REQUESTS:
            return plan(replace(view, requests=()))
        if self.habit == Habit.COUNTING:
            return plan(_forgetting(view))
        turn, seen = plan(view), view
        while self.habit == Habit.PAIRS and (pairs := TurnFacts(view, turn).pairs):
            seen = _without(seen, pairs[0][0].card)
            if seen.outcome or len(other := plan(seen)) < view.owed:
                break
            turn = other
        while self.habit == Habit.STOPPING and view.deck_size:
            extra = min(TurnFacts(view, turn).easiest.values(), key=lambda step: len(step.skipped), default=None)
            if extra is None or len(extra.skipped) > _CARELESS:
                break
            turn += (extra.play,)
        return turn

    def ask(self, view: View) -> tuple[Request, ...]:
        return () if self.habit == Habit.REQUESTS and self._slips(view.hand) else super().ask(view)

    def _slips(self, cards: tuple[int, ...]) -> bool:
        return not self.half or crc32(bytes(cards)) % 2 == 0


def _forgetting(view: View) -> View:
    """Every card outside the hand seems still to come. The partner's hand takes up the difference, not the deck."""
    unseen = tuple(card for card in CARDS if card not in view.hand)
    return replace(view, unseen=unseen, hand_sizes=_resized(view, view.partners[0], len(unseen) - len(view.unseen)))


def _without(view: View, card: int) -> View:
    hand = tuple(each for each in view.hand if each != card)
    return replace(view, hand=hand, hand_sizes=_resized(view, view.seat, -1))


def _resized(view: View, seat: int, more: int) -> tuple[int, ...]:
    return tuple(size + more * (each == seat) for each, size in enumerate(view.hand_sizes, 1))


def players() -> dict[str, tuple[Bot, set[Habit | None]]]:
    """By name, each player and the right answers about it."""
    found: dict[str, tuple[Bot, set[Habit | None]]] = {
        "`greedy`": (load_bot("greedy"), {Habit.PAIRS, Habit.REQUESTS, Habit.COUNTING}),
        **{f"`{name}`": (load_bot(name), {None}) for name in ("expert", "card2", "card")},
    }
    found |= {f"`card` without {habit}": (Card(WITHOUT[habit.theme]), {habit}) for habit in MAIN}
    found |= {f"`card2` without {habit}": (Lacking(habit), {habit}) for habit in MAIN}
    return found | {f"`card2` without {habit}, half the time": (Lacking(habit, True), {habit}) for habit in MAIN}


def measure(study: Study) -> str:
    """A table in Markdown."""
    rows, everyone = [], players()
    for index, (name, (_, right)) in enumerate(everyone.items()):
        part = index, len(everyone)
        named = Counter(study.gather(f"named {name}", partial(named_habit, name), study.size(_GAMES), part))
        games, hits = named.total(), sum(named[each] for each in right)
        low, high = wilson(hits, games)
        wrong = [f"{habit or 'none'} {count}" for habit, count in named.most_common() if habit not in right]
        answers = " or ".join(sorted(each or "none" for each in right))
        rows.append([name, answers, f"{hits / games:.0%} ({100 * low:.0f}-{100 * high:.0f})", ", ".join(wrong)])
    return table([f"Player, {study.size(_GAMES)} games each", "Right answer", "Given", "Other answers"], rows)


def named_habit(name: str, seed: int) -> Habit | None:
    """The player has seat 1. Its partner is the expert on even seeds, and its own twin on odd ones."""
    bot = players()[name][0]
    record = Record.of(play_out(Game.deal(Rules(2), seed), {1: bot, 2: bot if seed % 2 else load_bot("expert")}))
    weakest = diagnose(record, [turn.number for turn in record.turns if turn.seat == 1]).practise
    return weakest.habit if weakest else None
