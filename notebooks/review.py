import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    import altair as alt
    import marimo as mo

    from thegame.coach import next_turn, review, room
    from thegame.odds import at_least_one
    from thegame.ui import kit
    from thegame.ui.kit import colour, open_visit

    return alt, at_least_one, colour, kit, mo, next_turn, open_visit, review, room


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(kit, review, visit):
    def reviewer(record, progress):
        # Every game that you open comes here. Each turn is graded on what its mover knew then, never on hindsight.
        return review(record, progress=progress)

    table = kit.review_table(visit, reviewer)
    # A click on these two charts goes to that turn. A later cell that read `table` would make them anew at every step.
    graph, paths = kit.Chart(on_pick=table.go_to), kit.Chart(on_pick=table.go_to)
    risk_chart = kit.Chart(on_sight=table.watch_risks)
    kit.columns(table)
    return graph, paths, risk_chart, table


@app.cell
def _(table):
    # Cells that read these run again at each step. `view` is None until a game is open, `found` until it is graded.
    view, found = table.view, table.review
    guessing = bool(view and table.record.guessing)  # The record does not say which cards are gone.
    start, turns = table.start, table.turns  # The turn on the table, and the coach's once it may be told.
    return found, guessing, start, turns, view


@app.cell
def _(visit):
    about_ledger = visit.prose(
        r"""
        ### Decisions and luck

        Before turn $t$ the coach expects $E_t$ cards to be left at the end, if the best turn is played. The turn that
        was played adds its loss $L_t \ge 0$. All other change is luck: the draw, partners' cards, the estimate's error.

        $$\text{luck}_t = E_{t+1} - E_t - L_t$$

        Summed over the turns, every $E_t$ between the first and the last cancels:

        $$\text{start} + \sum L_t + \sum \text{luck}_t = \text{result}$$

        Only the losses are yours to improve: a lost game may be well played.
        """,
        ru=r"""
        ### Решения и случай

        Перед ходом $t$ тренер ждёт, что при лучшем ходе в конце останется $E_t$ карт. Сделанный ход добавляет свою
        потерю $L_t \ge 0$. Всё остальное — случай: добор, карты напарников, погрешность оценки.

        $$\text{случай}_t = E_{t+1} - E_t - L_t$$

        В сумме по ходам все $E_t$, кроме первого и последнего, сокращаются:

        $$\text{начало} + \sum L_t + \sum \text{случай}_t = \text{итог}$$

        От вас зависят только потери: проигранная партия может быть хорошо сыграна.
        """,
    )
    return (about_ledger,)


@app.cell
def _(mo, visit):
    _measures = {
        visit.words("Expected cards left", ru="Прогноз оставшихся карт"): False,
        visit.words("Chance to win, %", ru="Шанс на победу, %"): True,
    }
    wins = mo.ui.dropdown(_measures, next(iter(_measures)), label=visit.words("After each turn", ru="После хода"))
    return (wins,)


@app.cell
def _(alt, colour, kit, visit, wins):
    @kit.design
    def graph_design(wins):
        scale = alt.Scale(domain=[0, 100] if wins else {"unionWith": [0, 4]})
        x = alt.X("turn:Q", title=None).scale(nice=False, padding=8).axis(tickMinStep=1, grid=False, format="d")
        y = alt.Y("value:Q", title=None, scale=scale).axis(tickCount=4, tickMinStep=1, format="d")
        path, turns = alt.Chart(alt.NamedData("path")).encode(x, y), alt.Chart(alt.NamedData("turns"))

        names = visit.words("Inaccuracy, Mistake, Blunder", ru="Неточность, Ошибка, Грубая ошибка").split(", ")
        grades = turns.transform_filter("datum.marked").mark_point(filled=True, size=110, opacity=1)
        grades = grades.encode(
            x,
            y,
            alt.Shape("grade:N", title=None).scale(domain=names, range=["circle", "diamond", "cross"]),
            alt.Color("grade:N", title=None).scale(domain=names, range=[colour("warn"), colour("fall"), colour("bad")]),
        )
        pencils = alt.Chart(alt.NamedData("commented")).mark_text(text="✎", color=colour("muted"), y=-6).encode(x)
        # Whole columns take the clicks: a point is too small for a finger.
        columns = turns.transform_calculate(left="max(datum.turn - 0.5, 0)", right="datum.turn + 0.5")
        columns = columns.mark_rect(color=colour("accent"), cursor="pointer").encode(
            x="left:Q", x2="right:Q", opacity=alt.condition("datum.here", alt.value(0.2), alt.value(0)), tooltip="tip:N"
        )
        layers = path.mark_area(opacity=0.12) + path.mark_line(strokeWidth=2) + grades + pencils + columns
        return layers.properties(width="container", height=110).configure_legend(offset=4)

    prospects = graph_design(wins.value)
    return (prospects,)


