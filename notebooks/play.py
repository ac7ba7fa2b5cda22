import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    from functools import partial

    import altair as alt
    import marimo as mo

    from thegame.coach import advise, next_turn, room
    from thegame.odds import at_least_one
    from thegame.ui import kit
    from thegame.ui.kit import colour, open_visit

    return advise, alt, at_least_one, colour, kit, mo, next_turn, open_visit, partial, room


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(advise, kit, visit):
    def advisor(view, deep, progress):
        # The Hint button asks this. A view holds what one seat knows, so no advice can rest on a hidden card.
        return advise(view, deep=deep, progress=progress)

    table = kit.play_table(visit, advisor)
    watch_risks = table.watch_risks
    kit.columns(table)
    return table, watch_risks


@app.cell
def _(table):
    # Every cell that reads `view` runs again after each card, yours or a bot's. Add one, and it follows the game.
    view = None if table.covered else table.view
    return (view,)


@app.cell
def _(room, table, view, visit):
    # `table.turns` are the cards that you have laid, those with your chosen card, and the coach's once you ask.
    start, turns = table.start, table.turns if view and table.tracking else {}
    rooms = {_name: room(start, _turn) for _name, _turn in turns.items()} or {
        visit.words("Room now", ru="Место сейчас"): room(start)
    }
    return rooms, start, turns


@app.cell
def _(alt, colour, kit, visit):
    def along_the_cards():
        ticks = alt.Axis(title=None, values=[2, *range(10, 100, 10), 99], tickSize=0, domain=False, grid=False)
        return alt.X("x:Q", scale=alt.Scale(domain=[0, 101], nice=False), axis=ticks)

    @kit.design
    def room_design(kinds):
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
        return (bars + titles.encode(along_the_cards(), height, text="words:N")).properties(
            width="container", height=104
        )

    _kinds = {
        "unseen": visit.words("unseen", ru="невышедшая"),
        "held": visit.words("yours", ru="ваша"),
        "lost": visit.words("pile lost", ru="минус стопка"),
        "won": visit.words("pile won", ru="плюс стопка"),
    }
    room_chart, skyline = kit.Chart(), room_design(_kinds)
    return along_the_cards, room_chart, skyline


@app.cell
def _(kit, room_chart, rooms, skyline, start, view, visit):
    _rows, _words = kit.room_rows(visit.say, start, rooms)
    _ = room_chart.show(skyline, _rows if view else None, _words)
    return


@app.cell
def _(alt, colour, kit):
    def by_turn():
        paints = alt.Scale(range=[colour("accent"), colour("mine")])
        return alt.Color(
            "turn:N",
            sort=alt.EncodingSortField("rank", op="min"),
            scale=paints,
            legend=alt.Legend(title=None, offset=4),
        )

    @kit.design
    def prices_design():
        bands = alt.Y("band:N", sort=alt.EncodingSortField("order", op="min"), axis=alt.Axis(title=None, ticks=False))
        share = alt.X("chance:Q", scale=alt.Scale(domain=[0, 1.2]), axis=None)
        bars = alt.Chart(alt.NamedData("rows")).encode(bands, share, yOffset="rank:O")
        figures = bars.mark_text(align="left", dx=4, fontSize=11).encode(text="label:N")
        return (bars.mark_bar(cornerRadiusEnd=2).encode(by_turn()) + figures).properties(
            width="container", height=alt.Step(12)
        )

    next_chart, price_bars = kit.Chart(), prices_design()
    return by_turn, next_chart, price_bars


@app.cell
def _(kit, next_chart, next_turn, price_bars, start, turns, visit):
    # Over every hand that the next turn may be played from: how few live cards can it pass?
    prices = {_name: next_turn(start, _turn) for _name, _turn in turns.items() if not start.after(_turn).owed}
    _ = next_chart.show(price_bars, *kit.next_turn_rows(visit.say, prices))
    return (prices,)


