import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    # In `marimo edit`, press Run all (the ▶ at the bottom right) to see the headings, the figures and the screen.
    from collections import Counter
    from fractions import Fraction
    from itertools import permutations
    from math import sqrt

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame.engine.notation import read_turn
    from thegame.odds.endings import left_after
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
        title=words("The safe turn or the bold one?", "Надёжный ход или смелый?"),
        topic=words("The mean result and the chance to win", "Средний результат и вероятность победы"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        One turn always ends the same way, and another depends on the deck. This notebook plays an ending out for every
        order of the deck, and compares the two by their mean and by their chance to win.
        """,
    )


@app.cell
def _(lesson, words):
    _fifth = words("One card of the deck", "Одна из карт колоды")
    fifth_slider = mo.ui.slider(**lesson.setting("fifth", [20, 28, 33, 43], 43, _fifth, "both"))
    lesson.sliders(fifth=fifth_slider)
    return (fifth_slider,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## Every order of the deck

        Five cards can lie in 120 orders. `left_after` plays each one out as well as a player can who learns the order
        only by drawing.
        """,
    )


@app.cell
def _(fifth_slider, visit):
    SAFE, BOLD = "51b 71b", "13d 11d"
    deck = sorted([18, 19, 23, 29, fifth_slider.value])
    view = position(tops=[99, 17, 5, 34], hand=[11, 13, 51, 71, 78, 87, 91, 94], unseen=deck)
    left = {order: left_after(view, read_turn(BOLD), order) for order in permutations(deck)}
    (safe,) = {left_after(view, read_turn(SAFE), order) for order in left}
    ways = dict(sorted(Counter(left.values()).items()))
    note(visit, f"The safe turn leaves {safe}. For the bold one, so many orders leave each number of cards: `{ways}`.")
    return BOLD, SAFE, deck, left, safe, view, ways


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The formula

        The mean, or expected value, weighs each result by its chance. A game is won only with no cards left.
        """,
    )


@app.cell
def _(visit, ways):
    chances = {cards: Fraction(orders, sum(ways.values())) for cards, orders in ways.items()}
    mean = sum(cards * chance for cards, chance in chances.items())
    spread = sqrt(sum((cards - mean) ** 2 * chance for cards, chance in chances.items()))
    wins = chances.get(0, Fraction(0))
    note(
        visit,
        f"The bold turn leaves **{float(mean):.2f}** cards on average, and wins **{float(wins):.0%}** of the time.",
    )
    return chances, mean, spread, wins


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The simulation

        The computer shuffles the five cards and looks up how that order ends.
        """,
    )


@app.cell
def _(deck, left):
    def deal(rng, deals):
        return rng.permuted(np.tile(deck, (deals, 1)), axis=1)

    def cards_left(orders):
        return np.array([left[tuple(order)] for order in orders.tolist()], dtype=int)

    return cards_left, deal


@app.cell
def _(words):
    _x = alt.X(
        "left:Q",
        title=words(
            "Cards left at the end of the game. Purple dots are your guesses",
            "Осталось карт. Фиолетовые точки — ваши прогнозы",
        ),
    )
    _x = _x.scale(domain=[-0.5, 4], nice=False).axis(values=[0, 1, 2, 3], format="d", grid=False)
    _y = (
        alt.Y("share:Q", title=words("Share of games", "Доля партий"))
        .scale(domain=[0, 1])
        .axis(format="%", tickCount=4)
    )
    _rows, _guessed, _exact, _mistake = (
        alt.Chart(alt.NamedData(name)).encode(_x, _y) for name in ("rows", "guessed", "exact", "mistake")
    )
    chart = alt.layer(
        _rows.mark_bar(color=colour("rise"), opacity=0.8, width=alt.expr("width / 9")),
        _guessed.mark_circle(color=colour("mine"), size=110, opacity=0.7),
        _exact.mark_circle(color=colour("ink"), size=110, opacity=1).transform_filter("!datum.mean"),
        _exact.mark_rule(color=colour("ink"), strokeWidth=2.5).transform_filter("datum.mean"),
        _mistake.mark_rule(color=colour("bad"), strokeWidth=2.5, strokeDash=[7, 6]),
    )
    return (chart,)


