import marimo

app = marimo.App(width="full")


@app.cell
def _():
    import marimo as mo

    from thegame import Game, Pile, Play, Rules
    from thegame.ui.relay import relay
    from thegame.ui.tracker import Tracker
    from thegame.ui.visit import open_visit
    from thegame.ui.workers import quick

    return Game, Pile, Play, Rules, Tracker, mo, open_visit, quick, relay


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(Game, Pile, Play, Rules, Tracker, mo, quick, relay, visit):
    view = Game.deal(Rules(2), 42).view()
    tracker, news = Tracker(visit.say), relay(view)
    tracker.show(view)

    def show(after):
        tracker.show(after)
        news.post(after)

    play = mo.ui.button(label="Play a card", on_click=lambda _: quick(lambda: view.play(Play(9, Pile.A)), show))
    mo.vstack([news, play, mo.Html(f'<div id="ranges">{mo.as_html(tracker.ranges)}</div>'), tracker.chances])
    return (news,)


@app.cell
def _(mo, news):
    mo.md(f"Top of A: {news.latest.tops[0]}")
    return
