import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    # In `marimo edit`, press Run all (the ▶ at the bottom right) to see the headings, the figures and the screen.
    from fractions import Fraction
    from itertools import combinations
    from math import prod

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame.engine.notation import read_turn
    from thegame.odds.endings import win_chance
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
        title=words("Will my card come in time?", "Придёт ли моя карта вовремя?"),
        topic=words("Drawing without replacement", "Выбор без возвращения"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        You wait for any of a few cards, and have only so many draws. This notebook works out the chance that one comes,
        and checks it by shuffling.
        """,
    )


@app.cell
def _(lesson, words):
    deck_slider = mo.ui.slider(**lesson.setting("deck", range(20, 91, 5), 40, words("Deck", "Колода")))
    useful_slider = mo.ui.slider(**lesson.setting("useful", range(1, 7), 3, words("Gold", "Золотых")))
    draws_slider = mo.ui.slider(**lesson.setting("draws", range(1, 13), 10, words("Draws", "Берём")))
    _fourth = words("One card of the deck", "Одна из карт колоды")
    fourth_slider = mo.ui.slider(**lesson.setting("fourth", [4, 70], 4, _fourth, "decision"))
    lesson.sliders(deck=deck_slider, useful=useful_slider, draws=draws_slider, fourth=fourth_slider)
    return deck_slider, draws_slider, fourth_slider, useful_slider


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The formula

        You fail only if every draw misses. A drawn card does not go back, so each miss leaves one card fewer in the
        deck.
        """,
    )


@app.function
def chance_to_come(deck, useful, draws):
    every_draw_misses = prod(Fraction(deck - useful - drawn, deck - drawn) for drawn in range(draws))
    return 1 - every_draw_misses


@app.cell
def _(deck_slider, draws_slider, useful_slider, visit):
    deck, useful, draws = deck_slider.value, useful_slider.value, draws_slider.value
    answer = chance_to_come(deck, useful, draws)
    note(
        visit,
        f"You hope for {useful} of {deck} cards. In {draws} draws, one comes **{float(answer):.1%}** of the time.",
    )
    return answer, deck, draws, useful


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The simulation

        The computer shuffles the deck, and notes which draw brings the first wanted card. The other cards change no
        chance, so any will do.
        """,
    )


@app.cell
def _(deck, useful):
    wanted = sorted([37, 61, 14, 82, 25, 76][:useful])
    others = np.random.default_rng(2).permutation(np.setdiff1d(np.arange(2, 100), wanted))[: deck - useful].tolist()

    def deal(rng, deals):
        return rng.permuted(np.tile(wanted + others, (deals, 1)), axis=1)[:, :12]

    def first_wanted(drawn):
        """The draw that brings the first wanted card, or 13 if none of the twelve does."""
        is_wanted = np.isin(drawn, wanted)
        return np.where(is_wanted.any(axis=1), is_wanted.argmax(axis=1) + 1, 13)

    return deal, first_wanted, others, wanted


@app.cell
def _(deck, draws, experiment, lesson, useful, words):
    def shares(now):
        dealt = max(len(now.outcomes), 1)
        return [
            {"draws": n, "share": int(np.sum(now.outcomes <= n)) / dealt, "asked": n == draws}
            for n in range(1, draws + 1)
        ]

    _x = (
        alt.X(
            "draws:O",
            title=words(
                "Cards drawn. Each bar shows how often gold had come by then",
                "Взято карт. Столбик — как часто золотая уже пришла",
            ),
        )
        .scale(domain=list(range(1, draws + 1)))
        .axis(labelAngle=0)
    )
    _y = (
        alt.Y("share:Q", title=words("Share of deals", "Доля раздач"))
        .scale(domain=[0, 1])
        .axis(format="%", tickCount=4)
    )
    _rows, _exact, _mistake = (alt.Chart(alt.NamedData(name)).encode(_x, _y) for name in ("rows", "exact", "mistake"))
    picture = Picture(
        _rows.mark_bar(color=colour("rise"), opacity=alt.expr("datum.asked ? 1 : 0.4"))
        + _mistake.mark_line(color=colour("bad"), strokeWidth=3, strokeDash=[7, 6])
        + _exact.mark_circle(color=colour("ink"), size=110, opacity=1),
        shares,
        exact=[{"draws": n, "share": float(chance_to_come(deck, useful, n))} for n in range(1, draws + 1)],
        mistake=[{"draws": n, "share": n * useful / deck} for n in range(1, draws + 1) if n * useful <= deck],
        level_from=(draws - 1) / draws,
    )
    lesson.preview(picture, experiment)
    return (picture,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## A choice at the table

        In this ending each turn wins only if it draws certain cards. Once we know which, the same formula gives its
        chance to win.
        """,
    )


