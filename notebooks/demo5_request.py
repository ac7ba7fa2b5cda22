import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    from fractions import Fraction

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame import Pile, Request, Strength
    from thegame.odds.evidence import Lead, asking
    from thegame.ui.kit import colour, design, open_visit
    from thegame.ui.kit.classroom import Decision, Derivation, Experiment, Lesson, Picture, Question, Sheet, position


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
        title=words("What does a partner's request tell me?", "О чём говорит просьба напарника?"),
        topic=words("Bayes' rule, with natural frequencies", "Формула Байеса на языке частот"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell
def _(lesson, words):
    unseen_slider = mo.ui.slider(
        **lesson.setting("unseen", range(20, 86, 5), 60, words("Unseen cards", "Невышедших карт"))
    )
    close_slider = mo.ui.slider(**lesson.setting("close", range(1, 10), 5, words("Couples", "Связок")))
    _detour = words("The detour's jump", "Прыжок в обход")
    detour_slider = mo.ui.slider(**lesson.setting("detour", [3, 5, 6, 8, 12], 6, _detour, "decision"))
    lesson.sliders(unseen=unseen_slider, close=close_slider, detour=detour_slider)
    return close_slider, detour_slider, unseen_slider


@app.cell
def _(close_slider, lesson, unseen_slider, words):
    # Predict. Our bots ask to keep off a rising 47 if they hold its next two cards, or can leave it further back: with
    # 37, or with a couple such as 56 and then 46. The slider says how many such couples are still unseen.
    COUPLES = [(48, 49), *((card, card - 10) for card in range(56, 48, -1))]
    unseen, couples = unseen_slider.value, COUPLES[: close_slider.value]
    chances = asking(unseen, 7, couples)
    _named = [f"{first}+{second}" for first, second in couples]
    _listed = ", ".join(_named if len(_named) <= 5 else [*_named[:2], "…", _named[-1]])
    question = Question(
        words(
            f"A rising pile shows 47. Your partner, who holds 7 of the {unseen} cards that you cannot see, asks you to "
            "keep off it. What is the chance that they hold the backward card, 37?",
            f"На возрастающей стопке лежит 47. У напарника 7 из {unseen} невышедших карт, и он просит не трогать "
            "эту стопку. Какова вероятность, что у него карта для отката, 37?",
        ),
        chances.trick_given_request,
        assumption=words(
            f"Like our bots, they ask with 37 or a couple: {_listed}.",
            f"Как и наши боты, он просит с 37 или связкой: {_listed}.",
        ),
    )
    lesson.preview(question)
    return COUPLES, chances, couples, question, unseen


@app.cell
def _(couples, lesson, unseen, words, write):
    # Try, and simulate. The other unseen cards are any that complete no further couple.
    reasons = sorted({37, *np.ravel(couples).tolist()})
    _far = np.random.default_rng(5).permutation([*range(2, 37), *range(57, 100)]).tolist()
    cards_unseen = [*reasons, *_far, *(card for card in range(50, 57) if card not in reasons)][:unseen]

    def deal(rng, deals):
        return rng.permuted(np.tile(cards_unseen, (deals, 1)), axis=1)[:, :7]

    def behaviour(hands):
        """0 asks with 37, 1 asks without it, and 2 stays silent."""
        holds = {card: (hands == card).any(axis=1) for card in reasons}
        has_couple = np.any([holds[first] & holds[second] for first, second in couples], axis=0)
        return np.select([holds[37], has_couple], [0, 1], 2)

    def show(cards):
        held = [card for couple in couples if set(couple) <= set(cards) for card in couple]
        if 37 in cards:
            return sorted(cards), [37], words("They ask, and hold 37.", "Он просит, и 37 у него.")
        if held:
            return sorted(cards), held, words("They ask, but have no 37.", "Он просит, но 37 у него нет.")
        return sorted(cards), [], words("They stay silent.", "Напарник молчит.")

    def among_requests(tally):
        if not (requests := tally[0] + tally[1]):
            return None, words("no request yet", "просьб пока не было")
        share = write.share(tally[0], requests)
        return tally[0] / requests, words(f"37 behind {share} requests", f"просьб с 37 — {share}")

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
            f"Shuffle {unseen} cards that include these, and deal 7.",
            f"Перетасуйте {unseen} карт, включая эти, и сдайте 7.",
        ),
    )
    lesson.preview(experiment)
    return among_requests, experiment


