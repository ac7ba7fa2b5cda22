import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    from thegame.ui import kit


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        # My games

        The list of the games that have been kept. A cell that reads `library.games` follows the list. Each game has
        `saved`, `cards_left`, `loss` and its whole `record`.
        """,
    )
    return


@app.cell
def _():
    visit = kit.open_visit()
    return (visit,)


@app.cell
def _(visit):
    library = kit.my_games(visit)
    kit.columns(library)
    return (library,)


if __name__ == "__main__":
    app.run()
