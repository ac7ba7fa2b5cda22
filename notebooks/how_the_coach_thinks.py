import marimo

__generated_with = "0.26.1"
app = marimo.App(width="medium", app_title="The Game")

with app.setup:
    # In `marimo edit`, press Run all (the ▶ at the bottom right) to see the words and the outputs.
    from itertools import combinations

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame import Game, Pile, Rules
    from thegame.bots import load_bot
    from thegame.coach import advise, race_turns
    from thegame.ui import kit, table


@app.cell(hide_code=True)
def _():
    visit = kit.open_visit()
    return (visit,)


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        # How the coach thinks

        The coach lists turns, lets a neural network judge them, can test them on shuffled decks, and solves endings
        exactly. This notebook takes each of these steps with the real coach, on a position of your choice.
        """,
        """
        # Как думает тренер

        Тренер перебирает ходы, оценивает их нейросетью, может проверить их на перетасованных колодах, а концовки
        просчитывает точно. В этом блокноте настоящий тренер проделает каждый шаг на позиции, которую выберете вы.
        """,
    )
    return


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 1. Pick a position, or play your own

        The expert bot plays a solo game until the deck is down to the size that you pick. Play on from there if you
        like, and all the numbers below will follow. The function `tr` only translates a label for readers of Russian.
        """,
        """
        ## 1. Выберите позицию или сыграйте свою

        Бот-эксперт играет в одиночку, пока в колоде не останется столько карт, сколько вы укажете. Дальше можете играть
        сами: все числа ниже будут пересчитываться. Функция `tr` лишь переводит подписи на русский.
        """,
    )
    return


@app.function
def position(seed, deck_size):
    """The expert's game when the deck is down to this size, or one turn before it gets stuck."""
    game, expert = Game.deal(Rules(players=1), seed), load_bot("expert")
    while game.view().deck_size > deck_size and not (after := game.play_turn(expert.plan(game.view()))).outcome:
        game = after
    return game


@app.cell
def _(tr):
    stage = mo.ui.slider(steps=[4, 20, 50, 70, 90], value=50, label=tr("Deck, at most"), show_value=True, debounce=True)
    stage
    return (stage,)


@app.cell
def _(stage, visit):
    game = position(seed=39, deck_size=stage.value)
    mine = table(game, lang=visit.language)
    mine
    return game, mine


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 2. How many turns are possible?

        From here on we use only the `view`: what the player knows, without the order of the deck. We play one card
        after another in every legal way. Turns that leave the same hand and the same top cards count as one.
        """,
        """
        ## 2. Сколько ходов возможно?

        Дальше мы пользуемся только объектом `view`: в нём всё, что знает игрок, но нет порядка колоды. Будем класть
        карту за картой всеми допустимыми способами. Ходы, после которых рука и верхние карты одинаковы, считаем
        за один.
        """,
    )
    return


@app.function
def one_card_later(hand, tops):
    for card in hand:
        for pile in Pile:
            if pile.accepts(tops[pile], card):
                a, b, c, d = (*tops[:pile], card, *tops[pile + 1 :])
                # Two piles that run the same way may swap places.
                yield hand - {card}, (*sorted([a, b]), *sorted([c, d]))


@app.cell
def _(game, mine, tr):
    # While you have no turn to play, we look at the position that you picked.
    view = mine.view if mine.view.mover == mine.view.seat and not mine.view.outcome else game.view()

    tables, possible = {(frozenset(view.hand), view.tops)}, 0
    for _cards in range(len(view.hand) + 1):
        if _cards >= view.owed:  # A turn may stop once it has the cards that it owes.
            possible += len(tables)
        tables = {after for before in tables for after in one_card_later(*before)}
    mo.stat(possible, tr("Possible turns"))
    return (view,)


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 3. The best few, with their facts and their values

        The coach does not try them all. It follows the most promising cards first, and keeps up to five turns. In the
        table, `47a` means 47 on pile A, and a dash means ending the turn now.

        You can count the **facts** of a turn yourself: the unplayed cards that it skips, its backward tricks, and the
        cards that it leaves with no pile. The **values** come from a network that has learned from games against
        itself. It looks at the table after the turn, and estimates the chance to win and the cards left at the end.
        The best turn has the highest chance, after one percentage point is taken off for each card left.

        The coach explains its advice with the facts, but it chooses by the values. So the turn that skips the fewest
        cards does not always come first. Among turns that are about equally good, a hint picks the simplest.
        """,
        """
        ## 3. Лучшие ходы: факты и оценки

        Тренер не пробует их все. Он начинает с самых многообещающих карт и оставляет до пяти ходов. Запись `47a` в
        таблице означает 47 на стопку A, а прочерк — сразу закончить ход.

        **Факты** о ходе можно пересчитать самому: через сколько несыгранных карт мы перескочим, сколько сделаем
        откатов и сколько карт останется без места. **Оценки** даёт нейросеть, которая училась на партиях с самой
        собой. Она смотрит на стол после хода и предсказывает шанс на победу и число карт, которые останутся в конце.
        Лучший ход — тот, у которого шанс выше, если за каждую оставшуюся карту вычесть один процентный пункт.

        Объясняет тренер фактами, а выбирает по оценкам. Поэтому первым не всегда оказывается ход с самыми
        маленькими шагами. А из примерно равных ходов подсказка предлагает самый простой.
        """,
    )
    return