@app.cell
def _(fourth_slider, visit):
    ending = position(
        tops=[99, 63, 5, 14], hand=[2, 12, 13, 69, 74, 78, 90, 91], unseen=[65, 73, 88, fourth_slider.value]
    )
    TURNS = ["13d 12d", "13d 12d 2d"]
    needs, wins = [], []
    for _turn in map(read_turn, TURNS):
        _losing = [draw for draw in combinations(ending.unseen, len(_turn)) if not win_chance(ending, _turn, draw)]
        needs.append(sorted(set(ending.unseen).difference(*_losing)))
        wins.append(chance_to_come(ending.deck_size, len(needs[-1]), len(_turn)))
    note(visit, f"Two cards win with a chance of {wins[0]}, and three with {wins[1]}.")
    return TURNS, ending, needs, wins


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
def _(answer, deck, draws, lesson, others, wanted, words):
    def table(drawn):
        """The deck, in order of size, after these cards were drawn from it."""
        left = sorted({*wanted, *others} - {*drawn})
        rest = CardRow(words(f"In the deck: {len(left)} cards", f"Карт в колоде: {len(left)}"), left, wanted)
        return [rest, CardRow(words("Drawn", "Взято"), drawn, wanted)] if drawn else [rest]

    question = Question(
        words(
            f"A deck of {deck} cards is shuffled. The ones that you hope for are gold: {', '.join(map(str, wanted))}. "
            f"You draw {draws} and put none back. What is the chance that you draw at least one gold card?",
            f"Колоду из {deck} карт перетасовали. Вам нужна золотая карта: {' или '.join(map(str, wanted))}. Вы берёте "
            f"{draws} {plural(draws, 'карту', 'карты', 'карт')}, не возвращая их. Какова вероятность, что придёт хотя "
            f"бы одна золотая?",
        ),
        answer,
        table=table([]),
    )
    lesson.preview(question)
    return question, table


