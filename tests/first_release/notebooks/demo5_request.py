import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    import marimo as mo

    from thegame.classroom.demos import PartnersRequest
    from thegame.ui.classroom.panel import prose
    from thegame.ui.classroom.presenter import Presenter
    from thegame.ui.visit import open_visit

    return PartnersRequest, Presenter, mo, open_visit, prose


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(PartnersRequest, Presenter, visit):
    # The presenter keeps the step, the deals and the class's entries, so a slider wipes none of them.
    presenter = Presenter(visit, PartnersRequest)
    presenter.heading
    return (presenter,)


@app.cell
def _(mo, presenter):
    sliders = mo.ui.anywidget(presenter.sliders)
    sliders
    return (sliders,)


@app.cell
def _(PartnersRequest, presenter, sliders):
    # To explore in a cell of your own: demo.answer, demo.derivation(visit.say), demo.decision(visit.say).
    demo = PartnersRequest(unseen=sliders.settings["unseen"], close=sliders.settings["close"])
    presenter.ask(demo)
    return


@app.cell
def _(mo, presenter):
    mo.vstack([presenter.stage, presenter.chart, presenter.remote], gap=0)
    return


@app.cell
def _(prose, visit):
    _story = visit.say(
        "Partners may not name their cards, but they may ask you to keep off a pile. A request is **evidence**, "
        "and its strength depends on what else would make them ask."
    )
    _idea = visit.say(
        "Bayes' rule needs no formula if you count deals: set aside those that do not match what you heard, and "
        "look at the rest. Give your partner more reasons to ask, and see what a request is worth then."
    )
    prose(visit, f"## {visit.say('About this demo')}\n\n{_story}\n\n{_idea}")
    return


if __name__ == "__main__":
    app.run()