@app.cell
def _(along_the_cards, alt, by_turn, kit, watch_risks):
    @kit.design
    def risks_design():
        chance = alt.Y(
            "chance:Q", axis=alt.Axis(title=None, format=".0%", tickCount=3), scale=alt.Scale(padding=12, domainMin=0)
        )
        cards = alt.Chart(alt.NamedData("rows")).encode(along_the_cards(), chance)
        bars = cards.mark_rect().encode(by_turn(), x2="x2", y2=alt.datum(0), tooltip="tip:N")
        names = cards.mark_text(dy=-7, dx=2, fontWeight="bold").encode(text="label:N")
        return (bars + names).properties(width="container", height=110)

    # The rollouts run away from the page's thread, and only while this chart is on the screen.
    risk_chart, risk_bars = kit.Chart(on_sight=watch_risks), risks_design()
    return risk_bars, risk_chart


@app.cell
def _(kit, risk_bars, risk_chart, table, visit):
    _ = risk_chart.show(risk_bars, *kit.risk_rows(visit.say, table.risks))
    return


@app.cell
def _(kit, next_chart, prices, risk_chart, room_chart, start, table, visit):
    _room = visit.prose(
        "*Room: each live card stands as high as the number of piles that still take it, from four down to none.*",
        ru="*Место: высота столбика — число стопок, которые ещё примут эту живую карту, от четырёх до нуля.*",
    )
    _risks = visit.prose(
        """
        ### Cards at risk

        *Each card's chance of being left at the end. An estimate on your turn, from 200 games by the expert.*
        """,
        ru="""
        ### Карты под угрозой

        *Шанс каждой карты остаться несыгранной. Оценка по 200 партиям, доигранным экспертом; считается в ваш ход.*
        """,
    )
    if start.next_mover == start.seat:
        _next = visit.prose("### Your next turn will pass…", ru="### Ваш следующий ход пропустит…")
    else:
        _next = visit.prose("### The next player will pass…", ru="### Следующий игрок пропустит…")
    if not any(prices.values()):
        _how = visit.prose(
            "*Lay the cards that you owe, or have the coach show a turn, to see how dear the next one will be.*",
            ru="*Выложите положенные карты или откройте ход тренера — и увидите, во что обойдётся следующий.*",
        )
    elif all(_each.exact for _each in prices.values() if _each):
        _how = visit.prose(
            "*Live cards that its cheapest way passes. Exact, over all the ways that the unseen cards may lie.*",
            ru="*Столько живых карт при самой дешёвой игре. Точно, по всем раскладам невышедших карт.*",
        )
    else:
        _how = visit.prose(
            "*Live cards that its cheapest way passes. An estimate from 200 hands, within about 7 points.*",
            ru="*Столько живых карт при самой дешёвой игре. Оценка по 200 рукам, с точностью около 7 п. п.*",
        )
    _main = [room_chart, _room, _risks, risk_chart]
    kit.columns(_main, [_next, next_chart, _how], side=True) if table.tracking else kit.columns()
    return


@app.cell
def _(visit):
    about_ranges = visit.prose(
        """
        ### What the piles still take

        Each bar runs from a pile's top card over all that it still accepts. Under the bars lie the 98 cards.
        Choose a card in your hand to see what it would pass: those cards then have one pile fewer.
        """,
        ru="""
        ### Что ещё принимают стопки

        Каждая полоса идёт от верхней карты стопки через всё, что стопка ещё примет. Под полосами лежат все 98 карт.
        Выберите карту в руке и посмотрите, что она пропустит: у этих карт станет на одну стопку меньше.
        """,
    )
    return (about_ranges,)


@app.cell
def _(alt, kit, visit):
    @kit.design
    def ranges_design(say, grid):
        # x runs along the cards and y is in pixels. A phone gets the cards as a grid of ten by ten.
        ticks = alt.Axis(title=None, values=[2, *range(10, 100, 10), 99], tickSize=0, domain=False)
        place = alt.X("x:Q", scale=alt.Scale(domain=[0, 101], nice=False), axis=None if grid else ticks)
        place, paint = (place, alt.Y("y:Q", scale=None)), alt.Color("paint:N", scale=None)
        kinds, shapes, fills, strokes = kit.range_symbols(say)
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
    strip, grid = ranges_design(visit.say, grid=False), ranges_design(visit.say, grid=True)
    return grid, ranges, strip


