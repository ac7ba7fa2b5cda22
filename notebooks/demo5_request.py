import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    # In `marimo edit`, press Run all (the ▶ at the bottom right) to see the headings, the figures and the screen.
    from fractions import Fraction
    from itertools import combinations
    from math import comb

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame import Pile, Request, Strength
    from thegame.odds.evidence import Lead
    from thegame.ui.kit import colour, note, open_visit, plural
    from thegame.ui.kit.classroom import (
        CardRow,
        Decision,
        Derivation,
        Experiment,
        Lesson,
        Picture,
        Question,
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
        title=words("What does a partner's request tell me?", "О чём говорит просьба напарника?"),
        topic=words("Conditional probability, by counting deals", "Условная вероятность через подсчёт раздач"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        A partner asks you not to play on a pile. This notebook works out how likely it is that they hold the pile's
        trick card, by keeping only the deals in which they would ask.
        """,
    )


@app.cell
def _(lesson, words):
    unseen_slider = mo.ui.slider(
        **lesson.setting("unseen", range(20, 86, 5), 60, words("Still to come", "Ещё не вышло"))
    )
    couples_slider = mo.ui.slider(**lesson.setting("close", range(1, 10), 5, words("Couples", "Связок")))
    _detour = words("The jump on pile C", "Прыжок в стопке C")
    detour_slider = mo.ui.slider(**lesson.setting("detour", [3, 5, 6, 8, 12], 6, _detour, "decision"))
    lesson.sliders(unseen=unseen_slider, close=couples_slider, detour=detour_slider)
    return couples_slider, detour_slider, unseen_slider


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The formula

        A rising pile shows 47. Like our bots, the partner asks when holding 37, or both cards of a **couple**: the
        pile's next two cards, or two that end below 47, such as 56 and then 46. Bayes' rule compares these two causes.
        """,
    )


@app.function
def causes(unseen, hand, couples):
    """The chances that the partner holds the trick card, and that they hold a couple without it."""
    with_couple = 0
    # Add the hands with one couple, take off those with two, add those with three, and so on.
    for n in range(1, len(couples) + 1):
        for chosen in combinations(couples, n):
            if (fixed := len(set().union(*chosen))) <= hand:
                with_couple += (-1) ** (n + 1) * comb(unseen - 1 - fixed, hand - fixed)
    return Fraction(hand, unseen), Fraction(with_couple, comb(unseen, hand))


@app.cell
def _(couples_slider, unseen_slider, visit):
    COUPLES = [(48, 49), *((card, card - 10) for card in range(56, 48, -1))]
    unseen, couples = unseen_slider.value, COUPLES[: couples_slider.value]
    with_37, without_37 = causes(unseen, 7, couples)
    answer = with_37 / (with_37 + without_37)
    note(visit, f"A request raises the chance of 37 from {float(with_37):.1%} to **{float(answer):.1%}**.")
    return COUPLES, answer, couples, unseen, with_37, without_37


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The simulation

        The computer deals the partner's hand, and sorts the deals by what the partner does. The other cards are any
        that complete no further couple.
        """,
    )


@app.cell
def _(couples, unseen):
    reasons = sorted({37}.union(*couples))
    _far = np.random.default_rng(5).permutation([*range(2, 37), *range(57, 100)]).tolist()
    unseen_cards = [*reasons, *_far, *(card for card in range(50, 57) if card not in reasons)][:unseen]

    def deal(rng, deals):
        return rng.permuted(np.tile(unseen_cards, (deals, 1)), axis=1)[:, :7]

    def behaviour(hands):
        """0 asks with 37, 1 asks without it, and 2 stays silent."""
        holds = {card: (hands == card).any(axis=1) for card in reasons}
        has_couple = np.any([holds[first] & holds[second] for first, second in couples], axis=0)
        return np.select([holds[37], has_couple], [0, 1], 2)

    return behaviour, deal


@app.cell
def _(words):
    _title = words(
        "A dot is a deal. The bar is the share of requests with 37", "Точка — раздача. Столбик — доля просьб с 37"
    )
    _x = (
        alt.X("x:Q", title=_title)
        .scale(domain=[0, 118], nice=False)
        .axis(values=[], domain=False, grid=False, titleAnchor="start")
    )
    _y = (
        alt.Y("y:Q", title=None)
        .scale(domain=[0, 1])
        .axis(format="%", values=[0, 0.5, 1], grid=False, domain=False, ticks=False, offset=alt.expr("-0.89 * width"))
    )
    _bands = alt.Chart(alt.NamedData("rows")).encode(_x, _y)
    _dots = (
        _bands.transform_calculate(dot="sequence(datum.dots)")
        .transform_flatten(["dot"])
        .transform_calculate(
            x="(floor(datum.dot / datum.deep) + 0.5) * 100 / datum.wide",
            y="datum.y - (datum.dot % datum.deep + 0.5) * 0.19 / datum.deep",
        )
        .mark_circle(size=alt.expr("pow(min(height * 0.17 / datum.deep, width * 0.7 / datum.wide), 2)"), opacity=1)
        .encode(color=alt.Color("paint:N", scale=None))
    )
    _share = alt.Chart(alt.NamedData("share")).mark_bar(color=colour("rise"), width=alt.expr("width / 14"))
    chart = (
        _dots + _bands.mark_text(align="left", baseline="bottom", dx=4).encode(text="text:N") + _share.encode(_x, _y)
    )
    return (chart,)


@app.cell
def _(chart, experiment, lesson, write):
    def bands(now):
        tally, dealt = experiment.tally(now.outcomes), len(now.outcomes)
        deep, wide = (1, 32) if dealt <= 32 else (2, 50) if dealt <= 100 else (8, 125)
        groups, requests = zip(experiment.groups, tally, ["rise", "fall", "unseen"], strict=True), sum(tally[:2])
        return {
            "rows": [
                {"x": 0, "y": 0.87 - index / 3, "deep": deep, "wide": wide, "paint": colour(paint)}
                # Past a thousand deals, a dot stands for several.
                | {"text": f"{name}: {write.number(count)}", "dots": round(count * min(1, 1000 / max(dealt, 1)))}
                for index, (name, count, paint) in enumerate(groups)
            ],
            "share": [{"x": 111, "y": tally[0] / requests}] if requests else [],
        }

    picture = Picture(chart, bands, level_from=0.89)
    lesson.preview(picture, experiment)
    return (picture,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## A choice at the table

        Playing on the pile costs your own jump, and also the 10 that the partner's trick would have won back, if they
        hold 37.
        """,
    )


