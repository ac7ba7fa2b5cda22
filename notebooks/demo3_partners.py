import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame import Rules
    from thegame.engine.notation import read_turn
    from thegame.odds import at_least_one, hypergeometric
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
        title=words("Does a partner hold one of these cards?", "Есть ли у напарника одна из этих карт?"),
        topic=words("The hypergeometric distribution", "Гипергеометрическое распределение"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell
def _(lesson, words):
    players_slider = mo.ui.slider(**lesson.setting("players", range(2, 6), 3, words("Players", "Игроков")))
    passed_slider = mo.ui.slider(**lesson.setting("passed", range(1, 11), 5, words("Passed", "Пропуск")))
    gone_slider = mo.ui.slider(**lesson.setting("gone", range(0, 56, 5), 0, words("Played", "Сыграно")))
    _live = words("Unseen cards between 28 and 40", "Невышедших карт между 28 и 40")
    live_slider = mo.ui.slider(**lesson.setting("live", [1, 3, 7, 9], 1, _live, "decision"))
    lesson.sliders(players=players_slider, passed=passed_slider, gone=gone_slider, live=live_slider)
    return gone_slider, live_slider, passed_slider, players_slider


@app.cell
def _(gone_slider, lesson, passed_slider, players_slider, words, write):
    # Predict
    _hand, passed = Rules(players_slider.value).hand_size, passed_slider.value
    unseen, held = 98 - _hand - gone_slider.value, _hand * (players_slider.value - 1)
    wanted, mine = range(2, 2 + passed), 2 + passed
    named = write.listing(wanted) if passed < 3 else f"2–{wanted[-1]}"
    answer = at_least_one(unseen, passed, held)
    question = Question(
        words(
            f"Your {mine} on a fresh pile would jump over {named}. Of the {unseen} cards that you cannot see, {held} "
            "are in partners' hands. What is the chance that you jump over at least one of theirs?",
            f"Ваша карта {mine} на новой стопке пропустит {named}. Невышедших карт — {unseen}, из них у напарников "
            f"— {held}. Какова вероятность, что вы пропустите хотя бы одну их карту?",
        ),
        answer,
    )
    lesson.preview(question)
    return answer, held, mine, named, passed, question, unseen, wanted


@app.cell
def _(held, lesson, mine, named, passed, unseen, wanted, words, write):
    # Try, and simulate. The other unseen cards change no chance, so any will do.
    others = np.random.default_rng(3).permutation(np.arange(mine + 1, 100))[: unseen - passed]

    def deal(rng, deals):
        return rng.permuted(np.tile([*wanted, *others], (deals, 1)), axis=1)[:, :held]

    def cards_held(hands):
        return (hands < mine).sum(axis=1)

    def show(cards):
        if not (theirs := sorted(card for card in cards if card < mine)):
            return sorted(cards), [], words("They hold none of them.", "Этих карт у них нет.")
        return sorted(cards), theirs, words("Your partners hold ", "У напарников есть ") + write.listing(theirs) + "."

    experiment = Experiment(
        deal,
        cards_held,
        groups=[words("They hold at least one", "Есть хотя бы одна"), words("They hold none", "Нет ни одной")],
        group=lambda counts: counts > 0,
        show=show,
        by_hand=words(
            f"Make a deck of {unseen} cards that includes {named}. Shuffle it and deal {held} to your partners.",
            f"Отберите карты, включая {named}, чтобы всего их было {unseen}. Перетасуйте и сдайте напарникам {held}.",
        ),
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell
def _(experiment, held, lesson, passed, unseen, visit):
    @design
    def distribution():
        x = alt.X("held:O", title=visit.words("How many of them your partners hold", "Сколько из них у напарников"))
        x = x.scale(domain=[*range(11), "≥ 1"]).axis(labelAngle=0, labelOverlap=True)
        y = alt.Y("share:Q", title=None).scale(domain=[0, 1]).axis(format="%", values=[0, 0.25, 0.5, 0.75, 1])
        paint = alt.expr(f"datum.count ? '{colour('rise')}' : '{colour('unseen')}'")
        bars = alt.Chart(alt.NamedData("rows")).mark_bar(fill=paint, opacity=alt.expr("datum.count % 2 ? 1 : 0.6"))
        dots = alt.Chart(alt.NamedData("exact")).mark_circle(color=colour("ink"), size=110, opacity=1)
        return bars.encode(x, y, order="count:Q") + dots.encode(x, y)

    def shares(now):
        counts = np.bincount(now.outcomes, minlength=11) / max(len(now.outcomes), 1)
        bars = [{"held": count, "count": count, "share": float(share)} for count, share in enumerate(counts)]
        # The same bars again, one on another: "at least one" is their sum.
        return bars + [bar | {"held": "≥ 1"} for bar in bars[1:]]

    _exact = [{"held": k, "share": float(hypergeometric(unseen, passed, held, k))} for k in range(passed + 1)]
    picture = Picture(distribution(), shares, exact=_exact, level_from=11 / 12)
    lesson.preview(picture, experiment)
    return (picture,)


@app.cell
def _(answer, held, lesson, passed, unseen, words, write):
    # Derive
    _hands, _misses = write.choose(unseen, held), write.choose(unseen - passed, held)
    _product = f"{passed} × {held}/{unseen}"
    derivation = Derivation(
        [
            (
                words(
                    "Put your partners' hands together. Every set of unseen cards of that size is equally likely. "
                    "Count them.",
                    "Сложим карты напарников вместе. Все наборы такого размера из невышедших карт равновероятны. Их "
                    "всего:",
                ),
                _hands,
            ),
            (
                words(
                    "To hold exactly k of the cards you jump over, they take k of those, and the rest from the others.",
                    "Пусть у них ровно k пропущенных карт: k выбираем из пропущенных, остальные — из прочих.",
                ),
                rf"P(k) = \frac{{{write.choose(passed, 'k')} \times {write.choose(unseen - passed, f'{held} - k')}}}"
                rf"{{{_hands}}}",
            ),
            (
                words(
                    "“At least one” covers many values of k. Its opposite is a single one: k = 0.",
                    "«Хотя бы одна» — это много значений k. Противоположное событие — всего одно: k = 0.",
                ),
                rf"P(0) = \frac{{{_misses}}}{{{_hands}}}",
            ),
            (
                words(
                    "In every other case you jump over a partner's card.",
                    "Во всех остальных случаях вы пропускаете карту напарника.",
                ),
                rf"1 - \frac{{{_misses}}}{{{_hands}}} {write.result(answer)}",
            ),
        ],
        mistake=(
            passed * held / unseen,
            words(
                f"Multiplying one card's chance, {_product}, counts a deal twice if your partners hold two of the "
                "cards. It gives the mean number that they hold.",
                f"В произведении {_product} дважды учтена раздача, где у напарников две такие карты. Оно даёт среднее "
                "число этих карт, а не вероятность.",
            )
            if passed > 1
            else words(
                f"Multiplying, {_product}, is right only here, for a single card.",
                f"Умножение {_product} верно только здесь, когда карта одна.",
            ),
        ),
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell
def _(lesson, live_slider, words, write):
    # Decide. Late in a game for three, whichever cards this turn passes are behind all four piles.
    _low = [5, 8, 13, 18, 19, 20, 24, 25, 27, *[34, 31, 37, 29, 39, 32, 36, 30, 38][: live_slider.value]]
    _high = [61, 62, 63, 64, 65, 68, 69, 70, 74, 75, 77, 79, 81, 83, 84, 85, 86, 89, 90, 92, 93]
    _view = position(players=3, tops=[60, 87, 16, 40], hand=[28, 66, 82, 88, 95, 96], unseen=_low + _high)
    _turns = {words("Jump by 6", "Прыгнуть на 6"): "88b 66a", words("Jump by 12", "Прыгнуть на 12"): "88b 28d"}
    _short, _long = (len(_view.passed(read_turn(turn)[1])) for turn in _turns.values())
    _theirs = len(_view.unseen) - _view.deck_size
    _risks = [at_least_one(len(_view.unseen), count, _theirs) for count in (_short, _long)]
    _first, _second = (write.percent(risk, 0) for risk in _risks)
    decision = Decision(
        _view,
        words(
            f"Partners hold {_theirs} of {len(_view.unseen)} unseen cards. The short jump passes {_short} of the "
            f"unseen, and the long one {_long}.",
            f"Невышедших карт {len(_view.unseen)}, у напарников — {_theirs}. Короткий прыжок пропускает из невышедших "
            f"{_short}, длинный — {_long}.",
        ),
        turns=_turns,
        better=_risks.index(min(_risks)),
        why=words(
            f"The short jump passes a partner's card with a chance of {_first}, the long one {_second}. A card in the "
            "deck is not free either: somebody will draw it.",
            f"Короткий прыжок заденет карту напарника с вероятностью {_first}, длинный — {_second}. Карта из колоды "
            "тоже не бесплатна: кто-то её возьмёт.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell
def _(held, lesson, passed, unseen, words, write):
    # On paper
    _late = write.percent(at_least_one(20, 3, Rules(2).hand_size))
    sheet = Sheet(
        [
            (
                words(
                    "What is the chance that the 2 is in a partner's hand?",
                    "Какова вероятность, что двойка у кого-то из напарников?",
                ),
                write.exactly(at_least_one(unseen, 1, held)),
            ),
            (
                words(
                    "What is the chance that your partners hold neither of two given unseen cards?",
                    "Какова вероятность, что у напарников нет ни одной из двух заданных невышедших карт?",
                ),
                write.exactly(hypergeometric(unseen, 2, held, 0)),
            ),
            (
                words(
                    "What is the chance that they hold exactly one of the cards you jump over?",
                    "Какова вероятность, что у них ровно одна из пропущенных карт?",
                ),
                write.exactly(hypergeometric(unseen, passed, held, 1)),
            ),
        ],
        notes=[
            words(
                "It does not matter how the cards are split between the partners, only how many they hold together. "
                "The formula assumes that their play has given no clue; demo 5 drops that assumption.",
                "Неважно, как карты распределены между напарниками: важно, сколько их всего. Формула предполагает, что "
                "игра напарников ничего не подсказала; в задаче 5 мы от этого откажемся.",
            ),
            words(
                "The chance grows as the game goes on. With two players, 20 unseen cards and a jump over three of "
                f"them, it is {_late}.",
                "По ходу партии вероятность растёт. Если игроков двое, невышедших карт 20, а прыжок пропускает три из "
                f"них, она равна {_late}.",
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
        Every jump closes a pile to the cards that it passes. Nobody may show their hand, so you can only work out how
        likely it is that a partner was about to play one of them.

        The number of such cards in their hands follows the **hypergeometric distribution**. Add players, or let the
        game go on, and watch the bar at zero shrink.
        """,
        """
        Каждый прыжок закрывает стопку для пропущенных карт. Показывать карты нельзя, поэтому остаётся оценить,
        насколько вероятно, что одну из них собирался сыграть напарник.

        Число таких карт у напарников подчиняется **гипергеометрическому распределению**. Добавьте игроков или сыгранных
        карт и следите, как тает столбик над нулём.
        """,
    )


if __name__ == "__main__":
    app.run()
