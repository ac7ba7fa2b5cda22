import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    # In `marimo edit`, press Run all (the ▶ at the bottom right) to see the headings, the figures and the screen.
    from dataclasses import replace
    from fractions import Fraction
    from math import comb, sqrt

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame.engine.notation import read_turn
    from thegame.odds import wilson
    from thegame.odds.pairs import pair_chance
    from thegame.odds.race import Gap, cards_left
    from thegame.odds.sampling import coverage, textbook_interval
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
        title=words("How far can we trust a simulation?", "Насколько можно верить моделированию?"),
        topic=words("Samples and their margin of error", "Выборка и её погрешность"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        Demo 1 gives the true chance of a pair, so we can see by how much a sample of hands misses it. This notebook
        finds the **margin**: the miss that 19 samples in 20 stay within.
        """,
    )


@app.cell
def _(lesson, words):
    SAMPLES = [10, 30, 100, 400, 1000]
    sample_slider = mo.ui.slider(
        **lesson.setting("sample", SAMPLES, 30, words("Sample size", "Размер выборки"), "both")
    )
    _reach = words("Third card's jump", "Прыжок третьей карты")
    reach_slider = mo.ui.slider(**lesson.setting("reach", range(1, 9), 3, _reach, "decision"))
    lesson.sliders(sample=sample_slider, reach=reach_slider)
    return SAMPLES, reach_slider, sample_slider


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        r"""
        ## The formula

        The number of hands with a pair is binomial. We add up its chances, the smallest miss first, until they reach
        95%. The class learns the rule of thumb $1 / \sqrt{n}$.
        """,
    )


@app.function
def margin(chance, n):
    def miss(pairs):
        return abs(pairs / n - chance)

    covered = 0
    for pairs in sorted(range(n + 1), key=miss):
        covered += comb(n, pairs) * chance**pairs * (1 - chance) ** (n - pairs)
        if covered >= 19 / 20:
            return miss(pairs)


@app.cell
def _(sample_slider, visit):
    sample, truth = sample_slider.value, float(pair_chance(8))
    answer, rule = margin(truth, sample), 1 / sqrt(sample)
    note(
        visit,
        f"For {sample} hands the margin is **{100 * answer:.1f}** points. The rule of thumb gives {100 * rule:.1f}.",
    )
    return answer, rule, sample, truth


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The simulation

        Here one deal is a whole sample of demo 1's hands, and its outcome is how many of them hold a pair. The chart
        has a dot for each sample.
        """,
    )


@app.cell
def _(hands, sample):
    def deal(rng, samples):
        return hands.deal(rng, samples * sample).reshape(samples, -1)

    def count_pairs(samples):
        return hands.outcome(samples.reshape(-1, 8)).reshape(-1, sample).sum(axis=1)

    return count_pairs, deal


@app.cell
def _(truth, words):
    _names = f"datum.value == 112 ? '{words('Our guess', 'Прогноз')}' : '{words('Class', 'Класс')}'"
    _title = words(
        "The last 100 samples get blue dots. The line is the true chance",
        "Синие точки — последние 100 выборок, линия — точный ответ",
    )
    _x = (
        alt.X("at:Q", title=_title)
        .scale(domain=[0, 138], nice=False)
        .axis(values=[112, 132], labelExpr=_names, grid=False)
    )
    _y = (
        alt.Y("share:Q", title=words("With a pair", "С парой"))
        .scale(domain=[0, 1], clamp=True)
        .axis(format="%", tickCount=4)
    )
    _rows, _exact, _mistake = (alt.Chart(alt.NamedData(name)) for name in ("rows", "exact", "mistake"))
    _guess = alt.Chart(alt.NamedData("guess")).encode(_x, _y)
    chart = alt.layer(
        _guess.mark_rule(color=colour("mine"), strokeWidth=12).encode(y2="bottom:Q"),
        _guess.mark_text(color=colour("mine"), baseline="bottom", dy=-4).encode(text="text:N"),
        _exact.mark_rect(color=colour("unseen"), opacity=0.3).encode(_y, y2="top:Q"),
        _mistake.mark_rule(color=colour("bad"), strokeWidth=2.5, strokeDash=[7, 6]).encode(_y),
        alt.Chart({"values": [{"share": truth}]}).mark_rule(color=colour("ink"), strokeWidth=2.5).encode(_y),
        _rows.mark_circle(size=70, opacity=1).encode(_x, _y, alt.Color("paint:N", scale=None)),
    )
    return (chart,)