@app.function
def name(turn):
    return " ".join(map(str, turn)) or "—"


@app.cell
def _(tr, view):
    advice = advise(view)
    best_few = [
        {
            tr("Turn"): name(option.turn),
            tr("Skips"): option.facts.skips,
            tr("Tricks"): len(option.facts.tricks),
            tr("With no pile"): len(option.facts.no_pile),
            tr("Chance to win"): f"{option.win_chance:.1%}",
            tr("Cards left"): f"{option.cards_left:.1f}",
        }
        for option in advice.options
    ]
    mo.ui.table(best_few, selection=None, show_search=False, show_download=False)
    return (advice,)


@app.cell(hide_code=True)
def _(advice, visit):
    visit.prose(
        "So near the end, these values come from the solver of step 6. They are exact, and winning comes first.",
        "Конец близок, и эти оценки дал перебор из шага 6. Они точные, а шанс на победу важнее числа карт.",
    ) if advice.best.exact else mo.Html("<span></span>")
    return


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        r"""
        ## 4. Race two turns over the same shuffles

        Is the top turn of that list really better than the bottom one? `race_turns` shuffles the unseen cards, plays a
        turn, lets the expert play a few more, and asks the network how many cards will be left. Both turns get the
        same shuffles, so most of the luck cancels when we subtract one result from the other.

        After $n$ shuffles, the true gap is probably within $1.96\,s/\sqrt{n}$ of the mean gap, where $s$ is the
        standard deviation of the gaps. That is the 95% interval, which the chart shows as a band. Move the slider:
        four times the shuffles make it half as wide. Once it is clear of 0, the race has a winner. The coach holds
        such a race when you ask it to look deeper.
        """,
        r"""
        ## 4. Сравните два хода на одних и тех же раскладах

        Правда ли верхний ход в списке лучше нижнего? `race_turns` тасует ещё не вышедшие карты, делает ход, даёт
        эксперту сыграть ещё несколько и спрашивает нейросеть, сколько карт останется. Расклады у обоих ходов одни и
        те же, поэтому в разности результатов везение по большей части сокращается.

        После $n$ раскладов истинный отрыв, скорее всего, отличается от среднего не больше чем на $1{,}96\,s/\sqrt{n}$,
        где $s$ — стандартное отклонение разностей. Это 95%-й интервал; на графике он показан полосой. Подвиньте
        ползунок: вчетверо больше раскладов — полоса вдвое тоньше. Когда она перестаёт задевать 0, победитель ясен.
        Так же тренер сравнивает ходы, когда вы просите его посчитать глубже.
        """,
    )
    return


