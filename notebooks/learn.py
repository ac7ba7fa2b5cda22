import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    from statistics import fmean

    import altair as alt

    from thegame.ui import kit
    from thegame.ui.kit import colour


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        # Learn

        A path for one evening, lessons, puzzles and your progress. A lesson is a text file in
        `thegame/course/lessons/`, or in the folder that `THEGAME_LESSONS` names. It need list no answers, because
        the coach grades your turn as it does in Play.
        The two pictures under the hand are drawn by the functions of `charts.py`.
        """,
    )
    return


@app.cell
def _():
    visit = kit.open_visit()
    return (visit,)


@app.cell
def _(visit):
    charts = kit.chart_designs(visit)
    course = kit.course_table(visit)
    course.draw(visit, ranges=charts.ranges, chances=charts.chances)
    kit.columns(course)
    return (course,)


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        ## What is on the screen

        Every cell that reads these runs again after each card and each verdict. `view` and `verdict` are None away
        from an exercise, and `games` and `levels` are empty away from the Progress tab.
        """,
    )
    return


@app.cell
def _(course):
    view, verdict, games, levels = course.view, course.verdict, course.games or [], course.levels
    return games, levels, verdict, view


@app.cell
def _():
    # A chart is made once, and stays on the page. After that only its rows travel.
    shuffles, history, scales = kit.Chart(), kit.Chart(), {False: kit.Chart(), True: kit.Chart()}
    return history, scales, shuffles


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        ## The same turns on other shuffles

        Some exercises play your turn and the best one on several shuffles, to show that one deck proves nothing.
        """,
    )
    return


@app.function
@kit.design
def shuffles_design(visit):
    # A row of cells for each turn. A column is one shuffle, the same for both.
    title = visit.words(
        "One shuffle a column: ✓ won, or the cards left", ru="Столбец — расклад: ✓ победа или остаток карт"
    )
    bare = {"ticks": False, "domain": False}
    above = {"labelAlign": "left", "labelPadding": 0, "labelOffset": -26, "labelLimit": 0, "labelFontSize": 14}
    cells = alt.Chart(alt.NamedData("rows")).encode(
        alt.X("shuffle:O", axis=alt.Axis(title=title, labels=False, **bare), scale=alt.Scale(paddingInner=0.12)),
        alt.Y(
            "turn:N",
            sort=alt.EncodingSortField("order", op="min"),
            scale=alt.Scale(paddingInner=0.5, paddingOuter=0.5, align=1),
            axis=alt.Axis(title=None, labelColor=colour("ink"), labelFontWeight="bold", **above, **bare),
        ),
    )
    fill = alt.expr(f"datum.left ? '{colour('raised')}' : '{colour('good')}'")
    ink = alt.expr(f"datum.left ? '{colour('ink')}' : '{colour('surface')}'")
    figures = cells.mark_text(color=ink, fontWeight="bold", text=alt.expr("datum.left || '✓'"))
    return (cells.mark_rect(color=fill) + figures).properties(width="container", height=alt.Step(60))


@app.cell
def _(course, shuffles, verdict, visit):
    _names, _rows = [*course.turns, visit.words("The best turn", ru="Лучший ход")], []
    for _order, (_name, _scores) in enumerate(zip(_names, verdict.replays if verdict else (), strict=False)):
        _wins, _count = _scores.count(0), len(_scores)
        _turn = visit.words(f"{_name}: wins {_wins} of {_count}", ru=f"{_name}: побед {_wins} из {_count}")
        _rows += [{"turn": _turn, "order": _order, "shuffle": _at, "left": _left} for _at, _left in enumerate(_scores)]
    shuffles.show(shuffles_design(visit), _rows or None, ". ".join(dict.fromkeys(_row["turn"] for _row in _rows)))
    _about = visit.prose(
        "*The coach judges your decision over all the ways that the deck may lie, not by the one that came.*",
        ru="*Тренер оценивает ваше решение по всем возможным раскладам колоды, а не по тому, который выпал.*",
    )
    kit.columns([shuffles, _about if _rows else None])
    return


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        ## Your level

        Your mean loss per turn, beside what each bot would have lost in the same positions: once alone, and once in
        a team.
        """,
    )
    return


