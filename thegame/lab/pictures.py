"""How the arena's results draw themselves in Jupyter and marimo. They need no script, and suit any theme."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from markupsafe import Markup

from thegame.export.pieces import grid, style
from thegame.language import Translator
from thegame.language.markup import tag

if TYPE_CHECKING:
    from thegame.lab.arena import Comparison, Results

_WIDTH: Final = 560
_HEIGHT: Final = 90


def results_picture(say: Translator, results: "Results") -> Markup:
    rows = [
        [say("Wins"), say.percent(results.win_rate, 1), "–".join(say.percent(end, 1) for end in results.win_interval)],
        [
            say("Cards left"),
            say.number(results.mean_cards_left, 1),
            "–".join(say.number(end, 1) for end in results.cards_left_interval),
        ],
    ]
    head = [say.plural("{n} game", "{n} games", results.games), say("Mean"), say("95% interval")]
    return tag("div.tgx", style(), grid(head, rows), _histogram(say("Games by cards left"), results.scores))


def comparison_picture(say: Translator, comparison: "Comparison") -> Markup:
    first, second, (gap, margin) = comparison.first, comparison.second, comparison.cards_left
    wins, win_margin = comparison.win_rate

    def difference(mean: float, within: float | None) -> str:
        return say.number(mean, 1) + ("" if within is None else f" ± {say.number(within, 1)}")

    rows = [
        [
            say("Cards left"),
            *(say.number(each.mean_cards_left, 1) for each in (first, second)),
            difference(gap, margin),
        ],
        [
            say("Wins"),
            *(say.percent(each.win_rate, 1) for each in (first, second)),
            say("{points} points", points=difference(100 * wins, win_margin and 100 * win_margin)),
        ],
    ]
    names = comparison.names or (say("First"), say("Second"))
    verdict = say("These deals do not tell the two apart.")
    if margin is not None and abs(gap) > margin:
        verdict = say("{name} leaves fewer cards.", name=names[gap > 0])
    head = [say.plural("{n} game", "{n} games", first.games), *names, say("Difference, 95%")]
    gaps = [one - other for one, other in zip(first.scores, second.scores, strict=True)]
    title = say("Deals by the difference in cards left: {first} minus {second}", first=names[0], second=names[1])
    chart = _histogram(title, gaps)
    return tag("div.tgx", style(), grid(head, rows), tag("p", verdict), chart)


def _histogram(title: str, values: Sequence[int]) -> Markup:
    if not values:
        return Markup()
    counts, low, high = Counter(values), min(0, *values) // 10 * 10, max(0, *values) // 10 * 10 + 10
    step, tallest = _WIDTH / (high - low + 4), max(counts.values())
    bar = Markup(
        '<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="#3d84b8"><title>{}: {}</title></rect>'
    )
    bars = (
        bar.format((value - low + 1.6) * step, _HEIGHT - height, step * 0.8, height, value, count)
        for value, count in sorted(counts.items())
        if (height := _HEIGHT * count / tallest)
    )
    label = Markup('<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>')
    labels = (label.format((value - low + 2) * step, _HEIGHT + 16, value) for value in range(low, high + 1, 10))
    picture = Markup('<svg viewBox="0 0 {0} {1}" width="{0}" role="img" aria-label="{2}">{3}</svg>')
    return tag(
        "figure", tag("figcaption", title), picture.format(_WIDTH, _HEIGHT + 22, title, Markup().join([*bars, *labels]))
    )
