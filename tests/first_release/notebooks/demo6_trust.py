import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    import marimo as mo

    from thegame.classroom.demos import Trust
    from thegame.ui.classroom.panel import prose
    from thegame.ui.classroom.presenter import Presenter
    from thegame.ui.visit import open_visit

    return Presenter, Trust, mo, open_visit, prose


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(Presenter, Trust, visit):
    # The presenter keeps the step, the deals and the class's entries, so a slider wipes none of them.
    presenter = Presenter(visit, Trust)
    presenter.heading
    return (presenter,)


@app.cell
def _(mo, presenter):
    sliders = mo.ui.anywidget(presenter.sliders)
    sliders
    return (sliders,)


@app.cell
def _(Trust, presenter, sliders):
    # To explore in a cell of your own: demo.answer, demo.derivation(visit.say), demo.decision(visit.say).
    demo = Trust(sample=sliders.settings["sample"], reach=sliders.settings["reach"])
    presenter.ask(demo)
    return


@app.cell
def _(mo, presenter):
    mo.vstack([presenter.stage, presenter.chart, presenter.remote], gap=0)
    return


@app.cell
def _(prose, visit):
    _story = visit.say(
        "A simulation is a sample, and every sample misses. Here the truth is known from demo 1, so we can watch "
        "by how much. Each line in the chart is one sample with its **95% interval**."
    )
    _idea = visit.say(
        "The last step races two strategies, where nobody knows the truth. Make the sample larger until the race "
        "has a winner, then see how many deals a smaller extra jump needs."
    )
    prose(visit, f"## {visit.say('About this demo')}\n\n{_story}\n\n{_idea}")
    return


if __name__ == "__main__":
    app.run()