@app.cell
def _(answer, chart, experiment, lesson, sample, truth, words, write):
    def dots(now):
        latest = enumerate(now.outcomes[-100:].tolist(), 1)
        samples = [{"at": at, "share": pairs / sample, "paint": colour("rise")} for at, pairs in latest]
        ours = [{"at": 132, "share": now.tally[0] / sum(now.tally), "paint": colour("mine")}] if any(now.tally) else []
        guesses = [
            {
                "at": 112,
                "share": truth + miss,
                "bottom": truth - miss,
                "text": write.number(100 * miss) + words(" points each way", " в обе стороны"),
            }
            for miss in ([float(np.median(now.guesses))] if now.guesses else [])
        ]
        return {"rows": samples + ours, "guess": guesses}

    _points = write.number(100 * answer, 1)
    picture = Picture(
        chart,
        dots,
        exact=[{"share": truth - answer, "top": truth + answer}],
        mistake=[{"share": truth + sign / sample} for sign in (1, -1)],
        chances=False,
        headline=words(
            f"The grey band is the margin: {_points} points each way",
            f"Серая полоса — погрешность: {_points} пункта в обе стороны",
        ),
    )
    lesson.preview(picture, experiment)
    return (picture,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## A choice at the table

        No formula says whether a third card pays here, so a simple bot finishes the game after each turn. Both turns
        get the same shuffles, which cancels much of the luck. The shuffles are fixed, so that a printed key agrees with
        the screen.
        """,
    )


@app.cell
def _(SAMPLES, reach_slider, visit):
    _third = 44 + reach_slider.value
    _low, _high = [2, 7, 13, 14, 16, 17, 19, 21, 24, 29, 37, 40], [58, 59, 60, 65, 68, 71, 72, 74, 75, 84, 89, 91]
    _deck = {*_low, *range(45, 56), *_high} - {_third}
    view = position(tops=[99, 44, 22, 23], hand=[5, 9, _third, 64, 73, 76, 88, 95], unseen=_deck)
    turns = ["9c 5c", f"9c 5c {_third}b"]
    _both = np.random.default_rng(6).permuted(np.tile(view.unseen, (2, 1000, 1)), axis=2).astype(np.int8)

    def finish(turn, shuffles):
        after = view.after(read_turn(turn))
        return cards_left(np.hstack([np.tile(np.int8(after.hand), (1000, 1)), shuffles]), reach=1, start=after.tops)

    _stopping, _playing_on = (finish(turn, _both[0]) for turn in turns)
    # For the key: the same race when each turn gets shuffles of its own.
    _elsewhere = finish(turns[1], _both[1])
    unshared = {games: Gap.between(_stopping[:games], _elsewhere[:games]) for games in SAMPLES}
    gaps = {games: Gap.between(_stopping[:games], _playing_on[:games]) for games in SAMPLES}
    note(visit, f"Over 1,000 games, playing on saves {gaps[1000].mean:.2f} ± {gaps[1000].margin:.2f} cards.")
    return gaps, turns, unshared, view


@app.cell
def _(gaps, words):
    _title = words(
        "← Stop is ahead · lead in cards · Play on is ahead →",
        "← лучше остановиться · отрыв в картах · лучше сыграть →",
    )
    _x = alt.X("low:Q", title=_title).scale(domain=[-4, 4], clamp=True).axis(labelExpr="abs(datum.value)", tickCount=8)
    _rows = alt.Chart(alt.NamedData("rows")).encode(alt.Y("games:O", title=words("Games", "Партий")))
    _chart = alt.layer(
        alt.Chart({"values": [{"low": 0}]}).mark_rule(color=colour("ink")).encode(_x),
        _rows.mark_rule(color=colour("rise"), strokeWidth=4).encode(_x, x2="high:Q"),
        _rows.mark_circle(color=colour("rise"), size=120, opacity=1).encode(x="lead:Q"),
    )
    leads = [
        {"games": n, "lead": gap.mean, "low": gap.mean - gap.margin, "high": gap.mean + gap.margin}
        for n, gap in gaps.items()
    ]
    race = Picture(_chart, lambda now: leads, chances=False)
    return (race,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The screen

        This is what the class sees. Its own sample is the hands that it dealt in demo 1.
        """,
    )


