"""The turn that a player would rather make when the best one looks like a slip."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from thegame.coach.reasons.case import NOTABLE
from thegame.coach.reasons.played import Played
from thegame.engine.errors import GameError
from thegame.engine.rules import PILES, Pile, Play, Turn


def tidier(best: Played, others: Iterable[Turn]) -> Turn | None:
    """A turn that plays the same cards, or more, with plainly less harm: one of `others`, or the best one mended."""
    cards, found = {play.card for play in best.turn}, []
    for turn in (*others, *(_mended(best) if best.slips else ())):
        if cards <= {play.card for play in turn}:
            with suppress(GameError):
                other = Played(best.start, turn)
                saved, fewer = best.spent - other.spent, best.slips - other.slips
                # A trick in store is an idea, and the words explain it as one.
                idea = len(best.stored) > len(other.stored)
                calmer = len(best.alarms) - len(other.alarms)
                if min(saved, fewer, calmer) >= 0 and (fewer or saved >= NOTABLE) and not (idea or other.end.due):
                    found.append((-fewer, len(turn), -saved, turn))
    return min(found)[-1] if found else None


def _mended(best: Played) -> Iterator[Turn]:
    """With the held cards that a pile jumps over put in first, or with its cards on another pile."""
    for pile in dict.fromkeys(play.pile for play in best.turn):
        run = [play.card for play in best.turn if play.pile == pile]
        skipped = [card for card in best.between(pile) if card in best.end.hand and best.moved(pile) > 0]
        if skipped:
            early = [card for card in run if pile.jump(card, best.end.tops[pile]) > 0]
            yield _with_run(best.turn, pile, [*_in_order(early + skipped, pile), *(c for c in run if c not in early)])
        rest = tuple(play for play in best.turn if play.pile != pile)
        for other in PILES:
            if other != pile:
                yield _with_run(rest, other, _in_order(run + [p.card for p in rest if p.pile == other], other))


def _in_order(cards: list[int], pile: Pile) -> list[int]:
    return sorted(cards, reverse=not pile.rises)


def _with_run(turn: Turn, pile: Pile, cards: list[int]) -> Turn:
    return (*(play for play in turn if play.pile != pile), *(Play(card, pile) for card in cards))
