# /// script
# [tool.marimo.display]
# theme = "system"
# ///

import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    import marimo as mo

    from thegame.ui.embedding import open_page
    from thegame.ui.pages import credit
    from thegame.ui.visit import open_visit
    from thegame.ui.workers import warm_up_search

    return credit, mo, open_page, open_visit, warm_up_search


@app.cell
def _(open_visit):
    visit = open_visit(tabs=True)
    return (visit,)


@app.cell
def _(mo, open_page, visit):
    # Only the notebook that the address names is run.
    page = open_page(visit, mo.notebook_dir() / "notebooks")
    return (page,)


@app.cell
async def _(credit, mo, page, visit, warm_up_search):
    _shown = await page.embed(defs={"visit": visit})
    # Compiling the advisor any earlier would slow the first visitor's page.
    warm_up_search()
    mo.Html(f'<main class="tg-body">{_shown.output.text}</main>{credit(visit.say).text}')
    return


if __name__ == "__main__":
    app.run()
