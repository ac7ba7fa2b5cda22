import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    import altair as alt

    from thegame import Game, Rules
    from thegame.coach import advise, cards_at_risk, next_turn, room
    from thegame.ui import kit
    from thegame.ui.kit import colour, open_visit


@app.cell
def _():
    visit = open_visit()
    visit.prose(
        """
        ## The table's charts

        Play, Review and Any position draw with these functions. Change one, and see it on the deal at the bottom.
        """,
        ru="""
        ## Графики стола

        Этими функциями рисуют «Играть», «Разбор» и «Своя позиция». Измените одну — и посмотрите на раздачу внизу.
        """,
    )
    return (visit,)


@app.function
def along_the_cards():
    ticks = alt.Axis(title=None, values=[2, *range(10, 100, 10), 99], tickSize=0, domain=False, grid=False)
    return alt.X("x:Q", scale=alt.Scale(domain=[0, 101], nice=False), axis=ticks)


@app.function
def by_turn():
    paints = alt.Scale(range=[colour("accent"), colour("mine")])
    return alt.Color(
        "turn:N",
        sort=alt.EncodingSortField("rank", op="min"),
        scale=paints,
        legend=alt.Legend(title=None, offset=4),
    )


@app.function
@kit.design
def room_design(visit):
    kinds = {
        "unseen": visit.words("unseen", ru="невышедшая"),
        "held": visit.words("yours", ru="ваша"),
        "lost": visit.words("pile lost", ru="минус стопка"),
        "won": visit.words("pile won", ru="плюс стопка"),
    }
    # Each live card is a bar, one step high for every pile that takes it. Each turn has a lane of its own.
    paints = alt.Scale(domain=list(kinds), range=[colour(paint) for paint in ("unseen", "mine", "bad", "good")])
    key = alt.Legend(title=None, offset=4, symbolSize=60, labelExpr=f"{kinds}[datum.value]")
    height = alt.Y("y:Q", axis=None, scale=alt.Scale(nice=False))
    bars = alt.Chart(alt.NamedData("bars")).mark_rect()
    bars = bars.encode(
        along_the_cards(), height, alt.Color("kind:N", scale=paints, legend=key), x2="x2", y2="y2", tooltip="tip:N"
    )
    bars += alt.Chart(alt.NamedData("steps")).mark_rule(color=colour("bg")).encode(height)
    titles = alt.Chart(alt.NamedData("titles")).mark_text(align="left", baseline="top", fontWeight="bold")
    return (bars + titles.encode(along_the_cards(), height, text="words:N")).properties(width="container", height=104)


@app.function
@kit.design
def prices_design():
    bands = alt.Y("band:N", sort=alt.EncodingSortField("order", op="min"), axis=alt.Axis(title=None, ticks=False))
    share = alt.X("chance:Q", scale=alt.Scale(domain=[0, 1.2]), axis=None)
    bars = alt.Chart(alt.NamedData("rows")).encode(bands, share, yOffset="rank:O")
    figures = bars.mark_text(align="left", dx=4, fontSize=11).encode(text="label:N")
    return (bars.mark_bar(cornerRadiusEnd=2).encode(by_turn()) + figures).properties(
        width="container", height=alt.Step(12)
    )


@app.function
@kit.design
def risks_design(visit):
    chance = alt.Y(
        "chance:Q",
        axis=alt.Axis(title=None, format=".0%", tickCount=3),
        scale=alt.Scale(padding=12, domainMin=0, domain={"unionWith": [0, 0.02]}),
    )
    cards = alt.Chart(alt.NamedData("rows")).encode(along_the_cards(), chance)
    bars = cards.mark_rect().encode(by_turn(), x2="x2", y2=alt.datum(0), tooltip="tip:N")
    names = cards.mark_text(dy=-7, dx=2, fontWeight="bold").encode(text="label:N")
    waiting = alt.Chart(alt.Data(values=[{}])).mark_text(
        text=visit.words("No estimate yet", ru="Оценки пока нет"),
        color=colour("muted"),
        opacity=alt.expr("length(data('rows')) ? 0 : 1"),
        aria=False,
    )
    return (bars + names + waiting).properties(width="container", height=110)


