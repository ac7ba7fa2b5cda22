"""Whether a deep look judges better than a quick one, and how often the quick look's margins hold."""

from typing import Any, Final

from research.measures.positions import reached_by
from research.measures.study import STANDARD, Study, share
from thegame.lab.arena import Mean
from thegame.search import Method, evaluate
from thegame.search.network import LEFT, WIN
from thegame.search.rollouts import TO_THE_END, shuffles

POSITIONS: Final = 160
SHUFFLES: Final = 1200


def _both_looks(seed: int) -> dict[str, Any] | None:
    if (game := reached_by("expert", seed)) is None:
        return None
    view = game.view()
    quick = evaluate(view)
    if quick.method == Method.EXACT or len(quick.options) < 2:
        return None
    deep = evaluate(view, deep=True)
    first, looked = quick.options[0], {option.turn: option for option in deep.options}
    held = [
        abs(option.win_chance - first.win_chance - looked[option.turn].win_chance + looked[first.turn].win_chance)
        <= option.win_margin
        and abs(option.cards_left - first.cards_left - looked[option.turn].cards_left + looked[first.turn].cards_left)
        <= option.margin
        for option in quick.options[1:]
    ]
    gain = None
    if deep.options[0].turn != first.turn:
        (before, after), _ = shuffles(view, [first.turn, deep.options[0].turn], SHUFFLES, TO_THE_END, "depth")
        gain = (after - before).mean(axis=0)[[WIN, LEFT]].tolist()
    return {"held": held, "gain": gain}


def run(study: Study) -> str:
    found = [each for each in study.gather("depth", _both_looks, study.size(POSITIONS), networks=STANDARD) if each]
    gains = [each["gain"] for each in found if each["gain"]]
    held = [each for position in found for each in position["held"]]
    wins, cards = Mean.of([100 * gain[0] for gain in gains]), Mean.of([gain[1] for gain in gains])
    return (
        f"- The deep look prefers another turn in {share(len(gains), len(found))} positions.\n"
        f"- There its turn changes the chance to win by {wins.mean:+.2f} ± {wins.margin or 0:.2f} points, "
        f"and the cards left by {cards.mean:+.3f} ± {cards.margin or 0:.3f}.\n"
        f"- Both quick margins cover the deep look's gap for {share(sum(held), len(held))} of the other options."
    )
