import marimo

__generated_with = "0.26.1"
app = marimo.App(width="medium", app_title="The Game")

with app.setup:
    # In `marimo edit`, press Run all (the ▶ at the bottom right) to see the words and the outputs.
    from math import comb

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame import Game, Rules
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

        One to five players work together to play the cards 2 to 99 on four piles. A and B go up from 1, and C and
        D go down from 100. A card that is exactly 10 the wrong way fits too, such as 37 on a rising pile that shows 47.
        That wins back room, and is called a **backward trick**. In each turn you play at least two cards, or one once
        the deck is empty, and then refill your hand. The game ends when a player cannot play enough cards. The score is
        the number of **cards left** in the hands and the deck, so 0 is a win.

        In the code, `visit` and `tr` only choose between English and Russian. A script of your own needs neither.
        """,
        """
        # Начните отсюда: «Игра» на Python

        За десять минут вы раздадите карты, сыграете и научитесь задавать вопросы о партии на Python. Весь код ниже
        действительно выполняется, причём заново после каждой вашей карты и каждого сдвига ползунка.

        Игроки, от одного до пяти, сообща выкладывают карты от 2 до 99 в четыре стопки. Стопки A и B идут вверх от 1, а
        C и D — вниз от 100. Подходит и карта ровно на 10 в обратную сторону, например 37 на растущую стопку с 47
        наверху. Это **откат**: он возвращает место. За ход нужно сыграть не меньше двух карт (одну, если колода
        кончилась), а затем добрать руку. Когда игрок не может сыграть сколько нужно, партия окончена. Результат —
        число **оставшихся карт** на руках и в колоде, так что 0 означает победу.

        В коде `visit` и `tr` лишь выбирают между английским и русским. В вашей собственной программе они не нужны.
        """,
    )
    return


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 1. Deal a game

        The same `seed` always deals the same cards. A `Game` never changes: `play_turn` returns the next one. Here a
        bot plays the first eight turns, so that there is something to look at. `play_out(game, bot)` would play to the
        end, in every seat. Among the bots, `greedy` always takes the smallest step, `planner` thinks about its whole
        turn, and `expert` plays as the coach would.
        """,
        """
        ## 1. Раздайте карты

        Одно и то же число `seed` всегда даёт одну и ту же раздачу. Объект `Game` не меняется: `play_turn` возвращает
        новый. Первые восемь ходов здесь делает бот, чтобы на столе было на что посмотреть. Вызов `play_out(game, bot)`
        доиграл бы партию до конца за всех игроков. Бот `greedy` всегда выбирает самый маленький шаг, `planner`
        обдумывает ход целиком, а `expert` играет так, как играл бы тренер.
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

        A **view** holds all that the player in one seat knows: the `tops` of piles A to D, the `hand`, and the `unseen`
        cards. Those are the cards still to come, in the deck or in a partner's hand, and `deck_size` says how many of
        them are in the deck. A view does not hold their order, so whatever reads it cannot cheat.

        `game.view()` is the view of the player to move, and `game.view(2)` that of seat 2. Play a card above, and watch
        these values change.
        """,
        """
        ## 3. Посмотрите, что знает игрок

        В объекте `view` собрано всё, что знает один игрок: верхние карты стопок от A до D (`tops`), рука (`hand`) и
        карты, которые ещё не вышли (`unseen`). Они лежат в колоде или на руках у напарников; сколько их в колоде,
        говорит `deck_size`. Порядка карт в `view` нет, поэтому подсмотреть через него ничего нельзя.

        `game.view()` показывает стол глазами того, кто ходит, а `game.view(2)` — глазами второго игрока. Сыграйте
        карту, и эти значения изменятся.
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
def trick_chance(view, draws):
    """The chance that your next few draws bring a card that is exactly 10 behind a pile's present top."""
    a, b, c, d = view.tops  # Piles A and B go up, and C and D go down.
    wanted = {a - 10, b - 10, c + 10, d + 10} & set(view.unseen)
    u, w, n = len(view.unseen), len(wanted), min(draws, view.deck_size)
    return 1 - comb(u - w, n) / comb(u, n)


@app.cell
def _(tr):
    draws = mo.ui.slider(1, 20, value=4, label=tr("Cards to draw"), show_value=True, debounce=True)
    draws
    return (draws,)


