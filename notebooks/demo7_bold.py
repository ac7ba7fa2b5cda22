import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    from collections import Counter
    from fractions import Fraction
    from itertools import permutations
    from math import sqrt

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame.engine.notation import read_turn
    from thegame.odds.endings import left_after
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
        title=words("The safe turn or the bold one?", "Надёжный ход или смелый?"),
        topic=words("Expected value and spread", "Математическое ожидание и разброс"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell
def _(lesson, words):
    _fifth = words("The deck's fifth card", "Пятая карта колоды")
    fifth_slider = mo.ui.slider(**lesson.setting("fifth", [20, 28, 33, 43], 43, _fifth, "both"))
    lesson.sliders(fifth=fifth_slider)
    return (fifth_slider,)


@app.cell
def _(fifth_slider):
    # The ending is small enough to play out for every order of the deck, with the best play after the first turn.
    SAFE, BOLD = "51b 71b", "13d 11d"
    deck = [18, 19, 23, 29, fifth_slider.value]
    view = position(tops=[99, 17, 5, 34], hand=[11, 13, 51, 71, 78, 87, 91, 94], unseen=deck)
    left = {order: left_after(view, read_turn(BOLD), order) for order in permutations(deck)}
    (safe,) = {left_after(view, read_turn(SAFE), order) for order in left}

    ways = dict(sorted(Counter(left.values()).items()))
    mean = Fraction(sum(left.values()), len(left))
    variance = sum((cards - mean) ** 2 for cards in left.values()) / len(left)
    wins = Fraction(ways.get(0, 0), len(left))
    return BOLD, SAFE, deck, left, mean, safe, variance, view, ways, wins


@app.cell
def _(deck, lesson, mean, safe, ways, words, write):
    # Predict
    question = Question(
        words(
            f"The deck holds {write.listing(sorted(deck))}. The safe turn always ends with {safe} "
            f"{plural(safe, 'card', 'cards')} left. The bold one ends with {min(ways)} to {max(ways)}, as the deck "
            "lies. How many does it leave on average?",
            f"В колоде {write.listing(sorted(deck))}. После надёжного хода карт всегда остаётся {safe}. После "
            f"смелого — от {min(ways)} до {max(ways)}, смотря как лежит колода. Сколько остаётся в среднем?",
        ),
        mean,
        Scale(4, digits=2),
        assumption=words(
            "Safe: 51 and 71 on a rising 17. Bold: 13 and 11 on a falling 34. Then you play perfectly.",
            "Надёжно: 51 и 71 вверх от 17. Смело: 13 и 11 вниз от 34. Дальше вы играете безошибочно.",
        ),
    )
    lesson.preview(question)
    return (question,)


@app.cell
def _(deck, left, lesson, words):
    # Try, and simulate
    def deal(rng, deals):
        return rng.permuted(np.tile(deck, (deals, 1)), axis=1)

    def cards_left(orders):
        return np.array([left[tuple(order)] for order in orders.tolist()], dtype=int)

    def show(order):
        cards = left[tuple(order)]
        lost = words(f"The bold turn leaves {cards}.", f"После смелого хода останется {cards}.")
        return order, order[:2], lost if cards else words("The bold turn wins!", "Смелый ход выигрывает!")

    experiment = Experiment(
        deal,
        cards_left,
        groups=range(4),
        counted=words("Cards left", "Осталось карт"),
        show=show,
        by_hand=words(
            "Lay out the worksheet's ending, shuffle, and play the bold turn.",
            "Разложите концовку с листа, перетасуйте и сыграйте смело.",
        ),
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell
def _(experiment, left, lesson, mean, safe, visit, ways, words, write):
    @design
    def outcomes():
        x = alt.X("left:Q", title=visit.words("Cards left after the bold turn", "Осталось карт после смелого хода"))
        x = x.scale(domain=[-0.5, 4], nice=False).axis(values=[0, 1, 2, 3], format="d", grid=False)
        y = alt.Y("share:Q", title=None).scale(domain=[0, 1]).axis(format="%", values=[0, 0.25, 0.5, 0.75, 1])
        rows, guessed, certain, exact, mistake = (
            alt.Chart(alt.NamedData(name)).encode(x, y) for name in ("rows", "guessed", "certain", "exact", "mistake")
        )
        return alt.layer(
            rows.mark_bar(color=colour("rise"), opacity=0.8, width=alt.expr("width / 9")),
            certain.mark_rule(color=colour("fall"), strokeWidth=4),
            certain.mark_text(color=colour("fall"), align="right", dx=-6, baseline="top").encode(text="text:N"),
            guessed.mark_circle(color=colour("mine"), size=110, opacity=0.7),
            exact.mark_circle(color=colour("ink"), size=110, opacity=1).transform_filter("!datum.mean"),
            exact.mark_rule(color=colour("ink"), strokeWidth=2.5).transform_filter("datum.mean"),
            mistake.mark_rule(color=colour("bad"), strokeWidth=2.5, strokeDash=[7, 6]),
        )

    def shares(now):
        counts = np.bincount(now.outcomes, minlength=4) / max(len(now.outcomes), 1)
        return {
            "rows": [{"left": cards, "share": float(share)} for cards, share in enumerate(counts)],
            "guessed": [{"left": guess, "share": 0.95} for guess in now.guesses],
            "certain": [{"left": safe, "share": 0.86, "text": words("Safe", "Надёжно")}],
        }

    middle = (min(ways) + max(ways)) / 2
    picture = Picture(
        outcomes(),
        shares,
        exact=[
            *({"left": cards, "share": count / len(left)} for cards, count in ways.items()),
            {"left": float(mean), "share": 1, "mean": True},
        ],
        mistake=[{"left": middle, "share": 1}],
        chances=False,
        headline=words("Mean: ", "Среднее: ") + write.number(mean, 2),
    )
    lesson.preview(picture, experiment)
    return middle, picture


@app.cell
def _(left, lesson, mean, middle, safe, variance, ways, words, write):
    # Derive
    _table = r"; \quad ".join(rf"P({cards}) = \frac{{{count}}}{{{len(left)}}}" for cards, count in ways.items())
    _terms = " + ".join(rf"{cards} \cdot {count}" for cards, count in ways.items())
    derivation = Derivation(
        [
            (
                words(
                    "Five cards can lie in only so many orders, and all are equally likely.",
                    "Пять карт могут лежать лишь в стольких порядках, и все они равновероятны.",
                ),
                rf"5 \times 4 \times 3 \times 2 \times 1 = {len(left)}",
            ),
            (
                words(
                    "Play each order out, and count the cards left, X.",
                    "Доиграем при каждом порядке и сосчитаем оставшиеся карты, X.",
                ),
                _table,
            ),
            (
                words(
                    "The expected value weighs each result by its chance. The spread says how far results stray from "
                    "it.",
                    "В ожидание каждый исход входит со своей вероятностью. Разброс показывает, далеко ли от него "
                    "исходы.",
                ),
                r"E = \sum x \, P(x); \quad \sigma^2 = \sum (x - E)^2 \, P(x)",
            ),
            (
                words(
                    f"That is the bold turn. The safe one has E = {safe} and σ = 0.",
                    f"Это смелый ход. У надёжного E = {safe} и σ = 0.",
                ),
                rf"E = \frac{{{_terms}}}{{{len(left)}}} \approx \mathbf{{{write.tex(mean, 2)}}}; \quad "
                rf"\sigma \approx {write.tex(sqrt(variance), 2)}",
            ),
        ],
        mistake=(
            middle,
            words(
                f"Halfway between {min(ways)} and {max(ways)} treats all results as equally likely. It is the orders "
                "of the deck that are, and some results have more of them.",
                f"Середина между {min(ways)} и {max(ways)} считает все исходы равновероятными. Но равновероятны "
                "порядки колоды, а на разные исходы их приходится не поровну.",
            ),
        ),
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell
def _(BOLD, SAFE, lesson, mean, safe, view, wins, words, write):
    # Decide
    _safe_wins = 1 if safe == 0 else 0
    _average, _chance = write.number(mean, 2), write.percent(wins, 0)
    decision = Decision(
        view,
        words(
            "You know what each turn leaves on average. But you play to win. Which turn?",
            "Вы знаете, сколько в среднем оставляет каждый ход. Но играете вы на победу. Как пойти?",
        ),
        turns={words("Safe", "Надёжно"): SAFE, words("Bold", "Смело"): BOLD},
        better=1 if wins > _safe_wins else 0,
        why=words(
            f"Bold leaves more on average, {_average} against {safe}. But only 0 wins: safe never gets there, and bold "
            f"does in {_chance} of deals. When you are behind, you need spread.",
            f"Смелый ход в среднем хуже: {_average} против {safe}. Но победа — это только 0: надёжный не даёт её "
            f"никогда, а смелый — в {_chance} раздач. Отстающему нужен разброс.",
        )
        if safe
        else words(
            f"Here the safe turn always wins, and the bold one in {_chance} of deals. When you are ahead, spread only "
            "hurts.",
            f"Здесь надёжный ход выигрывает всегда, а смелый — в {_chance} раздач. Тому, кто впереди, разброс только "
            "вредит.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell
def _(left, lesson, mean, safe, variance, ways, wins, words, write):
    # On paper
    _counts = "; ".join(f"{cards}: {count}" for cards, count in ways.items())
    sheet = Sheet(
        [
            (
                words("In how many orders can five cards lie?", "В скольких порядках могут лежать пять карт?"),
                str(len(left)),
            ),
            (
                words(
                    f"So many orders lead to each number of cards left. {_counts}. What is the chance to win?",
                    f"Вот сколько порядков даёт каждое число оставшихся карт. {_counts}. Какова вероятность победы?",
                ),
                write.exactly(wins),
            ),
            (
                words(
                    "Find the expected value and the standard deviation.", "Найдите ожидание и стандартное отклонение."
                ),
                f"{write.number(mean, 2)}; {write.number(sqrt(variance), 2)}",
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
                "Endings like this are rare: the turn that leaves the fewest cards on average nearly always wins most "
                "often too. Pupils who play it out by hand may leave more cards than perfect play does.",
                "Такие концовки редки: ход, который в среднем оставляет меньше карт, почти всегда и выигрывает чаще. "
                "Доигрывая вручную, ученики могут оставить больше карт, чем при безошибочной игре.",
            )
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
        An average hides how widely results are **spread**. Which of the two matters depends on what you want: a team
        that is behind takes risks, and one that leads avoids them.

        Change the deck's fifth card, and the safe turn wins for certain. What is the bold one worth then?
        """,
        """
        Среднее скрывает, насколько велик **разброс** исходов. Что из двух важнее, зависит от цели: отстающая команда
        рискует, а ведущая избегает риска.

        Замените пятую карту колоды, и надёжный ход выиграет наверняка. Чего тогда стоит смелый?
        """,
    )


if __name__ == "__main__":
    app.run()
