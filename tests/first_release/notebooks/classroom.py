import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    import marimo as mo

    from thegame.ui.classroom.contest import Contest
    from thegame.ui.classroom.home import Home, print_preview
    from thegame.ui.classroom.pupil import Pupil
    from thegame.ui.classroom.voting import Voting
    from thegame.ui.visit import open_visit

    return Contest, Home, Pupil, Voting, mo, open_visit, print_preview


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(Contest, Home, Pupil, Voting, mo, print_preview, visit):
    # The address says who has come, and for what. Each demo has a notebook of its own beside this one.
    match visit.params:
        case {"room": _}:
            parts = Pupil(visit).parts
        case {"print": _}:
            parts = [print_preview(visit)]
        case {"table": "vote"}:
            parts = Voting(visit).parts
        case {"table": "deal"}:
            parts = Contest(visit).parts
        case _:
            parts = Home(visit).parts
    mo.vstack(parts, gap=0.5)
    return


if __name__ == "__main__":
    app.run()
