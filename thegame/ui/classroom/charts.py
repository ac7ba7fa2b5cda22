"""What the class's charts show: a notebook's picture with the class's entries, and a dot for each guess or hand."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import median
from typing import Final, SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from thegame.language import Translator
from thegame.ui.classroom.blocks import DotPlot
from thegame.ui.classroom.demo import Picture, ResultsSoFar, Scale
from thegame.ui.classroom.experiment import Experiment, Reading, Tally
from thegame.ui.drawing import Drawing, Row, styled
from thegame.ui.drawing.projector import for_class, forecast_bars
from thegame.ui.visit import Visit

Forecasts: TypeAlias = Callable[[ResultsSoFar], tuple[ArrayLike, ArrayLike]]
"""Gives some chances from 0 to 1, and for each whether a gold card came."""

_GUESS_STEP: Final = 0.025
_FORECAST_GROUPS_FROM: Final = (0.4, 0.6)
"""A class asks few questions, so three groups are all that it can fill."""


def picture_chart(
    visit: Visit,
    picture: Picture,
    so_far: ResultsSoFar,
    description: str,
    *,
    headline: str = "",
    answer: SupportsFloat | None = None,
    mistake: SupportsFloat | None = None,
    hands: Reading | None = None,
) -> Drawing:
    """A notebook's picture, with a line for an `answer` and a `mistake`, and a column for the class's `hands`."""
    own = picture.rows(so_far)
    named = own if isinstance(own, Mapping) else {"rows": own}
    datasets: dict[str, list[Row]] = {name: list(rows) for name, rows in named.items()}
    datasets["exact"] = [] if answer is None else list(picture.exact)
    datasets["mistake"] = [] if mistake is None else list(picture.mistake)
    # The blank keeps the headline's room, so that a reveal moves nothing.
    blank = {"chance": None, "text": headline or "\u00a0", "wrong": False, "start": picture.level_from}
    datasets["levels"] = [blank]
    for chance, wrong in ((answer, False), (mistake, True)):
        if chance is not None:
            datasets["levels"].append({**blank, "chance": float(chance), "text": "", "wrong": wrong})
    if picture.chances:
        stacks = Counter(round(guess / _GUESS_STEP) * _GUESS_STEP for guess in so_far.guesses)
        datasets["guesses"] = [
            {"chance": guess, "shift": (level - (count - 1) / 2) * min(0.45, 4 / count)}
            for guess, count in stacks.items()
            for level in range(count)
        ]
        datasets["class"] = [{"chance": hands.value, "text": hands.text}] if hands and hands.value is not None else []
    columns = [visit.say("Guesses"), visit.say("Class")] if hands else [visit.say("Guesses")]
    design = picture.design if isinstance(picture.design, dict) else styled(picture.design)
    spec = for_class(design, tuple(columns) if picture.chances else (), visit.language, large=visit.projector)
    return Drawing(spec, datasets, description)


def forecast_picture(
    say: Translator, guessed: Forecasts, exact: Forecasts | None = None, *, headline: str = ""
) -> Picture:
    """Does our 70% come true 70% of the time? A pair of bars for the low, the middling and the high guesses.

    The `exact` chances get theirs to the right.
    """

    def rows(now: ResultsSoFar) -> dict[str, list[Row]]:
        return {
            "rows": list(_forecast_rows(say, *exact(now), are_exact=True)) if exact else [],
            "guessed": list(_forecast_rows(say, *guessed(now), are_exact=False)),
        }

    title = say("Similar guesses are put together. A good guess is as long as its gold bar.")
    if exact:
        title = say("Left: our rounds. Right: the computer's. Good guesses match their gold bar.")
    return Picture(forecast_bars(title, 2 if exact else 1), rows, chances=False, headline=headline)


def _forecast_rows(say: Translator, chances: ArrayLike, outcomes: ArrayLike, *, are_exact: bool) -> Iterator[Row]:
    said, came = np.asarray(chances, dtype=float), np.asarray(outcomes, dtype=bool)
    groups = np.digitize(said, _FORECAST_GROUPS_FROM)
    for place, group in enumerate(np.unique(groups)):
        ours = groups == group
        mean, asked, hits = float(said[ours].mean()), int(ours.sum()), int(came[ours].sum())
        chance, share = say.percent(mean, 0), hits / asked
        above = say.plural(
            "We guessed {chance} in {n} question", "We guessed about {chance} in {n} questions", asked, chance=chance
        )
        if are_exact:
            above = say("Rounds with a chance of about {chance}", chance=chance)
        counts = {"hits": say.number(hits), "asked": say.number(asked), "share": say.percent(share, 0)}
        below = say("Gold came in {hits} of {asked}: {share}", **counts)
        yield {"side": int(are_exact), "place": place, "said": mean, "came": share, "above": above, "below": below}


def guesses_plot(say: Translator, scale: Scale, guesses: Sequence[float], answer: SupportsFloat | None) -> DotPlot:
    tick = round(scale.top / 100) * 10 or (10 if scale.top > 20 else 1)
    between = 10 if scale.top <= 5 * tick else 4
    per_unit = scale.factor * between / tick
    columns = range(round(scale.top * between / tick) + 1)
    labels = ["" if column % between else f"{column // between * tick}{scale.unit}" for column in columns]
    stacks = Counter(round(guess * per_unit) for guess in guesses)
    marks = []
    if guesses:
        middle = median(guesses)
        marks.append((middle * per_unit, say("Middle guess: {guess}", guess=scale.write(say, middle))))
    if answer is not None:
        marks.append((float(answer) * per_unit, say("Exact: {value}", value=scale.write(say, answer))))
    count = say.plural("{n} guess", "{n} guesses", len(guesses)) if guesses else say("No guesses yet.")
    caption = say("The class's guesses. Put them in order to find the middle one.")
    caption = caption if guesses else say("Each guess will be a dot here")
    description = ". ".join([count, *(words for _, words in marks)])
    return DotPlot(description, caption, labels, [stacks[column] for column in columns], marks=marks)


def hands_plot(say: Translator, trial: Experiment, by_class: Tally, on_screen: Tally) -> DotPlot:
    caption, groups = say("● the class's hands    ○ dealt on the screen"), trial.groups
    if isinstance(groups, range):
        labels = [str(each) if len(groups) <= 15 or each % 5 == 0 or each == groups[0] else "" for each in groups]
        caption = f"{trial.counted}    {caption}".strip()
    else:
        labels = [f"{group}: {say.number(count)}" for group, count in zip(groups, by_class, strict=True)]
    description = trial.read(say, by_class).text or say("The class has dealt no hands yet.")
    return DotPlot(description, caption, labels, by_class, on_screen)


def scores_plot(say: Translator, scores: Sequence[int], bots: Mapping[str, int]) -> DotPlot:
    """The class's results on one deal, beside the bots'."""
    columns, marks = range(97), [(cards, f"{name}: {cards}") for name, cards in bots.items()]
    words = [say("The class: {result}", result=say.listing(sorted(scores)))] if scores else []
    description = ". ".join([*words, *(text for _, text in marks)]) or say("No game has ended yet.")
    labels = ["" if cards % 10 else str(cards) for cards in columns]
    dots = [scores.count(cards) for cards in columns]
    return DotPlot(description, say("Cards left: fewer is better"), labels, dots, marks=marks)
