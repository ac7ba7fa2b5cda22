"""A turn laid on the table, with what can be seen of it without a second turn to compare."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final

from thegame.coach.reasons.points import Cards, Kind, Point
from thegame.engine.rules import PILES, START_TOPS, TRICK, Pile, Play, Strength, Turn
from thegame.engine.view import View

SMALL_JUMP: Final = 5
FRESH: Final = 8
"""A pile is fresh until it has moved further than this, or the deck is nearly gone."""


def twin(pile: Pile) -> Pile:
    """The other pile of the same direction."""
    return Pile(pile ^ 1)


@dataclass(frozen=True)
class Played:
    """When `guessing`, the view's unseen cards are only a guess, and nothing may be said that depends on them."""

    start: View
    turn: Turn
    guessing: bool = False

    def point(self, kind: Kind, **facts: Any) -> Point:
        return Point(kind, self.turn, **facts)

    @cached_property
    def end(self) -> View:
        return self.start.after(self.turn)

    @property
    def table(self) -> object:
        """Equal for turns that leave the same position, where twin piles may swap."""
        end = self.end
        asked = {pile: tuple(each[:2] for each in end.requests if each.pile == pile) for pile in PILES}
        return end.hand, sorted((pile.rises, end.tops[pile], pile in end.due, asked[pile]) for pile in PILES)

    def moved(self, pile: Pile) -> int:
        return pile.jump(self.start.tops[pile], self.end.tops[pile])

    def between(self, pile: Pile) -> Cards:
        """The live cards between a pile's old top and its new one."""
        low, high = sorted((self.start.tops[pile], self.end.tops[pile]))
        return tuple(card for card in self.end.live if low < card < high)

    @cached_property
    def passed(self) -> Cards:
        """The live cards that some pile has left behind when the turn is over. Each counts once."""
        return tuple(sorted({card for pile in PILES if self.moved(pile) > 0 for card in self.between(pile)}))

    @cached_property
    def tally(self) -> Point:
        piles = Counter(card for pile in PILES if self.moved(pile) > 0 for card in self.between(pile))
        twice = tuple(card for card in self.passed if piles[card] > 1)
        return self.point(Kind.TALLY, count=len(piles), cards=twice, runs=self.tricks if self._passes_again else ())

    @property
    def _passes_again(self) -> bool:
        """Whether it rewinds a pile and then jumps over cards that it has just won back, which `passed` leaves out."""
        tops = list(self.start.tops)
        for card, pile in self.turn:
            behind = (live for live in self.end.live if pile.jump(self.start.tops[pile], live) < 0)
            if any(pile.jump(tops[pile], live) > 0 > pile.jump(card, live) for live in behind):
                return True
            tops[pile] = card
        return False

    @property
    def spent(self) -> int:
        """The places that live cards have lost, less those won back."""
        return len(self.passed) + len(self.tally.cards) - self.regained

    def passes_more(self, other: "Played") -> int:
        """By how many it passes more than another turn, whether a card passed on two piles counts once or twice."""
        return len(self.passed) - len(other.passed) + min(len(self.tally.cards) - len(other.tally.cards), 0)

    @cached_property
    def regained(self) -> int:
        """The places that live cards have won back when the turn is over."""
        return sum(len(self.between(pile)) for pile in PILES if self.moved(pile) < 0)

    @property
    def distance(self) -> int:
        return sum(map(self.moved, PILES))

    @cached_property
    def fits(self) -> dict[int, tuple[Pile, ...]]:
        """The piles that take each live card when the turn is over."""
        tops = self.end.tops
        return {card: tuple(pile for pile in PILES if pile.accepts(tops[pile], card)) for card in self.end.live}

    def room(self, pile: Pile) -> int:
        return sum(pile in piles for piles in self.fits.values())

    def taking(self, cards: Cards) -> tuple[Pile, ...]:
        """The piles that take all of these cards when the turn is over."""
        return tuple(pile for pile in PILES if all(pile in self.fits[card] for card in cards))

    def price(self, play: Play) -> int:
        """The live cards that one more play would pass."""
        return 0 if play.pile.jump(self.end.tops[play.pile], play.card) < 0 else len(self.end.passed(play))

    @cached_property
    def cheapest(self) -> dict[int, Play]:
        """The cheapest play of each held card that has one."""
        return {play.card: play for play in sorted(self.end.legal, key=self.price, reverse=True)}

    @cached_property
    def tricks(self) -> tuple[Turn, ...]:
        """The backward tricks that it makes, each with the card that prepared it, if this turn played that."""
        tops, found = list(self.start.tops), []
        for play in self.turn:
            if play.pile.jump(tops[play.pile], play.card) == -TRICK:
                first = Play(tops[play.pile], play.pile)
                found.append((first, play) if first in self.turn else (play,))
            tops[play.pile] = play.card
        return tuple(found)

    @cached_property
    def stored(self) -> tuple[Turn, ...]:
        """The tricks that the kept cards could make, the nearest first. No card serves two."""
        end, found = self.end, list[Turn]()
        pairs = [
            (play, Play(back, play.pile))
            for play in sorted(end.legal, key=lambda play: play.pile.jump(end.tops[play.pile], play.card))
            if (back := play.pile.backward_card(play.card) or 0) in end.hand
        ]
        ready = [next((pair for pair in pairs if pair[0] == run[0]), run) for run in _ready(end)]
        for run in (*ready, *pairs):
            if not any(play.card == other.card for play in run for each in found for other in each):
                found.append(run)
        return tuple(found)

    def reopened(self, run: Turn) -> Cards:
        """The live cards that a stored trick would bring its pile back to."""
        end, (top, pile) = self.end, run[-1]
        return tuple(card for card in end.live if pile.jump(top, card) > 0 > pile.jump(end.tops[pile], card))

    def saving(self, run: Turn) -> Point:
        back = () if self.guessing else set(self.reopened(run)) - {run[0].card}
        return self.point(Kind.SAVES_TRICK, runs=(run,), count=len(back))

    def is_ready(self, run: Turn) -> bool:
        """Whether a stored trick begins with a backward card."""
        return run[:1] in _ready(self.end)

    @cached_property
    def ending(self) -> Point | None:
        """How the turn ends the game, if it does."""
        if self.end.cards_left == 0:
            return self.point(Kind.WINS)
        if self.end.outcome is not None:
            return self.point(Kind.GETS_STUCK, count=self.end.cards_left)
        if self.end.due:
            return self.point(Kind.BURNS, pile=self.end.due[0], count=self.end.cards_left)
        return None

    def clashes(self, *, slight: bool = False) -> Iterator[Point]:
        """The requests that it overrules. With `slight`, a small step after `careful` counts too."""
        for pile in PILES:
            asked = {request.strength for request in self.start.requests if request.pile == pile}
            if Strength.KEEP_OFF in asked and self.moved(pile):
                yield self.point(Kind.OVERRULES, pile=pile)
            elif asked and self.moved(pile) > (0 if slight else SMALL_JUMP) and self._passes(pile, 1):
                yield self.point(Kind.IGNORES_CARE, pile=pile)

    @cached_property
    def alarms(self) -> tuple[Point, ...]:
        """What a player would object to at once, and so must never go unsaid."""
        if self.ending:
            return ()
        found = list(self.clashes())
        made = {run[-1].card for run in self.tricks}
        if missed := [run for run in _ready(self.start) if run[0].card not in made]:
            kind = Kind.PUTS_OFF_TRICK if missed[0] in _ready(self.end) else Kind.PASSES_UP_TRICK
            found.append(self.point(kind, runs=(missed[0],)))
        for pile in PILES:
            fresh = pile.jump(START_TOPS[pile], self.start.tops[pile]) <= FRESH < self.start.deck_size
            if fresh and self.moved(pile) >= TRICK and self._passes(pile, SMALL_JUMP) and self._was_behind(pile):
                found.append(self.point(Kind.SPENDS_FRESH_PILE, pile=pile))
        if own := tuple(card for card in self.passed if card in self.end.hand):
            found.append(self.point(Kind.JUMPS_OWN, cards=own))
        return tuple(found)

    @property
    def slips(self) -> int:
        """The alarms that look like an oversight."""
        return sum(alarm.kind in (Kind.JUMPS_OWN, Kind.OVERRULES, Kind.PASSES_UP_TRICK) for alarm in self.alarms)

    def _passes(self, pile: Pile, least: int) -> bool:
        return self.guessing or len(self.between(pile)) >= least

    def _was_behind(self, pile: Pile) -> bool:
        """Whether the twin has gone ahead of where this pile stood. If not, a fresh pile remains."""
        other = twin(pile)
        return pile.jump(self.start.tops[pile], self.end.tops[other]) >= SMALL_JUMP

    def trick_point(self, run: Turn) -> Point:
        pile = run[0].pile
        # What a pile regains is told once, with its last trick.
        last = run == [each for each in self.tricks if each[0].pile == pile][-1]
        regained = self.between(pile) if last and self.moved(pile) < 0 and not self.guessing else ()
        return self.point(Kind.MAKES_TRICK, runs=(run,), pile=pile, cards=regained)

    @cached_property
    def description(self) -> tuple[Point, ...]:
        """What the turn does, the most telling first. Never empty."""
        if self.ending:
            return (self.ending,)
        found = [self.point(Kind.COVERS_FIRE, pile=pile) for pile in self.start.due]
        found += map(self.trick_point, self.tricks)
        if self.turn and self.guessing:
            found.append(self.point(Kind.MOVES, pile=self.turn[0].pile, count=self.distance))
        elif self.turn:
            found.append(self.point(Kind.PASSES, pile=self.turn[0].pile, cards=self.passed, count=len(self.passed)))
        further = min(self.cheapest.values(), key=self.price, default=None)
        stops = []
        if further and self.price(further) and not self.guessing:
            stops = [self.point(Kind.STOPS, runs=((further,),), count=self.price(further))]
        kept = [self.point(Kind.KEEPS_TRICK, runs=self.stored[:2])] if self.stored else []
        if not self.turn:
            return (*(stops or kept or [self.point(Kind.MAY_STOP)]), *self.alarms)
        return (*found, *self.alarms, *kept, *stops)


def _ready(view: View) -> list[Turn]:
    """The backward tricks that single cards of the hand can make at once."""
    return [(play,) for play in view.legal if play.pile.jump(view.tops[play.pile], play.card) < 0]
