import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    from thegame.ui import kit
    from thegame.ui.kit import open_visit

    return kit, open_visit


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(kit, visit):
    # A cell that reads `library.games` follows them. Each has `saved`, `cards_left`, `loss` and `record`.
    library = kit.my_games(visit)
    kit.columns(library)
    return (library,)


if __name__ == "__main__":
    app.run()
