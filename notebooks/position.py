import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    import altair as alt
    import marimo as mo

    from thegame.coach import advise, next_turn, room
    from thegame.odds import at_least_one
    from thegame.ui import kit
    from thegame.ui.kit import colour, open_visit

    return advise, alt, at_least_one, colour, kit, mo, next_turn, open_visit, room


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(advise, kit, visit):
    def advisor(view, deep, progress, guessing):
        # If the played cards are forgotten, the coach averages over several guesses at them.
        return advise(view, deep=deep, progress=progress, guessing=guessing)

    table = kit.position_table(visit, advisor)
    risk_chart = kit.Chart(on_sight=table.watch_risks)
    kit.columns(table)
    return risk_chart, table


@app.cell
def _(table):
    # Every cell that reads these runs again after each card. `view` is None while the editor is open.
    view, advice, guessing = table.view, table.advice, table.guessing
    start, turns = table.start, table.turns  # The coach's turn, beside the tempting one or your chosen card.
    return advice, guessing, start, turns, view


@app.cell
def _(alt, colour, kit, visit):
    @kit.design
    def turns_design(title):
        turn = alt.Y("turn:N", sort=alt.EncodingSortField("rank", op="min"), axis=alt.Axis(title=None, ticks=False))
        turns = alt.Chart(alt.NamedData("rows")).encode(turn)
        at_least_one_card = alt.Scale(domain={"unionWith": [0, 1]})
        bars = turns.mark_bar(color=colour("accent"), opacity=0.55, cornerRadiusEnd=3)
        bars = bars.encode(alt.X("loss:Q", title=title, scale=at_least_one_card, axis=alt.Axis(tickCount=4)))
        margins = turns.mark_rule(color=colour("ink")).encode(x="low:Q", x2="high:Q")
        figures = turns.mark_text(align="left", dx=5).encode(x="high:Q", text="label:N")
        return (bars + margins + figures).properties(width="container", height=alt.Step(24))

    cost_chart = kit.Chart()
    costs = turns_design(visit.words("cards lost against the best turn", ru="потеря в картах против лучшего хода"))
    return cost_chart, costs


@app.cell
def _(advice, cost_chart, costs, visit):
    # A turn costs the cards that the team can expect to have left after it, less those after the best turn.
    _rows = [
        {
            "rank": _rank,
            "turn": " ".join(f"{_card}{_pile}" for _card, _pile in _option.turn) or visit.words("stop", ru="стоп"),
            "loss": _option.loss,
            "low": max(0, _option.loss - _option.margin),
            "high": _option.loss + _option.margin,
            "label": visit.say.number(_option.loss, 1),
        }
        for _rank, _option in enumerate(advice.options[:6] if advice else ())
    ]
    _ = cost_chart.show(costs, _rows or None, "; ".join(f"{_row['turn']}: {_row['label']}" for _row in _rows))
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
    clues = mo.ui.switch(label=visit.words("Count the clues", ru="Учитывать улики"))
    return clues, draws, picking


@app.cell
def _(charts, guessing, holders, kit, view, visit):
    # The partners' turns and requests make some deals likelier than others. Without a clue this is None.
    holdings = None if guessing else kit.read_partners(view)
    _rows, holder_reasons = kit.holder_rows(visit.say, holdings)
    _ = holders.show(charts.holders_design(), _rows, " ".join(holder_reasons))
    return holder_reasons, holdings


@app.cell
def _(kit, picking, visit):
    picker = kit.CardPicker(visit) if picking.value else None
    return (picker,)


@app.cell
def _(at_least_one, clues, draws, guessing, holdings, kit, picker, questions, table, view, visit):
    def chance(wanted, held):
        """That a place which holds `held` of the unseen cards has at least one of the `wanted`."""
        return at_least_one(len(view.unseen), len(wanted), held)

    _picked = () if picker is None else picker.among(view)
    deals, answers = holdings if clues.value else None, {}
    # These chances would rest on one guess at the unseen cards, so then there are none.
    if view and questions.value and not guessing:
        answers = {
            (_name, _place.name): _place.estimate(deals, _cards) if deals else chance(_cards, _place.size)
            for _name, _cards in kit.card_sets(visit.say, view, table.selected, _picked).items()
            for _place in kit.card_places(visit.say, view, draws.value)
        }
    return answers, deals


@app.cell
def _(answers, chances, charts, kit, visit):
    _ = chances.show(charts.chances_design(), *kit.chance_rows(visit.say, answers))
    return


@app.cell
def _(visit):
    about_ranges = visit.prose(
        """
        ### What the piles still take

        At a real table only the top cards show. Here each bar runs from a top card over all that its pile accepts.
        """,
        ru="""
        ### Что ещё принимают стопки

        За настоящим столом видны только верхние карты. Здесь от каждой идёт полоса через всё, что примет её стопка.
        """,
    )
    about_turns = visit.prose(
        """
        ### How much does the choice matter?

        The coach estimates how many cards the team will have left after each turn. A bar is what a turn gives away,
        and its line is the margin of error. Where the line reaches zero, the turn may be as good as the best.
        """,
        ru="""
        ### Много ли зависит от выбора?

        Тренер оценивает, сколько карт останется у команды после каждого хода. Полоса показывает, сколько ход теряет,
        а черта — погрешность. Если черта доходит до нуля, ход может быть не хуже лучшего.
        """,
    )
    about_chances = visit.prose(
        r"""
        Of $u$ unseen cards you hope for $w$. A place that holds $n$ of them has at least one with the chance
        $1 - \binom{u-w}{n} / \binom{u}{n}$. *Exact, if every order of the unseen cards is equally likely.*
        """,
        ru=r"""
        Из $u$ невышедших карт вам нужны $w$. Там, где лежат $n$ из них, хотя бы одна нужная найдётся с вероятностью
        $1 - \binom{u-w}{n} / \binom{u}{n}$. *Точно, если любой порядок невышедших карт равновероятен.*
        """,
    )
    return about_chances, about_ranges, about_turns


@app.cell
def _(
    about_chances,
    about_ranges,
    about_turns,
    advice,
    chances,
    charts,
    clues,
    cost_chart,
    deals,
    draws,
    guessing,
    holder_reasons,
    holders,
    holdings,
    kit,
    next_chart,
    picker,
    picking,
    prices,
    questions,
    ranges,
    risk_chart,
    room_chart,
    start,
    view,
    visit,
):
    _title = visit.prose("### Where are the unseen cards?", ru="### Где невышедшие карты?")
    _estimate = visit.prose(
        "*An estimate, if your partners play sensibly and ask as our bots do.*",
        ru="*Оценка: верна, если напарники играют разумно и просят так же, как наши боты.*",
    )
    _main, _side = charts.which_turn(visit, start, prices, room_chart, next_chart, risk_chart) if start else ([], [])
    _main += [about_turns if advice else None, cost_chart, *charts.who_holds(visit, holdings, holders, holder_reasons)]
    _main += [about_ranges, ranges] if guessing or questions.value else []
    _method, _clues = _estimate if deals else about_chances, clues if holdings else None
    _asked = [_title, chances, _method, draws, _clues, picking, picker] if questions.value else []
    _side += [] if guessing else [questions, *_asked]
    kit.columns(_main, _side, side=True) if view else kit.columns()
    return


if __name__ == "__main__":
    app.run()
