import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    import altair as alt
    import marimo as mo

    from thegame import Pile, Play
    from thegame.charts import Drawing
    from thegame.coach import Grade
    from thegame.ui import kit
    from thegame.ui.kit import colour


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        # Review

        Open a game and go through it turn by turn. The coach grades each turn on what its player knew then. The two
        pictures under the hand are drawn by the functions of `charts.py`, and the charts of the whole game are
        below.
        """,
    )
    return


@app.cell
def _():
    visit = kit.open_visit()
    return (visit,)


@app.cell
def _(visit):
    charts = kit.chart_designs(visit)
    table = kit.review_table(visit)
    table.draw(visit, ranges=charts.ranges, chances=charts.chances)
    # A click on either chart of the whole game goes to that turn.
    graph, paths = kit.Chart(on_pick=table.go_to), kit.Chart(on_pick=table.go_to)
    kit.columns(table)
    return charts, graph, paths, table


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        ## What the player knew

        Every cell that reads `view` or `found` runs again at each step. `view` is None until a game is open, and
        `found`, its review, until the game is graded.
        """,
    )
    return


@app.cell
def _(table):
    view, found = table.view, table.review
    return found, view


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        ## How the game's prospects went

        After each turn the coach estimates how many cards will be left at the end, and the chance to win. Turns
        that were worse than the best are marked.
        """,
    )
    return


@app.function
def grade_names(visit):
    names = visit.words("Inaccuracy, Mistake, Blunder", ru="Неточность, Ошибка, Грубая ошибка").split(", ")
    return dict(zip([Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER], names, strict=True))


@app.function
@kit.design
def prospects_design(wins, names):
    x = alt.X("turn:Q", title=None).scale(nice=False, padding=8).axis(tickMinStep=1, grid=False, format="d")
    y = alt.Y("value:Q", title=None).scale(domain=[0, 100] if wins else {"unionWith": [0, 4]})
    turns, kinds = alt.Chart(alt.NamedData("turns")), list(names)
    path = turns.encode(x, y.axis(tickCount=4, tickMinStep=1, format="d"))
    grades = path.transform_filter("datum.grade").mark_point(filled=True, size=110, opacity=1)
    grades = grades.encode(
        alt.Shape("grade:N", title=None).scale(domain=kinds, range=["circle", "diamond", "cross"]),
        alt.Color("grade:N", title=None).scale(domain=kinds, range=[colour("warn"), colour("fall"), colour("bad")]),
    )
    pencils = turns.transform_filter("datum.commented").mark_text(text="✎", color=colour("muted"), y=-6).encode(x)
    # Whole columns take the clicks: a point is too small for a finger.
    columns = turns.transform_calculate(left="max(datum.turn - 0.5, 0)", right="datum.turn + 0.5")
    columns = columns.mark_rect(cursor="pointer", opacity=alt.expr("datum.here ? 0.2 : 0"))
    columns = columns.encode(x="left:Q", x2="right:Q", tooltip="tip:N")
    layers = path.mark_area(opacity=0.12) + path.mark_line(strokeWidth=2) + grades + pencils + columns
    return layers.properties(width="container", height=110).configure_legend(offset=4)


@app.function
def prospects(visit, review, wins=False, here=None, commented=()):
    say, words, names = visit.say, visit.words, grade_names(visit)
    measure = words("Expected cards left", ru="Прогноз оставшихся карт")
    if wins:
        measure = words("Chance to win", ru="Шанс на победу")

    def point(number, outlook, about):
        figure = say.percent(outlook.win_chance) if wins else say.number(outlook.cards_left, 1)
        value = round(outlook.win_chance * 100 if wins else outlook.cards_left, 2)
        marks = {"here": number == here, "commented": number in commented}
        return {"turn": number, "value": value, "figure": figure, "tip": f"{about}{measure}: {figure}", **marks}

    rows = [point(0, review.opening, "")]
    for turn in review.turns:
        loss, draw = say.number(turn.loss, 1), say.number(turn.draws, 1)
        about = words(
            f"Turn {turn.number}: decision {loss}, draw {draw}. ",
            ru=f"Ход {turn.number}: решение {loss}, добор {draw}. ",
        )
        rows.append(point(turn.number, turn.after, about) | {"grade": names.get(turn.grade)})

    first, last = rows[0]["figure"], rows[-1]["figure"]
    told = words(f"{measure}: from {first} at the start to {last}.", ru=f"{measure}: от {first} в начале до {last}.")
    if costly := say.listing(turn.number for turn in review.turns if turn.grade.is_costly):
        told += words(f" Turns with a mistake: {costly}.", ru=f" Ходы с ошибкой: {costly}.")
    return Drawing(prospects_design(wins, tuple(names.values())), {"turns": rows}, told)


@app.cell
def _(visit):
    _measures = {
        visit.words("Expected cards left", ru="Прогноз оставшихся карт"): False,
        visit.words("Chance to win, %", ru="Шанс на победу, %"): True,
    }
    wins = mo.ui.dropdown(_measures, next(iter(_measures)), label=visit.words("After each turn", ru="После хода"))
    return (wins,)


@app.cell
def _(found, graph, table, visit, wins):
    graph.draw(found and prospects(visit, found, wins.value, table.turn, table.commented))
    kit.columns([wins if found else None, graph])
    return


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        r"""
        ## Decisions and luck

        The *loss* $L_t \ge 0$ of turn $t$ is what it costs against the best turn. Its luck $D_t$ compares the
        drawn cards with others that could have come. If $E(d)$ cards are expected to be left after the draw $d$, then

        $$D_t = E(\text{the real draw}) - \text{the mean of } E(d)$$

        So luck averages to zero for every player. The rest is what the partners turned out to hold, and the error
        of the estimates:

        $$\text{start} + \sum L_t + \sum D_t + \text{rest} = \text{result}$$

        Only the losses are yours to improve: a lost game may be well played.
        """,
    )
    return


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        ## The piles' paths

        Each pile's top card, turn by turn. A dot marks a step against the pile's direction: a backward trick.
        """,
    )
    return