@app.cell
def _(decision, derivation, experiment, hands, lesson, picture, question, sheet):
    lesson.show(question, experiment, picture, derivation, decision, sheet, trial=hands)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## For those who ask: when nobody knows the truth

        A sample alone can give a range that holds the true chance 19 times in 20: **Wilson's interval**. Here is one
        for each of 100 samples. The red ones miss the truth.
        """,
    )


@app.cell
def _(experiment, lesson, sample, truth):
    def intervals(now):
        ends = enumerate(wilson(pairs, sample) for pairs in now.outcomes[-100:].tolist())
        return [
            {"sample": at, "low": low, "high": high, "paint": colour("rise" if low <= truth <= high else "bad")}
            for at, (low, high) in ends
        ]

    _y = alt.Y("low:Q", title=None).axis(format="%")
    _ranges = alt.Chart(alt.NamedData("rows")).mark_rule(strokeWidth=3)
    _chart = alt.layer(
        _ranges.encode(_y, alt.Color("paint:N", scale=None), x="sample:Q", y2="high:Q"),
        alt.Chart({"values": [{"low": truth}]}).mark_rule(color=colour("ink")).encode(_y),
    )
    lesson.preview(Picture(_chart, intervals, chances=False), experiment)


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
def _(answer, lesson, sample, truth, words, write):
    _true, _example = write.percent(truth), write.number(50 - 100 * truth, 1)
    _asked = words(
        "19 samples in every 20 miss by no more than how many points?",
        "Во сколько пунктов уложится ошибка у 19 выборок из 20?",
    )
    question = Question(
        words(
            f"Of all hands, {_true} hold a pair: two cards 10 apart. We deal only {sample} hands, and call them a "
            f"sample. If 50% of these hold a pair, the sample misses {_true} by {_example} points. {_asked}",
            f"Пара, то есть две карты с разницей в 10, есть в {_true} всех рук. Сдадим только {sample} рук — это "
            f"выборка. Если пара найдётся в 50% из них, выборка ошибётся на {_example} пункта. {_asked}",
        ),
        answer,
        Scale(50, factor=100, counts=words("points", "пункты")),
        table=[CardRow(words("A hand with a pair", "Рука с парой"), [7, 16, 23, 26, 48, 59, 71, 90], [16, 26])],
        on_paper=words(
            f"A sample is {sample} hands. Its share of hands with a pair misses the true chance: 25% in place of 20% "
            f"would be a miss of 5 points. {_asked}",
            f"Выборка — это {sample} рук. Доля рук с парой в ней отличается от точной: 25% вместо 20% — это ошибка в 5 "
            f"пунктов. {_asked}",
        ),
    )
    lesson.preview(question)
    return (question,)


@app.cell(hide_code=True)
def _(lesson, truth, words, write):
    def missed(pairs, dealt):
        """A sample's miss, and its words."""
        miss, share = abs(pairs / dealt - truth), write.percent(pairs / dealt)
        points, count = write.number(100 * miss, 1), write.number(dealt)
        return miss, words(
            f"{pairs} of {count} with a pair ({share}), a miss of {points} points",
            f"с парой {pairs} из {count} ({share}), ошибка {points} пункта",
        )

    hands = replace(
        lesson.borrow(1, hand=8, reading=lambda tally: missed(tally[0], sum(tally))),
        by_hand=words(
            "Our class is one sample: everybody takes 8 cards and looks for a pair.",
            "Наш класс — одна выборка: каждый берёт 8 карт и ищет пару.",
        ),
    )
    return hands, missed


@app.cell(hide_code=True)
def _(count_pairs, deal, hands, lesson, missed, sample, truth, words, write):
    def show(cards):
        result = missed(int(count_pairs(np.array([cards]))[0]), sample)[1]
        return *hands.show(cards[-8:])[:2], words(
            f"A sample's last hand. In all, {result}.", f"Последняя рука выборки. Всего {result}."
        )

    def summary(pairs):
        misses, n = 100 * abs(pairs / sample - truth), write.number(len(pairs))
        if len(pairs) < 20:
            worst = write.number(misses.max(), 1)
            return words(
                f"{n} {plural(len(pairs), 'sample', 'samples')}, and the largest miss is {worst} points",
                f"выборок {n}, наибольшая ошибка — {worst} пункта",
            )
        usual = write.number(np.quantile(misses, 0.95, method="inverted_cdf"), 1)
        return words(
            f"{n} samples, and 19 in 20 miss by at most {usual} points",
            f"выборок {n}, у 19 из 20 ошибка до {usual} пункта",
        )

    experiment = Experiment(deal, count_pairs, groups=range(sample + 1), show=show, summary=summary, most=2000)
    lesson.preview(experiment)
    return (experiment,)


