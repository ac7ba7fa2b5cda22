import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    from itertools import combinations

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame.engine.notation import read_turn
    from thegame.odds import at_least_one
    from thegame.odds.endings import win_chance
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
        title=words("Will my card come in time?", "Придёт ли моя карта вовремя?"),
        topic=words("Drawing without replacement", "Выбор без возвращения"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell
def _(lesson, words):
    deck_slider = mo.ui.slider(**lesson.setting("deck", range(20, 91, 5), 40, words("Deck", "Колода")))
    useful_slider = mo.ui.slider(**lesson.setting("useful", range(1, 7), 3, words("Useful", "Нужных")))
    draws_slider = mo.ui.slider(**lesson.setting("draws", range(1, 13), 10, words("Draws", "Берём")))
    _fourth = words("The deck's fourth card", "Четвёртая карта колоды")
    fourth_slider = mo.ui.slider(**lesson.setting("fourth", [4, 70], 4, _fourth, "decision"))
    lesson.sliders(deck=deck_slider, useful=useful_slider, draws=draws_slider, fourth=fourth_slider)
    return deck_slider, draws_slider, fourth_slider, useful_slider


@app.cell
def _(deck_slider, draws_slider, lesson, useful_slider, words, write):
    # Predict
    deck, useful, draws = deck_slider.value, useful_slider.value, draws_slider.value
    wanted = sorted([37, 61, 14, 82, 25, 76][:useful])

    def within(taken):
        return at_least_one(deck, useful, taken)

    _cards = (words("any of ", "любая из карт ") if useful > 1 else "") + write.listing(wanted)
    question = Question(
        words(
            f"You play alone, with {deck} cards in the deck. You are waiting for {_cards}, and have time to draw "
            f"{draws}. What is the chance that a useful card comes?",
            f"Вы играете в одиночку, в колоде {deck} карт. Вам нужна {_cards}, а взять вы успеете {draws}. Какова "
            "вероятность, что нужная карта придёт?",
        ),
        within(draws),
    )
    lesson.preview(question)
    return deck, draws, question, useful, wanted, within


@app.cell
def _(deck, draws, lesson, useful, wanted, words, write):
    # Try, and simulate. The other cards change no chance, so any will do.
    others = np.random.default_rng(2).permutation(np.setdiff1d(np.arange(2, 100), wanted))[: deck - useful]

    def deal(rng, deals):
        return rng.permuted(np.tile([*wanted, *others], (deals, 1)), axis=1)[:, :12]

    def first_useful(drawn):
        """The draw that brings the first useful card, or 13 if none of the twelve does."""
        is_useful = np.isin(drawn, wanted)
        return np.where(is_useful.any(axis=1), is_useful.argmax(axis=1) + 1, 13)

    def show(cards):
        if not (came := [card for card in cards[:draws] if card in wanted]):
            return cards[:draws], [], words("No useful card came.", "Нужная карта не пришла.")
        draw = cards.index(came[0]) + 1
        return (
            cards[:draws],
            came,
            words(f"{came[0]} came on draw {draw}.", f"Карта {came[0]} пришла {draw}-й по счёту."),
        )

    experiment = Experiment(
        deal,
        first_useful,
        groups=[words("Came in time", "Пришла вовремя"), words("Did not come", "Не пришла")],
        group=lambda first: first <= draws,
        show=show,
        by_hand=words(
            f"Make a deck of {deck} cards that includes {write.listing(wanted)}. Shuffle it and draw {draws}.",
            f"Соберите колоду из {deck} карт, включая {write.listing(wanted)}. Перетасуйте и возьмите {draws}.",
        ),
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell
def _(deck, draws, experiment, lesson, useful, visit, within):
    @design
    def by_draw():
        x = alt.X("draw:O", title=visit.words("A useful card came by this draw", "Нужная карта пришла не позже этой"))
        x = x.scale(domain=list(range(1, 13))).axis(labelAngle=0, labelOverlap=True)
        y = alt.Y("share:Q", title=None).scale(domain=[0, 1]).axis(format="%", values=[0, 0.25, 0.5, 0.75, 1])
        rows, exact, mistake = (alt.Chart(alt.NamedData(name)).encode(x, y) for name in ("rows", "exact", "mistake"))
        return alt.layer(
            rows.mark_bar(color=colour("rise"), opacity=alt.expr("datum.asked ? 1 : 0.4")),
            mistake.mark_line(color=colour("bad"), strokeWidth=3, strokeDash=[7, 6]),
            exact.mark_circle(color=colour("ink"), size=110, opacity=1),
        )

    def shares(now):
        dealt = max(len(now.outcomes), 1)
        return [{"draw": n, "share": int(np.sum(now.outcomes <= n)) / dealt, "asked": n == draws} for n in range(1, 13)]

    picture = Picture(
        by_draw(),
        shares,
        exact=[{"draw": n, "share": float(within(n))} for n in range(1, 13)],
        mistake=[{"draw": n, "share": n * useful / deck} for n in range(1, 13) if n * useful <= deck],
        level_from=(draws - 1) / 12,
    )
    lesson.preview(picture, experiment)
    return (picture,)


@app.cell
def _(deck, draws, lesson, useful, within, words, write):
    # Derive
    _useless = deck - useful
    _misses = [rf"\frac{{{_useless - taken}}}{{{deck - taken}}}" for taken in range(max(draws, 2))]
    _product = r" \times ".join(_misses[:draws] if draws <= 4 else [*_misses[:3], r"\dots", _misses[-1]])
    _added, _sum = draws * useful / deck, f"{draws} × {useful}/{deck}"
    if 1 in (useful, draws):
        _why = words(
            f"Adding up, {_sum}, is right only here, where no deal can bring two useful cards.",
            f"Сложение, {_sum}, верно только здесь, где две нужные карты прийти не могут.",
        )
    else:
        _why = words(
            f"Adding up the draws, {_sum}, counts a deal twice if it brings two useful cards. ",
            f"Если сложить вероятности, {_sum}, раздача с двумя нужными картами будет учтена дважды. ",
        ) + (
            words("No chance is more than 100%.", "Вероятность не бывает больше 100%.")
            if _added > 1
            else words("With more draws the sum would pass 100%.", "Возьмите больше карт, и сумма превысит 100%.")
        )
    derivation = Derivation(
        [
            (
                words(
                    "There are many ways to be lucky and one way to fail: every draw misses. Take the first draw.",
                    "Повезти может по-разному, а не повезти — только так: все карты мимо. Начнём с первой.",
                ),
                rf"\frac{{{deck} - {useful}}}{{{deck}}} = {_misses[0]}",
            ),
            (
                words(
                    "A drawn card does not go back. For two misses in a row, the second draw has one useless card "
                    "fewer.",
                    "Взятая карта в колоду не возвращается. Для второго промаха подряд ненужных карт на одну меньше.",
                ),
                rf"{_misses[0]} \times {_misses[1]}",
            ),
            (
                words(
                    "For all draws to miss, take one such factor for each.",
                    "Чтобы все карты оказались мимо, нужно по такому множителю на каждую.",
                ),
                _product,
            ),
            (
                words("In every other case a useful card comes.", "Во всех остальных случаях нужная карта придёт."),
                rf"1 - {_product} {write.result(within(draws))}",
            ),
        ],
        mistake=(_added, _why),
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell
def _(fourth_slider, lesson, words, write):
    # Decide. In this ending the formula gives each turn's chance to win, once we know which cards it waits for.
    _view = position(
        tops=[99, 63, 5, 14], hand=[2, 12, 13, 69, 74, 78, 90, 91], unseen=[65, 73, 88, fourth_slider.value]
    )
    _turns = {words("Two cards", "Две карты"): "13d 12d", words("Three cards", "Три карты"): "13d 12d 2d"}
    _needs, _chances = [], []
    for _turn in map(read_turn, _turns.values()):
        _losing = [draw for draw in combinations(_view.unseen, len(_turn)) if not win_chance(_view, _turn, draw)]
        _needed = sorted(set(_view.unseen).difference(*_losing))
        _needs.append(words(" or ", " или ").join(map(str, _needed)))
        _chances.append(at_least_one(_view.deck_size, len(_needed), len(_turn)))
    _two, _three = map(write.exactly, _chances)
    decision = Decision(
        _view,
        words(
            f"The deck has 4 cards. Play two, and you win if you draw {_needs[0]}. Play three: you draw one more, and "
            f"need {_needs[1]}.",
            f"В колоде 4 карты. Сыграв две, вы выиграете, если возьмёте {_needs[0]}. Сыграв три, возьмёте на одну "
            f"больше, и нужна {_needs[1]}.",
        ),
        turns=_turns,
        better=_chances.index(max(_chances)),
        why=words(
            f"Each is 1 minus the chance that every draw misses. Two cards win with {_two}, and three with {_three}.",
            f"Вычтем из 1 вероятность, что все карты мимо. Для двух карт выйдет {_two}, для трёх — {_three}.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell
def _(deck, draws, lesson, within, words, write):
    # On paper
    _exercises = [
        (
            words(
                "What is the chance that the first card you draw is useless?",
                "Какова вероятность, что первая взятая карта окажется ненужной?",
            ),
            write.exactly(1 - within(1)),
        ),
        (
            words(
                "What is the chance that the first two are both useless?",
                "Какова вероятность, что ненужными окажутся первые две?",
            ),
            write.exactly(1 - within(2)),
        ),
        (
            words(
                "So what is the chance of a useful card within two draws?",
                "Какова тогда вероятность, что среди первых двух есть нужная?",
            ),
            write.exactly(within(2)),
        ),
    ]
    _one_useful = (
        words(
            "Suppose that only one card is useful. What is the chance that it comes in time?",
            "Пусть нужная карта всего одна. Какова вероятность, что она придёт вовремя?",
        ),
        write.exactly(at_least_one(deck, 1, draws)),
    )
    _exit = (
        words(
            "A deck of 5 cards has 2 useful ones, and you draw 2. What is the chance that a useful card comes?",
            "В колоде из 5 карт 2 нужные, и вы берёте 2. Какова вероятность, что придёт нужная?",
        ),
        write.exactly(at_least_one(5, 2, 2)),
    )
    _like_dice = write.percent(1 - (1 - within(1)) ** draws)
    _notes = [
        words(
            "Pupils who know dice may use the same factor for every draw, as if cards went back into the deck. That "
            f"gives {_like_dice}.",
            "Привыкнув к игральным костям, ученики могут брать для каждой карты один и тот же множитель, будто карты "
            f"возвращаются в колоду. Так получается {_like_dice}.",
        ),
        words(
            "With partners at the table, count all the cards that you have not seen, not only the deck: yours may "
            "already be in another hand.",
            "Если за столом есть напарники, считайте все невышедшие карты, а не только колоду: нужная может быть уже у "
            "кого-то в руке.",
        ),
    ]
    sheet, younger = Sheet([*_exercises, _one_useful], _exit, _notes), Sheet(_exercises, _exit, _notes[:1])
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
        A player often depends on a card that is still in the deck. How to play meanwhile is a matter of chances.

        Cards are not dice: each miss makes the next draw a little more promising. With one useful card the bars rise in
        a straight line. Why does it bend when there are several?
        """,
        """
        Игрок часто зависит от карты, которая ещё в колоде. Как пока играть, решает вероятность.

        Карты — не игральные кости: после каждого промаха следующая попытка чуть перспективнее. Оставьте одну нужную
        карту, и столбики выстроятся по прямой. Почему при нескольких она изгибается?
        """,
    )


if __name__ == "__main__":
    app.run()