@app.function
@kit.design
def paths_design(visit):
    x = alt.X("time:Q", title=None).scale(nice=False, padding=8).axis(tickMinStep=1, grid=False, format="d")
    y = alt.Y("top:Q", title=None).scale(domain=[0, 100]).axis(values=[0, 25, 50, 75, 100])
    plays, piles = alt.Chart(alt.NamedData("plays")).encode(x, y), ["A", "B", "C", "D"]
    colours = alt.Scale(domain=piles, range=[colour("rise"), colour("rise"), colour("fall"), colour("fall")])
    lines = plays.mark_line(interpolate="step-after", strokeWidth=2).encode(
        alt.Stroke("pile:N", title=None, scale=colours).legend(symbolType="stroke", symbolSize=300),
        alt.StrokeDash("pile:N", title=None).scale(domain=piles, range=[[1, 0], [5, 2]] * 2),
    )
    tricks = plays.transform_filter("datum.trick").mark_point(filled=True, size=55, opacity=1, color=colour("ink"))
    tricks = tricks.encode(shape=alt.ShapeDatum(visit.words("backward trick", ru="откат")))
    # Invisible columns span the whole game: they hold the axis still, and take the clicks.
    columns = alt.Chart(alt.NamedData("turns")).transform_calculate(time="datum.turn - 1")
    columns = columns.mark_rect(opacity=0, cursor="pointer").encode(x, x2="turn:Q", tooltip="turn:Q")
    return (lines + tricks + columns).properties(width="container", height=132).configure_legend(offset=4)


@app.function
def pile_paths(visit, record, known=None):
    """Only the first `known` steps are drawn, so that the chart does not tell how the game goes on."""
    known = len(record.steps) if known is None else known
    tops, now = list(record.history[0].tops), 0
    rows = [{"pile": pile.name, "time": 0, "top": tops[pile], "trick": False} for pile in Pile]
    for turn in record.turns:
        plays = [step for step in turn.steps[: max(known - turn.start, 0)] if isinstance(step, Play)]
        for order, (card, pile) in enumerate(plays, 1):
            now = round(turn.number - 1 + order / len(turn.plays), 3)
            rows.append({"pile": pile.name, "time": now, "top": card, "trick": pile.jump(tops[pile], card) < 0})
            tops[pile] = card
    rows += [{"pile": pile.name, "time": now, "top": tops[pile], "trick": False} for pile in Pile]

    shown, tricks = visit.say.listing(f"{pile} {tops[pile]}" for pile in Pile), sum(row["trick"] for row in rows)
    told = visit.words(
        f"The piles now show {shown}. Backward tricks so far: {tricks}.",
        ru=f"Сейчас на стопках {shown}. Откатов пока: {tricks}.",
    )
    turns = [{"turn": number + 1} for number in range(len(record.turns) or 1)]
    return Drawing(paths_design(visit), {"plays": rows, "turns": turns}, told)


@app.cell
def _(paths, table, view, visit):
    paths.draw(view and pile_paths(visit, table.record, table.step))
    _title = visit.prose("### The piles' paths, turn by turn", ru="### Путь стопок по ходам")
    kit.columns([_title if view else None, paths])
    return


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        ## More questions

        Behind one switch: where the cards that you pick may lie, what the partners probably hold, and which cards
        are at risk. The charts and their counting are in `charts.py`.
        """,
    )
    return


@app.cell
def _(visit):
    more = mo.ui.switch(label=visit.words("More questions about the cards", ru="Другие вопросы о картах"))
    return (more,)


@app.cell
def _(charts, more, visit):
    controls, picker, places = charts.questions(visit) if more.value else (None, None, None)
    return controls, picker, places


@app.cell
def _(charts, controls, more, picker, places, table, visit):
    table.watch_risks(more.value)
    _answers = charts.answers(visit, table, controls, picker, places) if more.value else None
    kit.columns([more, _answers]) if table.view else kit.columns()
    return


if __name__ == "__main__":
    app.run()