@app.cell(hide_code=True)
def _(answer, lesson, rule, sample, truth, words, write):
    _sizes, _hands = (50, 200, 800), words("hands", "рук")
    derivation = Derivation(
        [
            (
                words(
                    "The miss that 19 samples in 20 stay within is called the margin. A computer finds these margins, "
                    "in points, for other sizes.",
                    "Ошибку, в которую укладываются 19 выборок из 20, называют погрешностью. Вот она в пунктах для "
                    "других выборок.",
                ),
                r" \qquad ".join(rf"{n} \text{{ {_hands}: }} {write.tex(100 * margin(truth, n), 1)}" for n in _sizes),
            ),
            (
                words(
                    "Four times the hands give half the margin. Dividing 100 by the square root of the size gives "
                    "nearly the same numbers.",
                    "Рук вчетверо больше — погрешность вдвое меньше. Почти те же числа выйдут, если делить 100 на "
                    "корень из числа рук.",
                ),
                r" \qquad ".join(
                    rf"\frac{{100}}{{\sqrt{{{n}}}}} \approx {write.tex(100 / sqrt(n), 1)}" for n in _sizes
                ),
            ),
            (
                words(
                    f"Use this rule to estimate the margin for our {sample} hands.",
                    f"Оценим по этому правилу погрешность для наших {sample} рук.",
                ),
                rf"\frac{{100}}{{\sqrt{{{sample}}}}} \approx {write.tex(100 * rule, 1)}",
            ),
            (
                words(
                    "The estimate is close. A computer can count every possible sample, and finds this margin.",
                    "Оценка близка. Компьютер может учесть все возможные выборки и получает такую погрешность.",
                ),
                rf"\mathbf{{{write.tex(100 * answer, 1)}}} \text{{ {words('points', 'пункта')}}}",
            ),
        ],
        mistake=(
            1 / sample,
            words(
                f"“One hand is 1/{sample} of the sample, so we miss by about that much.” But luck adds up over many "
                f"hands. Divide 100 by √{sample}, and not by {sample}.",
                f"«Одна рука — это 1/{sample} выборки, примерно на столько и ошибёмся». Но случайности многих рук "
                f"складываются. Делить 100 надо на √{sample}, а не на {sample}.",
            ),
        ),
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell(hide_code=True)
def _(gaps, lesson, race, sample, turns, view, words, write):
    _stop, _play = words("Stop", "Остановиться"), words("Play on", "Сыграть ещё")

    def _lead(gap):
        leader, cards = _play if gap.mean > 0 else _stop, write.number(abs(gap.mean), 2)
        return words(f"“{leader}” left {cards} fewer cards", f"ход «{leader}» оставляет на {cards} карты меньше")

    _few, _many = gaps[sample], gaps[1000]
    _close = "" if _many.is_clear else words(", which is a toss-up", ", это почти ничья")
    decision = Decision(
        view,
        words(
            f"The aim is to end with few cards left. A computer played each choice to the end {sample} times. On "
            f"average, {_lead(_few)}. Which turn do you think is really better?",
            f"Цель — оставить поменьше карт. Компьютер доиграл эту партию по {sample} раз после каждого хода. В "
            f"среднем {_lead(_few)}. Какой ход лучше на самом деле?",
        ),
        turns={_stop: turns[0], _play: turns[1]},
        better=int(_many.mean > 0),
        why=words(
            f"Each dot is a lead, and its line is the margin. While the line crosses 0, the lead may be luck. Over "
            f"1,000 games, {_lead(_many)}{_close}.",
            f"Точка — отрыв, отрезок — погрешность. Пока отрезок задевает 0, отрыв может быть случайным. За 1000 "
            f"партий {_lead(_many)}{_close}.",
        ),
        picture=race,
    )
    lesson.preview(decision)
    return (decision,)


@app.cell(hide_code=True)
def _(answer, gaps, lesson, sample, truth, unshared, words, write):
    _half, _none = ([write.percent(end) for end in wilson(*each)] for each in ((sample // 2, sample), (0, 100)))
    _textbook, _wilson = (write.percent(coverage(kind, Fraction(1, 50), 50)) for kind in (textbook_interval, wilson))
    _same, _own = (write.number(each[1000].margin, 2) for each in (gaps, unshared))
    _usual = [pairs for pairs in range(sample + 1) if abs(pairs / sample - truth) <= answer]
    sheet = Sheet(
        [
            (
                words(
                    f"How many hands with a pair do you expect among {sample}, on average?",
                    f"Сколько рук с парой в среднем будет среди {sample}?",
                ),
                write.number(truth * sample, 1),
            ),
            (
                words(
                    "For n hands the margin is about 100/√n points. Estimate it for 100, 400 and 10,000 hands.",
                    "Для n рук погрешность — около 100/√n пунктов. Оцените её для 100, 400 и 10 000 рук.",
                ),
                "; ".join(write.number(100 / sqrt(n)) for n in (100, 400, 10_000)),
            ),
            (
                words(
                    "A poll asks 1,000 people, and 51% say yes. Can you be sure that most people would say yes?",
                    "Опросили 1000 человек, и 51% ответили «да». Можно ли быть уверенным, что так думает большинство?",
                ),
                words("No: the margin is about 3 points.", "Нет: погрешность около 3 пунктов."),
            ),
        ],
        exit=(
            words(
                "How many times as many hands do you need to halve a margin?",
                "Во сколько раз больше нужно рук, чтобы погрешность уменьшилась вдвое?",
            ),
            words("Four times.", "В четыре раза."),
        ),
        notes=[
            words(
                f"A class that misses has made no mistake. In 19 samples of 20, from {_usual[0]} to {_usual[-1]} of "
                f"the {sample} hands hold a pair.",
                f"Если результат класса отличается от точного, никто не ошибся. В 19 выборках из 20 пара есть в "
                f"{_usual[0]}–{_usual[-1]} руках из {sample}.",
            ),
            words(
                "The rule 100/√n is the textbook's 1.96 × √(p(1 − p)/n) for p near one half. A sample's share plus or "
                "minus the margin is its 95% confidence interval. For rare events the rule is too wide.",
                "Правило 100/√n — это формула 1,96 × √(p(1 − p)/n) при p около половины. Доля в выборке плюс-минус "
                "погрешность — её 95%-й доверительный интервал. Для редких событий правило завышает погрешность.",
            ),
            words(
                f"Wilson's interval works for rare events too. If half of {sample} hands hold a pair, it puts the "
                f"chance between {_half[0]} and {_half[1]}. After no wins in 100 games, it runs up to {_none[1]}. For "
                f"a chance of 2% and 50 trials, it holds the truth in {_wilson} of samples, and the textbook's in "
                f"only {_textbook}. The notebook draws it for 100 samples.",
                f"Для редких событий годится интервал Уилсона. Если пара есть в половине из {sample} рук, он идёт от "
                f"{_half[0]} до {_half[1]}, а если в 100 партиях нет побед — от 0 до {_none[1]}. При вероятности 2% и "
                f"50 испытаниях он накрывает истину в {_wilson} выборок, а интервал из учебника — лишь в {_textbook}. "
                f"В блокноте он нарисован для 100 выборок.",
            ),
            words(
                f"In the last step both turns get the same shuffles, which cancels much of the luck. Over 1,000 games, "
                f"the lead then has a margin of ± {_same} cards. If each turn gets shuffles of its own, the same race "
                f"has a margin of ± {_own}.",
                f"На последнем шаге оба хода играют одни и те же расклады, и везение почти гасится. За 1000 партий "
                f"погрешность отрыва — ± {_same} карты. Если дать каждому ходу свои расклады, она равна ± {_own}.",
            ),
        ],
    )
    lesson.preview(sheet)
    return (sheet,)


@app.cell(hide_code=True)
def _(lesson):
    lesson.about(
        """
        A simulation is a sample, and every sample misses. Here we know the truth from demo 1, so we can see by how
        much.

        The last step races two turns, and there nobody knows the truth. The coach's “Look deeper” works in just
        this way.
        """,
        """
        Моделирование — это выборка, а всякая выборка ошибается. Точный ответ известен из демонстрации 1, и видно,
        насколько.

        На последнем шаге соревнуются два хода, и точного ответа не знает никто. Так же устроен глубокий расчёт тренера.
        """,
    )


if __name__ == "__main__":
    app.run()
