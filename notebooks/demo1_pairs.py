import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    # In `marimo edit`, press Run all (the ▶ at the bottom right) to see the headings, the figures and the screen.
    from fractions import Fraction
    from math import comb

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame.odds.pairs import pairs_of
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
        title=words("How often does a hand hold two cards 10 apart?", "Часто ли в руке две карты с разницей в 10?"),
        topic=words("Counting, and the opposite event", "Подсчёт вариантов и противоположное событие"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        Two cards exactly 10 apart are a **pair**. This notebook estimates the chance that a hand holds one, counts it
        exactly, and checks it by dealing.
        """,
    )


@app.cell
def _(lesson, words):
    hand_slider = mo.ui.slider(**lesson.setting("hand", range(3, 13), 8, words("Cards in the hand", "Карт в руке")))
    _low = words("The pair's lower card", "Младшая карта пары")
    low_slider = mo.ui.slider(**lesson.setting("low", [3, 4, 20, 25, 30], 25, _low, "decision"))
    lesson.sliders(hand=hand_slider, low=low_slider)
    return hand_slider, low_slider


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## An estimate

        The class follows this one. Any two cards of a hand are one try at a pair, and we treat the tries as if they had
        nothing to do with each other.
        """,
    )


@app.function
def two_cards_pair(deck=98, gap=10):
    """Every card but the highest ten is the lower card of one pair."""
    return Fraction(deck - gap, comb(deck, 2))


@app.cell
def _(hand_slider, visit):
    hand = hand_slider.value
    tries, one_try = comb(hand, 2), two_cards_pair()
    estimate = 1 - (1 - one_try) ** tries
    note(visit, f"{tries} tries at {float(one_try):.2%} each give about **{float(estimate):.1%}**.")
    return estimate, hand, one_try, tries


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The full count

        This is for those who ask. The deck falls into ten chains such as 2, 12 … 92, and only neighbours in a chain are
        a pair. There are $C(n - j + 1, j)$ ways to take $j$ cards from a chain of $n$ with no two neighbours, because
        they go into the gaps among the others.
        """,
    )


@app.function
def chance_of_pair(hand, deck=98, gap=10):
    without = [1]  # without[k] counts the ways to take k cards and no pair from the chains so far.
    for first in range(gap):
        n = len(range(first, deck, gap))
        chain = np.array([comb(n - j + 1, j) for j in range(n + 1)], dtype=object)
        without = np.convolve(without, chain)
    return 1 - Fraction(without[hand], comb(deck, hand))


@app.cell
def _(hand, visit):
    answer = chance_of_pair(hand)
    note(visit, f"Of {comb(98, hand):,} hands, **{float(answer):.1%}** hold a pair.")
    return (answer,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The simulation

        The computer deals many hands at once, a row for each. The chart follows the share that hold a pair.
        """,
    )


@app.cell
def _(hand):
    def deal(rng, deals):
        decks = rng.permuted(np.tile(np.arange(2, 100), (deals, 1)), axis=1)
        return decks[:, :hand]

    def has_pair(hands):
        differences = hands[:, :, None] - hands[:, None, :]
        return (differences == 10).any(axis=(1, 2))

    return deal, has_pair


@app.cell
def _(experiment, lesson, words):
    def shares(now):
        dealt = len(now.outcomes)
        counts = np.unique(np.geomspace(1, dealt, 150).round().astype(int)).tolist() if dealt else []
        pairs = np.cumsum(now.outcomes)
        return [{"deals": n, "share": round(int(pairs[n - 1]) / n, 4), "last": n == dealt} for n in counts]

    _x = alt.X("deals:Q", title=words("Hands dealt so far", "Сколько раз сдали"))
    _x = _x.scale(type="log", domain=[1, 100_000]).axis(values=[1, 10, 100, 1000, 10_000], grid=False)
    _y = alt.Y("share:Q", title=words("With a pair", "С парой")).scale(domain=[0, 1]).axis(format="%", tickCount=4)
    _chart = alt.Chart(alt.NamedData("rows")).encode(_x, _y)
    _latest = _chart.mark_circle(color=colour("rise"), size=130, opacity=1).transform_filter("datum.last")
    picture = Picture(_chart.mark_line(color=colour("rise"), strokeWidth=3) + _latest, shares)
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
def _(decision, derivation, experiment, lesson, picture, question, sheet, younger):
    lesson.show(question, experiment, picture, derivation, decision, sheet, younger=younger)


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
def _(answer, hand, lesson, words):
    example = sorted([16, 26, 59, 7, 90, 48, 23, 71, 35, 82, 44, 97][:hand])
    question = Question(
        words(
            f"The deck has one of each card from 2 to 99. Two cards exactly 10 apart are a pair. You are dealt a hand "
            f"of {hand} cards. What is the chance that it holds at least one pair?",
            f"В колоде по одной карте с числами от 2 до 99. Две карты с разницей ровно в 10 назовём парой. Вам сдают "
            f"{hand} {plural(hand, 'карту', 'карты', 'карт')}. Какова вероятность, что среди них есть хотя бы одна "
            f"пара?",
        ),
        answer,
        table=[CardRow(words("For example, 16 and 26 are a pair", "Например, 16 и 26 — пара"), example, [16, 26])],
    )
    lesson.preview(question)
    return example, question