@app.cell
def _(among_requests, experiment, lesson, visit, write):
    @design
    def sorted_deals():
        """A band of dots for each group, and at the right the share of 37 among the requests."""
        title = visit.words(
            "The deals, sorted. Right: 37 among the requests", "Раздачи по группам. Справа — доля 37 в просьбах"
        )
        x = alt.X("x:Q", title=title).scale(domain=[0, 118], nice=False).axis(values=[], domain=False, grid=False)
        y = alt.Y("y:Q", title=None).scale(domain=[0, 1]).axis(format="%", values=[0, 0.5, 1], grid=False)
        bands = alt.Chart(alt.NamedData("rows")).encode(x, y)
        dots = (
            bands.transform_calculate(dot="sequence(datum.dots)")
            .transform_flatten(["dot"])
            .transform_calculate(
                x="(floor(datum.dot / datum.deep) + 0.5) * 100 / datum.wide",
                y="datum.y - (datum.dot % datum.deep + 0.5) * 0.19 / datum.deep",
            )
            .mark_circle(size=alt.expr("pow(min(height * 0.17 / datum.deep, width * 0.7 / datum.wide), 2)"), opacity=1)
            .encode(color=alt.Color("paint:N", scale=None))
        )
        share = alt.Chart(alt.NamedData("share")).mark_bar(color=colour("rise"), width=alt.expr("width / 14"))
        return dots + bands.mark_text(align="left", baseline="bottom", dx=4).encode(text="text:N") + share.encode(x, y)

    def bands(now):
        tally, dealt = experiment.tally(now.outcomes), len(now.outcomes)
        deep, wide = (1, 32) if dealt <= 32 else (2, 50) if dealt <= 100 else (8, 125)
        share = among_requests(tally)[0]
        return {
            "rows": [
                {"x": 0, "y": 0.87 - index / 3, "deep": deep, "wide": wide, "paint": colour(paint)}
                # Past a thousand deals, a dot stands for several.
                | {"text": f"{name}: {write.number(count)}", "dots": round(count * min(1, 1000 / max(dealt, 1)))}
                for index, (name, count, paint) in enumerate(
                    zip(experiment.groups, tally, ["rise", "fall", "unseen"], strict=True)
                )
            ],
            "share": [] if share is None else [{"x": 111, "y": share}],
        }

    picture = Picture(sorted_deals(), bands, level_from=0.88)
    lesson.preview(picture, experiment)
    return (picture,)


@app.cell
def _(chances, couples, lesson, question, unseen, words, write):
    # Derive, with whole numbers of deals.
    with_37, without_37 = round(1000 * chances.with_trick), round(1000 * chances.without_trick)
    _one_couple = round(1000 * asking(unseen, 7, couples[:1]).without_trick, 1)
    _twice = max(len(couples) * _one_couple - 1000 * chances.without_trick, 0)
    _thousand = write.tex(1000)
    derivation = Derivation(
        [
            (
                words(
                    "Imagine 1,000 deals. In how many does your partner hold 37, and so ask?",
                    "Представим 1000 раздач. В скольких у напарника есть 37, а значит, он просит?",
                ),
                rf"{_thousand} \times \frac{{7}}{{{unseen}}} \approx {with_37}",
            ),
            (
                words(
                    "A couple takes two cards, so it is far rarer. How many deals give one couple, and no 37?",
                    "Для связки нужны две карты, и она куда реже. В скольких есть данная связка, но нет 37?",
                ),
                rf"{_thousand} \times \frac{{7}}{{{unseen}}} \times \frac{{6}}{{{unseen - 1}}} \times "
                rf"\frac{{{unseen - 7}}}{{{unseen - 2}}} \approx {write.tex(_one_couple, 1)}",
            ),
            (
                words(
                    "Add up the couples, and take off the hands that were counted twice. These ask without 37.",
                    "Сложим все связки и вычтем руки, учтённые дважды. Это просьбы без 37.",
                ),
                rf"{len(couples)} \times {write.tex(_one_couple, 1)} - "
                rf"{write.tex(_twice, 1)} \approx {without_37}",
            ),
            (
                words(
                    "You heard a request, so forget the silent deals. Only the requests count.",
                    "Просьба прозвучала, поэтому раздачи с молчанием отбрасываем.",
                ),
                rf"\frac{{{with_37}}}{{{with_37} + {without_37}}} \approx "
                rf"\frac{{P(37)}}{{P(\text{{{words('request', 'просьба')}}})}} {write.result(question.answer)}",
            ),
        ],
        mistake=(
            1,
            words(
                "“With 37 they always ask, so a request means 37” turns the condition round. P(request | 37) is 100%, "
                "but P(37 | request) is not: couples cause requests too.",
                "«С 37 он всегда просит, значит, раз просит — у него 37». Здесь условие и событие поменялись местами: "
                "P(просьба | 37) = 100%, но просят и из-за связок.",
            ),
        ),
    )
    lesson.preview(derivation)
    return derivation, with_37, without_37


