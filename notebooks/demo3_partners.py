import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    # In `marimo edit`, press Run all (the ▶ at the bottom right) to see the headings, the figures and the screen.
    from fractions import Fraction
    from math import comb, prod

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame import Rules
    from thegame.engine.notation import read_turn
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
        title=words("Does a partner hold one of these cards?", "Есть ли у напарника одна из этих карт?"),
        topic=words("The chance of at least one", "Вероятность события «хотя бы одна»"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        A jump skips some cards, and you cannot see your partners' hands. This notebook works out the chance that they
        hold one of the skipped cards.
        """,
    )


@app.cell
def _(lesson, words):
    players_slider = mo.ui.slider(**lesson.setting("players", range(2, 6), 3, words("Players", "Игроков")))
    skipped_slider = mo.ui.slider(**lesson.setting("passed", range(1, 11), 5, words("Gold", "Золотых")))
    gone_slider = mo.ui.slider(**lesson.setting("gone", range(0, 56, 5), 0, words("Played", "Сыграно")))
    _between = words("Still to come between 28 and 40", "Ещё не вышло между 28 и 40")
    between_slider = mo.ui.slider(**lesson.setting("live", [1, 3, 7, 9], 1, _between, "decision"))
    lesson.sliders(players=players_slider, passed=skipped_slider, gone=gone_slider, live=between_slider)
    return between_slider, gone_slider, players_slider, skipped_slider


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The formula

        Each card still to come has a place, either in a partner's hand or in the deck. Your partners hold none of the
        skipped cards if each of those, in turn, has a place in the deck.
        """,
    )


@app.function
def chance_they_hold(unseen, held, skipped):
    all_in_the_deck = prod(Fraction(unseen - held - placed, unseen - placed) for placed in range(skipped))
    return 1 - all_in_the_deck


@app.cell
def _(gone_slider, players_slider, skipped_slider, visit):
    _hand, skipped = Rules(players_slider.value).hand_size, skipped_slider.value
    unseen, held = 98 - _hand - gone_slider.value, _hand * (players_slider.value - 1)
    answer = chance_they_hold(unseen, held, skipped)
    note(visit, f"They hold {held} of {unseen} cards, and a skipped one **{float(answer):.1%}** of the time.")
    return answer, held, unseen, skipped


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        The chance that they hold exactly $k$ of them is the hypergeometric distribution. It gives the dots on the
        chart.
        """,
    )


@app.function
def chance_of_exactly(k, unseen, held, skipped):
    return Fraction(comb(skipped, k) * comb(unseen - skipped, held - k), comb(unseen, held)) if k <= held else 0


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The simulation

        The computer deals your partners' hands, and counts the skipped cards in them. The other cards change no
        chance, so any will do.
        """,
    )


@app.cell
def _(held, unseen, skipped):
    gold, mine = list(range(2, 2 + skipped)), 2 + skipped
    _others = np.random.default_rng(3).permutation(np.arange(mine + 1, 100))[: unseen - skipped]
    unseen_cards = [*gold, *_others]

    def deal(rng, deals):
        return rng.permuted(np.tile(unseen_cards, (deals, 1)), axis=1)[:, :held]

    def gold_held(hands):
        return np.isin(hands, gold).sum(axis=1)

    return deal, gold, gold_held, mine