@app.cell
def _(found, graph, kit, prospects, table, visit, wins):
    # A chart is drawn once. After that only its rows travel.
    if found:
        _rows, _words = kit.graph_rows(visit.say, found, table.turn, wins=wins.value)
        graph.show(prospects, _rows | {"commented": [{"turn": _turn} for _turn in table.commented]}, _words)
    else:
        graph.show(prospects, None)
    return


@app.cell
def _(alt, colour, kit, visit):
    @kit.design
    def paths_design():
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
        # Unseen columns span the whole game: they hold the axis still, and take the clicks.
        columns = alt.Chart(alt.NamedData("turns")).transform_calculate(time="datum.turn - 1")
        columns = columns.mark_rect(opacity=0, cursor="pointer").encode(x, x2="turn:Q", tooltip="tip:N")
        return (lines + tricks + columns).properties(width="container", height=132).configure_legend(offset=4)

    steps = paths_design()
    return (steps,)


@app.cell
def _(kit, paths, steps, table, view, visit):
    _ = paths.show(steps, *kit.path_rows(visit.say, table.record, table.step)) if view else paths.show(steps, None)
    return


@app.cell
def _(kit, visit):
    # The designs are in charts.py, beside this notebook.
    charts = kit.chart_designs(visit)
    room_chart, next_chart, ranges, chances, holders = (kit.Chart() for _ in range(5))
    return chances, charts, holders, next_chart, ranges, room_chart


@app.cell
def _(charts, kit, room, room_chart, start, turns, visit):
    # A chart is drawn once. After that only its rows travel.
    _compared = turns or {visit.words("Room now", ru="Место сейчас"): ()}
    if start:
        _rooms = {_name: room(start, _turn) for _name, _turn in _compared.items()}
        room_chart.show(charts.room_design(visit), *kit.room_rows(visit.say, start, _rooms))
    return


@app.cell
def _(charts, kit, next_chart, next_turn, start, turns, visit):
    # Over every hand that the next turn may be played from: how few live cards can it pass?
    prices = {_name: next_turn(start, _turn) for _name, _turn in turns.items() if not start.after(_turn).owed}
    _ = next_chart.show(charts.prices_design(), *kit.next_turn_rows(visit.say, prices))
    return (prices,)


@app.cell
def _(charts, kit, risk_chart, table, visit):
    # The rollouts run away from the page's thread, and only while this chart is on the screen.
    _ = risk_chart.show(charts.risks_design(visit), *kit.risk_rows(visit.say, table.risks))
    return


@app.cell
def _(mo, visit):
    questions = mo.ui.switch(label=visit.words("Ask about unseen cards", ru="Спросить о невышедших картах"))
    return (questions,)


@app.cell
def _(charts, guessing, kit, questions, ranges, table, view, visit):
    def _form(grid):
        about = visit.say, view, table.selected, table.marked
        design = charts.ranges_design(visit.say, grid, guessing)
        return design, lambda: kit.range_marks(*about, grid=grid, guessing=guessing)

    if view and (guessing or questions.value):
        ranges.show(*_form(False), kit.ranges_in_words(visit.say, view, table.selected, guessing), narrow=_form(True))
    return