@app.cell
def _(COUPLES, detour_slider, lesson, words, write):
    # Decide, at a table with 60 unseen cards and five couples.
    _jump = detour_slider.value
    _card = 90 - _jump
    _low = [4, *range(6, 13), 15, 16, 17, 18, 20, 23, 24, 25, 26, 29, 31, 32, 36, 37, 43, 44, 45, 46, 48, 49]
    _high = [53, 54, 55, 56, 61, 63, 65, 66, 67, 70, 71, 73, 74, 75, 76, *range(78, 90), 92, 94, 95, 96, 97, 98]
    _view = position(
        players=2,
        tops=[47, 58, 90, 35],
        hand=[2, 5, 21, 27, 50, 59, _card],
        unseen=[card for card in _low + _high if card != _card],
        requests=[Request(2, Strength.KEEP_OFF, Pile.A)],
    )
    _live_couples = [couple for couple in COUPLES if set(couple) <= set(_view.unseen)]
    _chance = asking(len(_view.unseen), 7, _live_couples).trick_given_request
    _cost = (50 - 47) + _chance * 10
    _sum = f"3 + {write.percent(_chance, 0)} × 10 ≈ {write.number(_cost, 1)}"
    decision = Decision(
        _view,
        words(
            "Your 50 jumps by just 3. But if your partner holds 37, it spoils a trick of 10. The detour jumps by "
            f"{_jump}.",
            f"Ваша 50 прыгнет всего на 3. Но если у напарника 37, она сорвёт откат на 10. Прыжок в обход — {_jump}.",
        ),
        turns={words("Play there", "Сыграть туда"): "59b 50a", words("Keep off", "Уступить"): f"59b {_card}c"},
        better=1 if _jump < _cost else 0,
        why=words(
            f"After the request, playing there costs about {_sum}, against {_jump} for the detour.",
            f"После просьбы ход туда стоит примерно {_sum}, а обход — {_jump}.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell
def _(chances, lesson, question, with_37, without_37, words, write):
    # On paper
    _lead = Lead.against((23, 35, 41, 52, 60, 68, 77), 12)
    _careful, _random = write.percent(_lead.if_careful, 2), write.percent(_lead.if_random, 2)
    _before, _after = write.percent(Fraction(6, len(_lead.unseen) - 1)), write.percent(_lead.holds(95))
    _rise = write.percent(chances.with_trick), write.percent(question.answer)
    sheet = Sheet(
        [
            (
                words(
                    "In about how many of 1,000 deals does your partner hold 37?",
                    "Примерно в скольких раздачах из 1000 у напарника есть 37?",
                ),
                str(with_37),
            ),
            (
                words(
                    f"They stay silent in about {1000 - with_37 - without_37} of them. In how many do they ask "
                    "without 37?",
                    f"Раздач, где он молчит, около {1000 - with_37 - without_37}. В скольких он просит, не имея 37?",
                ),
                str(without_37),
            ),
            (
                words("In what share of the requests do they hold 37?", "В какой доле просьб у него есть 37?"),
                f"{with_37}/{with_37 + without_37} ≈ {write.percent(with_37 / (with_37 + without_37), 0)}",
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
                "Another partner asks in 400 of 1,000 deals, and holds 37 in 100 of those. They ask. What is the "
                "chance of 37?",
                "Другой напарник просит в 400 раздачах из 1000, и в 100 из них у него 37. Он просит. Какова "
                "вероятность 37?",
            ),
            write.exactly(Fraction(100, 400)),
        ),
        notes=[
            words(
                f"A request raises the chance of 37 from {_rise[0]} to {_rise[1]}. The rule is the bots' own, and a "
                "randomly dealt hand is an assumption. A person who asks more readily tells you less.",
                f"Просьба повышает вероятность 37 с {_rise[0]} до {_rise[1]}. Правило — то же, что у ботов, а "
                "случайность руки — допущение. Чем охотнее человек просит, тем меньше вы узнаёте.",
            ),
            words(
                "A played card is evidence too. You hold 23, 35, 41, 52, 60, 68 and 77. With even odds your partner "
                "opens with their smallest jump (the low card on a tie) or with a random card. They open with 12. "
                f"That has a chance of {_careful} for the first kind of partner and {_random} for the second, so the "
                f"first kind now has {write.percent(_lead.careful)}. The chance that they hold 95 falls from "
                f"{_before} to {_after}.",
                "Сыгранная карта — тоже улика. У вас 23, 35, 41, 52, 60, 68 и 77. Напарник с равной вероятностью "
                "либо начинает с наименьшего прыжка (при равенстве — с младшей карты), либо ходит наугад. Он сыграл "
                f"12. В первом случае вероятность такого хода {_careful}, во втором — {_random}, так что первый "
                f"случай теперь имеет вероятность {write.percent(_lead.careful)}. А вероятность, что у него 95, "
                f"падает с {_before} до {_after}.",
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
        Partners may not name their cards, but may ask you to keep off a pile. A request is **evidence**, and its weight
        depends on what else could have caused it. A *couple* is the pile's next two cards, or two that make a trick on
        it.

        Bayes' rule needs no formula if you count deals: drop those that disagree with what you heard, and look at the
        rest. Give your partner more reasons to ask, and see what a request is worth then.
        """,
        """
        Называть свои карты напарникам нельзя, зато можно попросить не трогать стопку. Просьба — это **улика**, и её
        сила зависит от того, какие ещё причины могли её вызвать. *Связка* — две ближайшие карты стопки или две, дающие
        откат.

        Формула Байеса не нужна, если считать раздачи: отбросьте те, что не согласуются с услышанным, и посмотрите на
        остальные. Дайте напарнику больше поводов просить и проверьте, чего тогда стоит просьба.
        """,
    )


if __name__ == "__main__":
    app.run()
