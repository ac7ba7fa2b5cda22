import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    import marimo as mo

    from thegame.ui import kit


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        # Play

        A game against the deck, with bots or friends, and a coach to ask. The address chooses the deal, as in
        `?seed=42&players=3`. The two pictures under the hand are drawn by the functions of `charts.py`.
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
    table = kit.play_table(visit)
    table.draw(visit, ranges=charts.ranges, chances=charts.chances)
    kit.columns(table)
    return charts, table


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        ## What the player knows

        `view` holds what the player at the screen knows: the `tops`, the `hand` and the cards still `unseen`. Every
        cell that reads it runs again after each card, yours or a bot's. Add a cell with `view and len(view.gone)`,
        and play.
        """,
    )
    return


@app.cell
def _(table):
    view = None if table.covered else table.view
    return (view,)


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
    kit.columns() if table.covered else kit.columns([more, _answers])
    return


if __name__ == "__main__":
    app.run()