@app.cell
def _(COUPLES, detour_slider, visit):
    detour = detour_slider.value
    _low = [4, *range(6, 13), 15, 16, 17, 18, 20, 23, 24, 25, 26, 29, 31, 32, 36, 37, 43, 44, 45, 46, 48, 49]
    _high = [53, 54, 55, 56, 61, 63, 65, 66, 67, 70, 71, 73, 74, 75, 76, *range(78, 90), 92, 94, 95, 96, 97, 98]
    asked = position(
        players=2,
        tops=[47, 58, 90, 35],
        hand=[2, 5, 21, 27, 50, 59, 90 - detour],
        unseen=set(_low + _high) - {90 - detour},
        requests=[Request(2, Strength.KEEP_OFF, Pile.A)],
    )
    _causes = causes(len(asked.unseen), 7, [couple for couple in COUPLES if set(couple) <= set(asked.unseen)])
    has_37 = _causes[0] / sum(_causes)
    cost = (50 - 47) + has_37 * 10
    note(visit, f"Playing 50 on the pile costs {float(cost):.1f} on average, and the other pile costs {detour}.")
    return asked, cost, detour, has_37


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
def _(answer, couples, unseen, lesson, words):
    trick_row = CardRow(words("Trick card", "Карта отката"), [37], [37])
    couple_rows = [CardRow(words("Couple", "Связка"), couple) for couple in couples]
    question = Question(
        words(
            f"Your partner holds 7 of the {unseen} cards still to come. They ask you to keep off this pile if they "
            f"hold 37, which moves it back by 10, or both cards of one couple above. Otherwise they stay silent. You "
            f"hear this request. What is the chance that they hold 37?",
            f"У напарника 7 из {unseen} ещё не вышедших карт. Он просит «Не трогай стопку!», когда у него есть 37 "
            f"(откат на 10 назад) или обе карты одной из этих связок, а иначе молчит. Он попросил. Какова вероятность, "
            f"что у него 37?",
        ),
        answer,
        table=[CardRow(words("The pile ↑", "Стопка ↑"), [47]), trick_row, *couple_rows],
    )
    lesson.preview(question)
    return couple_rows, question, trick_row


