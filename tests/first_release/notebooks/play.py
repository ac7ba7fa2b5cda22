import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    from thegame.ui.learn.store import Store
    from thegame.ui.play.host import Host
    from thegame.ui.play.page import layout
    from thegame.ui.tracker import Tracker
    from thegame.ui.visit import open_visit

    return Host, Store, Tracker, layout, open_visit


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(Host, Store, Tracker, visit):
    # The address names the game. To open another one here, pass {"seed": "42", "players": "3"} for visit.params.
    # host.table.game is the game as it stands, and host.table.view is what the player knows of it.
    tracker = Tracker(visit.say)
    store = Store()
    host = Host.at(visit.say, visit.params, visit.link, tracker, store.add_review)
    return host, store, tracker


@app.cell
def _(host, layout, store, tracker, visit):
    # The board and the charts are built once and redraw themselves, so no cell reruns while you play.
    layout(visit.say, host.board, tracker, store)
    return


if __name__ == "__main__":
    app.run()
