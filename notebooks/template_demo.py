import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    # Copy this file to demo9_mine.py, and it gets its link, steps, room, results and sheets. Then make it yours.
    # In `marimo edit`, press Run all (the ▶ at the bottom right) to see the headings, the figures and the screen.
    from fractions import Fraction
    from math import comb

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame.ui.kit import colour, note, open_visit
    from thegame.ui.kit.classroom import (
        CardRow,
        Decision,
        Derivation,
        Experiment,
        Lesson,
        Picture,
        Question,
        Sheet,
        position,
    )


@app.cell(hide_code=True)
def _():
    visit = open_visit()
    return (visit,)


@app.cell
def _(visit):
    lesson = Lesson(visit, __file__, title="Will you hold a low card?", topic="The opposite event")
    low = mo.ui.slider(**lesson.setting("low", range(3, 21), 10, "The highest low card"))
    mo.vstack([lesson.heading, lesson.sliders(low=low)])
    return lesson, low


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        This is a small demo to start your own from. Each cell makes one part, and the last one shows them to the class.

        ## The formula and the question

        A hand holds a low card unless all 8 of its cards come from the others.
        """,
    )


@app.cell
def _(lesson, low):
    low_cards = range(2, low.value + 1)
    chance = 1 - Fraction(comb(98 - len(low_cards), 8), comb(98, 8))
    question = Question(
        "You are dealt 8 cards from the deck of 2 to 99. What is the chance that you hold at least one low card?",
        chance,
        table=[CardRow("The low cards", low_cards, lit=low_cards)],
    )
    lesson.preview(question)
    return chance, low_cards, question


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The simulation

        One function deals a row of cards for each hand, and another says what came of each. The chart's rows follow the
        deals so far.
        """,
    )


@app.cell
def _(lesson, low):
    experiment = Experiment(
        deal=lambda rng, deals: rng.random((deals, 98)).argsort()[:, :8] + 2,
        outcome=lambda hands: hands.min(axis=1) <= low.value,
        groups=["A low card", "No low card"],
        by_hand="Shuffle the deck, take 8 cards and look at the lowest.",
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell
def _(experiment, lesson):
    _y = alt.Y("share:Q", title=None).scale(domain=[0, 1]).axis(format="%")
    _bar = alt.Chart(alt.NamedData("rows")).mark_bar(color=colour("rise")).encode(_y)
    picture = Picture(_bar, lambda now: [{"share": np.sum(now.outcomes) / max(len(now.outcomes), 1)}])
    lesson.preview(picture, experiment)
    return (picture,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The derivation

        Each line is a sentence and a formula in LaTeX. Only the last may give the answer.
        """,
    )


@app.cell
def _(chance, lesson, low_cards):
    _others = 98 - len(low_cards)
    _factors = [rf"\frac{{{_others - dealt}}}{{{98 - dealt}}}" for dealt in range(8)]
    _none = r" \cdot ".join(_factors)
    derivation = Derivation(
        [
            ("This is the chance that 8 cards in a row are not low.", _none),
            ("All the remaining hands hold a low card.", f"1 - {_none} {lesson.figures.result(chance)}"),
        ]
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## A choice at the table

        The class votes between two turns. You may leave this part out, and the worksheet too.
        """,
    )


@app.cell
def _(lesson):
    _view = position(tops=[1, 1, 100, 100], hand=[3, 5, 24, 41, 48, 55, 69, 76], gone=[])
    _turns = {"Low cards": "3a 5a", "High cards": "76c 69c"}
    decision = Decision(_view, "How do you open?", _turns, better=0, why="Small jumps leave room for other cards.")
    lesson.preview(decision)
    return (decision,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The worksheet and the screen
        """,
    )


@app.cell
def _(decision, derivation, experiment, lesson, low_cards, picture, question):
    sheet = Sheet([("How many low cards does the deck hold?", str(len(low_cards)))])
    lesson.show(question, experiment, picture, derivation, decision, sheet)


if __name__ == "__main__":
    app.run()
