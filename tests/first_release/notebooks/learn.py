import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    from thegame.ui.learn.page import LearnPage
    from thegame.ui.visit import open_visit

    return LearnPage, open_visit


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(LearnPage, visit):
    # The address names the place: `guide=1`, `lesson=3`, `puzzles=daily`, `tab=card` or `tab=progress`.
    # The lessons are text files in thegame/course/lessons/. The same exercises and verdicts, without the page:
    #
    #     from thegame.course.judging import judge
    #     from thegame.course.lessons import syllabus
    #     exercise = syllabus().lesson(3).exercises[0]
    #     judge(exercise, exercise.tempting).advice
    page = LearnPage(visit)
    page.layout()
    return


if __name__ == "__main__":
    app.run()