@app.cell
def _(chances, chart, experiment, lesson, mean, words, write):
    def shares(now):
        counts = np.bincount(now.outcomes, minlength=4) / max(len(now.outcomes), 1)
        return {
            "rows": [{"left": cards, "share": float(share)} for cards, share in enumerate(counts)],
            "guessed": [{"left": guess, "share": 0.95} for guess in now.guesses],
        }

    middle = (min(chances) + max(chances)) / 2
    _exact = [{"left": cards, "share": float(chance)} for cards, chance in chances.items()]
    picture = Picture(
        chart,
        shares,
        exact=[*_exact, {"left": float(mean), "share": 1, "mean": True}],
        mistake=[{"left": middle, "share": 1}],
        chances=False,
        headline=words("Mean: ", "Среднее: ") + write.number(mean, 2),
    )
    lesson.preview(picture, experiment)
    return middle, picture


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
def _(lesson, mean, safe, view, ways, words):
    def table(deck_row):
        up, down = words("goes up", "растёт"), words("goes down", "убывает")
        piles = zip("ABCD", (up, up, down, down), view.tops, strict=True)
        hand = CardRow(words("Your hand. The bold turn is gold", "Ваша рука. Смелый ход выделен"), view.hand, [11, 13])
        return [*(CardRow(f"{pile} {way}", [top]) for pile, way, top in piles), deck_row, hand]

    deck_row = CardRow(words("The deck, to be shuffled", "Колода, её перетасуют"), view.unseen)
    question = Question(
        words(
            f"The game is nearly over. You play and draw until no card fits a pile, and want few cards left. A safe "
            f"turn, 51 and 71 on B, always ends with {safe} {plural(safe, 'card', 'cards')} left. A bold turn, 13 and "
            f"11 on D, ends with {min(ways)} to {max(ways)} left, depending on the deck's order. On average, how many "
            f"are left at the end if you are bold?",
            f"Игра идёт, пока карты подходят. После надёжного хода, 51 и 71 на B, в конце всегда остаётся {safe} "
            f"{plural(safe, 'карта', 'карты', 'карт')}. После смелого, 13 и 11 на D, — от {min(ways)} до {max(ways)}, "
            f"смотря как лежит колода. Сколько в среднем остаётся после смелого?",
        ),
        mean,
        Scale(4, digits=2, counts=words("cards", "карты")),
        table=table(deck_row),
    )
    lesson.preview(question)
    return deck_row, question, table


