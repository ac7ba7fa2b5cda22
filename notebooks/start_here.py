import marimo

__generated_with = "0.26.1"
app = marimo.App(width="medium", app_title="The Game")

with app.setup:
    # In `marimo edit`, press Run all (the ▶ at the bottom right) to see the words and the outputs.
    from math import comb

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame import Game, Pile, Rules
    from thegame.bots import load_bot
    from thegame.charts import turn_rows
    from thegame.coach import advise
    from thegame.language.coaching import explanation
    from thegame.ui import kit, table


@app.cell(hide_code=True)
def _():
    visit = kit.open_visit()
    return (visit,)


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        # Start here: The Game in Python

        In ten minutes you will deal a game, play it, and ask it questions in Python. Each piece of code below really
        runs, and it runs again whenever you play a card or move a slider.

        The aim of the game is to lay the cards 2 to 99 on four piles. Piles A and B go up, and C and D go down. A card
        that is exactly 10 the wrong way fits too, which is called a **backward trick**. In each turn you play at least
        two cards, or one once the deck is empty, and then refill your hand. The game ends when you cannot, and your
        score is the number of **cards left**: 0 is a win.
        """,
        """
        # Начните отсюда: «Игра» на Python

        За десять минут вы раздадите карты, сыграете и научитесь задавать вопросы о партии на Python. Весь код ниже
        действительно выполняется, причём заново после каждой вашей карты и каждого сдвига ползунка.

        Цель игры — выложить карты от 2 до 99 в четыре стопки. Стопки A и B идут вверх, C и D — вниз. Подходит и карта
        ровно на 10 в обратную сторону: это **откат**. За ход нужно сыграть не меньше двух карт (одну, если колода
        кончилась), а затем добрать руку. Когда сыграть нечем, партия окончена. Результат — число **оставшихся карт**,
        и 0 означает победу.
        """,
    )
    return


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 1. Deal a game

        The same `seed` always deals the same cards. A `Game` never changes: `play_turn` returns the next one. Here a
        bot plays the first eight turns, so that there is something to look at. The bots are `greedy`, `planner`,
        `card`, `card2` and `expert`, of which the last is the strongest. The function `tr` only translates a label
        for readers of Russian.
        """,
        """
        ## 1. Раздайте карты

        Одно и то же число `seed` всегда даёт одну и ту же раздачу. Объект `Game` не меняется: `play_turn` возвращает
        новый. Первые восемь ходов здесь делает бот, чтобы на столе было на что посмотреть. Боты называются `greedy`,
        `planner`, `card`, `card2` и `expert`; последний сильнее всех. Функция `tr` лишь переводит подписи на русский.
        """,
    )
    return


@app.cell
def _(tr):
    game = Game.deal(Rules(players=1), seed=42)
    bot = load_bot("planner")
    for _turn in range(8):
        game = game.play_turn(bot.plan(game.view()))
    mo.stat(game.cards_left, tr("Cards left"))
    return (game,)


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 2. Play it

        Click a card, then a pile. After two cards you may end the turn. `mine.game` is always the game as it stands
        on this table.
        """,
        """
        ## 2. Сыграйте

        Нажмите на карту, затем на стопку. После двух карт ход можно закончить. В `mine.game` всегда лежит партия в том
        виде, в каком она сейчас на этом столе.
        """,
    )
    return


@app.cell
def _(game, visit):
    mine = table(game, lang=visit.language)
    mine
    return (mine,)


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 3. See what one seat knows

        A **view** holds all that one player knows: the `tops` of piles A to D, the `hand`, and the cards still to
        come, which are `unseen`. It does not hold the order of the deck, so whatever reads a view cannot cheat. Any
        game gives you one with `game.view()`. Play a card above, and watch these values change.
        """,
        """
        ## 3. Посмотрите, что знает игрок

        В объекте `view` собрано всё, что знает один игрок: верхние карты стопок от A до D (`tops`), рука (`hand`) и
        карты, которые ещё выйдут (`unseen`). Порядка колоды в нём нет, поэтому подсмотреть через него ничего нельзя.
        У любой партии его можно получить вызовом `game.view()`. Сыграйте карту, и эти значения изменятся.
        """,
    )
    return


