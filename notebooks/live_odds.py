import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    # In `marimo edit`, press Run all (the ▶ at the bottom right) to see the headings and the screen.
    from fractions import Fraction
    from math import comb, prod

    import altair as alt
    import numpy as np

    from thegame.ui.kit import colour, design, note, open_visit
    from thegame.ui.kit.classroom import NumberWriter, Picture, forecast_picture, live_odds, section


@app.cell
def _():
    visit = open_visit()
    return (visit,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        # Live odds

        Will the card that we need come? The screen below puts a real game before a class. The cells under it work
        out the answer, first for a deck small enough to check by hand, and then for any deck.
        """,
    )


@app.cell
def _(calibration, explain, settling, visit):
    # The screen for the class. It gets every chance and chart from the cells below, so a change there shows here.
    screen = live_odds(visit, misses, chance, explain, trials, settling, calibration)
    screen


@app.cell(hide_code=True)
def _(visit):
    section(
        visit,
        r"""
        ## One draw after another

        Take a small deck of 5 cards, of which we want 2. The first draw misses with the chance $\frac{3}{5}$. That
        card stays out, so the second draw has 4 cards to choose from, and misses with the chance $\frac{2}{4}$. This
        is **drawing without replacement**. If each card is put back, every draw is like the first.
        """,
        r"""
        ## Карта за картой

        Возьмём колоду из 5 карт, из которых нам нужны 2. Первая карта окажется ненужной с вероятностью $\frac{3}{5}$.
        В колоду она не вернётся, поэтому вторую берём уже из четырёх, и вероятность промаха равна $\frac{2}{4}$. Это
        **выбор без возвращения**. Если же карты возвращать, каждая попытка будет такой же, как первая.
        """,
    )


@app.function
def misses(cards, wanted, draws, put_back):
    """For each draw after nothing but misses: how many cards would miss, and how many cards there are."""
    taken = [0] * draws if put_back else range(min(draws, cards - wanted + 1))
    return [(cards - wanted - gone, cards - gone) for gone in taken]


@app.cell(hide_code=True)
def _(visit):
    section(
        visit,
        r"""
        ## At least one

        There are many ways to be lucky, and only one way to fail: every draw misses. Two draws from our small deck
        both miss in $\frac{3}{5} \times \frac{2}{4} = \frac{3}{10}$ of all cases. In the other $\frac{7}{10}$, at
        least one wanted card comes.
        """,
        r"""
        ## Хотя бы одна

        Повезти может по-разному, а не повезти — только так: все карты мимо. В нашей маленькой колоде два промаха
        подряд бывают в $\frac{3}{5} \times \frac{2}{4} = \frac{3}{10}$ всех случаев. В остальных $\frac{7}{10}$
        приходит хотя бы одна нужная карта.
        """,
    )


@app.function
def chance(cards, wanted, draws, put_back):
    return 1 - prod(Fraction(missing, total) for missing, total in misses(cards, wanted, draws, put_back))


@app.cell(hide_code=True)
def _(visit):
    section(
        visit,
        r"""
        ## The same as a formula

        We can also count whole draws at once. There are $C(5, 2) = 10$ ways to choose 2 of the 5 cards, and
        $C(3, 2) = 3$ of them hold no wanted card. That gives $1 - \frac{3}{10}$ again. Reveal shows the class the
        product first, and this formula second.
        """,
        r"""
        ## То же самое формулой

        Можно считать сразу наборы карт. Выбрать 2 карты из 5 можно $C_5^2 = 10$ способами, и в $C_3^2 = 3$ из них
        нужных карт нет. Снова выходит $1 - \frac{3}{10}$. Класс увидит сначала произведение, а потом эту формулу.
        """,
    )


@app.cell
def _(visit):
    words, write = visit.words, NumberWriter(visit.say)

    def explain(cards, wanted, draws, put_back):
        """Three lines for the screen, each a sentence and its LaTeX."""
        others, answer = cards - wanted, chance(cards, wanted, draws, put_back)
        factors = [rf"\frac{{{missing}}}{{{total}}}" for missing, total in misses(cards, wanted, draws, put_back)]
        product = r" \times ".join(factors if len(factors) <= 5 else [*factors[:3], r"\dots", factors[-1]])
        first, last = (write.number(1000 * (1 - chance(cards, wanted, n, put_back))) for n in (1, draws))
        reason = words(
            f"On average, {first} of 1,000 trials miss at draw 1.", f"Из 1000 опытов около {first} начнутся с промаха."
        )
        if len(factors) > 1:
            second = "{}/{}".format(*misses(cards, wanted, draws, put_back)[1])
            reason += words(
                f" Of those, {second} miss again, and so on. About {last} miss every time:",
                f" В {second} из них промах повторится, и так далее. Всё мимо — в {last}:",
            )
        rest = words("In all other cases a wanted card comes:", "В остальных случаях нужная карта придёт:")
        if put_back:
            rest = (
                words(
                    "A miss that goes back can come again, so a wanted card comes only in:",
                    "Ненужная карта может прийти снова, и на нужную остаётся только:",
                )
                if draws > 1
                else rest
            )
            why = words(
                f"A shorter way. Each card goes back, so every draw misses with the same chance, {others}/{cards}.",
                f"Можно короче. Карты возвращаются, поэтому вероятность промаха каждый раз одна: {others}/{cards}.",
            )
            all_miss = rf"\left(\frac{{{others}}}{{{cards}}}\right)^{{{draws}}}"
        else:
            ways, bad = write.number(comb(cards, draws)), write.number(comb(others, draws))
            why = words(
                f"There is another way, which you may skip. A calculator counts {ways} different sets of {draws} "
                f"cards from {cards}, and we write that as C({cards}, {draws}). Of these sets, C({others}, {draws}) = "
                f"{bad} have no gold card. The others have at least one.",
                f"Есть и другой способ, необязательный. Калькулятор сосчитает, сколькими способами можно выбрать "
                f"{draws} из {cards} карт: {ways}. Это число обозначают буквой C. Наборов без золотых карт среди них "
                f"{bad}, а в остальных золотая есть.",
            )
            all_miss = rf"\frac{{{write.choose(others, draws)}}}{{{write.choose(cards, draws)}}}"
            if len(ways) < 12:
                all_miss += rf" = 1 - \frac{{{write.tex(bad)}}}{{{write.tex(ways)}}}"
        return [
            (reason, f"{product} {write.about(1 - answer)}"),
            (
                rest,
                rf"100\% - {write.tex(write.percent(1 - answer))} {write.about(answer)}",
            ),
            (why, f"1 - {all_miss} {write.about(answer)}"),
        ]

    return explain, words


@app.cell(hide_code=True)
def _(visit):
    section(
        visit,
        """
        ## Trying it many times

        A trial shuffles a copy of the deck and draws from it. It never shows the real deck's order. After 10 trials,
        the share in which a wanted card came may be far from the chance. After 1,000 it is nearly always close.
        """,
        """
        ## Много опытов

        В опыте мы тасуем копию колоды и берём карты из неё, так что порядок настоящей колоды остаётся тайной. После
        10 опытов доля удачных может сильно отличаться от вероятности. После 1000 она почти всегда рядом.
        """,
    )


@app.function
def trials(rng, deck, draws, put_back, times):
    """A row of drawn cards for each trial."""
    if put_back:
        return rng.choice(deck, size=(times, draws))
    return rng.permuted(np.tile(deck, (times, 1)), axis=1)[:, :draws]


@app.cell
def _(words):
    def share_so_far(now):
        shares = np.cumsum(now.outcomes) / np.arange(1, len(now.outcomes) + 1)
        return [{"trials": n, "share": round(share, 4)} for n, share in enumerate(shares, 1) if n <= 100 or n % 10 == 0]

    @design
    def line():
        x = alt.X(
            "trials:Q",
            title=words(
                "Trials so far. The line is the share with a wanted card.",
                "Число опытов. Линия — доля тех, где нужная карта пришла.",
            ),
        )
        x = x.scale(type="log", domain=[1, 1000]).axis(values=[1, 10, 100, 1000], grid=False)
        y = alt.Y("share:Q", title=None).scale(domain=[0, 1]).axis(format="%", values=[0, 0.25, 0.5, 0.75, 1])
        return alt.Chart(alt.NamedData("rows")).mark_line(color=colour("rise"), strokeWidth=4).encode(x, y)

    settling = Picture(line(), share_so_far)
    return (settling,)


@app.cell(hide_code=True)
def _(visit):
    section(
        visit,
        """
        ## Does our 70% come true 70% of the time?

        One real draw cannot prove a guess right or wrong, but many can. We sort the questions by the class's middle
        guess, and count how often a wanted card really came in each group.
        """,
        """
        ## Сбываются ли наши «70%» в 70% случаев?

        По одному случаю не скажешь, хорош ли прогноз, а по многим — можно. Разобьём вопросы на группы по медиане
        прогнозов класса и сосчитаем, как часто в каждой группе нужная карта действительно пришла.
        """,
    )


@app.cell
def _(visit):
    calibration = forecast_picture(visit.say, lambda now: (now.guesses, now.outcomes))
    return (calibration,)


if __name__ == "__main__":
    app.run()
