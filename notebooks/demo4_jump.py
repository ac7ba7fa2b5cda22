import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    # In `marimo edit`, press Run all (the ▶ at the bottom right) to see the headings, the figures and the screen.
    from fractions import Fraction
    from itertools import count
    from math import floor, prod

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame.ui.kit import colour, note, open_visit, plural
    from thegame.ui.kit.classroom import (
        CardRow,
        Decision,
        Derivation,
        Experiment,
        Lesson,
        Picture,
        Question,
        Scale,
        Sheet,
        position,
    )


@app.cell(hide_code=True)
def _():
    visit = open_visit()
    return (visit,)


@app.cell(hide_code=True)
def _(visit):
    words = visit.words
    lesson = Lesson(
        visit,
        __file__,
        title=words("How big is the smallest opening jump?", "Каков наименьший первый прыжок?"),
        topic=words("The median and the mean", "Медиана и среднее"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        A game opens best with a card near 1 or near 100. This notebook finds how near a hand's best card is, and why
        the median and the mean of that distance differ.
        """,
    )


@app.cell
def _(lesson, words):
    hand_slider = mo.ui.slider(**lesson.setting("hand", range(3, 13), 8, words("Cards in the hand", "Карт в руке")))
    _third = words("The third card's jump", "Прыжок третьей карты")
    third_slider = mo.ui.slider(**lesson.setting("third", [2, 3, 5, 8, 12], 12, _third, "decision"))
    lesson.sliders(hand=hand_slider, third=third_slider)
    return hand_slider, third_slider


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The formula

        The smallest jump is more than $j$ when every card of the hand misses the $j$ lowest and the $j$ highest cards
        of the deck. The median and the mean both follow from that chance.
        """,
    )


@app.function
def more_than(jump, hand, deck=98):
    inner = max(deck - 2 * jump, 0)
    return prod(Fraction(inner - dealt, deck - dealt) for dealt in range(hand))


@app.function
def median_and_mean(hand, deck=98):
    median = next(jump for jump in count(1) if more_than(jump, hand, deck) <= Fraction(1, 2))
    return median, sum(more_than(jump, hand, deck) for jump in range(deck // 2 + 1))


@app.cell
def _(hand_slider, visit):
    hand = hand_slider.value
    median, mean = median_and_mean(hand)
    note(visit, f"With {hand} cards the median is **{median}**, and the mean is **{float(mean):.1f}**.")
    return hand, mean, median


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The simulation

        The computer deals hands, and finds the smallest jump of each. The chart shows how often each jump comes.
        """,
    )


@app.cell
def _(hand):
    def deal(rng, deals):
        return rng.permuted(np.tile(np.arange(2, 100), (deals, 1)), axis=1)[:, :hand]

    def smallest_jump(hands):
        return np.minimum(hands - 1, 100 - hands).min(axis=1)

    return deal, smallest_jump


@app.cell
def _(words):
    _title = words("Smallest jump. Purple dots are your guesses", "Наименьший прыжок. Фиолетовые точки — ваши прогнозы")
    _x = alt.X("jump:Q", title=_title).scale(domain=[0.3, 30.7], nice=False, zero=False)
    _x = _x.axis(values=[1, 5, 10, 15, 20, 25, 30], labelExpr="datum.value == 30 ? '30+' : datum.value", grid=False)
    _y = alt.Y("share:Q", title=words("Share of hands", "Доля раздач")).scale(domain={"unionWith": [0, 0.4]})
    _rows, _guessed, _exact, _mistake = (
        alt.Chart(alt.NamedData(name)).encode(_x, _y.axis(format="%", tickCount=4))
        for name in ("rows", "guessed", "exact", "mistake")
    )
    chart = alt.layer(
        _rows.mark_bar(color=colour("rise"), opacity=0.8, width=alt.expr("width / 37")),
        _guessed.mark_circle(color=colour("mine"), size=110, opacity=1),
        _exact.mark_circle(color=colour("ink"), size=70, opacity=1).transform_filter("!datum.median"),
        _exact.mark_rule(color=colour("ink"), strokeWidth=2.5).transform_filter("datum.median"),
        _mistake.mark_rule(color=colour("bad"), strokeWidth=2.5, strokeDash=[7, 6]),
        _mistake.mark_text(color=colour("bad"), align="left", dx=6, baseline="top").encode(text="text:N"),
    )
    return (chart,)


@app.cell
def _(chart, experiment, hand, lesson, mean, median, words, write):
    def shares(now):
        counts = np.bincount(np.minimum(now.outcomes, 30), minlength=31) / max(len(now.outcomes), 1)
        guessed = sorted(min(max(round(guess), 1), 30) for guess in now.guesses)
        return {
            "rows": [{"jump": jump, "share": round(float(counts[jump]), 4)} for jump in range(1, 31)],
            # The class's guesses hang from the top.
            "guessed": [
                {"jump": jump, "share": 0.39 - guessed[:at].count(jump) * min(0.022, 0.1 / guessed.count(jump))}
                for at, jump in enumerate(guessed)
            ],
        }

    _exact = [{"jump": j, "share": float(more_than(j - 1, hand) - more_than(j, hand))} for j in range(1, 30)]
    picture = Picture(
        chart,
        shares,
        exact=[
            *_exact,
            {"jump": 30, "share": float(more_than(29, hand))},
            {"jump": median, "share": 0.4, "median": True},
        ],
        mistake=[{"jump": float(mean), "share": 0.26, "text": words("Mean: ", "Среднее: ") + write.number(mean, 1)}],
        chances=False,
        headline=words(f"Median: {median}", f"Медиана: {median}"),
    )
    lesson.preview(picture, experiment)
    return (picture,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The screen

        This is what the class sees.
        """,
    )


@app.cell
def _(decision, derivation, experiment, lesson, picture, question, sheet):
    lesson.show(question, experiment, picture, derivation, decision, sheet)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The words

        The cells below put these figures into English and Russian, for the screen and for paper. Open one to change a
        sentence.
        """,
    )


@app.cell(hide_code=True)
def _(hand, lesson, median, words):
    question = Question(
        words(
            f"A card's jump is its distance from 1 or from 100, whichever is nearer. Deal many hands of {hand} cards, "
            f"note the smallest jump of each, and sort these numbers. The one in the middle is the median. What is it?",
            f"Прыжок карты — это расстояние от неё до 1 или до 100, смотря что ближе. Много раз сдадим по {hand} "
            f"{plural(hand, 'карте', 'карты', 'карт')}, запишем наименьший прыжок каждой руки и упорядочим эти числа. "
            f"То, что посередине, — медиана. Чему она равна?",
        ),
        median,
        Scale(49, counts=words("jump", "прыжок")),
        table=[
            CardRow(
                words(
                    "In this hand the smallest jump is 100 − 88 = 12",
                    "В этой руке наименьший прыжок равен 100 − 88 = 12",
                ),
                sorted([88, 19, 46, 63, 27, 74, 35, 52, 81, 41, 58, 23][:hand]),
                [88],
            )
        ],
    )
    lesson.preview(question)
    return (question,)


@app.cell(hide_code=True)
def _(deal, hand, lesson, smallest_jump, words, write):
    JUMPS = range(1, 50)

    def show(cards):
        jump, best = min((min(card - 1, 100 - card), card) for card in cards)
        distance = f"{best} − 1" if best <= 50 else f"100 − {best}"
        return (
            sorted(cards),
            [best],
            words(f"The smallest jump is {distance} = {jump}.", f"Наименьший прыжок: {distance} = {jump}."),
        )

    def reading(tally):
        jumps = np.repeat(JUMPS, tally)
        middle, average, n = float(np.median(jumps)), write.number(jumps.mean(), 1), len(jumps)
        shown = write.number(middle, middle % 1 > 0)
        return middle, words(
            f"median {shown}, mean {average} ({write.number(n)} {plural(n, 'hand', 'hands')})",
            f"медиана {shown}, среднее {average} ({write.number(n)} {plural(n, 'раздача', 'раздачи', 'раздач')})",
        )

    experiment = Experiment(
        deal,
        smallest_jump,
        groups=JUMPS,
        counted=words("Smallest jump", "Наименьший прыжок"),
        columns=[words("Median", "Медиана"), words("Mean", "Среднее")],
        show=show,
        reading=reading,
        by_hand=words(
            f"Shuffle, take {hand} cards and find your smallest jump.",
            f"Перетасуйте, возьмите {hand} {plural(hand, 'карту', 'карты', 'карт')} и найдите наименьший прыжок.",
        ),
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell(hide_code=True)
def _(hand, lesson, mean, median, words, write):
    def _avoiding(jump):
        factors = [rf"\frac{{{98 - 2 * jump - dealt}}}{{{98 - dealt}}}" for dealt in range(hand)]
        product = r" \times ".join(factors if hand <= 4 else [*factors[:2], r"\dots", factors[-1]])
        return rf"{product} \approx {write.tex(write.percent(more_than(jump, hand)))}"

    def _ends(jump):
        ends = [*range(2, 2 + jump), *range(100 - jump, 100)]
        return [CardRow(words(f"Cards with a jump of at most {jump}", f"Карты с прыжком не больше {jump}"), ends, ends)]

    # Two decimals, because with some hands the share stops a hair short of one half.
    _below, _at = (write.tex(write.percent(1 - more_than(jump, hand), 2)) for jump in (median - 1, median))
    _most, _in = words("jump", "прыжок"), words("in", "в")
    _better = write.percent(1 - more_than(floor(mean), hand), 0)
    derivation = Derivation(
        [
            (
                words(
                    f"The smallest jump is more than 1 if all {hand} cards avoid 2 and 99. The first card may be any "
                    f"of 96, the next any of 95, and so on.",
                    "Наименьший прыжок больше 1, если в руке нет ни 2, ни 99. Для первой карты годятся 96 из 98, для "
                    "второй — 95 из 97.",
                ),
                _avoiding(1),
            ),
            (
                words(
                    "It is more than 2 if the hand avoids the four gold cards.",
                    "Он больше 2, если в руку не попали четыре золотые карты.",
                ),
                _avoiding(2),
            ),
            (
                words(
                    "All the remaining hands have a jump of at most 2. Go on with 3, 4 and so on, until this share "
                    "reaches half of all hands.",
                    "У всех остальных рук прыжок не больше 2. Продолжим для 3, 4 и далее, пока эта доля не дойдёт до "
                    "половины.",
                ),
                rf"100\% - {write.tex(write.percent(more_than(2, hand)))} = "
                rf"{write.tex(write.percent(1 - more_than(2, hand)))}",
            ),
            (
                words(
                    f"The bars from 1 to {median} together reach one half, so the median is {median}. The black dots "
                    f"are the exact shares.",
                    f"Столбики от 1 до {median} вместе дают половину, так что медиана равна {median}. Чёрные точки — "
                    f"точные доли.",
                ),
                rf"\text{{{_most}}} \le {median - 1} \text{{ {_in} }} {_below} \qquad "
                rf"\text{{{_most}}} \le \mathbf{{{median}}} \text{{ {_in} }} {_at}",
            ),
        ],
        mistake=(
            mean,
            words(
                f"That is the mean: all the jumps added up and divided by their number. A few very bad hands pull it "
                f"up, so {_better} of all hands have a smaller jump.",
                f"Это среднее: сумма всех прыжков, делённая на их число. Редкие очень плохие руки тянут его вверх, "
                f"поэтому в {_better} раздач прыжок меньше.",
            ),
        ),
        tables={1: _ends(1), 2: _ends(2), 3: _ends(2)},
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell(hide_code=True)
def _(lesson, third_slider, words):
    _jump, _median = third_slider.value, median_and_mean(8)[0]
    decision = Decision(
        position(tops=[1, 1, 100, 100], hand=[1 + _jump, 27, 44, 55, 70, 79, 98, 99], gone=[]),
        words(
            f"You must play two cards, and may play more. Small jumps are good. After 99 and 98, your {1 + _jump} "
            f"would jump by {_jump} on pile A. Do you play it too?",
            f"Две карты сыграть нужно, а больше — по желанию. Чем меньше прыжки, тем лучше. После 99 и 98 карта "
            f"{1 + _jump} прыгнет на {_jump} в стопке A. Сыграть и её?",
        ),
        turns={
            words("Stop after two", "Остановиться"): "99c 98c",
            words("Play the third", "Сыграть третью"): f"99c 98c {1 + _jump}a",
        },
        better=1 if _jump < _median else 0,
        why=words(
            f"If you stop, you draw new cards, and half of all hands offer a jump of at most {_median}, the median. So "
            f"play an extra card now only if it jumps by less. This one jumps by {_jump}.",
            f"В половине рук из 8 карт есть прыжок не больше {_median}: это медиана. Лишняя карта выгодна, только если "
            f"её прыжок ещё меньше. У этой он равен {_jump}.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell(hide_code=True)
def _(hand, lesson, mean, words, write):
    _sample = [1, 2, 2, 3, 4, 6, 24]
    sheet = Sheet(
        [
            (
                words(
                    f"Seven hands had the jumps {write.listing(_sample)}. Find their median and their mean.",
                    f"В семи раздачах вышли прыжки {write.listing(_sample)}. Найдите их медиану и среднее.",
                ),
                write.listing([write.number(np.median(_sample)), write.number(np.mean(_sample))]),
            ),
            (
                words(
                    "What is the chance that your hand holds neither 2 nor 99?",
                    "Какова вероятность, что в вашей руке нет ни 2, ни 99?",
                ),
                write.percent(more_than(1, hand)),
            ),
            (
                words(
                    "What is the chance that your smallest jump is at most 2?",
                    "Какова вероятность, что ваш наименьший прыжок не больше 2?",
                ),
                write.percent(1 - more_than(2, hand)),
            ),
        ],
        notes=[
            words(
                f"The mean is {write.number(mean, 1)}. It is the sum of the chances that the jump is more than 0, more "
                f"than 1, and so on. The most common jump is 1, so the mode, the median and the mean all differ, as "
                f"they do for incomes.",
                f"Среднее равно {write.number(mean, 1)}. Это сумма вероятностей того, что прыжок больше 0, больше 1 и "
                f"так далее. Самый частый прыжок — 1, так что мода, медиана и среднее различны, как у доходов.",
            ),
            words(
                "If the share comes very close to one half at some jump, a simulation's median may be off by one for a "
                "long time.",
                "Если при каком-то прыжке доля очень близка к половине, медиана в модели может долго отличаться от "
                "точной на единицу.",
            ),
        ],
    )
    lesson.preview(sheet)
    return (sheet,)


@app.cell(hide_code=True)
def _(lesson):
    lesson.about(
        """
        A game opens best with a card near one end of the deck. The **median** and the **mean** both say how near it
        usually is, but a few very bad hands pull the mean up.

        Take cards from the hand: which of the two grows faster?
        """,
        """
        Начинать партию лучше с карты, близкой к 1 или к 100. И **медиана**, и **среднее** показывают, насколько она
        обычно близка, но редкие очень плохие руки тянут среднее вверх.

        Уменьшите число карт в руке: что из двух растёт быстрее?
        """,
    )


if __name__ == "__main__":
    app.run()
