import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    from fractions import Fraction

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame.engine.notation import read_turn
    from thegame.odds import wilson
    from thegame.odds.pairs import pair_chance
    from thegame.odds.race import Gap, cards_left
    from thegame.odds.sampling import binomial, coverage, margin, textbook_interval, usual_hits
    from thegame.ui.kit import colour, design, open_visit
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
        title=words("How far can we trust a simulation?", "Насколько можно верить моделированию?"),
        topic=words("Large numbers, intervals and a fair race", "Закон больших чисел, интервалы и честное сравнение"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell
def _(lesson, words):
    SAMPLES = [10, 30, 100, 400, 1000]
    sample_slider = mo.ui.slider(**lesson.setting("sample", SAMPLES, 30, words("Deals in a sample", "Раздач"), "both"))
    reach_slider = mo.ui.slider(
        **lesson.setting("reach", range(1, 9), 3, words("Extra jump", "Лишний прыжок"), "decision")
    )
    lesson.sliders(sample=sample_slider, reach=reach_slider)
    return SAMPLES, reach_slider, sample_slider


@app.cell
def _(lesson, sample_slider, words, write):
    # Predict
    sample, truth = sample_slider.value, float(pair_chance(8))
    answer = margin(truth, sample)
    _asked = words(
        "Within how many percentage points do 19 samples out of 20 land?",
        "В пределах скольких процентных пунктов от истины окажутся 19 выборок из 20?",
    )
    question = Question(
        words(
            f"Of all hands, {write.percent(truth)} hold a pair. You deal a sample of {sample}, and its share misses "
            f"that figure. {_asked}",
            f"Пара есть в {write.percent(truth)} всех рук. В выборке из {sample} раздач доля выйдет немного другой. "
            f"{_asked}",
        ),
        answer,
        Scale(50, factor=100),
        on_paper=words(
            f"You deal a sample of {sample} hands, and its share of pairs misses the true chance. {_asked}",
            f"В выборке из {sample} раздач доля рук с парой отличается от истинной вероятности. {_asked}",
        ),
    )
    lesson.preview(question)
    return answer, question, sample, truth


@app.cell
def _(lesson, truth, words, write):
    # Try: the class's own sample is the one that it dealt in demo 1.
    def off_by(tally):
        miss, share = abs(tally[0] / sum(tally) - truth), write.share(tally[0], sum(tally))
        points = write.number(100 * miss, 1)
        return miss, words(f"{share}, off by {points} points", f"{share}, отклонение {points} п. п.")

    hands = lesson.borrow(1, hand=8, reading=off_by)
    return (hands,)


@app.cell
def _(hands, lesson, sample, truth, words, write):
    # Simulate. Here one deal is a whole sample of hands, and its outcome is how many of them hold a pair.
    def deal(rng, samples):
        return hands.deal(rng, samples * sample).reshape(samples, -1)

    def pairs(samples):
        return hands.outcome(samples.reshape(-1, 8)).reshape(-1, sample).sum(axis=1)

    def show(cards):
        share = write.share(int(pairs(np.array([cards]))[0]), sample)
        verdict = words(f"Its last hand. Pairs: {share}.", f"Последняя рука выборки. Пар: {share}.")
        return *hands.show(cards[-8:])[:2], verdict

    intervals = np.array([wilson(hits, sample) for hits in range(sample + 1)])
    covers = (intervals[:, 0] <= truth) & (truth <= intervals[:, 1])

    def summary(hits):
        share = write.share(int(covers[hits].sum()), len(hits))
        miss = write.number(100 * np.quantile(abs(hits / sample - truth), 0.95), 1)
        return words(f"{share} hit; 19 in 20 within ± {miss}", f"попали {share}; 19 из 20 — в ± {miss}")

    experiment = Experiment(deal, pairs, groups=range(sample + 1), show=show, summary=summary, most=2000)
    lesson.preview(experiment)
    return covers, experiment, intervals


@app.cell
def _(
    answer,
    covers,
    experiment,
    intervals,
    lesson,
    sample,
    truth,
    visit,
    words,
    write,
):
    @design
    def stacked_intervals():
        names = f"datum.value == 112 ? '{visit.words('Guesses', 'Прогнозы')}' : '{visit.words('Class', 'Класс')}'"
        x = alt.X(
            "at:Q", title=visit.words("The latest 100 samples; ○ marks a miss", "Последние 100 выборок; ○ — промах")
        )
        x = x.scale(domain=[0, 138], nice=False).axis(values=[112, 132], labelExpr=names, grid=False)
        y = (
            alt.Y("share:Q", title=None)
            .scale(domain=[0, 1], clamp=True)
            .axis(format="%", values=[0, 0.25, 0.5, 0.75, 1])
        )
        paint = alt.Color("paint:N", scale=None)
        rows, exact, mistake = (alt.Chart(alt.NamedData(name)) for name in ("rows", "exact", "mistake"))
        return alt.layer(
            exact.mark_rect(color=colour("unseen"), opacity=0.3).encode(y, y2="top:Q"),
            mistake.mark_rule(color=colour("bad"), strokeWidth=2.5, strokeDash=[7, 6]).encode(y),
            rows.mark_rule(strokeWidth=alt.expr("datum.big ? 3 : 1.2")).encode(x, alt.Y("low:Q"), paint, y2="high:Q"),
            rows.mark_point(
                size=alt.expr("datum.big ? 90 : 14"), fill=alt.expr("datum.missed ? 'white' : datum.paint"), opacity=1
            ).encode(x, y, paint),
            alt.Chart({"values": [{"share": truth}]}).mark_rule(color=colour("ink"), strokeWidth=2.5).encode(y),
        )

    def latest(now):
        rows = [
            {"at": at, "share": hits / sample, "low": intervals[hits, 0], "high": intervals[hits, 1]}
            | {"missed": (missed := not covers[hits]), "big": missed, "paint": colour("fall" if missed else "rise")}
            for at, hits in enumerate(now.outcomes[-100:].tolist(), 1)
        ]
        ours = {"big": True, "paint": colour("mine")}
        rows += [
            ours | {"at": 108 + 2 * (at % 5), "share": truth + sign * guess}
            for at, guess in enumerate(now.guesses)
            for sign in (1, -1)
        ]
        if dealt := sum(now.tally):
            low, high = wilson(now.tally[0], dealt)
            rows.append(ours | {"at": 132, "share": now.tally[0] / dealt, "low": low, "high": high})
        return rows

    picture = Picture(
        stacked_intervals(),
        latest,
        exact=[{"share": truth - answer, "top": truth + answer}],
        mistake=[{"share": truth + sign / sample} for sign in (1, -1)],
        chances=False,
        headline=words("Margin: ± ", "Погрешность: ± ") + write.number(100 * answer, 1),
    )
    lesson.preview(picture, experiment)
    return (picture,)


@app.cell
def _(answer, lesson, sample, truth, words, write):
    # Derive
    _variance, _z, _points = write.tex(truth * (1 - truth), 4), write.tex(1.96, 2), write.tex(100 * answer, 1)
    derivation = Derivation(
        [
            (
                words(
                    "Score 1 for a hand with a pair, and otherwise 0. The variance is p(1 − p).",
                    "Запишем 1 за руку с парой и 0 за руку без пары. Дисперсия этой величины равна p(1 − p).",
                ),
                rf"{write.tex(truth, 3)} \times {write.tex(1 - truth, 3)} \approx {_variance}",
            ),
            (
                words(
                    "A share is the mean of n such scores, so its standard deviation shrinks with the root of n.",
                    "Доля — среднее n таких величин, и её стандартное отклонение убывает как корень из n.",
                ),
                r"\sigma = \sqrt{\frac{p(1 - p)}{n}}",
            ),
            (
                words(
                    "Shares pile up in a bell shape, and about 19 in 20 land within 1.96 deviations.",
                    "Доли ложатся колоколом, и примерно 19 из 20 — не дальше 1,96 стандартного отклонения.",
                ),
                rf"\pm {_z} \, \sigma",
            ),
            (
                words(
                    "This is the margin, by the normal approximation. Four times the deals halve it.",
                    "Это погрешность в нормальном приближении. Вчетверо больше раздач — и она вдвое меньше.",
                ),
                rf"{_z} \times \sqrt{{\frac{{{_variance}}}{{{sample}}}}} \approx \mathbf{{{_points}}}"
                rf"\text{{ {words('points', 'п. п.')}}}",
            ),
        ],
        mistake=(
            1 / sample,
            words(
                f"“Each hand is 1/{sample} of the sample, so we are off by about that much.” But errors shrink with "
                "the root of n, not with n: ten times the precision takes a hundred times the deals.",
                f"«Одна рука — это 1/{sample} выборки, примерно на столько и ошибёмся». Но ошибка убывает как корень "
                "из n: чтобы стать в 10 раз точнее, нужно в 100 раз больше раздач.",
            ),
        ),
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell
def _(SAMPLES, reach_slider, words):
    # Decide. No formula says whether a third card pays here, so race the two turns: shuffle the deck, and let a simple
    # bot finish each game. The shuffles are fixed, so that a printed key agrees with the screen.
    _third = 44 + reach_slider.value
    _deck = [
        2,
        7,
        13,
        14,
        16,
        17,
        19,
        21,
        24,
        29,
        37,
        40,
        *range(45, 56),
        58,
        59,
        60,
        65,
        68,
        71,
        72,
        74,
        75,
        84,
        89,
        91,
    ]
    view = position(tops=[99, 44, 22, 23], hand=[5, 9, _third, 64, 73, 76, 88, 95], unseen=set(_deck) - {_third})
    turns = {words("Stop", "Остановиться"): "9c 5c", words("Play on", "Сыграть ещё"): f"9c 5c {_third}b"}
    _shuffles, _others = np.random.default_rng(6).permuted(np.tile(view.unseen, (2, 1000, 1)), axis=2).astype(np.int8)

    def finish(turn, shuffles):
        after = view.after(read_turn(turn))
        return cards_left(np.hstack([np.tile(np.int8(after.hand), (1000, 1)), shuffles]), reach=1, start=after.tops)

    _stopping, _playing_on = (finish(turn, _shuffles) for turn in turns.values())
    _elsewhere = finish([*turns.values()][1], _others)
    same = {deals: Gap.between(_stopping[:deals], _playing_on[:deals]) for deals in SAMPLES}
    different = {deals: Gap.between(_stopping[:deals], _elsewhere[:deals]) for deals in SAMPLES}
    return different, same, turns, view


@app.cell
def _(
    SAMPLES,
    different,
    lesson,
    same,
    sample,
    turns,
    view,
    visit,
    words,
    write,
):
    @design
    def race():
        title = visit.words(
            "← stopping leads · gap in cards · playing on leads →", "← лучше стоп · разрыв в картах · лучше сыграть →"
        )
        x = (
            alt.X("low:Q", title=title)
            .scale(domain=[-6, 6], clamp=True)
            .axis(labelExpr="abs(datum.value)", tickCount=8)
        )
        rows = alt.Chart(alt.NamedData("rows")).encode(
            alt.Y("deals:O", title=visit.words("Deals", "Раздачи")),
            alt.YOffset("shared:N", sort="descending"),
            alt.Color("paint:N", scale=None),
        )
        zero = alt.Chart({"values": [{"low": 0}]}).mark_rule(color=colour("ink")).encode(x)
        return zero + rows.mark_rule(strokeWidth=4).encode(x, x2="high:Q") + rows.mark_circle(size=90).encode(x="gap:Q")

    def gaps(_now):
        return [
            {
                "deals": deals,
                "shared": shared,
                "gap": gap.mean,
                "low": gap.mean - gap.margin,
                "high": gap.mean + gap.margin,
            }
            | {"paint": colour("rise" if shared else "fall")}
            for shared, by_deals in ((True, same), (False, different))
            for deals, gap in by_deals.items()
        ]

    def lead(gap):
        leader = words("playing on", "«сыграть»") if gap.mean > 0 else words("stopping", "«остановиться»")
        return words(f"{leader} leads by ", f"{leader} впереди на ") + write.number(abs(gap.mean), 2)

    _few, _many = same[sample], same[SAMPLES[-1]]
    _trust = words("clear", "это надёжно") if _few.is_clear else words("too early to tell", "судить рано")
    _close = "" if _many.is_clear else words(", a toss-up", ", почти ничья")
    _whole = words("Over 1,000 deals ", "За 1000 раздач ") + f"{lead(_many)} ± {write.number(_many.margin, 2)}{_close}."
    decision = Decision(
        view,
        words(
            f"A bot finished the game after each turn, on the same {sample} shuffles: {lead(_few)} cards. Do you "
            "trust that?",
            f"После каждого хода бот доиграл одни и те же {sample} раскладов: {lead(_few)} карты. Верите?",
        ),
        turns=turns,
        better=int(_many.mean > 0),
        why=words(f"Over {sample} the margin is ", f"За {sample} раздач погрешность ")
        + f"± {write.number(_few.margin, 2)}: {_trust}. {_whole * (sample < SAMPLES[-1])} "
        + words(
            "Shared deals (blue) cancel luck that different ones (orange) keep.",
            "Общие раздачи (синие) гасят везение, разные (оранжевые) — нет.",
        ),
        picture=Picture(race(), gaps, chances=False),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell
def _(lesson, sample, truth, words, write):
    # On paper
    _usual, _rare = usual_hits(pair_chance(8), sample), Fraction(1, 50)
    _how_usual = write.percent(binomial(pair_chance(8), sample, _usual))
    _textbook, _wilson = (write.percent(coverage(kind, _rare, 50)) for kind in (textbook_interval, wilson))
    _no_wins, _just_95 = write.percent(wilson(0, 100)[1]), write.percent(binomial(Fraction(19, 20), 100, [95]), 0)
    _hundred, _four_hundred, _myriad = (write.number(100 * margin(truth, n), 1) for n in (100, 400, 10_000))
    sheet = Sheet(
        [
            (
                words(
                    "How many hands with a pair do you expect in your sample?",
                    "Сколько рук с парой в среднем будет в вашей выборке?",
                ),
                write.number(truth * sample, 1),
            ),
            (
                words(
                    "The margin is 1.96 × √(p(1 − p)/n). Find it, in points, for 100, 400 and 10,000 deals.",
                    "Погрешность равна 1,96 × √(p(1 − p)/n). Найдите её в процентных пунктах для 100, 400 и 10 000 "
                    "раздач.",
                ),
                f"{_hundred}; {_four_hundred}; {_myriad}",
            ),
            (
                words(
                    "Of 100 such intervals, will exactly 95 contain the truth?",
                    "Верно ли, что из 100 таких интервалов истину накроют ровно 95?",
                ),
                words(
                    "No, that count is random too. Even if each has a chance of just 95%, exactly 95 hit only "
                    f"{_just_95} of the time.",
                    "Нет, это число тоже случайно. Даже если у каждого интервала вероятность ровно 95%, ровно 95 "
                    f"попаданий бывает лишь в {_just_95} случаев.",
                ),
            ),
        ],
        exit=(
            words(
                "How many times more deals do you need to halve a margin?",
                "Во сколько раз больше нужно раздач, чтобы погрешность уменьшилась вдвое?",
            ),
            words("Four times.", "В четыре раза."),
        ),
        notes=[
            words(
                f"A class that misses has made no mistake. Of {sample} hands, between {_usual[0]} and {_usual[-1]} "
                f"hold a pair {_how_usual} of the time.",
                f"Если результат класса отличается от точного, никто не ошибся. С вероятностью {_how_usual} из "
                f"{sample} рук пару содержат от {_usual[0]} до {_usual[-1]}.",
            ),
            words(
                "The chart draws Wilson's intervals, because the textbook formula fails for rare events. With a "
                f"chance of 2% and 50 trials it contains the truth {_textbook} of the time, and Wilson's {_wilson}. "
                f"For no wins in 100 games, Wilson's runs from 0 to {_no_wins}.",
                "На графике интервалы Уилсона, потому что формула из учебника подводит для редких событий. При "
                f"вероятности 2% и 50 испытаниях она накрывает истину в {_textbook} случаев, а интервал Уилсона — в "
                f"{_wilson}. Если в 100 партиях нет ни одной победы, интервал Уилсона — от 0 до {_no_wins}.",
            ),
        ],
    )
    lesson.preview(sheet)
    return (sheet,)


@app.cell
def _(
    decision,
    derivation,
    experiment,
    hands,
    lesson,
    picture,
    question,
    sheet,
):
    lesson.show(question, experiment, picture, derivation, decision, sheet, trial=hands)


@app.cell
def _(lesson):
    lesson.about(
        """
        A simulation is a sample, and every sample misses. Here we know the truth from demo 1, so we can see by how
        much. Each line in the chart is one sample with its **95% confidence interval**.

        The last step races two turns, and there nobody knows the truth. Enlarge the sample until the winner is clear.
        The coach's deep analysis works in just this way.
        """,
        """
        Моделирование — это выборка, а всякая выборка ошибается. Здесь истина известна из задачи 1, и мы можем увидеть,
        насколько. Каждый отрезок на графике — одна выборка с её **95%-м доверительным интервалом**.

        На последнем шаге соревнуются два хода, и истины не знает никто. Увеличивайте выборку, пока не определится
        победитель. Так же устроен глубокий анализ тренера.
        """,
    )


if __name__ == "__main__":
    app.run()