@app.cell
def _(advice, tr, view):
    top, bottom = advice.options[0].turn, advice.options[-1].turn
    left = race_turns(view, [top, bottom], shuffles=400)
    gaps = left[1] - left[0]  # Above 0, the top turn leaves fewer cards.
    mo.hstack([mo.stat(name(top), tr("Top turn")), mo.stat(name(bottom), tr("Bottom turn"))], justify="start")
    return bottom, gaps, top


@app.function
def interval(gaps):
    n, mean = len(gaps), gaps.mean()
    margin = 1.96 * gaps.std(ddof=1) / np.sqrt(n)
    return {"n": n, "mean": mean, "margin": margin, "low": mean - margin, "high": mean + margin}


@app.cell
def _(tr):
    shuffles = mo.ui.slider(25, 400, step=25, value=100, label=tr("Shuffles"), show_value=True, debounce=True)
    shuffles
    return (shuffles,)


@app.cell
def _(gaps, shuffles, tr):
    saves = tr("Cards that the top turn saves")
    so_far = [interval(gaps[:n]) for n in range(5, len(gaps) + 1, 5) if n <= shuffles.value]
    chart = alt.Chart(alt.Data(values=so_far), width="container", height=220)
    chart = chart.encode(alt.X("n:Q", title=tr("Shuffles")).scale(domain=[0, len(gaps)]))
    band = chart.mark_area(opacity=0.3).encode(alt.Y("low:Q", title=saves), y2="high:Q")
    line = chart.mark_line().encode(y="mean:Q")
    mo.vstack([mo.stat("{mean:.2f} ± {margin:.2f}".format(**so_far[-1]), saves), band + line])
    return (saves,)


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 5. Why the one deck that came proves nothing

        After a lost game it is tempting to look at the deck and say that the other turn would have won. So let us deal
        20 decks of our own, any of which could be the real one, and let the expert play each to the very end after
        both turns.

        Each bar is what you would conclude if that deck had come. A bar below 0 would tell you that the bottom turn was
        the better one. But you had to choose before you knew the deck, so only the average over all decks can judge
        your choice. That is why the coach grades a turn on the view alone, and calls the rest luck.
        """,
        """
        ## 5. Почему одна выпавшая колода ничего не доказывает

        После проигрыша хочется заглянуть в колоду и сказать, что другой ход выиграл бы. Что ж, сами разложим 20 колод,
        любая из которых могла бы оказаться настоящей, и пусть эксперт доиграет каждую до конца после обоих ходов.

        Каждый столбик — вывод, который вы сделали бы, если бы выпала эта колода. Столбик ниже нуля убедил бы вас, что
        лучше был нижний ход. Но выбирать приходилось, не зная колоды, поэтому судить о выборе можно только по
        среднему для всех колод. Вот почему тренер оценивает ход лишь по тому, что знал игрок, а остальное считает
        везением.
        """,
    )
    return


@app.cell
def _(bottom, saves, top, tr, view):
    scores = race_turns(view, [top, bottom], shuffles=20, to_the_end=True)
    decks = [{"deck": number, "saved": saved} for number, saved in enumerate(scores[1] - scores[0], 1)]
    alt.Chart(alt.Data(values=decks), width="container", height=220).mark_bar().encode(
        alt.X("deck:O", title=tr("Deck")).axis(labelAngle=0, labelOverlap=True),
        alt.Y("saved:Q", title=saves),
        color=alt.when(alt.datum.saved < 0).then(alt.value("darkorange")).otherwise(alt.value("steelblue")),
    )
    return


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## 6. Solve an ending exactly

        With ten cards or fewer in the deck of a solo game, the coach stops estimating. It tries every turn, every draw
        after it, every turn after that, and so on to the end. Where the player chooses, it takes the best branch.
        Where the deck chooses, it takes the average, since all draws are equally likely.

        Here is the top of that tree, for the top and bottom turns of the coach's list. Each percentage is a chance
        to win. Check that the chance of a turn is the average over its draws. The tree shows your own position if its
        deck has one to four cards, and otherwise the ending of the expert's game.
        """,
        """
        ## 6. Просчитайте концовку точно

        Когда в одиночной партии в колоде остаётся не больше десяти карт, тренер перестаёт прикидывать. Он перебирает
        все ходы, все доборы после них, все следующие ходы и так до конца. Где выбирает игрок, он берёт лучшую ветвь.
        Где выбирает колода, он берёт среднее: ведь все доборы равновозможны.

        Вот верхушка этого дерева для верхнего и нижнего ходов из списка тренера. Проценты — шансы на победу.
        Проверьте, что шанс хода равен среднему по его доборам. Если в вашей колоде от одной до четырёх карт, дерево
        строится для вашей позиции, а иначе — для концовки из партии эксперта.
        """,
    )
    return


