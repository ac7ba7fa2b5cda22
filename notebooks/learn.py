import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")


@app.cell
def _():
    from statistics import fmean

    import altair as alt

    from thegame.ui import kit
    from thegame.ui.kit import colour, judge, open_visit, syllabus

    return alt, colour, fmean, judge, kit, open_visit, syllabus


@app.cell
def _(open_visit):
    visit = open_visit()
    return (visit,)


@app.cell
def _(syllabus):
    # Loading. A lesson is a text file in thegame/course/lessons/, or in the folder that THEGAME_LESSONS names.
    # `lessons.lesson(3).exercises[0].view` is what its first exercise shows.
    lessons = syllabus()
    return (lessons,)


@app.cell
def _(judge, kit, lessons, visit):
    def verdict_on(exercise, turn, shuffle):
        # Judging. End turn asks this. The coach grades the turn as in Play, so a file need list no answers.
        return judge(exercise, turn, shuffle)

    course = kit.course_table(visit, lessons, verdict_on)
    kit.columns(course)
    return (course,)


@app.cell
def _(course):
    # Charting. Every cell that reads these runs again after each card and each verdict. Add one, and it follows.
    view, verdict, games, levels = course.view, course.verdict, course.games, course.levels
    return games, levels, verdict, view


@app.cell
def _(alt, colour, kit):
    @kit.design
    def turns_design(visit, turns):
        # A lane for each pile. x runs along the cards and y is in pixels.
        ticks = alt.Axis(title=None, values=[1, *range(10, 101, 10)], grid=False)
        x = alt.X("x:Q", scale=alt.Scale(domain=[0, 101], nice=False), axis=ticks)
        y, paint = alt.Y("y:Q", scale=None), alt.Color("paint:N", scale=None)
        headings, lanes, moves, cards = (
            alt.Chart(alt.NamedData(name)).encode(y) for name in ("headings", "lanes", "moves", "cards")
        )
        passed = visit.words("live card passed", ru="пропущенная живая карта")
        regained = visit.words("live card won back", ru="отыгранная живая карта")
        key = alt.Legend(title=None, offset=6, labelExpr=f"datum.value ? {regained!r} : {passed!r}")
        fills = alt.Scale(domain=[False, True], range=[colour("bad"), colour("good")])
        shapes = alt.Scale(domain=[False, True], range=["M-.4-1.6H.4V1.6H-.4Z", "diamond"])
        name = {"align": "left", "dx": -48, "fontWeight": "bold", "fontSize": 13}
        return alt.layer(
            headings.mark_text(**name).encode(x=alt.value(0), text="text:N"),
            lanes.mark_rule(strokeWidth=11, opacity=0.35).encode(x, paint, x2="x2:Q"),
            lanes.mark_text(**name).encode(paint, x=alt.value(0), text="name:N"),
            moves.mark_rule(strokeWidth=15, opacity=0.14).encode(x, paint, x2="x2:Q"),
            lanes.mark_tick(orient="vertical", thickness=3, size=17, opacity=1).encode(x, paint),
            cards.mark_point(filled=True, opacity=1, size=alt.expr("width < 520 ? 22 : 70")).encode(
                x,
                alt.Fill("back:N", scale=fills, legend=key),
                alt.Shape("back:N", scale=shapes, legend=key),
                tooltip="x:Q",
            ),
            moves.mark_text(**name | {"dx": 6}).encode(paint, x=alt.value("width"), text="count:N"),
        ).properties(width="container", height=110 * turns)

    return (turns_design,)


@app.cell
def _(alt, colour, kit):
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

    return (shuffles_design,)


@app.cell
def _(alt, colour, kit):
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
            alt.Fill(
                "won:N", scale=alt.Scale(domain=[True, False], range=[colour("good"), colour("unseen")]), legend=key
            ),
            alt.Shape("won:N", scale=alt.Scale(domain=[True, False], range=["diamond", "circle"]), legend=key),
            tooltip="tip:N",
        )
        trend = played.mark_line(color=colour("accent"), strokeWidth=2.5, interpolate="monotone").encode(y="mean:Q")
        return (dots + trend).properties(width="container", height=180)

    return (history_design,)


@app.cell
def _(alt, colour, kit):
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

    return (level_design,)


@app.cell
def _(kit):
    chart, scales = kit.Chart(), {False: kit.Chart(), True: kit.Chart()}
    return chart, scales