@app.cell
def _(mine):
    view = mine.view
    mo.plain_text(f"tops:   {view.tops}\nhand:   {view.hand}\nunseen: {view.unseen}")
    return (view,)


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 4. Draw what the piles still take

        `view.fits(card)` lists the piles that take a card now. We make a row for each such card and pile, and Altair
        draws a mark for each row. A lone mark behind a pile's top card is a backward trick.
        """,
        """
        ## 4. Нарисуйте, что ещё принимают стопки

        `view.fits(card)` перечисляет стопки, на которые карту можно положить сейчас. Для каждой такой пары из карты и
        стопки мы заводим строку, а Altair рисует по штриху на строку. Одинокий штрих позади верхней карты — это откат.
        """,
    )
    return


@app.cell
def _(tr, view):
    fitting = [
        {"card": card, "pile": pile.name, "where": tr("in your hand" if card in view.hand else "still to come")}
        for card in view.hand + view.unseen
        for pile in view.fits(card)
    ]
    alt.Chart(alt.Data(values=fitting), width="container").mark_tick(thickness=3, opacity=1).encode(
        alt.X("card:Q", title=tr("Card")).scale(domain=[1, 100]),
        alt.Y("pile:N", title=tr("Pile")),
        alt.Color("where:N", title=None).scale(domain=[tr("still to come"), tr("in your hand")]).legend(orient="top"),
    )
    return


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        r"""
        ## 5. Work out a chance

        A **trick card** is one that would make a backward trick now. Will you draw one soon? Of the $u$ unseen cards,
        $w$ are trick cards, and you draw $n$. There are $\binom{u}{n}$ equally likely sets of cards to draw, and
        $\binom{u-w}{n}$ of them hold no trick card. So the chance of at least one is

        $$1 - \binom{u-w}{n} \Big/ \binom{u}{n}.$$

        Python writes $\binom{u}{n}$ as `comb(u, n)`.
        """,
        r"""
        ## 5. Вычислите шанс

        **Карта отката** — та, которой сейчас можно было бы сделать откат. Скоро ли придёт такая? Пусть выйти могут
        ещё $u$ карт, из них $w$ годятся для отката, а вы берёте $n$. Равновозможных наборов всего $\binom{u}{n}$, и в
        $\binom{u-w}{n}$ из них нужных карт нет. Значит, шанс получить хотя бы одну равен

        $$1 - \binom{u-w}{n} \Big/ \binom{u}{n}.$$

        Число сочетаний $\binom{u}{n}$ на Python записывается как `comb(u, n)`.
        """,
    )
    return


@app.function
def trick_cards(view):
    """The unseen cards that would make a backward trick now."""
    return sorted({pile.backward_card(view.tops[pile]) for pile in Pile} & set(view.unseen))


@app.function
def trick_chance(view, draws):
    """The chance that at least one trick card is among the next few that you draw."""
    unseen, wanted = len(view.unseen), len(trick_cards(view))
    drawn = min(draws, view.deck_size)
    return 1 - comb(unseen - wanted, drawn) / comb(unseen, drawn)


@app.cell
def _(tr):
    draws = mo.ui.slider(1, 20, value=4, label=tr("Cards to draw"), show_value=True, debounce=True)
    draws
    return (draws,)


@app.cell
def _(draws, tr, view):
    chance = trick_chance(view, draws.value)
    mo.stat(f"{chance:.1%}", tr("By the formula"), caption=f"{tr('Trick cards')}: {trick_cards(view)}")
    return


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 6. Check it by simulation

        NumPy shuffles the unseen cards 10,000 times, and we count how often a trick card is among the first few. The
        share should come within about one percentage point of the formula.
        """,
        """
        ## 6. Проверьте опытом

        NumPy тасует ещё не вышедшие карты 10 000 раз, а мы считаем, как часто среди первых оказывается карта
        отката. Эта доля должна отличаться от ответа по формуле не больше чем примерно на один процентный пункт.
        """,
    )
    return


@app.cell
def _(draws, tr, view):
    decks = np.random.default_rng(1).permuted(np.tile(view.unseen, (10_000, 1)), axis=1)
    first_cards = decks[:, : min(draws.value, view.deck_size)]
    share = np.isin(first_cards, trick_cards(view)).any(axis=1).mean()
    mo.stat(f"{share:.1%}", tr("By simulation"))
    return


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 7. Ask the coach

        The coach gets your view and nothing more. `advised` is the turn that the Hint button leads to. It has the
        plays of its `turn`, and a forecast: the `win_chance`, and the `cards_left` to expect at the end.
        """,
        """
        ## 7. Спросите тренера

        Тренер получает только ваш `view`. В `advised` лежит ход, который советует кнопка подсказки. У него есть сами
        карты (`turn`) и прогноз: шанс на победу (`win_chance`) и сколько карт в среднем останется (`cards_left`).
        """,
    )
    return


@app.cell
def _(tr, view, visit):
    if view.outcome or view.mover != view.seat:
        lines = [tr("You have no turn to play now.")]
    else:
        advised = advise(view).advised
        lines = [*explanation(visit.say, advised), f"{tr('Chance to win')}: **{advised.win_chance:.0%}**"]
    mo.md("<br>".join(lines))
    return


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 8. Ask about the whole game

        `turn_rows` gives a list with a dictionary for each turn. The turn `played` some `cards`, as in `22a` for 22 on
        pile A. It made some `tricks`, and `skips` counts the unplayed cards that it jumped over. The other columns
        show the table before the turn.
        """,
        """
        ## 8. Задайте вопрос обо всей партии

        `turn_rows` возвращает список, по словарю на каждый ход. В `played` записан сам ход (`22a` — это 22 на стопку
        A), в `cards` — число карт, в `tricks` — число откатов, а в `skips` — через сколько несыгранных карт он
        перескочил. Остальные столбцы описывают стол перед ходом.
        """,
    )
    return