@app.cell
def _(draws, tr, view):
    chance = trick_chance(view, draws.value)
    mo.stat(f"{chance:.1%}", tr("By the formula"))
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
    trick_cards = np.add(view.tops, [-10, -10, 10, 10])
    share = np.isin(first_cards, trick_cards).any(axis=1).mean()
    mo.stat(f"{share:.1%}", tr("By simulation"))
    return


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 7. Ask the coach

        The coach gets your view and nothing more. `advise(view)` weighs several `options`, and `advised` is the one
        that the table's Hint button shows. An option has the cards to play in `turn`, and two forecasts: `win_chance`,
        and the `cards_left` to expect at the end. There is no advice once the game has an `outcome`, or while another
        seat is to move.
        """,
        """
        ## 7. Спросите тренера

        Тренер получает только ваш `view`. Вызов `advise(view)` взвешивает несколько вариантов (`options`), и в
        `advised` лежит тот, который показывает кнопка «Подсказка». У варианта есть карты, которые надо сыграть
        (`turn`), и два прогноза: шанс на победу (`win_chance`) и сколько карт в среднем останется в конце
        (`cards_left`). Совета не будет, если у партии уже есть исход (`outcome`) или ходит другой игрок.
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

        `turn_rows(game)` gives a list with a dictionary for each turn. Its keys are:

        - `turn` and `seat`: the turn's number, and who played it.
        - `played`: the plays as text, where `22a` means 22 on pile A.
        - `cards` and `tricks`: how many cards it played, and how many of them were backward tricks.
        - `skips`: how many unplayed cards it skipped, your own included. A backward trick skips none.
        - `A`, `B`, `C`, `D`, `hand`, `deck_size` and `cards_left`: the table before the turn.
        """,
        """
        ## 8. Задайте вопрос обо всей партии

        `turn_rows(game)` возвращает список, по словарю на каждый ход. Вот его ключи:

        - `turn` и `seat`: номер хода и номер игрока.
        - `played`: ход в виде текста, где `22a` означает 22 на стопку A.
        - `cards` и `tricks`: сколько карт сыграно и сколько среди них откатов.
        - `skips`: через сколько несыгранных карт ход перескочил, считая и ваши. У отката это 0.
        - `A`, `B`, `C`, `D`, `hand`, `deck_size` и `cards_left`: стол перед ходом.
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
        Beside its keys, each row has one attribute: `row.view`, the whole view before the turn. So any function of a
        view can become a new column, and then a chart. How did your chance of a trick change as you played?
        """,
        """
        Кроме ключей, у каждой строки есть один атрибут: `row.view`, то есть всё, что игрок знал перед ходом. Поэтому из
        любой функции от `view` получается новый столбец, а из него график. Как менялся по ходу партии ваш шанс на
        откат?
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

        To change the code, run `thegame copy my-folder` and then `marimo edit my-folder/notebooks/start_here.py`. The
        functions that deal, play, count and advise work in a plain script too.

        1. **Count something else.** In the last chart, draw how many unseen cards had no pile:
           `sum(not row.view.fits(card) for card in row.view.unseen)`.
        2. **Let the bot finish.** Import `play_out` from `thegame.bots`, and play 20 seeds to the end with
           `Rules(players=3)`. Does `planner` skip fewer cards a turn than `greedy`?
        3. **Find your costliest turn.** Import `review` from `thegame.coach` and `review_rows` from `thegame.charts`.
           `review_rows(review(mine.game))` has the same keys, and adds the coach's `best` turn, your `grade`, and your
           `loss`: how many more cards you could expect to be left because of that turn.
        """,
        """
        ## Три задачи для вас

        Чтобы менять код, выполните `thegame copy my-folder`, а затем `marimo edit my-folder/notebooks/start_here.py`.
        Функции, которые раздают, играют, считают и советуют, работают и в обычной программе.

        1. **Посчитайте что-нибудь другое.** Покажите на последнем графике, сколько ещё не вышедших карт было без
           стопки: `sum(not row.view.fits(card) for card in row.view.unseen)`.
        2. **Дайте боту доиграть.** Импортируйте `play_out` из `thegame.bots` и доиграйте 20 раздач с
           `Rules(players=3)`. Кто за ход перескакивает через меньшее число карт: `planner` или `greedy`?
        3. **Найдите свой самый дорогой ход.** Импортируйте `review` из `thegame.coach` и `review_rows` из
           `thegame.charts`. В `review_rows(review(mine.game))` те же ключи, а ещё ход тренера (`best`), ваша оценка
           (`grade`) и потеря (`loss`): на сколько карт больше в среднем останется из-за вашего хода.
        """,
    )
    return


@app.cell(hide_code=True)
def _(visit):
    _RUSSIAN = {
        "in your hand": "у вас в руке",
        "still to come": "ещё не вышли",
        "Card": "Карта",
        "Pile": "Стопка",
        "Cards to draw": "Сколько карт взять",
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
