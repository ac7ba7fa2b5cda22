import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    # Copy this file to demo9_mine.py, and it gets its tile, steps, room, results and sheets. Then make it yours.
    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame.odds import at_least_one
    from thegame.ui.kit import colour, open_visit
    from thegame.ui.kit.classroom import Decision, Derivation, Experiment, Lesson, Picture, Question, Sheet, position


@app.cell
def _():
    visit = open_visit()
    return (visit,)


@app.cell
def _(visit):
    lesson = Lesson(visit, __file__, title="Will you hold a low card?", topic="The complement")
    low = mo.ui.slider(**lesson.setting("low", range(3, 21), 10, "The highest low card"))
    mo.vstack([lesson.heading, lesson.sliders(low=low)])
    return lesson, low


@app.cell
def _(lesson, low):
    chance = at_least_one(unseen=98, wanted=low.value - 1, taken=8)
    question = Question(f"What is the chance that a hand of 8 holds a card from 2 to {low.value}?", chance)
    experiment = Experiment(
        deal=lambda rng, deals: rng.random((deals, 98)).argsort()[:, :8] + 2,
        outcome=lambda hands: hands.min(axis=1) <= low.value,
        groups=["A low card", "No low card"],
        by_hand="Shuffle the deck, take 8 cards and look at the lowest.",
    )
    lesson.preview(experiment)
    return chance, experiment, question


@app.cell
def _(experiment, lesson):
    _y = alt.Y("share:Q", title=None).scale(domain=[0, 1]).axis(format="%")
    _bar = alt.Chart(alt.NamedData("rows")).mark_bar(color=colour("rise")).encode(_y)
    picture = Picture(_bar, lambda now: [{"share": np.sum(now.outcomes) / max(len(now.outcomes), 1)}])
    lesson.preview(picture, experiment)
    return (picture,)


@app.cell
def _(chance, lesson, low):
    _none = rf"\frac{{C({99 - low.value}, 8)}}{{C(98, 8)}}"
    _answer = f"1 - {_none} {lesson.figures.result(chance)}"
    derivation = Derivation([("These hands hold no low card.", _none), ("All others hold one.", _answer)])
    lesson.preview(derivation)
    return (derivation,)


@app.cell
def _(lesson):
    _view = position(tops=[1, 1, 100, 100], hand=[3, 5, 24, 41, 48, 55, 69, 76], gone=[])
    _turns = {"Low cards": "3a 5a", "High cards": "76c 69c"}
    decision = Decision(_view, "How do you open?", _turns, better=0, why="Small jumps leave room for other cards.")
    lesson.preview(decision)
    return (decision,)


@app.cell
def _(decision, derivation, experiment, lesson, low, picture, question):
    sheet = Sheet([("How many low cards does the deck hold?", str(low.value - 1))])
    lesson.show(question, experiment, picture, derivation, decision, sheet)


if __name__ == "__main__":
    app.run()