@app.function
def chances_by_draw(view, turn):
    """For each set of cards that the turn may draw, the chance to win with best play from there."""
    after = view.after(turn)
    if after.outcome:
        return {}
    futures = {drawn: after.end_turn(drawn) for drawn in combinations(after.unseen, after.to_draw)}
    return {drawn: 0 if future.outcome else advise(future).best.win_chance for drawn, future in futures.items()}


@app.cell
def _():
    experts_ending = position(seed=39, deck_size=4).view()
    return (experts_ending,)


@app.cell
def _(experts_ending, tr, view):
    ending = view if view.rules.players == 1 and 1 <= view.deck_size <= 4 else experts_ending
    options = advise(ending).options
    tree = [f"{tr('Piles')} {ending.tops}", f"{tr('Hand')} {ending.hand}", f"{tr('Deck')} {ending.unseen}"]
    for option in dict.fromkeys([options[0], options[-1]]):
        tree += ["│", f"├─ {tr('play')} {name(option.turn)}: {option.win_chance:.0%}"]
        for drawn, chance in chances_by_draw(ending, option.turn).items():
            tree.append(f"│   ├─ {tr('draw')} {list(drawn)}: {chance:.0%}")
    mo.plain_text("\n".join(tree))
    return


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## Where the coach can be wrong

        - **The network estimates.** Two turns with nearly the same value may really stand in the other order. It errs
          most on odd turns that it would never play itself, and under house rules that it never learned.
        - **The search is short.** Outside an exact ending it looks at a small part of the possible turns, and can miss
          the best one.
        - **A narrow interval is no proof.** The race ends with the network's estimate, and more shuffles do not remove
          the network's own error. Even without that error, one interval in twenty would miss the truth.
        - **It supposes that the expert plays on** in every seat. With a weaker player the chances are lower, and
          another turn may suit you better.
        """,
        """
        ## В чём тренер может ошибаться

        - **Нейросеть лишь прикидывает.** Два хода с почти равными оценками на деле могут идти в обратном порядке.
          Сильнее всего она ошибается на странных ходах, которых сама не делает, и при домашних правилах, которым не
          училась.
        - **Перебор короткий.** Пока не началась точная концовка, тренер смотрит лишь малую часть возможных ходов и
          может пропустить лучший.
        - **Узкий интервал — не доказательство.** Каждый расклад кончается оценкой нейросети, и её собственную ошибку
          числом раскладов не исправить. Но и без этой ошибки один интервал из двадцати не накрывал бы истину.
        - **Он считает, что дальше за всех играет эксперт.** У игрока послабее шансы ниже, и вам может больше подойти
          другой ход.
        """,
    )
    return


@app.cell(hide_code=True)
def _(visit):
    _RUSSIAN = {
        "Deck, at most": "Карт в колоде, не больше",
        "Possible turns": "Возможных ходов",
        "Turn": "Ход",
        "Skips": "Перескочим карт",
        "Tricks": "Откатов",
        "With no pile": "Карт без места",
        "Chance to win": "Шанс на победу",
        "Cards left": "Останется карт",
        "Top turn": "Верхний ход",
        "Bottom turn": "Нижний ход",
        "Shuffles": "Раскладов",
        "Cards that the top turn saves": "Выигрыш верхнего хода, в картах",
        "Deck": "Колода",
        "play": "сыграть",
        "draw": "придут",
        "Piles": "Стопки",
        "Hand": "Рука",
    }

    def tr(label):
        return visit.words(label, _RUSSIAN.get(label, ""))

    return (tr,)


if __name__ == "__main__":
    app.run()
