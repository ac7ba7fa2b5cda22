import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    import altair as alt
    import marimo as mo

    from thegame.ui import kit
    from thegame.ui.kit import colour


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        # Any position

        Enter the cards of a real table, and the coach says what to play. The two pictures under the hand are drawn
        by the functions of `charts.py`.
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
    table = kit.position_table(visit)
    table.draw(visit, ranges=charts.ranges, chances=charts.chances)
    kit.columns(table)
    return charts, table


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        ## What the player knows

        Every cell that reads `view` or `advice` runs again after each card. `view` is None while the editor is
        open, and `advice` until the coach has answered.
        """,
    )
    return


@app.cell
def _(table):
    view, advice = table.view, table.advice
    return advice, view


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        ## How much does the choice matter?

        A turn's loss is the number of cards that the team can expect to have left after it, less that after the
        best turn.
        """,
    )
    return


@app.function
@kit.design
def losses_design(visit):
    title = visit.words("cards lost against the best turn", ru="потеря в картах против лучшего хода")
    turn = alt.Y("turn:N", sort=alt.EncodingSortField("rank", op="min"), axis=alt.Axis(title=None, ticks=False))
    turns = alt.Chart(alt.NamedData("rows")).encode(turn)
    bars = turns.mark_bar(opacity=0.55, cornerRadiusEnd=3)
    bars = bars.encode(alt.X("loss:Q", title=title).axis(tickCount=4))
    margins = turns.mark_rule(color=colour("ink")).encode(x="low:Q", x2="high:Q")
    figures = turns.mark_text(align="left", dx=5).encode(x="high:Q", text="label:N")
    one_card = turns.mark_rule(opacity=0).encode(x=alt.datum(1))  # Tiny losses should look tiny.
    return (bars + margins + figures + one_card).properties(width="container", height=alt.Step(24))


@app.cell
def _():
    losses = kit.Chart()
    return (losses,)


@app.cell
def _(advice, losses, visit):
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
    losses.show(losses_design(visit), _rows or None, "; ".join(f"{_row['turn']}: {_row['label']}" for _row in _rows))
    _about = visit.prose(
        """
        ### How much does the choice matter?
        *A bar is how many more cards the team can expect to have left after that turn than after the best one. Where
        its line, the margin of error, reaches zero, the turn may be as good as the best.*
        """,
        ru="""
        ### Много ли зависит от выбора?
        *Полоса показывает, на сколько карт больше останется у команды после этого хода, чем после лучшего. Черта —
        погрешность: если она доходит до нуля, ход может быть не хуже лучшего.*
        """,
    )
    kit.columns([_about if advice else None, losses], [], side=True)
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
