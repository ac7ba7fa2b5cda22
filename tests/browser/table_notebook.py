import marimo

app = marimo.App()


@app.cell
def _():
    from thegame import Game, Rules
    from thegame.ui import table

    mine = table(Game.deal(Rules(), seed=42))
    mine
    return (mine,)


@app.cell
def _(mine):
    "Tops: " + str(mine.view.tops)
