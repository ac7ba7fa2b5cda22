import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    import altair as alt
    import marimo as mo

    from thegame import END_TURN, Game, Play, Rules
    from thegame.bots import load_bot, play_out
    from thegame.lab.arena import Comparison, Team, play_deals
    from thegame.ui.kit import open_visit
    from thegame.ui.kit.classroom import replay


@app.cell(hide_code=True)
def _():
    # Plain Markdown is the one thing that marimo shows before any cell has run.
    mo.md("""
    **To start, press Run all: the ▶ button at the bottom right.**

    **Чтобы начать, запустите все ячейки: кнопка ▶ справа внизу.**
    """)


@app.cell(hide_code=True)
def _():
    visit = open_visit()
    return (visit,)


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        # Your bot

        A bot is a function of a **view**: all that one player can see. It returns a play and is asked again, or returns
        `END_TURN`. `view.legal` lists the plays that fit, `view.owed` counts the cards that the turn still needs, and
        `view.tops` shows the piles. Change the function below, run its cell, and watch.
        """,
        """
        # Ваш бот

        Бот — это функция от **вида** стола: всего, что видит один игрок. Она возвращает ход картой, и её спрашивают
        снова, либо возвращает `END_TURN`. В `view.legal` — допустимые ходы, в `view.owed` — сколько карт ещё надо
        сыграть, в `view.tops` — верхние карты стопок. Измените функцию ниже, запустите её ячейку и смотрите.
        """,
    )


@app.function
def jump(view, play):
    """How far a play moves its pile. A backward trick is -10."""
    return play.pile.jump(view.tops[play.pile], play.card)


@app.function
def my_bot(view):
    if not view.owed:
        return END_TURN
    return min(view.legal, key=lambda play: jump(view, play))


@app.cell
def _(visit):
    seed = mo.ui.number(1, 999_999, value=1, label=visit.words("Deal", "Раздача"))
    players = mo.ui.slider(1, 5, value=3, label=visit.words("Players", "Игроков"), show_value=True)
    mo.hstack([seed, players], justify="start", gap=2)
    return players, seed


@app.cell
def _(players, seed, visit):
    rules = Rules(players.value)
    game = play_out(Game.deal(rules, int(seed.value or 1)), load_bot(my_bot))
    replay(visit, game)
    return (rules,)


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        ## Three ways to do better

        Try each in `my_bot` before you read the function that follows it.

        **1. Do not stop too early.** A card that jumps by 1 or 2 wastes next to nothing, and a backward trick gains
        room. Play those even when the turn could end.
        """,
        """
        ## Три способа играть лучше

        Попробуйте каждый в `my_bot`, прежде чем читать функцию под ним.

        **1. Не останавливайтесь слишком рано.** Карта с прыжком на 1 или 2 почти ничего не стоит, а откат возвращает
        место. Играйте их, даже если ход уже можно закончить.
        """,
    )


@app.function
def plays_on(view):
    best = min(view.legal, key=lambda play: jump(view, play), default=None)
    return best if best and (view.owed or jump(view, best) <= 2) else END_TURN


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        **2. Count only the cards that you skip.** Jumping over cards that are already played costs nothing.
        `view.passed(play)` lists the unplayed ones between the pile's top and the card.
        """,
        """
        **2. Считайте только несыгранные карты.** Прыжок через уже сыгранные ничего не стоит. `view.passed(play)`
        перечисляет несыгранные карты между верхом стопки и вашей картой.
        """,
    )


@app.function
def cost(view, play):
    """The cards that a play skips. Those that a backward trick wins back count in its favour."""
    return len(view.passed(play)) * (1 if jump(view, play) > 0 else -1)


@app.function
def counts_cards(view):
    best = min(view.legal, key=lambda play: cost(view, play), default=None)
    return best if best and (view.owed or cost(view, best) <= 0) else END_TURN


@app.cell(hide_code=True)
def _(visit):
    visit.prose(
        """
        **3. Look one card ahead.** 24 and then 14 leaves a rising pile at 14, with two cards gone. The bots above play
        14 first, and never see it. `view.play(play)` is the view after a card.

        All three gain at a table of three. Do they when you play alone? Move the slider and race again.
        """,
        """
        **3. Смотрите на карту вперёд.** Если сыграть 24, а затем 14, возрастающая стопка останется на 14, а уйдут две
        карты. Боты выше сначала кладут 14 и этого не замечают. `view.play(play)` — вид стола после карты.

        Втроём выигрыш дают все три приёма. А в одиночку? Подвиньте ползунок и сравните снова.
        """,
    )


@app.function
def looks_ahead(view):
    def with_a_trick_after(play):
        back = play.pile.backward_card(play.card)
        return cost(view, play) + (cost(view.play(play), Play(back, play.pile)) - 1 if back in view.hand else 0)

    best = min(view.legal, key=with_a_trick_after, default=None)
    return best if best and (view.owed or with_a_trick_after(best) <= 0) else END_TURN


@app.cell
def _(visit):
    deals = mo.ui.slider(steps=[30, 100, 300, 1000], value=100, label=visit.words("Deals", "Раздач"), show_value=True)
    start = mo.ui.run_button(label=visit.words("Race", "Сравнить"))
    _about = visit.prose(
        """
        ## The race

        One game proves little, so every bot plays the same deals. Each bar is a **95% interval** for the mean number of
        cards left. Comparing deal by deal cancels much of the luck: a difference is real once its interval leaves out
        0.
        """,
        """
        ## Соревнование

        Одна партия мало что доказывает, поэтому все боты играют одни и те же раздачи. Каждый отрезок — **95%-й
        интервал** для среднего числа оставшихся карт. Сравнение раздача за раздачей гасит большую часть везения:
        разнице можно верить, когда её интервал не задевает 0.
        """,
    )
    mo.vstack([_about, mo.hstack([deals, start], justify="start", gap=2)])
    return deals, start


@app.cell
def _(deals, rules, start, visit):
    mo.stop(not start.value, visit.prose("Press **Race** to see the results.", "Нажмите **Сравнить**."))
    bots = {bot.__name__: bot for bot in (my_bot, plays_on, counts_cards, looks_ahead)}
    bots |= {name: name for name in ("greedy", "planner", "expert")}
    results = {
        name: play_deals(Team(bot), rules, range(deals.value)) for name, bot in mo.status.progress_bar([*bots.items()])
    }
    return (results,)


@app.cell
def _(results, visit):
    _rows = [
        {"bot": name, "mean": each.mean_cards_left, "mine": name == "my_bot"}
        | dict(zip(("low", "high"), each.cards_left_interval, strict=True))
        for name, each in results.items()
    ]
    _title = visit.words("Cards left: fewer is better", "Осталось карт: чем меньше, тем лучше")
    _chart = alt.Chart({"values": _rows}).encode(
        alt.Y("bot:N", sort=None, title=None), alt.Color("mine:N", legend=None)
    )
    _intervals = _chart.mark_rule(strokeWidth=4).encode(alt.X("low:Q", title=_title), x2="high:Q")
    (_intervals + _chart.mark_circle(size=120, opacity=1).encode(x="mean:Q")).properties(width=560, height=220)


@app.cell
def _(results, visit):
    rival = mo.ui.dropdown([*results][1:], value="greedy", label=visit.words("my_bot against", "my_bot против"))
    rival
    return (rival,)


@app.cell
def _(results, rival, visit):
    _names = "my_bot", rival.value or "greedy"
    Comparison(*(results[name] for name in _names), names=_names, lang=visit.language)


if __name__ == "__main__":
    app.run()
