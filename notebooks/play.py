import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    from functools import partial

    import marimo as mo

    from thegame.coach import advise, next_turn, room
    from thegame.odds import at_least_one
    from thegame.ui import kit
    from thegame.ui.kit import open_visit

    return advise, at_least_one, kit, mo, next_turn, open_visit, partial, room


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
def _(kit, visit, watch_risks):
    # The designs are in charts.py, beside this notebook: Review and Any position draw with them too.
    charts = kit.chart_designs(visit)
    room_chart, skyline = kit.Chart(), charts.room_design(visit)
    next_chart, price_bars = kit.Chart(), charts.prices_design()
    # The rollouts run away from the page's thread, and only while this chart is on the screen.
    risk_chart, risk_bars = kit.Chart(on_sight=watch_risks), charts.risks_design(visit)
    return charts, next_chart, price_bars, risk_bars, risk_chart, room_chart, skyline


@app.cell
def _(kit, room_chart, rooms, skyline, start, view, visit):
    _rows, _words = kit.room_rows(visit.say, start, rooms)
    _ = room_chart.show(skyline, _rows if view else None, _words)
    return


@app.cell
def _(kit, next_chart, next_turn, price_bars, start, turns, visit):
    # Over every hand that the next turn may be played from: how few live cards can it pass?
    prices = {_name: next_turn(start, _turn) for _name, _turn in turns.items() if not start.after(_turn).owed}
    _ = next_chart.show(price_bars, *kit.next_turn_rows(visit.say, prices))
    return (prices,)


@app.cell
def _(kit, risk_bars, risk_chart, table, visit):
    _ = risk_chart.show(risk_bars, *kit.risk_rows(visit.say, table.risks))
    return


@app.cell
def _(charts, kit, next_chart, prices, risk_chart, room_chart, start, table, visit):
    _columns = charts.which_turn(visit, start, prices, room_chart, next_chart, risk_chart)
    kit.columns(*_columns, side=True) if table.tracking else kit.columns()
    return


@app.cell
def _(visit):
    ranges_title = visit.prose("### What the piles still take", ru="### Что ещё принимают стопки")
    about_ranges = visit.prose(
        """
        *Each bar runs from a pile's top card over all that it still accepts. Under the bars lie the 98 cards.
        Choose a card in your hand to see what it would pass: those cards then have one pile fewer.*
        """,
        ru="""
        *Каждая полоса идёт от верхней карты стопки через всё, что стопка ещё примет. Под полосами лежат все 98 карт.
        Выберите карту в руке и посмотрите, что она пропустит: у этих карт станет на одну стопку меньше.*
        """,
    )
    return about_ranges, ranges_title


@app.cell
def _(charts, kit, visit):
    ranges = kit.Chart()
    strip, grid = charts.ranges_design(visit.say, grid=False), charts.ranges_design(visit.say, grid=True)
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
def _(charts, kit):
    holders, holder_bars = kit.Chart(), charts.holders_design()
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
def _(charts, kit):
    chances, cells = kit.Chart(), charts.chances_design()
    return cells, chances


@app.cell
def _(answers, cells, chances, kit, visit):
    _ = chances.show(cells, *kit.chance_rows(visit.say, answers))
    return


@app.cell
def _(
    about_chances,
    about_ranges,
    chances,
    charts,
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
    ranges_title,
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
    _holding = [*charts.who_holds(visit, holdings, holders, holder_reasons), about_chances] if questions.value else []
    _side = [questions, *([_title, chances, _method, draws, _asking, picking, picker] if questions.value else [])]
    kit.columns([ranges_title, ranges, about_ranges, *_holding], _side, side=True) if table.tracking else kit.columns()
    return


if __name__ == "__main__":
    app.run()