@app.cell
def _(mo, visit):
    draws = mo.ui.slider(1, 20, value=4, show_value=True, label=visit.words("Your draws", ru="Ваш добор"))
    picking = mo.ui.switch(label=visit.words("Pick cards", ru="Выбрать карты"))
    _modes = {
        visit.words("none", ru="не учитывать"): None,
        visit.words("turns and requests", ru="ходы и просьбы"): "requests",
        visit.words("silence too", ru="и молчание тоже"): "silence",
    }
    clues = mo.ui.dropdown(_modes, next(iter(_modes)), label=visit.words("Clues", ru="Улики"))
    return clues, draws, picking


@app.cell
def _(kit, picking, visit):
    picker = kit.CardPicker(visit) if picking.value else None
    return (picker,)


@app.cell
def _(charts, clues, guessing, holders, kit, questions, table, view, visit):
    holdings = kit.read_partners(view, silence=clues.value == "silence") if questions.value and not guessing else None
    _rows, holder_reasons = kit.holder_rows(visit.say, holdings, table.names)
    _ = holders.show(charts.holders_design(), _rows, " ".join(holder_reasons))
    return holder_reasons, holdings


@app.cell
def _(at_least_one, clues, draws, guessing, holdings, kit, picker, questions, table, view, visit):
    def chance(wanted, held):
        """That a place which holds `held` of the unseen cards has at least one of the `wanted`."""
        return at_least_one(len(view.unseen), len(wanted), held)

    _picked = () if picker is None else picker.among(view)
    deals, answers = None, {}
    if view and questions.value and not guessing:
        # Clues make some deals likelier than others, and then the chances can only be estimated.
        deals = holdings if clues.value else None
        answers = {
            (_name, _place.name): _place.estimate(deals, _cards) if deals else chance(_cards, _place.size)
            for _name, _cards in kit.card_sets(visit.say, view, table.selected, _picked).items()
            for _place in kit.card_places(visit.say, view, draws.value, table.names)
        }
    return answers, deals


@app.cell
def _(answers, chances, charts, kit, visit):
    _ = chances.show(charts.chances_design(), *kit.chance_rows(visit.say, answers))
    return


@app.cell
def _(chances, clues, deals, draws, picker, picking, view, visit):
    _title = visit.prose("### Where are the unseen cards?", ru="### Где невышедшие карты?")
    _method = visit.prose(
        "*Exact, if every order of the unseen cards is equally likely.*",
        ru="*Точно, если любой порядок невышедших карт равновероятен.*",
    )
    if deals:
        _method = visit.prose(
            "*An estimate, if partners play sensibly and ask as our bots do.*",
            ru="*Оценка: верна, если напарники играют разумно и просят так же, как наши боты.*",
        )
    _asking = clues if view and view.partners else None
    unseen_cards = [_title, chances, _method, draws, _asking, picking, picker]
    return (unseen_cards,)


@app.cell
def _(graph, kit, paths, view, visit, wins):
    _paths = visit.prose("### The piles' paths, turn by turn", ru="### Путь стопок по ходам")
    kit.columns([wins, graph], [_paths, paths]) if view else kit.columns()
    return


@app.cell
def _(
    about_ledger,
    charts,
    guessing,
    holder_reasons,
    holders,
    holdings,
    kit,
    next_chart,
    prices,
    questions,
    ranges,
    risk_chart,
    room_chart,
    start,
    unseen_cards,
    view,
    visit,
):
    _main, _side = charts.which_turn(visit, start, prices, room_chart, next_chart, risk_chart) if start else ([], [])
    _ranges = [visit.prose("### What the piles still take", ru="### Что ещё принимают стопки"), ranges]
    _main += _ranges if guessing or questions.value else (None, None)
    _main += [*charts.who_holds(visit, holdings, holders, holder_reasons), about_ledger]
    _side += [] if guessing else [questions, *(unseen_cards if questions.value else ())]
    kit.columns(_main, _side, side=True) if view else kit.columns()
    return


if __name__ == "__main__":
    app.run()