@app.cell
def _(grid, kit, partial, ranges, strip, table, view, visit):
    # A chart is drawn once. After that only its rows travel, and only while it is on the screen.
    if view and table.tracking:
        _about = visit.say, view, table.selected
        _marks = partial(kit.range_marks, *_about, table.marked)
        ranges.show(strip, _marks, kit.ranges_in_words(*_about), narrow=(grid, partial(_marks, grid=True)))
    else:
        ranges.show(strip, None)
    return


@app.cell
def _(mo, visit):
    questions = mo.ui.switch(label=visit.words("Ask about unseen cards", ru="Спросить о невышедших картах"))
    return (questions,)


@app.cell
def _(visit):
    about_chances = visit.prose(
        r"""
        ### How the chances are counted

        You cannot see $u$ cards, and hope for any of $w$ of them. A place, such as a partner's hand or your next draws,
        holds $n$ of the $u$. It misses all your cards only if its $n$ come from the other $u - w$:

        $$P(\text{at least one}) = 1 - \binom{u-w}{n} \Big/ \binom{u}{n}$$
        """,
        ru=r"""
        ### Как считаются шансы

        Вы не видите $u$ карт и надеетесь на любую из $w$ среди них. В одном месте, например в руке напарника или в
        вашем доборе, лежат $n$ карт из $u$. Нужных там нет, только если все $n$ взяты из остальных $u - w$:

        $$P(\text{хотя бы одна}) = 1 - \binom{u-w}{n} \Big/ \binom{u}{n}$$
        """,
    )
    return (about_chances,)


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
def _(visit):
    about_holders = visit.prose(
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
    return (about_holders,)


@app.cell
def _(alt, colour, kit):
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

    holders, holder_bars = kit.Chart(), holders_design()
    return holder_bars, holders


@app.cell
def _(clues, holder_bars, holders, kit, questions, table, view, visit):
    asked = view if table.tracking and questions.value else None
    holdings = kit.read_partners(asked, silence=clues.value == "silence")
    _rows, holder_reasons = kit.holder_rows(visit.say, holdings, table.names)
    _ = holders.show(holder_bars, _rows, " ".join(holder_reasons))
    return asked, holder_reasons, holdings


@app.cell
def _(asked, at_least_one, clues, draws, holdings, kit, picker, table, view, visit):
    def chance(wanted, held):
        """That a place which holds `held` of the unseen cards has at least one of the `wanted`."""
        return at_least_one(len(view.unseen), len(wanted), held)

    _picked = () if picker is None else picker.among(view)
    deals, answers = None, {}
    if asked:
        # Clues make some deals likelier than others, and then the chances can only be estimated.
        deals = holdings if clues.value else None
        answers = {
            (_name, _place.name): _place.estimate(deals, _cards) if deals else chance(_cards, _place.size)
            for _name, _cards in kit.card_sets(visit.say, view, table.selected, _picked).items()
            for _place in kit.card_places(visit.say, view, draws.value, table.names)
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
def _(
    about_chances,
    about_holders,
    about_ranges,
    chances,
    clues,
    deals,
    draws,
    holder_reasons,
    holders,
    holdings,
    kit,
    picker,
    picking,
    questions,
    ranges,
    table,
    visit,
):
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
    _asking = clues if table.view.partners else None
    _reasons = kit.bullets(holder_reasons)
    _holding = [about_holders if holdings else None, holders, _reasons, about_chances] if questions.value else []
    _side = [questions, *([_title, chances, _method, draws, _asking, picking, picker] if questions.value else [])]
    kit.columns([ranges, about_ranges, *_holding], _side, side=True) if table.tracking else kit.columns()
    return


if __name__ == "__main__":
    app.run()
