import marimo

app = marimo.App()


@app.cell
def _():
    from thegame import Game, Rules
    from thegame.ui import table

    table(Game.deal(Rules(), seed=42))