@app.cell
def _(experiment, held, unseen, lesson, skipped, words):
    def shares(now):
        counts = np.bincount(now.outcomes, minlength=skipped + 1) / max(len(now.outcomes), 1)
        bars = [{"held": count, "count": count, "share": float(share)} for count, share in enumerate(counts)]
        # The same bars again, one on another: "at least one" is their sum.
        return bars + [bar | {"held": "≥ 1"} for bar in bars[1:]]

    _x = alt.X("held:O", title=words("Gold cards in your partners' hands", "Золотых карт у напарников"))
    _x = _x.scale(domain=[*range(skipped + 1), "≥ 1"]).axis(labelAngle=0)
    _y = (
        alt.Y("share:Q", title=words("Share of deals", "Доля раздач"))
        .scale(domain=[0, 1])
        .axis(format="%", tickCount=4)
    )
    _paint = alt.expr(f"datum.count ? '{colour('rise')}' : '{colour('unseen')}'")
    _bars = alt.Chart(alt.NamedData("rows")).mark_bar(fill=_paint, opacity=alt.expr("datum.count % 2 ? 1 : 0.6"))
    _dots = alt.Chart(alt.NamedData("exact")).mark_circle(color=colour("ink"), size=110, opacity=1)
    picture = Picture(
        _bars.encode(_x, _y, order="count:Q") + _dots.encode(_x, _y),
        shares,
        exact=[{"held": k, "share": float(chance_of_exactly(k, unseen, held, skipped))} for k in range(skipped + 1)],
        level_from=(skipped + 1) / (skipped + 2),
    )
    lesson.preview(picture, experiment)
    return (picture,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## A choice at the table

        Late in a game for three, a long jump may skip fewer cards than a short one, because most numbers are already
        played.
        """,
    )


@app.cell
def _(between_slider, visit):
    _low = [5, 8, 13, 18, 19, 20, 24, 25, 27, *[34, 31, 37, 29, 39, 32, 36, 30, 38][: between_slider.value]]
    _high = [61, 62, 63, 64, 65, 68, 69, 70, 74, 75, 77, 79, 81, 83, 84, 85, 86, 89, 90, 92, 93]
    late = position(players=3, tops=[60, 87, 16, 40], hand=[28, 66, 82, 88, 95, 96], unseen=_low + _high)
    TURNS = ["88b 66a", "88b 28d"]
    skips = [late.passed(read_turn(turn)[1]) for turn in TURNS]
    theirs = len(late.unseen) - late.deck_size
    risks = [chance_they_hold(len(late.unseen), theirs, len(cards)) for cards in skips]
    note(
        visit,
        f"The short jump skips a partner's card {float(risks[0]):.0%} of the time, the long one {float(risks[1]):.0%}.",
    )
    return TURNS, late, risks, skips, theirs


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
def _(answer, gold, held, unseen, lesson, mine, words):
    question = Question(
        words(
            f"Each card on this pile must be higher than the last. Your {mine} would skip the gold cards, so they "
            f"would no longer fit there. {unseen} cards are still to come: your partners hold {held}, and the rest "
            f"are in the deck. What is the chance that they hold at least one gold card?",
            f"Стопка растёт от 1. Сыграв {mine}, вы перескочите через золотые карты, и они туда уже не лягут. Карт, "
            f"которые ещё не вышли, — {unseen}: у напарников {held}, остальные в колоде. Какова вероятность, что у "
            f"напарников есть хотя бы одна золотая?",
        ),
        answer,
        table=[
            CardRow(words("The pile ↑", "Стопка ↑"), [1]),
            CardRow(words("Gold cards", "Золотые карты"), gold, gold),
            CardRow(words("Your card", "Ваша карта"), [mine]),
        ],
    )
    lesson.preview(question)
    return (question,)


@app.cell(hide_code=True)
def _(deal, gold, gold_held, held, unseen, lesson, words, write):
    def show(cards):
        if not (found := sorted(card for card in cards if card in gold)):
            return (
                sorted(cards),
                [],
                words("These are your partners' cards. None is gold.", "Это карты напарников. Золотых нет."),
            )
        verdict = words(
            "These are your partners' cards. They hold the gold ", "Это карты напарников. Из золотых у них: "
        )
        return sorted(cards), found, f"{verdict}{write.listing(found)}."

    _named = write.listing(gold) if len(gold) < 3 else f"2–{gold[-1]}"
    experiment = Experiment(
        deal,
        gold_held,
        groups=[words("At least one gold card", "Есть золотая"), words("No gold card", "Нет золотых")],
        group=lambda counts: counts > 0,
        show=show,
        summary=lambda counts: write.share(np.sum(counts > 0), len(counts)) + words(" with gold", " с золотой"),
        by_hand=words(
            f"Shuffle {unseen} cards that include {_named}, and deal {held}.",
            f"Возьмите {unseen} {plural(unseen, 'карту', 'карты', 'карт')}, включая {_named}, перетасуйте и сдайте "
            f"{held}.",
        ),
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell(hide_code=True)
def _(answer, gold, held, unseen, lesson, words, write):
    _deck, _n = unseen - held, len(gold)
    _factors = [rf"\frac{{{_deck - placed}}}{{{unseen - placed}}}" for placed in range(_n)]
    _product = r" \times ".join(_factors if _n <= 5 else [*_factors[:3], r"\dots", _factors[-1]])
    _lines = [
        (
            words(
                f"Start with the opposite: all the gold cards are in the deck. The cards still to come fill {unseen} "
                f"places: {held} in hands and {_deck} in the deck. Card 2 is in the deck with this chance:",
                f"Начнём с обратного: все золотые карты в колоде. Всего мест {unseen}: у напарников {held}, в "
                f"колоде {_deck}. Вероятность, что двойка в колоде:",
            ),
            _factors[0],
        ),
        (
            words(
                f"The 2 has taken a place in the deck. That leaves {unseen - 1} places for the 3, with {_deck - 1} in "
                f"the deck. For both, multiply.",
                f"Двойка заняла место в колоде. Для тройки мест осталось {unseen - 1}, из них в колоде — {_deck - 1}. "
                f"Перемножаем.",
            ),
            r" \times ".join(_factors[:2]),
        ),
        (
            words(
                f"Go on like this until all {_n} gold cards are in the deck.",
                "Продолжаем так, пока все золотые карты не окажутся в колоде.",
            ),
            rf"{_product} \approx {write.tex(write.percent(1 - answer))}",
        ),
    ][:_n]
    _last = words(
        "In all the remaining cases, a partner holds at least one gold card.",
        "Во всех остальных случаях у напарников есть хотя бы одна золотая карта.",
    )
    _sum = f"{_n} × {held}/{unseen}"
    derivation = Derivation(
        [*_lines, (_last, rf"1 - {_product} \approx \mathbf{{{write.tex(write.percent(answer))}}}")],
        mistake=(
            _n * held / unseen,
            words(
                f"Adding up the gold cards' chances, {_sum}, counts a deal twice if your partners hold two of them.",
                f"Если сложить вероятности для всех золотых карт, {_sum}, раздача с двумя такими картами будет учтена "
                f"дважды.",
            )
            if _n > 1
            else words(
                f"Adding up, {_sum}, is right only here, for a single card.",
                f"Сложение, {_sum}, верно только здесь, когда карта одна.",
            ),
        ),
        tables={
            line: [
                CardRow(label, cards, gold)
                for label, cards in (
                    (words("In the deck", "В колоде"), gold[:placed]),
                    (words("Not placed yet", "Ещё без места"), gold[placed:]),
                )
                if cards
            ]
            for line, placed in zip(range(1, len(_lines) + 1), (1, 2, _n), strict=False)
        },
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell(hide_code=True)
def _(TURNS, late, lesson, risks, skips, theirs, words, write):
    _short, _long = map(len, skips)
    _first, _second = (write.percent(risk, 0) for risk in risks)
    decision = Decision(
        late,
        words(
            f"Your partners hold {theirs} of the {len(late.unseen)} cards still to come. The jump from 60 to 66 skips "
            f"{_short} of these, and the jump from 40 to 28 skips {_long}: the rest are played. Which is safer for "
            f"them?",
            f"Карт, которые ещё не вышли, — {len(late.unseen)}, у напарников {theirs}. Между 60 и 66 таких {_short}, а "
            f"между 40 и 28 — {_long}: остальные уже сыграны. Какой прыжок реже заденет карту напарника?",
        ),
        turns={words("Jump by 6", "Прыжок на 6"): TURNS[0], words("Jump by 12", "Прыжок на 12"): TURNS[1]},
        better=risks.index(min(risks)),
        why=words(
            f"The jump by 6 skips a partner's card {_first} of the time, and the jump by 12 does so {_second} of the "
            f"time. What counts is how many cards still to come it skips.",
            f"Прыжок на 6 заденет карту напарника в {_first} случаев, а прыжок на 12 — в {_second}. Важна не длина "
            f"прыжка, а то, сколько на пути карт, которые ещё не вышли.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell(hide_code=True)
def _(held, unseen, lesson, words, write):
    _one, _two = (chance_they_hold(unseen, held, n) for n in (1, 2))
    _deck, _late = unseen - held, write.percent(chance_they_hold(20, 7, 3))
    sheet = Sheet(
        [
            (
                words("What is the chance that the 2 is in the deck?", "Какова вероятность, что двойка в колоде?"),
                f"{_deck}/{unseen} ≈ {write.percent(1 - _one)}",
            ),
            (
                words(
                    "What is the chance that two given gold cards are both in the deck?",
                    "Какова вероятность, что две заданные золотые карты обе в колоде?",
                ),
                f"{_deck}/{unseen} × {_deck - 1}/{unseen - 1} ≈ {write.percent(1 - _two)}",
            ),
            (
                words(
                    "So what is the chance that a partner holds at least one of the two?",
                    "Какова тогда вероятность, что хотя бы одна из них у напарников?",
                ),
                write.percent(_two),
            ),
        ],
        notes=[
            words(
                "The dots on the chart are the hypergeometric distribution. With N cards still to come, g of them "
                "gold and h in partners' hands, they hold exactly k gold cards with a chance of "
                "C(g, k) × C(N − g, h − k) / C(N, h).",
                "Точки на графике — гипергеометрическое распределение. Если ещё не вышло N карт, золотых среди них g, "
                "а у напарников h, то ровно k золотых у них с вероятностью C(g, k) × C(N − g, h − k) / C(N, h).",
            ),
            words(
                f"The chance grows as the game goes on. With one partner who holds 7 of 20 cards still to come, and "
                f"three gold cards, it is {_late}.",
                f"По ходу партии вероятность растёт. Если у единственного напарника 7 из 20 ещё не вышедших карт, а "
                f"золотых три, она равна {_late}.",
            ),
        ],
    )
    lesson.preview(sheet)
    return (sheet,)


@app.cell(hide_code=True)
def _(lesson):
    lesson.about(
        """
        Nobody may show their hand, so you can only work out how likely it is that a jump hurts a partner.

        Add players, or let the game go on, and watch the bar at zero shrink.
        """,
        """
        Показывать карты нельзя, поэтому остаётся оценить, насколько вероятно, что прыжок помешает напарнику.

        Добавьте игроков или сыгранных карт и следите, как тает столбик над нулём.
        """,
    )


if __name__ == "__main__":
    app.run()