@app.cell(hide_code=True)
def _(deal, deck, draws, first_wanted, lesson, table, wanted, words, write):
    def show(cards):
        if not (came := [card for card in cards[:draws] if card in wanted]):
            return cards[:draws], [], words("No gold card came.", "Золотая карта не пришла.")
        draw = cards.index(came[0]) + 1
        return (
            cards[:draws],
            came,
            words(f"The gold {came[0]} came on draw {draw}.", f"Золотая карта {came[0]} пришла {draw}-й по счёту."),
        )

    def card_by_card(cards):
        last = min(int(first_wanted(np.array([cards]))[0]), draws)
        for drawn in range(last):
            odds = f"{len(wanted)}/{deck - drawn}"
            coming = words(
                f"Draw {drawn + 1} of {draws} is next. Its chance to be gold is {odds}.",
                f"Берём {drawn + 1}-ю карту из {draws}. Она золотая с вероятностью {odds}.",
            )
            yield coming, table(cards[:drawn])
        yield show(cards)[2], table(cards[:last])

    experiment = Experiment(
        deal,
        first_wanted,
        groups=[words("Gold came", "Золотая пришла"), words("No gold came", "Не пришла")],
        group=lambda first: first <= draws,
        show=show,
        summary=lambda first: write.share(np.sum(first <= draws), len(first)) + words(" with gold", " с золотой"),
        draws=lambda cards: list(card_by_card(cards)),
        by_hand=words(
            f"With real cards: shuffle {deck} cards, {len(wanted)} of them marked as gold. Draw {draws}.",
            f"Ваша очередь: из {deck} карт пометьте {len(wanted)}, перетасуйте и возьмите {draws}.",
        ),
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell(hide_code=True)
def _(answer, deck, draws, lesson, others, table, useful, words, write):
    _misses = [rf"\frac{{{deck - useful - drawn}}}{{{deck - drawn}}}" for drawn in range(draws)]
    _product = r" \times ".join(_misses if draws <= 4 else [*_misses[:3], r"\dots", _misses[-1]])
    _none = write.tex(write.percent(1 - answer))
    _lines = [
        (
            words(
                f"Start with the opposite: no gold card comes. The first draw misses if it is one of the "
                f"{deck - useful} plain cards.",
                f"Начнём с обратного: золотая карта не придёт. Первая карта будет мимо, если она обычная, а таких "
                f"{deck - useful}.",
            ),
            _misses[0],
        ),
        (
            words(
                f"That card stays out. Now {deck - useful - 1} of {deck - 1} cards are plain. For two misses in a row, "
                f"multiply.",
                f"Эта карта в колоду не вернётся. Теперь обычных {deck - useful - 1} из {deck - 1}. Для двух промахов "
                f"подряд перемножаем.",
            ),
            r" \times ".join(_misses[:2]),
        ),
        (
            words(
                f"Go on like this until all {draws} draws have missed.",
                f"Продолжаем так, пока промахов не наберётся {draws}.",
            ),
            rf"{_product} \approx {_none}",
        ),
    ][:draws]
    _last = words(
        "In all the remaining cases, at least one gold card comes.",
        "Во всех остальных случаях придёт хотя бы одна золотая.",
    )
    _added, _sum = draws * useful / deck, f"{draws} × {useful}/{deck}"
    if 1 in (useful, draws):
        _why = words(
            f"Adding up, {_sum}, is right only here, where two gold cards cannot both come.",
            f"Сложение, {_sum}, верно только здесь, где две золотые карты прийти не могут.",
        )
    else:
        _why = words(
            f"Adding up the draws, {_sum}, counts a shuffle twice if it brings two gold cards. ",
            f"Если сложить вероятности, {_sum}, случай с двумя золотыми картами будет учтён дважды. ",
        ) + (
            words("No chance is more than 100%.", "Вероятность не бывает больше 100%.")
            if _added > 1
            else words("With more draws the sum would pass 100%.", "Возьмите больше карт, и сумма превысит 100%.")
        )
    derivation = Derivation(
        [*_lines, (_last, rf"1 - {_product} \approx \mathbf{{{write.tex(write.percent(answer))}}}")],
        mistake=(_added, _why),
        tables={
            line: table(others[:drawn]) for line, drawn in zip(range(1, len(_lines) + 1), (0, 1, draws), strict=False)
        },
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell(hide_code=True)
def _(TURNS, ending, lesson, needs, wins, words, write):
    _deck = write.listing(ending.unseen)
    _needs = [words(" or ", " или ").join(map(str, cards)) for cards in needs]
    _two, _three = map(write.exactly, wins)
    decision = Decision(
        ending,
        words(
            f"The deck holds {_deck}. If you play two cards you draw two, and win the game if {_needs[0]} comes. If "
            f"you play three you draw three, but then only {_needs[1]} wins. Which turn wins more often?",
            f"В колоде {_deck}. Сколько карт сыграете, столько и возьмёте. После двух для победы нужна {_needs[0]}, "
            f"после трёх — {_needs[1]}. Какой ход выигрывает чаще?",
        ),
        turns={words("Two cards", "Две карты"): TURNS[0], words("Three cards", "Три карты"): TURNS[1]},
        better=wins.index(max(wins)),
        why=words(
            f"Take the chance that every draw misses away from 1. Then two cards win with the chance {_two}, and three "
            f"cards with {_three}.",
            f"Вычтем из 1 вероятность, что все карты будут мимо. Для двух карт выйдет {_two}, для трёх — {_three}.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell(hide_code=True)
def _(deck, draws, lesson, useful, words, write):
    _one, _two = (chance_to_come(deck, useful, n) for n in (1, 2))
    _exercises = [
        (
            words(
                "What is the chance that the first card you draw is not gold?",
                "Какова вероятность, что первая взятая карта не золотая?",
            ),
            f"{deck - useful}/{deck} ≈ {write.percent(1 - _one)}",
        ),
        (
            words(
                "What is the chance that neither of the first two is gold?",
                "Какова вероятность, что среди первых двух нет золотой?",
            ),
            f"{deck - useful}/{deck} × {deck - useful - 1}/{deck - 1} ≈ {write.percent(1 - _two)}",
        ),
        (
            words(
                "So what is the chance of at least one gold card in two draws?",
                "Какова тогда вероятность, что среди первых двух есть золотая?",
            ),
            write.exactly(_two),
        ),
    ]
    _one_gold = (
        words(
            "Suppose that only one card is gold. What is the chance that it comes in time?",
            "Пусть золотая карта всего одна. Какова вероятность, что она придёт вовремя?",
        ),
        write.exactly(chance_to_come(deck, 1, draws)),
    )
    _exit = (
        words(
            "A deck of 5 cards has 2 gold ones, and you draw 2. What is the chance of at least one gold card?",
            "В колоде из 5 карт 2 золотые, и вы берёте 2. Какова вероятность, что придёт хотя бы одна золотая?",
        ),
        write.exactly(chance_to_come(5, 2, 2)),
    )
    _like_dice = write.percent(1 - (1 - _one) ** draws)
    _notes = [
        words(
            f"Pupils who know dice may use the same factor for every draw, as if cards went back into the deck. That "
            f"gives {_like_dice}.",
            f"Привыкнув к игральным костям, ученики могут брать для каждой карты один и тот же множитель, будто карты "
            f"возвращаются в колоду. Так получается {_like_dice}.",
        )
    ]
    sheet, younger = Sheet([*_exercises, _one_gold], _exit, _notes), Sheet(_exercises, _exit, _notes)
    lesson.preview(sheet)
    return sheet, younger


@app.cell(hide_code=True)
def _(lesson):
    lesson.about(
        """
        A player often waits for a card that is still in the deck. Cards are not dice: each miss makes the next draw a
        little more promising.

        With one gold card the bars rise in a straight line. Why does the line bend when there are several?
        """,
        """
        Игрок часто ждёт карту, которая ещё в колоде. Карты — не игральные кости: после каждого промаха шансы следующей
        попытки чуть выше.

        Оставьте одну золотую карту, и столбики выстроятся по прямой. Почему при нескольких она изгибается?
        """,
    )


if __name__ == "__main__":
    app.run()
