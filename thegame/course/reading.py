"""Reading a partner: what their last turn says about a card that you cannot see."""

from typing import NamedTuple

from thegame.engine.rules import PILES, Pile, Play, Tops, Turn
from thegame.engine.view import View


class OpenPlay(NamedTuple):
    """A play that was open to a partner's last turn, if they held the card. `passed` is None for a backward trick."""

    play: Play
    top: int
    passed: int | None


class LastTurn(NamedTuple):
    """The cards of the turn before this one, the tops that it found, and the cards that were then not played."""

    seat: int
    plays: Turn
    tops: Tops
    live: frozenset[int]

    @classmethod
    def before(cls, view: View) -> "LastTurn | None":
        events = [each for each in view.history if isinstance(each.step, Play) and each.mover != view.seat]
        if not (events := [each for each in events if each.turn == events[-1].turn]):
            return None
        plays = tuple(each.step for each in events if isinstance(each.step, Play))
        return cls(events[0].mover, plays, events[0].tops, frozenset(view.live).union(card for card, _ in plays))

    @property
    def passed(self) -> int:
        """How many cards it skipped that are still not played."""
        tops = dict(zip(PILES, self.tops, strict=True)) | {pile: card for card, pile in self.plays}
        live = self.live.difference(card for card, _ in self.plays)
        return sum(
            0 < pile.jump(self.tops[pile], card) < pile.jump(self.tops[pile], tops[pile])
            for pile in PILES
            for card in live
        )

    def chance_for(self, card: int) -> OpenPlay | None:
        """The cheapest play that the card had when the turn began."""
        chances = [self._on(pile, card) for pile in PILES if pile.accepts(self.tops[pile], card)]
        return min(chances, key=lambda each: -1 if each.passed is None else each.passed, default=None)

    def _on(self, pile: Pile, card: int) -> OpenPlay:
        top = self.tops[pile]
        passed = sum(0 < pile.jump(top, each) < pile.jump(top, card) for each in self.live)
        return OpenPlay(Play(card, pile), top, passed if pile.jump(top, card) > 0 else None)


def asked_for(view: View, card: int) -> Pile | None:
    """A pile that the partner who played last now asks about, and for which this is a card worth asking for."""
    last = LastTurn.before(view)
    assert last is not None
    for pile in (each.pile for each in view.requests if each.seat == last.seat):
        top = view.tops[pile]
        if card == pile.backward_card(top) or (pile.accepts(top, card) and len(view.passed(Play(card, pile))) <= 1):
            return pile
    return None


def held_chances(view: View, cards: tuple[int, ...]) -> dict[int, float]:
    """Each card's chance to be in the hand of the partner who played last. An estimate."""
    from thegame.search import Holdings

    last = LastTurn.before(view)
    assert last is not None
    chances = Holdings(view).by_seat[last.seat]
    return {card: chances[card] for card in cards}
