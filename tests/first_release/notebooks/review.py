import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full")


@app.cell
def _():
    from thegame.ui.review import ReviewPage
    from thegame.ui.visit import open_visit

    return ReviewPage, open_visit


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(ReviewPage, visit):
    # The address names the game: `g` is a link to one, `example` an annotated one, and `turn` the place in it.
    # Each turn is graded on what its mover knew then. The same numbers, without the page:
    #
    #     from thegame.coach import review
    #     review(game).turns
    page = ReviewPage(visit)
    page.layout()
    return


if __name__ == "__main__":
    app.run()
