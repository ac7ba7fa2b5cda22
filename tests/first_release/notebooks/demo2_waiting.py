import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    import marimo as mo

    from thegame.classroom.demos import Waiting
    from thegame.ui.classroom.panel import prose
    from thegame.ui.classroom.presenter import Presenter
    from thegame.ui.visit import open_visit

    return Presenter, Waiting, mo, open_visit, prose


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(Presenter, Waiting, visit):
    # The presenter keeps the step, the deals and the class's entries, so a slider wipes none of them.
    presenter = Presenter(visit, Waiting)
    presenter.heading
    return (presenter,)


@app.cell
def _(mo, presenter):
    sliders = mo.ui.anywidget(presenter.sliders)
    sliders
    return (sliders,)


@app.cell
def _(Waiting, presenter, sliders):
    # To explore in a cell of your own: demo.answer, demo.derivation(visit.say), demo.decision(visit.say).
    demo = Waiting(deck=sliders.settings["deck"], useful=sliders.settings["useful"], draws=sliders.settings["draws"])
    presenter.ask(demo)
    return


@app.cell
def _(mo, presenter):
    mo.vstack([presenter.stage, presenter.chart, presenter.remote], gap=0)
    return


@app.cell
def _(prose, visit):
    _story = visit.say(
        "A player often keeps a pile open for a card that is still in the deck, and pays for that on the other "
        "piles. Whether it is worth it depends on a chance."
    )
    _idea = visit.say(
        "Cards are not dice: each miss makes the next draw a little more promising. Set one useful card and the "
        "bars climb in a straight line. Why do they bend with more?"
    )
    prose(visit, f"## {visit.say('About this demo')}\n\n{_story}\n\n{_idea}")
    return


if __name__ == "__main__":
    app.run()
