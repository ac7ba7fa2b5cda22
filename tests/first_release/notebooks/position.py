import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full")


@app.cell
def _():
    from thegame.ui.position import PositionPage
    from thegame.ui.visit import open_visit

    return PositionPage, open_visit


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(PositionPage, visit):
    # Describe a position from a real table, get advice on it, and follow the game from there.
    # The same advice, without the page:
    #
    #     from thegame.coach import advise
    #     from thegame.engine.notation import read
    #     record = read("tops: 23 47 88 61\nhand: 26 34 36 55 59 70 84 90\ndeck-size: 52")
    #     advise(record.view, guessing=record.guessing).best
    page = PositionPage(visit)
    page.layout()
    return


if __name__ == "__main__":
    app.run()
