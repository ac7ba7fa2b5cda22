"""A bot that follows the five rules of the short card as they are written, and its games beside `greedy`'s."""

from functools import partial
from typing import Final

from research.measures.study import Study, table
from research.strategy.games import SIZES
from research.strategy.tables import mean_words, result_words, size_words
from thegame.bots import Bot, load_bot, play_out
from thegame.course.strategy import Saving
from thegame.engine.game import Game
from thegame.engine.rules import PILES, TRICK, Pile, Play, Request, Rules, Strength, Turn
from thegame.engine.view import View
from thegame.lab.arena import Comparison, Mean, Results

_GO_ON: Final = 5
_NEXT_NUMBERS: Final = frozenset({1, 2})
_TOO_FAR: Final = 10
_DEALS: Final = {1: 1000, 2: 300, 3: 300, 4: 300, 5: 300}


class ShortCard(Bot):
    """It sees only the top cards, its hand and the requests. It remembers no played card, so all numbers count."""

    name = "short-card"

    def plan(self, view: View) -> Turn:
        turn: Turn = ()
        while move := _move(view):
            turn, view = turn + move, view.after(move)
        return turn

    def ask(self, view: View) -> tuple[Request, ...]:
        """Rule 5."""
        wished = (Request(view.seat, strength, pile) for pile in PILES if (strength := _wish(view, pile)))
        return tuple(request for request in wished if request not in view.requests)


def _wish(view: View, pile: Pile) -> Strength | None:
    held = {pile.jump(view.tops[pile], card) for card in view.hand}
    if -TRICK in held or held >= _NEXT_NUMBERS:
        return Strength.KEEP_OFF
    return Strength.CAREFUL if held & _NEXT_NUMBERS else None


def _move(view: View) -> Turn:
    def distance(play: Play) -> int:
        return play.pile.jump(view.tops[play.pile], play.card)

    plays = sorted(view.legal, key=distance)
    if not plays:
        return ()
    # Rule 1.
    if distance(plays[0]) < 0:
        return (plays[0],)
    for play in plays:
        if distance(play) < TRICK and (back := play.pile.backward_card(play.card)) in view.hand:
            return _by_tens(view, back, play.pile)
    # Rules 2, 4 and 5.
    asked = {request.pile for request in view.requests}
    closest = next((play for play in plays if play.pile not in asked), None)
    if view.owed:
        return _by_tens(view, *(closest if closest and distance(closest) <= _TOO_FAR else plays[0]))
    return _by_tens(view, *closest) if closest and view.partners and distance(closest) <= _GO_ON else ()


def _by_tens(view: View, card: int, pile: Pile) -> Turn:
    """Rule 3: the way to leave this card on top of the pile."""
    run, top = [card], view.tops[pile]
    while (further := run[0] + (TRICK if pile.rises else -TRICK)) in view.hand:
        run.insert(0, further)
    on_the_way = [each for each in view.hand if 0 < pile.jump(top, each) < pile.jump(top, run[0]) and each not in run]
    return tuple(Play(each, pile) for each in (*sorted(on_the_way, reverse=not pile.rises), *run))


def measure(study: Study) -> tuple[list[Saving], str]:
    """The figures that the card quotes, and a table of them in Markdown."""
    savings, columns = [], []
    for players in SIZES:
        deals = study.size(_DEALS[players])
        scores = study.gather(f"short card {players}", partial(_scores, players), deals, networks=())
        plain, card = (Results(each) for each in zip(*scores, strict=True))
        saved = Comparison(plain, card).cards_left
        figures = Mean.of(plain.scores).mean, Mean.of(card.scores).mean, saved.margin or 0
        savings.append(Saving(players, deals, *(round(each, 2) for each in figures)))
        columns.append((f"{deals:,}", result_words(plain), result_words(card), mean_words(saved)))
    rows = zip(("Deals", "`greedy`", "The short card", "Cards saved"), *columns, strict=True)
    return savings, table(["", *map(size_words, SIZES)], rows)


def _scores(players: int, seed: int) -> list[int]:
    return [play_out(Game.deal(Rules(players), seed), bot).cards_left for bot in (load_bot("greedy"), ShortCard())]