@app.cell(hide_code=True)
def _(cards_left, deal, left, lesson, table, words):
    def show(order):
        cards = left[tuple(order)]
        ends = words(
            f"With this order of the deck, the computer plays boldly and ends with {cards} left.",
            f"При таком порядке колоды у компьютера в конце останется {cards}.",
        )
        won = words(
            "With this order of the deck, the computer plays boldly and leaves 0: a win!",
            "При таком порядке колоды не останется ничего: победа!",
        )
        return order, [], ends if cards else won

    experiment = Experiment(
        deal,
        cards_left,
        groups=range(4),
        counted=words("Cards left", "Осталось карт"),
        show=show,
        draws=lambda order: [
            (show(order)[2], table(CardRow(words("The deck, top card first", "Колода, начиная сверху"), order)))
        ],
        by_hand=words(
            "Try it with real cards. Start with the bold turn. Play at least two cards a turn (one once the deck is "
            "empty), and refill your hand to 8. A pile may step back by 10, as from 34 to 44. Count your cards left "
            "when stuck.",
            "Попробуйте сами. За ход кладите от двух карт (без колоды — от одной) и добирайте до 8. Можно шагнуть "
            "назад ровно на 10. Начните со смелого хода, а когда застрянете, сосчитайте оставшиеся карты.",
        ),
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell(hide_code=True)
def _(deck_row, lesson, mean, middle, safe, ways, words, write):
    _orders = sum(ways.values())
    _total = sum(cards * count for cards, count in ways.items())
    _ends = [words(f"{cards} left", f"итог {cards}") for cards in ways]
    _counts = r" \qquad ".join(rf"\text{{{end}: }} {count}" for end, count in zip(_ends, ways.values(), strict=True))
    derivation = Derivation(
        [
            (
                words(
                    "Any of five cards can be on top of the deck, any of four next, and so on. All these orders are "
                    "equally likely.",
                    "Сверху в колоде может лежать любая из пяти карт, под ней — любая из четырёх, и так далее. Все "
                    "порядки равновероятны.",
                ),
                rf"5 \times 4 \times 3 \times 2 \times 1 = {_orders}",
            ),
            (
                words(
                    f"A computer plays the game out for each of the {_orders} orders, as well as possible. It counts "
                    f"how many orders end each way.",
                    f"Компьютер наилучшим образом доигрывает партию при каждом из {_orders} порядков. Итог — сколько "
                    f"карт осталось.",
                ),
                _counts,
            ),
            (
                words(
                    f"Add up the cards left in all {_orders} games.",
                    f"Сложим карты, оставшиеся во всех {_orders} партиях.",
                ),
                " + ".join(rf"{cards} \times {count}" for cards, count in ways.items()) + f" = {_total}",
            ),
            (
                words(
                    f"Divide by the number of games to get the bold turn's mean. The safe turn always leaves {safe}.",
                    f"Разделим на число партий и получим среднее для смелого хода. После надёжного всегда остаётся "
                    f"{safe}.",
                ),
                rf"\frac{{{_total}}}{{{_orders}}} \approx \mathbf{{{write.tex(mean, 2)}}}",
            ),
        ],
        mistake=(
            middle,
            words(
                f"That is halfway between {min(ways)} and {max(ways)}. But the results are not equally likely: some "
                f"come from more orders of the deck than others.",
                f"Это середина между {min(ways)} и {max(ways)}. Но итоги не равновероятны: к одним ведёт больше "
                f"порядков колоды, к другим меньше.",
            ),
        ),
        tables={1: [deck_row]},
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell(hide_code=True)
def _(BOLD, SAFE, lesson, mean, safe, view, wins, words, write):
    _average, _chance = write.number(mean, 2), write.percent(wins, 0)
    decision = Decision(
        view,
        words(
            "You win the game only if no cards at all are left. Which turn gives you the better chance to win?",
            "Победа — только если не осталось ни одной карты. Какой ход даёт больше шансов на победу?",
        ),
        turns={words("Safe", "Надёжно"): SAFE, words("Bold", "Смело"): BOLD},
        better=1 if wins > (safe == 0) else 0,
        why=words(
            f"The bold turn leaves more on average, {_average} against {safe}. But the safe turn never reaches 0, and "
            f"the bold one does in {_chance} of games. When you are behind, take a risk.",
            f"Смелый ход в среднем хуже: {_average} против {safe}. Но надёжный не даёт нуля никогда, а смелый — в "
            f"{_chance} партий. Отстающему стоит рисковать.",
        )
        if safe
        else words(
            f"Here the safe turn always wins, and the bold one wins {_chance} of games. When you are ahead, avoid "
            f"risk.",
            f"Здесь надёжный ход выигрывает всегда, а смелый — в {_chance} партий. Тому, кто впереди, риск только "
            f"вредит.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell(hide_code=True)
def _(lesson, mean, safe, spread, ways, wins, words, write):
    _counts = "; ".join(words(f"{count} leave {cards}", f"{count} — с итогом {cards}") for cards, count in ways.items())
    sheet = Sheet(
        [
            (
                words(
                    "In how many orders can five cards lie?",
                    "Сколькими способами можно разложить пять карт по порядку?",
                ),
                str(sum(ways.values())),
            ),
            (
                words(
                    f"After the bold turn, the orders end like this: {_counts}. What is the chance to win, with 0 "
                    f"left?",
                    f"После смелого хода порядки делятся так: {_counts}. Какова вероятность победы, то есть итога 0?",
                ),
                write.exactly(wins),
            ),
            (
                words("Find the mean number of cards left.", "Найдите среднее число оставшихся карт."),
                write.number(mean, 2),
            ),
            (
                words(
                    "Which turn would you make if each card left cost you a point?",
                    "Как бы вы пошли, если бы каждая оставшаяся карта стоила очко?",
                ),
                words("The one that leaves fewer on average: ", "Так, чтобы в среднем осталось меньше: ")
                + (words("safe.", "надёжно.") if safe < mean else words("bold.", "смело.")),
            ),
        ],
        notes=[
            words(
                f"The mean is also called the expected value. The bold turn's standard deviation is "
                f"{write.number(spread, 2)}, and the safe turn's is 0.",
                f"Это среднее называют математическим ожиданием. Стандартное отклонение у смелого хода равно "
                f"{write.number(spread, 2)}, у надёжного — 0.",
            ),
            words(
                "Endings like this are rare: the turn that leaves the fewest cards on average nearly always wins most "
                "often too. Pupils who play it out by hand may leave more cards than perfect play does.",
                "Такие концовки редки: ход, который в среднем оставляет меньше карт, почти всегда и выигрывает чаще. "
                "Доигрывая вручную, ученики могут оставить больше карт, чем при безошибочной игре.",
            ),
        ],
    )
    lesson.preview(sheet)
    return (sheet,)


@app.cell(hide_code=True)
def _(lesson):
    lesson.about(
        """
        A mean hides how widely the results differ. A team that is behind takes risks, and one that leads avoids them.

        Move the slider, and the safe turn wins for certain. What is the bold one worth then?
        """,
        """
        Среднее скрывает, насколько разными бывают итоги. Отстающая команда рискует, а ведущая избегает риска.

        Замените ползунком карту в колоде, и надёжный ход выиграет наверняка. Чего тогда стоит смелый?
        """,
    )


if __name__ == "__main__":
    app.run()
