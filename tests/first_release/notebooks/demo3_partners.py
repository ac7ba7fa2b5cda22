import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    import marimo as mo

    from thegame.classroom.demos import Partners
    from thegame.ui.classroom.panel import prose
    from thegame.ui.classroom.presenter import Presenter
    from thegame.ui.visit import open_visit

    return Partners, Presenter, mo, open_visit, prose


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(Partners, Presenter, visit):
    # The presenter keeps the step, the deals and the class's entries, so a slider wipes none of them.
    presenter = Presenter(visit, Partners)
    presenter.heading
    return (presenter,)


@app.cell
def _(mo, presenter):
    sliders = mo.ui.anywidget(presenter.sliders)
    sliders
    return (sliders,)


@app.cell
def _(Partners, presenter, sliders):
    # To explore in a cell of your own: demo.answer, demo.derivation(visit.say), demo.decision(visit.say).
    demo = Partners(
        players=sliders.settings["players"], passed=sliders.settings["passed"], gone=sliders.settings["gone"]
    )
    presenter.ask(demo)
    return


@app.cell
def _(mo, presenter):
    mo.vstack([presenter.stage, presenter.chart, presenter.remote], gap=0)
    return


@app.cell
def _(prose, visit):
    _story = visit.say(
        "Every jump closes a pile to the cards that it passes. Nobody may show their hand, so you can only work "
        "out how likely it is that a partner was about to play one of them."
    )
    _idea = visit.say(
        "The number of such cards in their hands follows the **hypergeometric distribution**. Add players, or let "
        "the game go on, and watch the bar at zero shrink."
    )
    prose(visit, f"## {visit.say('About this demo')}\n\n{_story}\n\n{_idea}")
    return


if __name__ == "__main__":
    app.run()
