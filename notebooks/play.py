import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    import altair as alt
    import marimo as mo

    from thegame.coach import advise
    from thegame.odds import at_least_one, likely_deals
    from thegame.ui import kit
    from thegame.ui.kit import colour, open_visit

    return advise, alt, at_least_one, colour, kit, likely_deals, mo, open_visit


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
    kit.columns(table)
    return (table,)


@app.cell
def _(table):
    # Every cell that reads `view` runs again after each card, yours or a bot's. Add one, and it follows the game.
    view = None if table.covered else table.view
    return (view,)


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
def _(grid, kit, ranges, strip, table, view, visit):
    # A chart is drawn once. After that only its rows travel.
    if view and table.tracking:
        _about = visit.say, view, table.selected
        _narrow = grid, kit.range_marks(*_about, table.marked, grid=True)
        ranges.show(strip, kit.range_marks(*_about, table.marked), kit.ranges_in_words(*_about), narrow=_narrow)
    else:
        ranges.show(strip, None)
    return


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

        Вы не видите $u$ карт и надеетесь на любую из $w$ среди них. В одном месте, например в руке партнёра или в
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
        visit.words("ignore", ru="не учитывать"): None,
        visit.words("count", ru="учитывать"): "requests",
        visit.words("count, and silence too", ru="учитывать и молчание"): "silence",
    }
    clues = mo.ui.dropdown(_modes, next(iter(_modes)), label=visit.words("Requests", ru="Просьбы"))
    return clues, draws, picking


@app.cell
def _(kit, picking, visit):
    picker = kit.CardPicker(visit) if picking.value else None
    return (picker,)


@app.cell
def _(at_least_one, clues, draws, kit, likely_deals, picker, table, view, visit):
    def chance(wanted, held):
        """That a place which holds `held` of the unseen cards has at least one of the `wanted`."""
        return at_least_one(len(view.unseen), len(wanted), held)

    _picked = () if picker is None else picker.among(view)
    deals, answers = None, {}
    if view and table.tracking:
        # Requests make some deals likelier than others, and then the chances can only be estimated.
        deals = likely_deals(view, silence=clues.value == "silence") if clues.value else None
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
def _(about_chances, about_ranges, chances, clues, deals, draws, kit, picker, picking, ranges, table, visit):
    _title = visit.prose("### Where are the unseen cards?", ru="### Где невидимые карты?")
    _method = visit.prose(
        "*Exact, if every order of the unseen cards is equally likely.*",
        ru="*Точно, если любой порядок невидимых карт равновероятен.*",
    )
    if deals:
        _points = max(1, round(100 * deals.margin))
        _method = visit.prose(
            f"*An estimate, within about ±{_points} points, if partners ask as our bots do.*",
            ru=f"*Оценка с точностью около ±{_points} п. п., если партнёры просят так же, как наши боты.*",
        )
    _asking = clues if table.view.partners and table.view.rules.requests else None
    _side = [_title, chances, _method, draws, _asking, picking, picker]
    kit.columns([ranges, about_ranges, about_chances], _side, side=True) if table.tracking else kit.columns()
    return


if __name__ == "__main__":
    app.run()
