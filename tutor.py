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

    try:
        from thegame.ui.kit import framed, open_page, open_visit
    except ModuleNotFoundError as _missing:
        _remedy = "Start the tutor where it is installed, without `--sandbox`: `uv run marimo run tutor.py`."
        mo.stop(True, mo.md(f"{_missing}. {_remedy}"))

    visit = open_visit(tabs=True)
    return framed, mo, open_page, visit


@app.cell
def _(mo, open_page, visit):
    # Only the notebook that the address names is run.
    page = open_page(visit, mo.notebook_dir() / "notebooks")
    return (page,)


@app.cell
async def _(framed, page, visit):
    _shown = await page.embed(defs={"visit": visit})
    framed(visit, _shown.output)
    return


if __name__ == "__main__":
    app.run()