@app.cell
def _(mine, view):
    rows = turn_rows(mine.game, seat=view.seat)
    mo.ui.table(rows, selection=None, show_search=False, show_download=False)
    return (rows,)


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        Each row also carries `row.view`, the view before its turn. So any function of a view can become a chart. How
        did your chance of a trick change as you played?
        """,
        """
        Кроме того, у каждой строки есть `row.view` — то, что игрок знал перед ходом. Поэтому из любой функции от `view`
        получается график. Как менялся по ходу партии ваш шанс на откат?
        """,
    )
    return


@app.cell
def _(draws, rows, tr):
    chances = [row | {"chance": trick_chance(row.view, draws.value)} for row in rows]
    alt.Chart(alt.Data(values=chances), width="container", height=180).mark_line(point=True).encode(
        alt.X("turn:Q", title=tr("Turn")).axis(tickMinStep=1),
        alt.Y("chance:Q", title=tr("Chance of a trick card")).axis(format="%"),
    )
    return


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## Three things to try

        To change the code, run `thegame copy mine` and then `marimo edit mine/notebooks/start_here.py`. The functions
        that deal, play, count and advise work in a plain script too.

        1. **Count something else.** In the last chart, draw how many cards had no pile left:
           `sum(not row.view.fits(card) for card in row.view.unseen)`.
        2. **Let the bot finish.** After `from thegame.bots import play_out`, `play_out(game, bot)` is the finished
           game, and its `cards_left` is the score. Over 20 seeds, does `planner` skip fewer cards a turn than `greedy`?
        3. **Find your costliest turn.** Import `review` from `thegame.coach` and `review_rows` from `thegame.charts`.
           `review_rows(review(mine.game))` has the same columns, and adds the coach's `best` turn, your `grade`, and
           your `loss`: how many more cards you could expect to be left because of that turn.
        """,
        """
        ## Три задачи для вас

        Чтобы менять код, выполните `thegame copy mine`, а затем `marimo edit mine/notebooks/start_here.py`. Функции,
        которые раздают, играют, считают и советуют, работают и в обычной программе.

        1. **Посчитайте что-нибудь другое.** Покажите на последнем графике, сколько карт оставалось без стопки:
           `sum(not row.view.fits(card) for card in row.view.unseen)`.
        2. **Дайте боту доиграть.** После `from thegame.bots import play_out` вызов `play_out(game, bot)` вернёт
           законченную партию, а её `cards_left` — результат. Проверьте на 20 раздачах, кто за ход перескакивает через
           меньшее число карт: `planner` или `greedy`.
        3. **Найдите свой самый дорогой ход.** Импортируйте `review` из `thegame.coach` и `review_rows` из
           `thegame.charts`. В `review_rows(review(mine.game))` те же столбцы, а ещё ход тренера (`best`), ваша оценка
           (`grade`) и потеря (`loss`): на сколько карт больше в среднем останется из-за вашего хода.
        """,
    )
    return


@app.cell(hide_code=True)
def _(visit):
    _RUSSIAN = {
        "in your hand": "у вас в руке",
        "still to come": "ещё выйдут",
        "Card": "Карта",
        "Pile": "Стопка",
        "Cards to draw": "Сколько карт взять",
        "Trick cards": "Карты отката",
        "By the formula": "По формуле",
        "By simulation": "В опыте",
        "Cards left": "Осталось карт",
        "You have no turn to play now.": "Сейчас вы не ходите.",
        "Chance to win": "Шанс на победу",
        "Turn": "Ход",
        "Chance of a trick card": "Шанс на карту отката",
    }

    def tr(label):
        return visit.words(label, _RUSSIAN.get(label, ""))

    return (tr,)


if __name__ == "__main__":
    app.run()