@app.cell
def _(games, kit, level_design, levels, scales, visit):
    def level_column(team, level):
        bots = [{"bot": bot, "loss": loss} for bot, loss in kit.level_marks(visit.say, level, team=team).items()]
        me = (
            [{"loss": level.loss, "low": max(level.loss - level.margin, 0), "high": level.loss + level.margin}]
            if level
            else []
        )
        words = kit.level_words(visit.say, level)
        title = visit.words("Your level alone", ru="Ваш уровень в одиночку")
        if team:
            title = visit.words("Your level in a team", ru="Ваш уровень в команде")
        return [
            visit.prose(f"### {title}\n\n{words}"),
            scales[team].show(level_design(visit), {"bots": bots, "me": me}, words),
        ]

    _note = visit.prose(
        "*Once you have played, each dot is what that bot would have lost in your place. The band is a 95% margin.*",
        ru="*Когда есть партии, точка — сколько потерял бы бот в ваших позициях. Полоса — погрешность (95%).*",
    )
    _next = visit.prose("### Game by game", ru="### Партия за партией") if games else None
    _shown = [kit.columns(*(level_column(*_each) for _each in levels.items())), _note, _next] if levels else []
    kit.columns(_shown).style(max_width="1128px", width="100%", margin="auto")
    return


@app.cell
def _(chart, course, fmean, games, history_design, kit, shuffles_design, turns_design, verdict, view, visit):
    def show_piles():
        strip, grid = (
            kit.pile_ranges(visit.say, view, course.selected, course.marked, grid=each) for each in (False, True)
        )
        chart.show(strip.spec, strip.datasets, strip.description, narrow=(grid.spec, grid.datasets))

    def show_turns():
        chart.show(
            turns_design(visit, len(course.turns)), *kit.turn_marks(visit.say, course.exercise.view, course.turns)
        )

    def show_shuffles():
        names, rows = [*course.turns, visit.words("The best turn", ru="Лучший ход")], []
        for order, (name, scores) in enumerate(zip(names, verdict.replays, strict=False)):
            wins, count = scores.count(0), len(scores)
            turn = visit.words(f"{name}: wins {wins} of {count}", ru=f"{name}: побед {wins} из {count}")
            rows += [{"turn": turn, "order": order, "shuffle": at, "left": left} for at, left in enumerate(scores)]
        chart.show(shuffles_design(visit), rows, ". ".join(dict.fromkeys(row["turn"] for row in rows)))

    def show_history():
        losses, rows = [game.loss_per_turn for game in games], []
        for number, game in enumerate(games, 1):
            loss = visit.say.number(game.loss_per_turn, 2)
            tip = visit.words(
                f"Game {number}, {game.day}: {loss} lost per turn, {game.cards_left} left.",
                ru=f"Партия {number}, {game.day}: потери за ход — {loss}, осталось карт — {game.cards_left}.",
            )
            point = {"number": number, "loss": game.loss_per_turn, "won": not game.cards_left, "tip": tip}
            rows.append(point | {"mean": fmean(losses[:number][-5:])})
        chart.show(history_design(visit), rows, " ".join(row["tip"] for row in rows[-5:]))

    # A chart is drawn once for each design. After that only its rows travel.
    if verdict:
        _ = show_shuffles() if verdict.replays else show_turns()
    elif view:
        show_piles()
    elif games:
        show_history()
    else:
        chart.show({}, None)
    return


@app.cell
def _(chart, games, kit, verdict, visit):
    if verdict:
        _words = visit.prose(
            r"""
            *The coach judges the decision, not the deck that lies on the table. A turn is right if, over the possible
            shuffles, it loses under half a card and under 3 points of the chance to win against the best turn.*
            """,
            ru=r"""
            *Тренер судит решение, а не колоду на столе. Ход верен, если в среднем по возможным раскладам он уступает
            лучшему меньше полкарты и меньше 3 п. п. шанса на победу.*
            """,
        )
    elif games:
        _words = visit.prose(
            "*Cards lost per turn, by the coach's estimate: lower is better. The line averages the last five games.*",
            ru="*Потери карт за ход по оценке тренера: чем ниже, тем лучше. Линия — среднее последних пяти партий.*",
        )
    else:
        _words = None
    kit.columns([chart, _words]).style(max_width="1128px" if games else "none", width="100%", margin="auto")
    return


if __name__ == "__main__":
    app.run()
