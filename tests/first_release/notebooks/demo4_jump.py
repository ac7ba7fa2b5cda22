import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    import marimo as mo

    from thegame.classroom.demos import OpeningJump
    from thegame.ui.classroom.panel import prose
    from thegame.ui.classroom.presenter import Presenter
    from thegame.ui.visit import open_visit

    return OpeningJump, Presenter, mo, open_visit, prose


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(OpeningJump, Presenter, visit):
    # The presenter keeps the step, the deals and the class's entries, so a slider wipes none of them.
    presenter = Presenter(visit, OpeningJump)
    presenter.heading
    return (presenter,)


@app.cell
def _(mo, presenter):
    sliders = mo.ui.anywidget(presenter.sliders)
    sliders
    return (sliders,)


@app.cell
def _(OpeningJump, presenter, sliders):
    # To explore in a cell of your own: demo.answer, demo.derivation(visit.say), demo.decision(visit.say).
    demo = OpeningJump(hand=sliders.settings["hand"])
    presenter.ask(demo)
    return


@app.cell
def _(mo, presenter):
    mo.vstack([presenter.stage, presenter.chart, presenter.remote], gap=0)
    return


@app.cell
def _(prose, visit):
    _story = visit.say(
        "A game opens best with a card near one end of the deck. How near that is changes from hand to hand, so "
        "the answer is a whole **distribution**."
    )
    _idea = visit.say(
        "The mean and the median both sum it up, and they disagree when it has a long tail. Take cards out of the "
        "hand: which of the two moves faster?"
    )
    prose(visit, f"## {visit.say('About this demo')}\n\n{_story}\n\n{_idea}")
    return


if __name__ == "__main__":
    app.run()
