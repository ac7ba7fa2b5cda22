# /// script
# [tool.marimo.display]
# theme = "system"
# ///

import marimo

app = marimo.App(width="full")


@app.cell
def _():
    import marimo as mo

    from thegame import Game, Pile, Play, Rules
    from thegame.ui.tracker import Tracker
    from thegame.ui.visit import open_visit
    from thegame.ui.workers import quick

    return Game, Pile, Play, Rules, Tracker, mo, open_visit, quick


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(Game, Pile, Play, Rules, Tracker, mo, quick, visit):
    view = Game.deal(Rules(2), 42).view()
    tracker = Tracker(visit.say)
    tracker.show(view)

    def play_a_card(_):
        quick(lambda: view.play(Play(9, Pile.A)), tracker.show)

    play = mo.ui.button(label="Play a card", on_click=play_a_card)
    mo.vstack([play, mo.Html(f'<div id="ranges">{mo.as_html(tracker.ranges)}</div>'), tracker.chances])
    return
