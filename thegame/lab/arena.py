"""Many deals played by bots, through the engine, and what the scores say."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from math import sqrt
from pathlib import Path
from statistics import fmean, pstdev
from typing import Final

from markupsafe import Markup

from thegame.bots import BOT_NAMES, BotFailure, BotSource, load_bot, play_out
from thegame.engine.disk import write_whole
from thegame.engine.game import Game
from thegame.engine.notation import Record, write
from thegame.engine.rules import ALMOST_WON_BELOW, CARDS, Rules
from thegame.export.html import grid, style
from thegame.lab.workers import workers
from thegame.language import Translator, translator
from thegame.language.markup import tag
from thegame.odds.sampling import Z95, Mean, wilson

__all__ = ["Comparison", "Mean", "Results", "Team", "play_deals"]

MOST_GAMES: Final = 1_000_000


@dataclass(frozen=True)
class Team:
    """A bot in every seat, or in seat 1 beside `partner` in the others. Each is whatever `load_bot` takes."""

    bot: BotSource
    partner: BotSource | None = None

    def __post_init__(self) -> None:
        for source in self.members:
            load_bot(source)

    @property
    def members(self) -> tuple[BotSource, BotSource]:
        return self.bot, self.partner or self.bot

    def seated(self, rules: Rules) -> dict[int, BotSource]:
        return {seat: self.members[seat != 1] for seat in rules.seats}


@dataclass(frozen=True)
class Results:
    """The cards left in each game, in the order of the seeds. With no games, rates are 0 and intervals span all."""

    scores: tuple[int, ...]

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def wins(self) -> int:
        return self.scores.count(0)

    @property
    def win_rate(self) -> float:
        return self.wins / max(self.games, 1)

    @property
    def win_interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.games)

    @property
    def near_win_rate(self) -> float:
        """The share of games with fewer than 10 cards left, wins included."""
        return sum(score < ALMOST_WON_BELOW for score in self.scores) / max(self.games, 1)

    @property
    def mean_cards_left(self) -> float:
        return Mean.of(self.scores).mean

    @property
    def cards_left_interval(self) -> tuple[float, float]:
        mean, margin = _mean_of_cards(self.scores)
        margin = len(CARDS) if margin is None else margin
        return max(mean - margin, 0), min(mean + margin, len(CARDS))

    def _repr_html_(self) -> str:
        return str(results_picture(translator(), self))


@dataclass(frozen=True)
class Comparison:
    """The first results less the second, deal by deal, so that the luck of the deal largely cancels."""

    first: Results
    second: Results
    lang: str = field(default="en", compare=False, kw_only=True)
    """The language in which it draws itself."""
    names: tuple[str, str] | None = field(default=None, compare=False, kw_only=True)
    """What its picture calls the two sides."""

    @property
    def win_rate(self) -> Mean:
        """The margin holds Bonett and Price's interval, which stays true when wins are rare or there are none."""
        gaps = [(one == 0) - (other == 0) for one, other in self._pairs()]
        mean, margin = Mean.of(gaps)
        if margin is None:
            return Mean(mean, None)
        # As if each side had won one more deal alone.
        padded = [*gaps, 1, -1]
        return Mean(mean, Z95 * pstdev(padded) / sqrt(len(padded)) + abs(fmean(padded) - mean))

    @property
    def cards_left(self) -> Mean:
        return _mean_of_cards([one - other for one, other in self._pairs()])

    def _repr_html_(self) -> str:
        return str(comparison_picture(translator(self.lang), self))

    def _pairs(self) -> Iterator[tuple[int, int]]:
        return zip(self.first.scores, self.second.scores, strict=True)


def _mean_of_cards(values: Sequence[int]) -> Mean:
    """Equal values show no spread, and yet prove only that another value is rare. It could be a whole deck away."""
    mean, margin = Mean.of(values)
    if margin == 0:
        margin = len(CARDS) * wilson(0, len(values))[1]
    return Mean(mean, margin)


def play_deals(
    team: Team,
    rules: Rules,
    seeds: Sequence[int],
    *,
    jobs: int = 1,
    records: Path | None = None,
    progress: Callable[[float], None] | None = None,
) -> Results:
    """Play each seed's deal, with seat 1 starting. The results do not depend on `jobs`."""
    if records is not None:
        records.mkdir(parents=True, exist_ok=True)
    if any(map(callable, team.members)):
        # A new process could not import a function that was written in a notebook.
        jobs = 1
    scores: list[int] = []
    play = partial(_play_deal, team, rules, records)
    with workers(min(jobs, len(seeds) - 1)) as spread:
        # The first deal is played here, so that compiled code is cached once and not by every process.
        for score in chain(map(play, seeds[:1]), spread(play, seeds[1:])):
            scores.append(score)
            if progress:
                progress(len(scores) / len(seeds))
    return Results(tuple(scores))


def _play_deal(team: Team, rules: Rules, records: Path | None, seed: int) -> int:
    seated = team.seated(rules)
    try:
        game = play_out(Game.deal(rules, seed), {seat: load_bot(source) for seat, source in seated.items()})
    except BotFailure as failure:
        failure.facts["seed"] = seed
        # For a traceback. The command line words the same facts in its own language.
        if "reason" in failure.facts:
            failure.add_note(str(failure.facts["reason"]))
        if "view" in failure.facts:
            failure.add_note(f"The position, on the deal with seed {seed}:\n{write(Record.of(failure.facts['view']))}")
        raise
    if records is not None:
        bots = {seat: str(source) if source in BOT_NAMES else "custom" for seat, source in seated.items()}
        write_whole(records / f"{seed}.game", write(Record.of(game, bots=bots)).encode())
    return game.cards_left


_WIDTH: Final = 560
_HEIGHT: Final = 90


def difference_words(say: Translator, difference: Mean, digits: int, factor: int = 1) -> str:
    """Such as `1.5 ± 0.3`. Rounding never makes a margin look like none."""
    mean = say.number(factor * difference.mean, digits)
    if difference.margin is None:
        return mean
    return f"{mean} ± {say.number(max(factor * difference.margin, 10**-digits), digits)}"


def results_picture(say: Translator, results: Results) -> Markup:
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


def comparison_picture(say: Translator, comparison: Comparison) -> Markup:
    first, second, (gap, margin) = comparison.first, comparison.second, comparison.cards_left
    rows = [
        [
            say("Cards left"),
            *(say.number(each.mean_cards_left, 1) for each in (first, second)),
            difference_words(say, comparison.cards_left, 1),
        ],
        [
            say("Wins"),
            *(say.percent(each.win_rate, 1) for each in (first, second)),
            say("{points} points", points=difference_words(say, comparison.win_rate, 1, factor=100)),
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
