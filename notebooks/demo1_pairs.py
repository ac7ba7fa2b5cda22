import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    from math import comb

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame.odds.pairs import expected_pairs, hands_without_pair, pair_chance, pairs_in_deck, pairs_of
    from thegame.ui.kit import colour, design, open_visit, plural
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
        title=words("How often does a hand hold two cards 10 apart?", "Часто ли в руке две карты с разницей в 10?"),
        topic=words("Counting and the complement", "Комбинаторика и противоположное событие"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell
def _(lesson, words):
    hand_slider = mo.ui.slider(**lesson.setting("hand", range(3, 13), 8, words("Cards in the hand", "Карт в руке")))
    low_slider = mo.ui.slider(
        **lesson.setting(
            "low", [3, 4, 20, 25, 30], 25, words("The pair's lower card", "Младшая карта пары"), "decision"
        )
    )
    lesson.sliders(hand=hand_slider, low=low_slider)
    return hand_slider, low_slider


@app.cell
def _(hand_slider, lesson, words):
    # Predict
    hand = hand_slider.value
    answer = pair_chance(hand)
    question = Question(
        words(
            f"You are dealt {hand} cards from the deck of 2 to 99. What is the chance of a pair: two cards exactly 10 "
            "apart, like 4 and 14?",
            f"Вам сдали {hand} {plural(hand, 'карту', 'карты', 'карт')} из колоды с числами от 2 до 99. Какова "
            "вероятность, что среди них есть пара — две карты с разницей ровно в 10, например 4 и 14?",
        ),
        answer,
    )
    lesson.preview(question)
    return answer, hand, question


@app.cell
def _(hand, lesson, words, write):
    # Try, and simulate
    def deal(rng, deals):
        decks = rng.permuted(np.tile(np.arange(2, 100), (deals, 1)), axis=1)
        return decks[:, :hand]

    def has_pair(hands):
        differences = hands[:, :, None] - hands[:, None, :]
        return (differences == 10).any(axis=(1, 2))

    def show(cards):
        if not (pairs := pairs_of(cards)):
            return sorted(cards), [], words("No pair in this hand.", "В этой руке пары нет.")
        found = write.listing(pairs[0])
        return sorted(cards), sum(pairs, ()), words(f"A pair: {found}.", f"Есть пара: {found}.")

    experiment = Experiment(
        deal,
        has_pair,
        groups=[words("With a pair", "С парой"), words("Without a pair", "Без пары")],
        show=show,
        by_hand=words(
            f"Shuffle the deck, take {hand} cards and look for a pair.",
            f"Перетасуйте колоду, возьмите {hand} {plural(hand, 'карту', 'карты', 'карт')} и поищите пару.",
        ),
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell
def _(experiment, lesson, visit):
    @design
    def running_share():
        deals = alt.X("deals:Q", title=visit.words("Deals so far", "Число раздач"))
        share = alt.Y("share:Q", title=None).scale(domain=[0, 1]).axis(format="%", values=[0, 0.25, 0.5, 0.75, 1])
        chart = alt.Chart(alt.NamedData("rows")).encode(
            deals.scale(type="log", domain=[1, 100_000]).axis(values=[1, 10, 100, 1000, 10_000], grid=False), share
        )
        latest = chart.mark_circle(color=colour("rise"), size=130, opacity=1).transform_filter("datum.last")
        return chart.mark_line(color=colour("rise"), strokeWidth=3) + latest

    def shares(now):
        dealt = len(now.outcomes)
        counts = np.unique(np.geomspace(1, dealt, 150).round().astype(int)).tolist() if dealt else []
        pairs = np.cumsum(now.outcomes)
        return [{"deals": n, "share": round(int(pairs[n - 1]) / n, 4), "last": n == dealt} for n in counts]

    picture = Picture(running_share(), shares)
    lesson.preview(picture, experiment)
    return (picture,)


@app.cell
def _(answer, hand, lesson, words, write):
    # Derive
    couples, without = comb(hand, 2), write.tex(hands_without_pair(hand))
    _chain = rf"\sum_j {write.choose('n-j+1', 'j')}\,x^j"
    _mean = expected_pairs(hand)
    _product = f"{couples} × {write.percent(pair_chance(2), 2)}"
    derivation = Derivation(
        [
            (
                words(
                    f"Start with two cards. The deck holds {pairs_in_deck()} pairs, from 2 and 12 up to 89 and 99.",
                    f"Начнём с двух карт. В колоде {pairs_in_deck()} пар: первая — 2 и 12, последняя — 89 и 99.",
                ),
                rf"\frac{{{pairs_in_deck()}}}{{{write.choose(98, 2)}}} {write.result(pair_chance(2))}",
            ),
            (
                words(
                    "Any two cards of a hand might be a pair. These chances overlap, so we will count the opposite.",
                    "Парой могут оказаться любые две карты руки. Эти события пересекаются, поэтому сосчитаем обратное.",
                ),
                rf"{write.choose(hand, 2)} = \frac{{{hand} \times {hand - 1}}}{{2}} = {couples}",
            ),
            (
                words(
                    "Only neighbours in a chain such as 2, 12 … 92 are a pair. To take j of its n cards and no "
                    "neighbours, put them into the n − j + 1 gaps among the rest.",
                    "Пара — это соседи в цепочке вида 2, 12 … 92. Чтобы взять j из n её карт без соседей, поставим "
                    "их в n − j + 1 промежутков между остальными.",
                ),
                rf"c_n(x) = {_chain}, \quad c_{{10}}(x) = 1 + 10x + {comb(9, 2)}x^2 + \dots",
            ),
            (
                words(
                    f"Multiply the eight chains of 10 and the two of 9. The term of degree {hand} counts the hands "
                    "that hold no pair.",
                    f"Перемножим восемь цепочек по 10 карт и две по 9. Коэффициент при степени {hand} — это число рук "
                    "без пары.",
                ),
                rf"c_{{10}}(x)^8 \, c_9(x)^2 = 1 + 98x + \dots + {without}\,x^{{{hand}}} + \dots",
            ),
            (
                words("Every other hand holds a pair.", "Во всех остальных руках пара есть."),
                rf"1 - \frac{{{without}}}{{{write.choose(98, hand)}}} {write.result(answer)}",
            ),
        ],
        mistake=(
            _mean,
            words(
                f"{_product} counts a hand with two pairs twice. It gives the mean number of pairs, "
                f"{write.number(_mean, 2)}, which is not a chance: with enough cards it passes 1.",
                f"В произведении {_product} рука с двумя парами учтена дважды. Это среднее число пар, "
                f"{write.number(_mean, 2)}, а не вероятность: если карт много, оно больше 1.",
            ),
        ),
    )
    lesson.preview(derivation)
    return couples, derivation


@app.cell
def _(lesson, low_slider, words, write):
    # Decide
    _low, _often = low_slider.value, write.percent(pair_chance(8))
    _view = position(tops=[1, 1, 100, 100], hand=[_low, _low + 10, 43, 51, 58, 66, 89, 95], gone=[])
    _by_pair, _by_others = _low - 2, 99 - 89 - 1
    decision = Decision(
        _view,
        words(
            "Your first hand holds a pair. Is that rare enough to be worth playing at once?",
            "В вашей первой руке есть пара. Такая ли это редкость, чтобы играть её сразу?",
        ),
        turns={
            words("Play the pair", "Сыграть пару"): f"{_low + 10}a {_low}a",
            words("Keep it for later", "Приберечь её"): "95c 89c",
        },
        better=0 if _by_pair < _by_others else 1,
        why=words(
            f"A pair comes in {_often} of hands, so look for one every time, but pay no extra for it. Live cards "
            f"passed: {_by_pair} by the pair, {_by_others} by the other turn.",
            f"Пара есть в {_often} рук: ищите её каждый раз, но не переплачивайте. Пропущено живых карт: с парой — "
            f"{_by_pair}, другим ходом — {_by_others}.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell
def _(answer, couples, derivation, hand, lesson, words, write):
    # On paper
    _pairs_in_deck = (
        words("How many pairs does the deck of 2 to 99 hold?", "Сколько пар в колоде с числами от 2 до 99?"),
        str(pairs_in_deck()),
    )
    _independent = write.percent(1 - (1 - pair_chance(2)) ** couples)
    sheet = Sheet(
        [
            _pairs_in_deck,
            (
                words(
                    "You take just two cards. What is the chance that they are a pair?",
                    "Вы берёте всего две карты. Какова вероятность, что это пара?",
                ),
                write.exactly(pair_chance(2)),
            ),
            (
                words(
                    f"In how many ways can you pick two of your {hand} cards?",
                    f"Сколькими способами можно выбрать две карты из {hand}?",
                ),
                str(couples),
            ),
            (
                words(
                    "Multiply your last two answers. Why is that not the chance of a pair?",
                    "Перемножьте два последних ответа. Почему это не вероятность пары?",
                ),
                derivation.mistake[1],
            ),
        ],
        exit=(
            words(
                f"Of all hands of 7 cards, {write.percent(1 - pair_chance(7), 0)} hold no pair. How many hold at "
                "least one?",
                f"Среди рук из 7 карт пары нет в {write.percent(1 - pair_chance(7), 0)}. В какой доле есть хотя бы "
                "одна?",
            ),
            write.percent(pair_chance(7), 0),
        ),
        notes=[
            words(
                f"A subtler mistake treats the chances as independent, which gives {_independent}. They are not, "
                "because they share cards.",
                f"Более тонкая ошибка — считать эти события независимыми: выйдет {_independent}. Они зависимы, потому "
                "что в них участвуют одни и те же карты.",
            )
        ],
    )
    _example = [7, 16, 23, 26, 48, 59, 69, 90]
    younger = Sheet(
        [
            (
                words("Find the pairs in this hand: ", "Найдите пары в этой руке: ") + write.listing(_example) + ".",
                "; ".join(map(write.listing, pairs_of(_example))),
            ),
            _pairs_in_deck,
            (
                words(
                    "Use the computer's deals: about how many of 100 hands hold a pair?",
                    "Судя по раздачам компьютера, примерно в скольких руках из 100 есть пара?",
                ),
                write.number(100 * answer),
            ),
        ],
        exit=(
            words(
                "Which tells you more about a chance, 10 deals or 1,000? Why?",
                "Что точнее говорит о вероятности: 10 раздач или 1000? Почему?",
            ),
            words(
                "1,000. At first the line on the chart jumps about, and with more deals it settles.",
                "1000. Сначала линия на графике скачет, а с ростом числа раздач успокаивается.",
            ),
        ),
    )
    lesson.preview(sheet)
    return sheet, younger


@app.cell
def _(
    decision,
    derivation,
    experiment,
    lesson,
    picture,
    question,
    sheet,
    younger,
):
    lesson.show(question, experiment, picture, derivation, decision, sheet, younger=younger)


@app.cell
def _(lesson):
    lesson.about(
        """
        Two cards exactly 10 apart make a **backward trick**: play 14 and then 4 on a rising pile, and it moves back.

        Counting the hands that hold a pair is hard, because pairs overlap. Counting those that hold **none** is easier.
        Move the slider: with how many cards does a pair become more likely than not?
        """,
        """
        Две карты с разницей ровно в 10 дают **откат**: положите на возрастающую стопку 14, а затем 4, и она вернётся
        назад.

        Сосчитать руки с парой трудно: пары пересекаются. Проще сосчитать руки, где пары **нет**. Подвигайте ползунок:
        со скольких карт пара встречается чаще, чем не встречается?
        """,
    )


if __name__ == "__main__":
    app.run()