@app.cell(hide_code=True)
def _(behaviour, couples, deal, unseen, lesson, words, write):
    def show(cards):
        if 37 in cards:
            return (
                sorted(cards),
                [37],
                words(
                    "Your partner holds 37, and so asks you to keep off.",
                    "У напарника есть 37, и он просит не трогать стопку.",
                ),
            )
        if held := [card for couple in couples if set(couple) <= set(cards) for card in couple]:
            return (
                sorted(cards),
                held,
                words(
                    "Your partner holds a couple, and so asks without 37.",
                    "У напарника связка, и он просит, хотя 37 у него нет.",
                ),
            )
        return (
            sorted(cards),
            [],
            words(
                "Your partner has no 37 and no couple, and stays silent.",
                "У напарника нет ни 37, ни связки, и он молчит.",
            ),
        )

    def among_requests(tally):
        if not (requests := tally[0] + tally[1]):
            return None, words("no request yet", "просьб пока не было")
        share, hits, total = write.percent(tally[0] / requests, 0), write.number(tally[0]), write.number(requests)
        return tally[0] / requests, words(
            f"{total} {plural(requests, 'request', 'requests')}, {hits} of them with card 37 ({share})",
            f"просьб {total}, из них с картой 37 — {hits} ({share})",
        )

    experiment = Experiment(
        deal,
        behaviour,
        groups=[
            words("Asks, with 37", "Просит, 37 есть"),
            words("Asks, without 37", "Просит, 37 нет"),
            words("Stays silent", "Молчит"),
        ],
        show=show,
        reading=among_requests,
        by_hand=words(
            f"Shuffle {unseen} cards, with 37 and the couples among them. Deal 7.",
            f"Перетасуйте {unseen} карт, среди которых 37 и связки. Сдайте 7.",
        ),
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell(hide_code=True)
def _(unseen, with_37, without_37):
    # The class counts whole deals out of a thousand.
    counts = round(1000 * with_37), round(1000 * without_37)
    one_couple = round(float(1000 * causes(unseen, 7, [(48, 49)])[1]), 1)
    return counts, one_couple


@app.cell(hide_code=True)
def _(answer, counts, couple_rows, unseen, lesson, one_couple, trick_row, words, write):
    _with, _without = counts
    _n, _one = len(couple_rows), write.tex(one_couple, 1)
    _twice = round(_n * one_couple - _without, 1)
    _less = f" - {write.tex(_twice, 1)} = " if _twice >= 1 else r" \approx "
    derivation = Derivation(
        [
            (
                words(
                    f"Imagine 1,000 deals. Your partner gets 7 of the {unseen} cards. In how many deals is 37 one of "
                    f"them? These are requests with 37.",
                    f"Представим 1000 раздач. Напарник получает 7 карт из {unseen}. В скольких раздачах среди них есть "
                    f"37? Это просьбы с 37.",
                ),
                rf"{write.tex(1000)} \times \frac{{7}}{{{unseen}}} \approx {_with}",
            ),
            (
                words(
                    "A couple needs two cards, so it is rarer. In how many deals does your partner get 48, and also "
                    "49, but not 37?",
                    "Для связки нужны две карты, поэтому она реже. В скольких раздачах у напарника есть 48, есть 49, "
                    "но нет 37?",
                ),
                rf"{write.tex(1000)} \times \frac{{7}}{{{unseen}}} \times \frac{{6}}{{{unseen - 1}}} \times "
                rf"\frac{{{unseen - 7}}}{{{unseen - 2}}} \approx {_one}",
            ),
            (
                words(
                    "Each couple is just as likely. Add them up, counting a hand with several couples only once. These "
                    "are requests without 37.",
                    "Все связки равновероятны. Сложим их, считая руку с несколькими связками один раз. Это просьбы без "
                    "37.",
                ),
                rf"{_n} \times {_one}{_less}{_without}",
            ),
            (
                words(
                    "You heard a request, so forget the silent deals. What share of the requests come with 37?",
                    "Просьба прозвучала, поэтому раздачи с молчанием не в счёт. Какая доля просьб приходится на 37?",
                ),
                rf"\frac{{{_with}}}{{{_with} + {_without}}} \approx {write.tex(write.percent(_with / sum(counts)))} "
                rf"\qquad "
                rf"\text{{{words('with no rounding', 'без округлений')}: }} "
                rf"\mathbf{{{write.tex(write.percent(answer))}}}",
            ),
        ],
        mistake=(
            1,
            words(
                "“With 37 they always ask, so a request means 37.” That turns the rule round. Every 37 brings a "
                "request, but some requests come from couples.",
                "«С 37 он всегда просит. Значит, раз просит, у него 37». Но в обратную сторону правило не работает: "
                "просят и из-за связок.",
            ),
        ),
        tables={1: [trick_row], 2: couple_rows[:1], 3: couple_rows},
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell(hide_code=True)
def _(asked, cost, detour, has_37, lesson, words, write):
    _chance = write.percent(has_37, 0)
    _sum = f"3 + {_chance} × 10 ≈ {write.number(cost, 1)}".replace(" ", "\u00a0")
    decision = Decision(
        asked,
        words(
            f"Your partner asks you to keep off pile A. Your 50 there uses up 3 steps of room, and 10 more are lost if "
            f"it blocks your partner's 37. Your {90 - detour} on pile C uses up {detour}. Which loses less room on "
            f"average?",
            f"Напарник просит не трогать стопку A. Ваша 50 сдвинет её на 3, а если у него 37, пропадёт ещё и откат на "
            f"10. Карта {90 - detour} сдвинет стопку C на {detour}. Где потери меньше?",
        ),
        turns={words("Play on A", "Сыграть на A"): "59b 50a", words("Keep off", "Уступить"): f"59b {90 - detour}c"},
        better=1 if detour < cost else 0,
        why=words(
            f"After the request, the chance of 37 is {_chance}. So pile A loses {_sum} on average, and pile C loses "
            f"{detour}.",
            f"После просьбы вероятность 37 равна {_chance}. Значит, на A вы теряете в среднем {_sum}, а на C — "
            f"{detour}.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell(hide_code=True)
def _(answer, counts, lesson, with_37, words, write):
    _with, _without = counts
    _silent = 1000 - _with - _without
    _mine = (23, 35, 41, 52, 60, 68, 77)
    _lead = Lead.against(_mine, 12)
    _careful, _random = write.percent(_lead.if_careful, 2), write.percent(_lead.if_random, 2)
    _before, _after = write.percent(Fraction(6, len(_lead.unseen) - 1)), write.percent(_lead.holds(95))
    sheet = Sheet(
        [
            (
                words(
                    "In about how many of 1,000 deals does your partner hold 37?",
                    "Примерно в скольких раздачах из 1000 у напарника есть 37?",
                ),
                str(_with),
            ),
            (
                words(
                    f"Your partner stays silent in about {_silent} of the 1,000 deals. In how many do they ask without "
                    f"37?",
                    f"Раздач, где напарник молчит, около {_silent} из 1000. В скольких он просит, не имея 37?",
                ),
                str(_without),
            ),
            (
                words("What share of the requests come with 37?", "Какая доля просьб приходится на 37?"),
                f"{_with}/{sum(counts)} ≈ {write.percent(_with / sum(counts))}",
            ),
            (
                words(
                    "Your partner stays silent. What is the chance of 37 now?",
                    "Напарник молчит. Какова теперь вероятность, что у него 37?",
                ),
                words("Zero: with 37 they would have asked.", "Ноль: с 37 он бы попросил."),
            ),
        ],
        exit=(
            words(
                "Another partner asks in 400 of 1,000 deals, and holds 37 in 100 of those. You hear a request. What is "
                "the chance of 37?",
                "Другой напарник просит в 400 раздачах из 1000, и в 100 из них у него 37. Он попросил. Какова "
                "вероятность, что у него 37?",
            ),
            write.exactly(Fraction(100, 400)),
        ),
        notes=[
            words(
                f"This is Bayes' rule. A request raises the chance of 37 from {write.percent(with_37)} to "
                f"{write.percent(answer)}. The partner asks by our bots' rule and holds a randomly dealt hand. A "
                f"person who asks more readily tells you less.",
                f"Это формула Байеса. Просьба повышает вероятность 37 с {write.percent(with_37)} до "
                f"{write.percent(answer)}. Напарник просит по правилу наших ботов, а рука у него случайная. Чем "
                f"охотнее человек просит, тем меньше вы узнаёте.",
            ),
            words(
                f"A partner's first card is a clue too. Suppose that you hold {write.listing(_mine)}. Half of all "
                f"partners are careful and start with their smallest jump (the low card on a tie), and half start with "
                f"any card. Yours starts with 12. A careful partner does that in {_careful} of deals, and the other "
                f"kind in {_random}. So yours is careful with a chance of {write.percent(_lead.careful)}. A careful "
                f"one would have played 95 first, so the chance that yours holds 95 falls from {_before} to {_after}.",
                f"Первая карта напарника — тоже подсказка. Пусть у вас {write.listing(_mine)}. Половина напарников "
                f"осторожны и начинают с наименьшего прыжка (при равенстве — с младшей карты), остальные ходят наугад. "
                f"Ваш начал с 12. Осторожный делает так в {_careful} раздач, а беспечный — в {_random}. Значит, ваш "
                f"осторожен с вероятностью {write.percent(_lead.careful)}. Осторожный сыграл бы сначала 95, поэтому "
                f"вероятность, что она у него есть, падает с {_before} до {_after}.",
            ),
        ],
    )
    lesson.preview(sheet)
    return (sheet,)


@app.cell(hide_code=True)
def _(lesson):
    lesson.about(
        """
        Partners may not name their cards, but they may ask you to keep off a pile. A **couple** is two cards that suit
        the pile well: its next two cards, or two that make a backward trick on it.

        Give your partner more couples, and see what a request tells you then.
        """,
        """
        Называть свои карты напарникам нельзя, зато можно попросить не трогать стопку. **Связка** — две карты, которые
        хорошо на неё ложатся: две ближайшие или две, дающие откат.

        Добавьте связок и проверьте, о чём тогда говорит просьба.
        """,
    )


if __name__ == "__main__":
    app.run()