@app.cell(hide_code=True)
def _(deal, hand, has_pair, lesson, words, write):
    def show(cards):
        if not (pairs := pairs_of(cards)):
            return sorted(cards), [], words("No pair in this hand.", "В этой руке пары нет.")
        found = "; ".join(map(write.listing, pairs))
        return sorted(cards), sum(pairs, ()), words(f"10 apart: {found}.", f"Разница в 10: {found}.")

    experiment = Experiment(
        deal,
        has_pair,
        groups=[words("With a pair", "С парой"), words("Without a pair", "Без пары")],
        show=show,
        summary=lambda pairs: write.share(pairs.sum(), len(pairs)) + words(" with a pair", " с парой"),
        by_hand=words(
            f"Shuffle the deck, take {hand} cards and look for a pair.",
            f"Перетасуйте колоду, возьмите {hand} {plural(hand, 'карту', 'карты', 'карт')} и поищите пару.",
        ),
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell(hide_code=True)
def _(answer, estimate, example, hand, lesson, one_try, tries, words, write):
    _hit, _miss = write.percent(one_try, 2), write.percent(1 - one_try, 2)
    _none, _some = (write.tex(write.percent(share, 0)) for share in (1 - estimate, estimate))
    _pairs = [[2, 12], [3, 13], [4, 14], [89, 99]]
    _names = words("Pair", "Пара")
    derivation = Derivation(
        [
            (
                words(
                    "Take just two cards. There are 98 × 97 ÷ 2 ways to pick them, because their order does not "
                    "matter. Of those, 88 are pairs.",
                    "Возьмём всего две карты. Выбрать их можно 98 × 97 : 2 способами, ведь порядок не важен. Пар среди "
                    "них 88.",
                ),
                rf"\frac{{88}}{{{write.tex(comb(98, 2))}}} \approx {write.tex(_hit)}",
            ),
            (
                words(
                    f"Any two cards of your hand are one try at a pair. How many tries do {hand} cards give?",
                    f"Любые две карты в руке — это одна попытка собрать пару. Сколько попыток, если карт {hand}?",
                ),
                rf"\frac{{{hand} \times {hand - 1}}}{{2}} = {tries}",
            ),
            (
                words(
                    f"One try fails {_miss} of the time. A hand has no pair if all {tries} tries fail, so we multiply.",
                    f"Одна попытка неудачна в {_miss} случаев. Пары нет, если неудачны все {tries}, поэтому "
                    f"перемножаем.",
                ),
                rf"{write.tex(1 - one_try, 4)}^{{{tries}}} \approx {_none}",
            ),
            (
                words(
                    "All the remaining hands hold a pair. This is only an estimate, because the tries share cards and "
                    "so affect each other a little.",
                    "Во всех остальных случаях пара есть. Это лишь оценка: в разных попытках участвуют одни и те же "
                    "карты.",
                ),
                rf"100\% - {_none} = {_some}",
            ),
            (
                words(
                    f"A computer can count every possible hand. About {write.number(100 * answer)} in every 100 hold a "
                    f"pair.",
                    f"Компьютер может сосчитать все возможные руки. Пара есть примерно в {write.number(100 * answer)} "
                    f"из 100.",
                ),
                rf"\mathbf{{{write.tex(write.percent(answer))}}}",
            ),
        ],
        mistake=(
            tries * one_try,
            words(
                f"Adding up the tries, {tries} × {_hit}, counts a hand twice if it holds two pairs. With a large hand "
                f"that sum would be over 100%.",
                f"Если сложить попытки, {tries} × {_hit}, рука с двумя парами будет учтена дважды. Для большой руки "
                f"такая сумма превысила бы 100%.",
            ),
        ),
        tables={
            1: [CardRow(f"{_names} {pair[0] - 1}", pair) for pair in _pairs],
            2: [
                CardRow(words("Your hand", "Ваша рука"), example),
                *(CardRow(words(f"Try {n}", f"Попытка {n}"), [example[0], example[n]]) for n in (1, 2)),
                CardRow(words(f"… try {tries}", f"… попытка {tries}"), example[-2:]),
            ],
        },
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell(hide_code=True)
def _(lesson, low_slider, words):
    _low = low_slider.value
    _by_pair, _by_others = _low - 2, 99 - 89 - 1
    decision = Decision(
        position(tops=[1, 1, 100, 100], hand=[_low, _low + 10, 43, 51, 58, 66, 89, 95], gone=[]),
        words(
            f"A rising pile may step back by exactly 10, so your pair can go on A: 1 → {_low + 10} → {_low}. Cards "
            f"that a pile skips over no longer fit there, so skip few. Which two cards do you play?",
            f"Стопка может шагнуть назад ровно на 10, поэтому пара ложится на A: 1 → {_low + 10} → {_low}. Чем меньше "
            f"карт останется позади стопки, тем лучше. Как пойти?",
        ),
        turns={
            words("Play the pair", "Сыграть пару"): f"{_low + 10}a {_low}a",
            words("Keep it for later", "Приберечь её"): "95c 89c",
        },
        better=0 if _by_pair < _by_others else 1,
        why=words(
            f"The pair leaves pile A at {_low} and skips {_by_pair} {plural(_by_pair, 'card', 'cards')}. The other "
            f"turn skips {_by_others} cards on pile C. Pairs are common, so play one only when it skips fewer.",
            f"С парой стопка A перескочит через {_by_pair} {plural(_by_pair, 'карту', 'карты', 'карт')}, а при другом "
            f"ходе стопка C — через {_by_others}. Пары не редкость: играйте их, только когда это выгодно.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell(hide_code=True)
def _(answer, estimate, hand, lesson, one_try, tries, words, write):
    _hit, _none = write.percent(one_try, 2), write.percent(1 - estimate, 0)
    _all, _without = comb(98, hand), (1 - answer) * comb(98, hand)
    _pairs_in_deck = (
        words("How many pairs does the deck of 2 to 99 hold?", "Сколько пар в колоде с числами от 2 до 99?"),
        "88",
    )
    sheet = Sheet(
        [
            _pairs_in_deck,
            (
                words(
                    "You take just two cards. What is the chance that they are a pair?",
                    "Вы берёте всего две карты. Какова вероятность, что это пара?",
                ),
                f"88/{write.number(comb(98, 2))} ≈ {_hit}",
            ),
            (
                words(
                    f"Any two of your {hand} cards are one try at a pair. How many tries is that?",
                    f"Любые две карты из {hand} — это одна попытка собрать пару. Сколько всего попыток?",
                ),
                str(tries),
            ),
            (
                words(
                    "Estimate the chance that all the tries fail, and from it the chance of a pair.",
                    "Оцените вероятность, что все попытки неудачны, а по ней — вероятность пары.",
                ),
                f"{_none}; {write.percent(estimate, 0)}",
            ),
        ],
        exit=(
            words(
                f"Of all hands of 7 cards, {write.percent(1 - chance_of_pair(7), 0)} hold no pair. What share hold at "
                f"least one?",
                f"Среди рук из 7 карт пары нет в {write.percent(1 - chance_of_pair(7), 0)}. В какой доле есть хотя бы "
                f"одна?",
            ),
            write.percent(chance_of_pair(7), 0),
        ),
        notes=[
            words(
                f"The full count, for those who ask. The deck falls into eight chains of 10 cards, such as 2, 12 … 92, "
                f"and two of 9. Only neighbours in a chain are a pair. From a chain of n cards, j can be taken with no "
                f"neighbours in C(n − j + 1, j) ways. Multiply these for the ten chains, and add up over every way to "
                f"share the hand among them: {write.number(_without)} of all {write.number(_all)} hands hold no pair.",
                f"Полный подсчёт — для тех, кто спросит. Колода распадается на восемь цепочек по 10 карт, вроде 2, 12 "
                f"… 92, и две по 9. Пара — это соседи в цепочке. Выбрать j карт из цепочки длины n без соседей можно "
                f"C(n − j + 1, j) способами. Перемножим эти числа для десяти цепочек и сложим по всем способам "
                f"распределить руку между ними: всего рук {write.number(_all)}, из них без пары — "
                f"{write.number(_without)}.",
            )
        ],
    )
    _hand = [7, 16, 23, 26, 48, 59, 69, 90]
    younger = Sheet(
        [
            (
                words("Find the pairs in this hand: ", "Найдите пары в этой руке: ") + write.listing(_hand) + ".",
                "; ".join(map(write.listing, pairs_of(_hand))),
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
                "1000. Сначала линия на графике скачет, а с ростом числа раздач выравнивается.",
            ),
        ),
    )
    lesson.preview(sheet)
    return sheet, younger


@app.cell(hide_code=True)
def _(lesson):
    lesson.about(
        """
        A pair makes a **backward trick**: play 26 and then 16 on a rising pile, and the pile moves back.

        Move the slider: with how many cards does a pair become more likely than not? The answer key has the full count.
        """,
        """
        Пара даёт **откат**: положите на возрастающую стопку 26, а затем 16, и стопка вернётся назад.

        Подвигайте ползунок: со скольких карт пара встречается чаще, чем не встречается? Полный подсчёт есть в ответах.
        """,
    )


if __name__ == "__main__":
    app.run()