@app.function
@kit.design
def level_design(visit):
    # A row for each bot, and the learner as a band across them: the mean, and its 95% margin.
    title = visit.words("Cards lost per turn: left is better", ru="Потери за ход: левее — лучше")
    ticks = alt.Axis(title=title, tickCount=5, labelExpr=f"replace(datum.label, '.', '{visit.words('.', ru=',')}')")
    scale = alt.Scale(type="sqrt", zero=True)
    x = alt.X("loss:Q", scale=scale, axis=ticks)
    names = alt.Axis(title=None, ticks=False, domain=False, labelColor=colour("ink"), labelPadding=9, grid=True)
    bots = alt.Chart(alt.NamedData("bots")).mark_point(filled=True, size=80, opacity=1, color=colour("ink"))
    me = alt.Chart(alt.NamedData("me"))
    return alt.layer(
        me.mark_rect(opacity=0.2).encode(alt.X("low:Q", scale=scale, axis=ticks), x2="high:Q"),
        me.mark_rule(strokeWidth=3).encode(x),
        me.mark_text(dy=-8, fontWeight="bold", text=visit.words("You", ru="Вы")).encode(x, y=alt.value(0)),
        bots.encode(x, alt.Y("bot:N", sort=None, axis=names)),
    ).properties(width="container", height=120)


@app.cell
def _(levels, scales, visit):
    _columns = []
    for _team, _level in levels.items():
        _bots = [{"bot": _bot, "loss": _loss} for _bot, _loss in kit.level_marks(visit.say, _level, team=_team).items()]
        _me = _level and {"loss": _level.loss, "low": max(_level.loss - _level.margin, 0)}
        _me = [_me | {"high": _level.loss + _level.margin}] if _me else []
        _words = kit.level_words(visit.say, _level)
        _title = visit.words("Your level alone", ru="Ваш уровень в одиночку")
        if _team:
            _title = visit.words("Your level in a team", ru="Ваш уровень в команде")
        _chart = scales[_team].show(level_design(visit), {"bots": _bots, "me": _me}, _words)
        _columns.append([visit.prose(f"### {_title}\n\n{_words}"), _chart])
    _about = visit.prose(
        "*Once you have played, each dot is what that bot would have lost in your place. The band is a 95% margin.*",
        ru="*Когда есть партии, точка — сколько потерял бы бот в ваших позициях. Полоса — погрешность (95%).*",
    )
    _shown = [kit.columns(*_columns), _about] if levels else []
    kit.columns(_shown).style(max_width="1128px", width="100%", margin="0 auto")
    return


@app.cell(hide_code=True)
def _(visit):
    kit.note(
        visit,
        """
        ## Game by game

        The cards that you lost per turn in each finished game, and their mean over the last five games.
        """,
    )
    return


@app.function
@kit.design
def history_design(visit):
    numbers = alt.Axis(title=visit.words("Your games", ru="Ваши партии"), tickMinStep=1, format="d", grid=False)
    point = visit.words(".", ru=",")
    losses = alt.Axis(title=None, tickCount=4, labelExpr=f"replace(datum.label, '.', '{point}')")
    played = alt.Chart(alt.NamedData("rows"))
    played = played.encode(alt.X("number:Q", scale=alt.Scale(zero=False, nice=False, padding=16), axis=numbers))
    results = [visit.words("won", ru="победа"), visit.words("not won", ru="без победы")]
    key = alt.Legend(title=None, labelExpr=f"{results!r}[+!datum.value]")
    dots = played.mark_point(filled=True, size=90, opacity=1).encode(
        alt.Y("loss:Q", axis=losses),
        alt.Fill("won:N", scale=alt.Scale(domain=[True, False], range=[colour("good"), colour("unseen")]), legend=key),
        alt.Shape("won:N", scale=alt.Scale(domain=[True, False], range=["diamond", "circle"]), legend=key),
        tooltip="tip:N",
    )
    trend = played.mark_line(color=colour("accent"), strokeWidth=2.5, interpolate="monotone").encode(y="mean:Q")
    return (dots + trend).properties(width="container", height=180)


@app.cell
def _(games, history, visit):
    _losses, _rows = [_game.loss_per_turn for _game in games], []
    for _number, _game in enumerate(games, 1):
        _loss = visit.say.number(_game.loss_per_turn, 2)
        _tip = visit.words(
            f"Game {_number}, {_game.day}: {_loss} lost per turn, {_game.cards_left} left.",
            ru=f"Партия {_number}, {_game.day}: потери за ход — {_loss}, осталось карт — {_game.cards_left}.",
        )
        _point = {"number": _number, "loss": _game.loss_per_turn, "won": not _game.cards_left, "tip": _tip}
        _rows.append(_point | {"mean": fmean(_losses[:_number][-5:])})
    history.show(history_design(visit), _rows or None, " ".join(_row["tip"] for _row in _rows[-5:]))
    _about = visit.prose(
        "### Game by game\n*Cards lost per turn: lower is better. The line averages the last five games.*",
        ru="### Партия за партией\n*Потери карт за ход: чем ниже, тем лучше. Линия — среднее последних пяти партий.*",
    )
    kit.columns([_about if games else None, history]).style(max_width="1128px", width="100%", margin="0 auto")
    return


if __name__ == "__main__":
    app.run()
