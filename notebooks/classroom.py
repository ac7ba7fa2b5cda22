import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    from thegame.ui.kit import open_visit
    from thegame.ui.kit.classroom import class_page


@app.cell
def _():
    visit = open_visit()
    return (visit,)


@app.cell
def _(visit):
    # The address says who has come, and for what. Each file demoN_name.py beside this one is listed on the home page.
    match visit.params:
        case {"room": _}:
            page = class_page(visit, "pupil")
        case {"print": _}:
            page = class_page(visit, "printout")
        case {"table": "vote" | "deal" | "teams" as _activity}:
            page = class_page(visit, _activity)
        case _:
            page = class_page(visit, "home")
    page


if __name__ == "__main__":
    app.run()
