import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    from math import floor

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame.odds.jumps import jump_at_least, jump_exactly, mean_jump, mean_rising_jump, median_jump
    from thegame.ui.kit import colour, design, open_visit, plural
    from thegame.ui.kit.classroom import (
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


@app.cell
def _():
    visit = open_visit()
    return (visit,)


@app.cell
def _(visit):
    words = visit.words
    lesson = Lesson(
        visit,
        __file__,
        title=words("How big is the smallest opening jump?", "Каков наименьший первый прыжок?"),
        topic=words("A distribution: mean against median", "Распределение: среднее и медиана"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell
def _(lesson, words):
    hand_slider = mo.ui.slider(**lesson.setting("hand", range(3, 13), 8, words("Cards in the hand", "Карт в руке")))
    _third = words("The third card's jump", "Прыжок третьей карты")
    third_slider = mo.ui.slider(**lesson.setting("third", [2, 3, 5, 8, 12], 5, _third, "decision"))
    lesson.sliders(hand=hand_slider, third=third_slider)
    return hand_slider, third_slider


@app.cell
def _(hand_slider, lesson, words):
    # Predict
    hand = hand_slider.value
    median, mean = median_jump(hand), mean_jump(hand)
    question = Question(
        words(
            f"Piles start at 1 and at 100, and a card jumps from the nearer end. You open with the smallest jump among "
            f"your {hand} cards. Which jump is typical: half of all hands match or beat it?",
            f"Стопки начинаются с 1 и со 100, и карта прыгает от ближнего края. Из {hand} карт вы ходите той, у "
            "которой прыжок меньше. Какой прыжок типичен, то есть в половине раздач выходит не больше?",
        ),
        median,
        Scale(49),
    )
    lesson.preview(question)
    return hand, mean, median, question


@app.cell
def _(hand, lesson, words, write):
    # Try, and simulate
    JUMPS = range(1, 50)

    def deal(rng, deals):
        return rng.permuted(np.tile(np.arange(2, 100), (deals, 1)), axis=1)[:, :hand]

    def smallest_jump(hands):
        return np.minimum(hands - 1, 100 - hands).min(axis=1)

    def show(cards):
        jump, best = min((min(card - 1, 100 - card), card) for card in cards)
        verdict = words(f"The best card is {best}: a jump of {jump}.", f"Лучшая карта — {best}: прыжок на {jump}.")
        return sorted(cards), [best], verdict

    def median_and_mean(tally):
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
        show=show,
        reading=median_and_mean,
        by_hand=words(
            f"Shuffle, take {hand} cards and find the smallest distance to 1 or to 100.",
            f"Перетасуйте, возьмите {hand} {plural(hand, 'карту', 'карты', 'карт')} и найдите наименьшее расстояние до "
            "1 или до 100.",
        ),
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell
def _(experiment, hand, lesson, mean, median, visit, words, write):
    @design
    def distribution():
        ticks = alt.Axis(
            values=[1, 5, 10, 15, 20, 25, 30], labelExpr="datum.value == 30 ? '30+' : datum.value", grid=False
        )
        x = alt.X("jump:Q", title=visit.words("Smallest jump", "Наименьший прыжок"), axis=ticks)
        x = x.scale(domain=[0.3, 30.7], nice=False, zero=False)
        y = alt.Y("share:Q", title=None).scale(domain=[0, 0.4], clamp=True).axis(format="%", tickCount=4)
        rows, guesses, exact, mistake = (
            alt.Chart(alt.NamedData(name)).encode(x, y) for name in ("rows", "guessed", "exact", "mistake")
        )
        marked = exact.transform_filter("datum.text")
        label = {"align": "left", "dx": 6, "baseline": "top", "fontWeight": 700}
        return alt.layer(
            rows.mark_bar(color=colour("rise"), opacity=0.8, width=alt.expr("width / 37")),
            guesses.mark_circle(color=colour("mine"), size=110, opacity=1),
            exact.mark_circle(color=colour("ink"), size=70, opacity=1).transform_filter("!datum.text"),
            marked.mark_rule(color=colour("ink"), strokeWidth=2.5),
            mistake.mark_rule(color=colour("bad"), strokeWidth=2.5, strokeDash=[7, 6]),
            mistake.mark_text(color=colour("bad"), **label).encode(text="text:N"),
        )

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

    def up_to(jump):
        return 1 - jump_at_least(jump + 1, hand)

    _exact = [{"jump": j, "share": float((jump_exactly if j < 30 else jump_at_least)(j, hand))} for j in range(1, 31)]
    _median = words(f"Median: {median}", f"Медиана: {median}")
    picture = Picture(
        distribution(),
        shares,
        exact=[*_exact, {"jump": median, "share": 0.4, "text": _median}],
        mistake=[{"jump": float(mean), "share": 0.26, "text": words("Mean: ", "Среднее: ") + write.number(mean, 2)}],
        chances=False,
        headline=_median,
    )
    lesson.preview(picture, experiment)
    return picture, up_to


@app.cell
def _(hand, lesson, mean, median, up_to, words, write):
    # Derive
    _hands = write.choose(98, hand)
    # Two decimals, because with some hands the count stops a hair short of one half.
    _below, _at = (write.tex(write.percent(up_to(jump), 2)) for jump in (median - 1, median))
    _better = write.percent(up_to(floor(mean)), 0)
    derivation = Derivation(
        [
            (
                words(
                    "Call the smallest jump J. It is more than 1 when the hand holds neither 2 nor 99.",
                    "Обозначим наименьший прыжок через J. Он больше 1, если в руке нет ни 2, ни 99.",
                ),
                rf"P(J > 1) = \frac{{{write.choose(96, hand)}}}{{{_hands}}}",
            ),
            (
                words(
                    "It is more than j when the hand misses j cards at each end of the deck.",
                    "Он больше j, если в руку не попали по j крайних карт с каждого конца.",
                ),
                rf"P(J > j) = \frac{{{write.choose('98 - 2j', hand)}}}{{{_hands}}}",
            ),
            (
                words(
                    "The median is the first j at which half of all hands are counted.",
                    "Медиана — первое j, при котором набирается половина всех раздач.",
                ),
                r"P(J \le j) = 1 - P(J > j) \ge \frac{1}{2}",
            ),
            (
                words(
                    f"The median is {median}: that is where the count passes one half.",
                    f"Медиана равна {median}: здесь счёт переваливает за половину.",
                ),
                rf"P(J \le {median - 1}) \approx {_below}; \quad P(J \le \mathbf{{{median}}}) \approx {_at}",
            ),
        ],
        mistake=(
            mean,
            words(
                f"That is the mean. A few very bad hands pull it up, so it is not typical: {_better} of all hands do "
                "better.",
                f"Это среднее. Редкие очень плохие руки тянут его вверх, поэтому оно нетипично: в {_better} раздач "
                "прыжок меньше.",
            ),
        ),
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell
def _(lesson, third_slider, words, write):
    # Decide
    _jump, _typical, _mean = third_slider.value, median_jump(8), write.number(mean_jump(8), 1)
    _as_good = write.percent(1 - jump_at_least(_jump + 1, 8), 0)
    decision = Decision(
        position(tops=[1, 1, 100, 100], hand=[1 + _jump, 27, 44, 55, 70, 79, 98, 99], gone=[]),
        words(
            f"Two cards are enough for a turn. A third would jump by {_jump}. Is that a bargain?",
            f"Для хода хватит двух карт. Третья прыгнет на {_jump}. Выгодно ли её сыграть?",
        ),
        turns={
            words("Stop after two", "Остановиться"): "99c 98c",
            words("Play the third", "Сыграть третью"): f"99c 98c {1 + _jump}a",
        },
        better=1 if _jump < _typical else 0,
        why=words(
            f"A fresh hand opens at least as well {_as_good} of the time. An extra card should beat the typical jump, "
            f"the median of {_typical}. Beating the mean of {_mean} is not enough.",
            f"Не хуже начинают {_as_good} новых рук из 8 карт. Лишняя карта должна быть лучше типичного прыжка — "
            f"медианы {_typical}. Быть лучше среднего, {_mean}, мало.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell
def _(hand, lesson, mean, median, up_to, words, write):
    # On paper
    _sample = [1, 2, 2, 3, 4, 6, 24]
    _at_median = write.percent(up_to(median), 2)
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
                    "What is the chance that your smallest jump is exactly 1?",
                    "Какова вероятность, что наименьший прыжок равен 1?",
                ),
                write.exactly(up_to(1)),
            ),
            (
                words("What is the chance that it is at most 3?", "Какова вероятность, что он не больше 3?"),
                write.exactly(up_to(3)),
            ),
            (
                words("What is the chance that it is more than 10?", "Какова вероятность, что он больше 10?"),
                write.exactly(1 - up_to(10)),
            ),
        ],
        notes=[
            words(
                f"The mean is the sum of P(J > j) for j = 0, 1, 2 and so on: {write.number(mean, 2)}. With rising "
                f"piles alone it would be {write.number(mean_rising_jump(hand), 2)}.",
                f"Среднее равно сумме P(J > j) по j = 0, 1, 2 и так далее: {write.number(mean, 2)}. С одними "
                f"возрастающими стопками оно было бы {write.number(mean_rising_jump(hand), 2)}.",
            ),
            words(
                "A simulation's median may be off by one for a long time, if a jump brings the count very close to one "
                f"half. Here it reaches {_at_median} at the median.",
                "Медиана в модели может долго отличаться от точной на единицу, если накопленная доля очень близка к "
                f"половине. Здесь в точке медианы она равна {_at_median}.",
            ),
            words(
                "The most common jump is 1, whatever the size of the hand. Mode, median and mean all differ, as they "
                "do for incomes and waiting times. Ask which of them answers which question.",
                "Самый частый прыжок — 1, сколько бы карт ни было в руке. Мода, медиана и среднее здесь различны, "
                "как у доходов или времени ожидания. Спросите, на какой вопрос отвечает каждое из этих чисел.",
            ),
        ],
    )
    lesson.preview(sheet)
    return (sheet,)


@app.cell
def _(decision, derivation, experiment, lesson, picture, question, sheet):
    lesson.show(question, experiment, picture, derivation, decision, sheet)


@app.cell
def _(lesson):
    lesson.about(
        """
        A game opens best with a card near one end of the deck. How near depends on the deal, so the answer is a whole
        **distribution**.

        The mean and the median both sum it up, but a long tail parts them. Take cards from the hand: which grows
        faster?
        """,
        """
        Начинать партию лучше с карты, близкой к краю числового ряда. Насколько она близка, зависит от раздачи, поэтому
        ответ — целое **распределение**.

        Его можно описать и средним, и медианой, но при длинном хвосте они расходятся. Уменьшите число карт в руке: что
        из двух растёт быстрее?
        """,
    )


if __name__ == "__main__":
    app.run()
