"""The tables of the strategy page of the docs."""

from collections.abc import Mapping, Sequence
from typing import Final

from research.measures.study import table
from research.strategy.choices import Choice, Question
from research.strategy.games import ALLOWANCES, BOTS, FULLY_MEASURED, SIZES, WITHOUT, Played
from thegame.coach.figures import TEAM
from thegame.course.strategy import rule
from thegame.lab.arena import Comparison, Mean, Results

_FEWEST_CHOICES: Final = 20
_SINGLY: Final = tuple(range(price, price + 1) for price in range(1, 5))
_PRICES: Final = {
    Question.EXTRA: (range(-99, 1), *_SINGLY, range(5, 8), range(8, 99)),
    Question.PAIR: (range(-99, 1), range(1, 3), range(3, 6), range(6, 10), range(10, 15), range(15, 99)),
    Question.CAREFUL: (range(1, 3), range(3, 6), range(6, 10), range(10, 15), range(15, 99)),
}
_PRICES[Question.KEEP_OFF] = _PRICES[Question.CAREFUL]


def sections(played: Played) -> dict[str, str]:
    """Markdown by the name of its place in the page."""
    findings = {question.value: _choices(played, question) for question in Question}
    return {"results": _results(played), "habits": _habits(played), "allowances": _allowances(played), **findings}


def size_words(players: int) -> str:
    return "Solo" if players == 1 else f"{players} players"


def mean_words(mean: Mean) -> str:
    return f"{mean.mean:.1f} ± {mean.margin or 0:.1f}"


def result_words(results: Results) -> str:
    low, high = results.win_interval
    return f"{mean_words(Mean.of(results.scores))}<br>{results.win_rate:.0%} ({100 * low:.0f}-{100 * high:.0f})"


def _results(played: Played) -> str:
    rows = [[f"`{bot}`", *(result_words(played.bots[bot, players]) for players in SIZES)] for bot in BOTS]
    leads = (Comparison(played.bots["planner", players], played.bots["card", players]) for players in SIZES)
    rows.append(["Cards that `card` saves over `planner`", *(mean_words(lead.cards_left) for lead in leads)])
    return table([f"{played.bots['card', 1].games:,} deals a cell", *map(size_words, SIZES)], rows)


def _variants(played: Played, title: str, variants: Mapping[str, Mapping[int, Results | None]]) -> str:
    """The further cards that each variant of the card leaves, by table size."""

    def cell(results: Results | None, whole: Results) -> str:
        return mean_words(Comparison(results, whole).cards_left) if results else ""

    wholes = [(size, played.whole_card[size]) for size in next(iter(variants.values()))]
    head = [title, *(f"{size_words(players)}, {whole.games:,} deals" for players, whole in wholes)]
    return table(head, ([name, *(cell(row[size], whole) for size, whole in wholes)] for name, row in variants.items()))


def _habits(played: Played) -> str:
    rows = {
        f"{int(theme)}. {rule(theme).title}": {size: played.without.get((theme, size)) for size in played.whole_card}
        for theme in WITHOUT
    }
    return _variants(played, "Cards saved by", rows)


def _allowances(played: Played) -> str:
    rows = {
        "Nothing, not even a trick" if points is None else f"Moves of up to {points} points a card": {
            size: played.allowing[points, size] for size in FULLY_MEASURED
        }
        for points in ALLOWANCES
    }
    return _variants(played, "Further cards left, playing after the minimum", rows)


def _choices(played: Played, question: Question) -> str:
    faced = {size: [each for each in played.choices[size] if each.question == question] for size in (1, TEAM)}
    rows = (
        [size_words(size), *(_share([each for each in made if each.price in prices]) for prices in _PRICES[question])]
        for size, made in faced.items()
        if made
    )
    return table(["Price", *map(_span, _PRICES[question])], rows)


def _span(prices: range) -> str:
    if prices.start < 0:
        return f"{prices[-1]} or less"
    if prices.stop == 99:
        return f"{prices.start} or more"
    return str(prices.start) if len(prices) == 1 else f"{prices.start}-{prices[-1]}"


def _share(made: Sequence[Choice]) -> str:
    if len(made) < _FEWEST_CHOICES:
        return ""
    return f"{sum(each.taken for each in made) / len(made):.0%} of {len(made):,}"