@app.function
def which_turn(visit, start, prices, room_chart, next_chart, risk_chart):
    """The three charts with their captions, as a wide column and a narrow one."""
    room_title = visit.prose("### Room", ru="### Место")
    about_room = visit.prose(
        "*Each live card stands as high as the number of piles that still take it, from four down to none.*",
        ru="*Высота столбика — число стопок, которые ещё примут эту живую карту, от четырёх до нуля.*",
    )
    if start.outcome:
        return [room_title, room_chart, about_room], []
    risk_title = visit.prose("### Cards at risk", ru="### Карты под угрозой")
    about_risks = visit.prose(
        "*Each card's chance of being left at the end. An estimate for the mover, from 200 games by the expert.*",
        ru="*Шанс каждой карты остаться несыгранной. Оценка для того, кто ходит, по 200 партиям эксперта.*",
    )
    if start.next_mover == start.seat:
        title = visit.prose("### Your next turn will pass…", ru="### Ваш следующий ход пропустит…")
    else:
        title = visit.prose("### The next player will pass…", ru="### Следующий игрок пропустит…")
    if not any(prices.values()):
        method = visit.prose(
            "*Once a whole turn is laid or shown, you see here how dear the next one will be.*",
            ru="*Когда выложен или показан целый ход, здесь видно, во что обойдётся следующий.*",
        )
    elif all(each.exact for each in prices.values() if each):
        method = visit.prose(
            "*Live cards that its cheapest way passes. Exact, over all the ways that the unseen cards may lie.*",
            ru="*Столько живых карт при самой дешёвой игре. Точно, по всем раскладам невышедших карт.*",
        )
    else:
        method = visit.prose(
            "*Live cards that its cheapest way passes. An estimate from 200 hands, within about 7 points.*",
            ru="*Столько живых карт при самой дешёвой игре. Оценка по 200 рукам, с точностью около 7 п. п.*",
        )
    return [room_title, room_chart, about_room, risk_title, risk_chart, about_risks], [title, next_chart, method]


@app.function
@kit.design
def ranges_design(say, grid, guessing=False):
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


@app.function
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


@app.function
@kit.design
def holders_design():
    cards = alt.Chart(alt.NamedData("rows"))
    ticks = alt.Axis(title=None, values=[2, *range(10, 100, 10), 99], grid=False)
    shade = alt.when("datum.chance > datum.flat").then(alt.value(1)).otherwise(alt.value(0.45))
    bars = cards.mark_bar(color=colour("accent"), width=alt.expr("width / 125")).encode(
        alt.X("card:Q", scale=alt.Scale(domain=[0, 101], nice=False), axis=ticks),
        alt.Y("chance:Q", axis=alt.Axis(title=None, format="%", tickCount=3)),
        opacity=shade,
        tooltip="tip:N",
    )
    flat = cards.mark_rule(color=colour("ink"), strokeDash=[4, 3]).encode(y="max(flat):Q")
    return (bars + flat).properties(width="container", height=110)


@app.function
def who_holds(visit, holdings, chart, reasons):
    """The chart of the partners' cards between its caption and its reasons."""
    about = visit.prose(
        r"""
        ### Who probably holds what

        Each bar estimates the chance that a partner holds that card, and the dashed line is the chance without any
        clue. By Bayes' rule, a turn multiplies a card's odds by $P(\text{turn} \mid \text{held}) \,/\,
        P(\text{turn} \mid \text{not held})$: whoever had a cheap card would rarely have made a big jump.
        """,
        ru=r"""
        ### У кого что на руках

        Столбик оценивает шанс, что эта карта у напарника; пунктир — шанс без всяких улик. По формуле Байеса ход
        умножает шансы карты на $P(\text{ход} \mid \text{карта есть}) \,/\, P(\text{ход} \mid \text{карты нет})$:
        с дешёвой картой на руках редко делают большой скачок.
        """,
    )
    return [about if holdings else None, chart, kit.bullets(reasons)]


@app.cell
def _(visit):
    _view = Game.deal(Rules(), seed=42).view()
    _turns = {" ".join(map(str, _each.turn)): _each.turn for _each in advise(_view).options[:2]}
    _rooms = {_name: room(_view, _turn) for _name, _turn in _turns.items()}
    _prices = {_name: next_turn(_view, _turn) for _name, _turn in _turns.items()}
    _risks = dict(zip(_turns, cards_at_risk(_view, list(_turns.values())), strict=True))
    _charts = (
        kit.Chart().show(room_design(visit), *kit.room_rows(visit.say, _view, _rooms)),
        kit.Chart().show(prices_design(), *kit.next_turn_rows(visit.say, _prices)),
        kit.Chart().show(risks_design(visit), *kit.risk_rows(visit.say, _risks)),
    )
    _main, _side = which_turn(visit, _view, _prices, *_charts)
    _ranges = kit.Chart().show(ranges_design(visit.say, grid=False), kit.range_marks(visit.say, _view, None, ()))
    kit.columns([*_main, _ranges], _side, side=True)
    return


if __name__ == "__main__":
    app.run()
