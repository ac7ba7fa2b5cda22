import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    import altair as alt
    import marimo as mo

    from thegame.coach import advise
    from thegame.odds import at_least_one
    from thegame.ui import kit
    from thegame.ui.kit import colour, open_visit

    return advise, alt, at_least_one, colour, kit, mo, open_visit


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
    kit.columns(table)
    return (table,)


@app.cell
def _(table):
    # Every cell that reads these runs again after each card. `view` is None while the editor is open.
    view, advice, guessing = table.view, table.advice, table.guessing
    return advice, guessing, view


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

    turns = kit.Chart()
    costs = turns_design(visit.words("cards lost against the best turn", ru="потеря в картах против лучшего хода"))
    return costs, turns


@app.cell
def _(advice, costs, turns, visit):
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
    _ = turns.show(costs, _rows or None, "; ".join(f"{_row['turn']}: {_row['label']}" for _row in _rows))
    return


@app.cell
def _(alt, kit):
    @kit.design
    def ranges_design(say, grid, guessing):
        # x runs along the cards and y is in pixels. A phone gets the cards as a grid of ten by ten.
        ticks = alt.Axis(title=None, values=[2, *range(10, 100, 10), 99], tickSize=0, domain=False)
        place = alt.X("x:Q", scale=alt.Scale(domain=[0, 101], nice=False), axis=None if grid else ticks)
        place, paint = (place, alt.Y("y:Q", scale=None)), alt.Color("paint:N", scale=None)
        kinds, shapes, fills, strokes = kit.range_symbols(say, guessing)
        key = alt.Legend(title=None, offset=4, symbolSize=45, clipHeight=14, columns=3 if grid else 7)

        bars = alt.Chart(alt.NamedData("boxes")).mark_rect(cornerRadius=3)
        bars = bars.encode(*place, paint, alt.Opacity("opacity:Q", scale=None), x2="x2", y2="y2", tooltip="tip:N")
        size = 45 if grid else alt.expr("pow(min(width / 125, 8), 2)")
        cards = alt.Chart(alt.NamedData("symbols")).mark_point(size=size, opacity=1, strokeWidth=1)
        cards = cards.encode(
            *place,
            alt.Shape("kind:N", scale=alt.Scale(domain=kinds, range=shapes), legend=key),
            alt.Fill("kind:N", scale=alt.Scale(domain=kinds, range=fills), legend=key),
            alt.Stroke("kind:N", scale=alt.Scale(domain=kinds, range=strokes), legend=key),
            tooltip="tip:N",
        )
        labels = alt.Chart(alt.NamedData("labels")).mark_text(
            align=alt.expr("['right', 'center', 'left'][datum.side + 1]"),
            dx=alt.expr("datum.side * 6"),
            dy=1,
            fontWeight=alt.expr("datum.bold ? 'bold' : 'normal'"),
        )
        labels = labels.encode(*place, paint, text="words:N")
        return (bars + cards + labels).properties(width="container", height=364 if grid else 133)

    ranges = kit.Chart()
    return ranges, ranges_design


@app.cell
def _(guessing, kit, ranges, ranges_design, table, view, visit):
    # A chart is drawn once. After that only its rows travel.
    _strip, _grid = ranges_design(visit.say, False, guessing), ranges_design(visit.say, True, guessing)
    if view:
        _about = visit.say, view, table.selected
        _rows = kit.range_marks(*_about, table.marked, guessing=guessing)
        _narrow = _grid, kit.range_marks(*_about, table.marked, grid=True, guessing=guessing)
        ranges.show(_strip, _rows, kit.ranges_in_words(*_about, guessing), narrow=_narrow)
    else:
        ranges.show(_strip, None)
    return


@app.cell
def _(mo, visit):
    draws = mo.ui.slider(1, 20, value=4, show_value=True, label=visit.words("Your draws", ru="Ваш добор"))
    picking = mo.ui.switch(label=visit.words("Pick cards", ru="Выбрать карты"))
    clues = mo.ui.switch(label=visit.words("Count the clues", ru="Учитывать улики"))
    return clues, draws, picking


@app.cell
def _(guessing, kit, view, visit):
    # The partners' turns and requests make some deals likelier than others. Without a clue this is None.
    holdings = None if guessing else kit.read_partners(view)
    _, holder_reasons = kit.holder_rows(visit.say, holdings)
    return holder_reasons, holdings


@app.cell
def _(kit, picking, visit):
    picker = kit.CardPicker(visit) if picking.value else None
    return (picker,)


@app.cell
def _(at_least_one, clues, draws, guessing, holdings, kit, picker, table, view, visit):
    def chance(wanted, held):
        """That a place which holds `held` of the unseen cards has at least one of the `wanted`."""
        return at_least_one(len(view.unseen), len(wanted), held)

    _picked = () if picker is None else picker.among(view)
    deals, answers = holdings if clues.value else None, {}
    # These chances would rest on one guess at the unseen cards, so then there are none.
    if view and not guessing:
        answers = {
            (_name, _place.name): _place.estimate(deals, _cards) if deals else chance(_cards, _place.size)
            for _name, _cards in kit.card_sets(visit.say, view, table.selected, _picked).items()
            for _place in kit.card_places(visit.say, view, draws.value)
        }
    return answers, deals


@app.cell
def _(alt, colour, kit):
    @kit.design
    def chances_design():
        in_order = alt.EncodingSortField("order", op="min")
        plain = {"title": None, "ticks": False, "domain": False, "labelColor": colour("ink")}
        on_top = alt.Axis(**plain, orient="top", labelAngle=0, labelExpr="split(datum.label, '\\n')", labelPadding=16)
        cells = alt.Chart(alt.NamedData("rows")).encode(
            alt.X("place:N", sort=in_order, axis=on_top, scale=alt.Scale(paddingInner=0.05)),
            alt.Y("cards:N", sort=in_order, axis=alt.Axis(**plain, labelPadding=6), scale=alt.Scale(paddingInner=0.1)),
            tooltip="tip:N",
        )
        depth = alt.Opacity("chance:Q", scale=alt.Scale(domain=[0, 1], range=[0.08, 0.55]), legend=None)
        shades = cells.mark_rect(color=colour("accent"), cornerRadius=4).encode(depth)
        figures = cells.mark_text(fontWeight="bold", fontSize=13).encode(text="label:N")
        return (shades + figures).properties(width="container", height=alt.Step(22))

    chances, cells = kit.Chart(), chances_design()
    return cells, chances


@app.cell
def _(answers, cells, chances, kit, visit):
    _ = chances.show(cells, *kit.chance_rows(visit.say, answers))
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
    clues,
    deals,
    draws,
    guessing,
    holder_reasons,
    holdings,
    kit,
    picker,
    picking,
    ranges,
    turns,
    view,
    visit,
):
    _title = visit.prose("### Where are the unseen cards?", ru="### Где невышедшие карты?")
    _estimate = visit.prose(
        "*An estimate, if your partners play sensibly and ask as our bots do.*",
        ru="*Оценка: верна, если напарники играют разумно и просят так же, как наши боты.*",
    )
    _holders = visit.prose("### Who probably holds what", ru="### У кого что на руках") if holder_reasons else None
    _main = [about_ranges, ranges, about_turns if advice else None, turns, _holders, kit.bullets(holder_reasons)]
    _method, _clues = _estimate if deals else about_chances, clues if holdings else None
    _side = [] if guessing else [_title, chances, _method, draws, _clues, picking, picker]
    kit.columns(_main, _side, side=True) if view else kit.columns()
    return


if __name__ == "__main__":
    app.run()
