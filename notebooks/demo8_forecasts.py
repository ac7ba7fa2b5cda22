import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    from fractions import Fraction
    from functools import partial
    from itertools import combinations

    import altair as alt
    import marimo as mo
    import numpy as np

    from thegame import Game, Rules
    from thegame.bots import load_bot
    from thegame.engine.notation import read_turn
    from thegame.odds import at_least_one
    from thegame.odds.endings import win_chance
    from thegame.ui.kit import colour, design, open_visit, plural
    from thegame.ui.kit.classroom import Decision, Derivation, Experiment, Lesson, Picture, Question, Sheet, position


@app.cell
def _():
    visit = open_visit()
    return (visit,)


@app.cell
def _(visit):
    words = visit.words
    lesson = Lesson(
        visit,
        __file__,
        title=words("How good are your forecasts?", "Насколько хороши ваши прогнозы?"),
        topic=words("Brier's score and calibration", "Оценка Брайера и калибровка"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell
def _(lesson, words):
    deal_slider = mo.ui.slider(**lesson.setting("deal", range(1, 7), 1, words("Game", "Партия")))
    lesson.sliders(deal=deal_slider)
    return (deal_slider,)


@app.cell
def _(deal_slider):
    # A bot plays a real solo game, on a deal that it nearly finishes. We stop it eight times, just before it draws.
    _seed = [43, 3, 12, 42, 5, 54][deal_slider.value - 1]
    _game, _stops = Game.deal(Rules(players=1), _seed), []
    while not _game.outcome and _game.view().deck_size > 3:
        _turn = load_bot("planner").plan(_game.view())
        _waiting, _game = _game.view().after(_turn), _game.play_turn(_turn)
        _stops.append((_waiting, sorted(set(_waiting.unseen) - set(_game.view().unseen))))

    rounds = []
    _stops = [(view, drawn) for view, drawn in _stops if len(drawn) < view.deck_size]
    for _at, _reach in zip(
        np.linspace(len(_stops) / 4, len(_stops) - 1, 8), [5, 15, 3, 20, 10, 25, 5, 10], strict=True
    ):
        _view, _drawn = _stops[round(_at)]
        _near = [card for card in _view.unseen if any(p.jump(_view.tops[p], card) <= _reach for p in _view.fits(card))]
        _chance = at_least_one(_view.deck_size, len(_near), len(_drawn))
        rounds.append((_view, _reach, _near, _drawn, _chance))

    exact = np.array([float(chance) for *_, chance in rounds])
    happened = np.array([bool(set(near) & set(drawn)) for _, _, near, drawn, _ in rounds])
    return exact, happened, rounds


@app.cell
def _(exact, happened, lesson, rounds, words, write):
    # Predict
    def brier(forecasts, events):
        """The mean squared distance from what happened: 0 is perfect, and always saying 50% scores 0.25."""
        return float(np.mean((np.asarray(forecasts) - events) ** 2))

    def flattened(guesses_by_round):
        """Every forecast, and the round that it was about."""
        about = np.array([index for index, guesses in guesses_by_round for _ in guesses], dtype=int)
        return np.array([guess for _, guesses in guesses_by_round for guess in guesses]), about

    def outcome(index, guesses):
        forecasts, about = flattened(list(enumerate(guesses)))
        answer = words("Yes", "Да") if happened[index] else words("No", "Нет")
        news = words(f"{answer}: it drew ", f"{answer}: пришли ") + write.listing(rounds[index][3]) + "."
        if not len(forecasts):
            return news
        yours, best = (write.number(brier(each, happened[about]), 3) for each in (forecasts, exact[about]))
        return news + words(
            f" Your Brier score so far is {yours}, and that of the exact odds {best}. Lower is better.",
            f" Ваша оценка Брайера пока {yours}, у точных шансов — {best}. Чем меньше, тем лучше.",
        )

    questions = [
        Question(
            words(
                f"The bot draws {len(drawn)} of these {view.deck_size} cards. The lit ones fit a pile with a jump of "
                f"at most {reach}: there {plural(len(near), 'is', 'are')} {len(near)}. How likely is it to draw one?",
                f"Бот берёт {len(drawn)} из этих карт, всего их {view.deck_size}. Выделены те, что ложатся с прыжком "
                f"до {reach}: их {len(near)}. Какова вероятность, что такая придёт?",
            ),
            chance,
            cards=view.unseen,
            lit=near,
            outcome=partial(outcome, index),
            on_paper=words(
                "In each round, give the chance that the bot draws a lit card, as a number from 0 to 1.",
                "В каждом раунде запишите вероятность того, что бот возьмёт выделенную карту, числом от 0 до 1.",
            ),
        )
        for index, (view, reach, near, drawn, chance) in enumerate(rounds)
    ]
    lesson.preview(questions[0])
    return brier, flattened, questions


@app.cell
def _(brier, exact, lesson, rounds, words, write):
    # Simulate: take a round at random, and shuffle its deck again. A row holds the round, then the top of that deck.
    def deal(rng, deals):
        which, rows = rng.integers(len(rounds), size=deals), np.zeros((deals, 9), dtype=int)
        for index, (view, _, _, drawn, _) in enumerate(rounds):
            decks = rng.permuted(np.tile(view.unseen, (np.sum(which == index), 1)), axis=1)
            rows[which == index, 1 : 1 + len(drawn)] = decks[:, : len(drawn)]
        rows[:, 0] = which
        return rows

    def replayed(rows):
        """For each deal, its round and whether a lit card came."""
        lit = np.array([np.isin(np.arange(100), near) for _, _, near, _, _ in rounds])
        return np.column_stack([rows[:, 0], lit[rows[:, :1], rows[:, 1:]].any(axis=1)])

    def show(row):
        chance = write.percent(exact[row[0]], 0)
        verdict = words(f"Round {row[0] + 1} again, at {chance}.", f"Снова раунд {row[0] + 1}, шанс {chance}.")
        return [card for card in row[1:] if card], rounds[row[0]][2], verdict

    def scores(outcomes):
        odds, came = exact[outcomes[:, 0]], outcomes[:, 1]
        honest, sure = write.number(brier(odds, came), 3), write.number(brier(odds.round(), came), 3)
        return words(
            f"exact odds score {honest}; rounded to 0% or 100%, {sure}",
            f"оценка точных шансов {honest}, округлённых до 0 или 1 — {sure}",
        )

    experiment = Experiment(
        deal,
        replayed,
        groups=[words("Came", "Пришла"), words("Did not come", "Не пришла")],
        group=lambda outcomes: outcomes[:, 1] == 1,
        show=show,
        summary=scores,
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell
def _(
    brier,
    exact,
    experiment,
    flattened,
    happened,
    lesson,
    visit,
    words,
    write,
):
    @design
    def calibration():
        percent = {"format": "%", "values": [0, 0.25, 0.5, 0.75, 1]}
        x = alt.X("said:Q", title=visit.words("The chance that was given", "Названная вероятность"))
        y = alt.Y("came:Q", title=visit.words("It came", "Сбылось"))
        x, y = x.scale(domain=[0, 1]).axis(**percent, grid=False), y.scale(domain=[0, 1]).axis(**percent)
        rows, guessed, key = (alt.Chart(alt.NamedData(name)).encode(x, y) for name in ("rows", "guessed", "key"))
        diagonal = alt.Chart({"values": [{"said": 0, "came": 0}, {"said": 1, "came": 1}]}).encode(x, y)
        return alt.layer(
            diagonal.mark_line(color=colour("muted"), strokeDash=[7, 6]),
            guessed.mark_line(color=colour("mine"), strokeWidth=3),
            guessed.mark_square(color=colour("mine"), size=170, opacity=1),
            rows.mark_circle(color=colour("rise"), size=170, opacity=1),
            key.mark_text(align="left", baseline="top", dx=16).encode(
                text="text:N", color=alt.Color("paint:N", scale=None)
            ),
        )

    def points(now):
        which, came = now.outcomes[:, 0], now.outcomes[:, 1]
        forecasts, about = flattened(list(now.rounds.items()))
        fifth = np.minimum(forecasts * 5, 4).astype(int)
        ours = words("■ the class", "■ класс")
        if len(forecasts):
            ours += f": {write.number(brier(forecasts, happened[about]), 3)}"
        return {
            "rows": [{"said": float(exact[n]), "came": float(came[which == n].mean())} for n in np.unique(which)],
            "guessed": [
                {"said": float(forecasts[fifth == n].mean()), "came": float(happened[about[fifth == n]].mean())}
                for n in np.unique(fifth)
            ],
            "key": [
                {"said": 1, "came": 1, "text": words("● exact odds", "● точные шансы"), "paint": colour("rise")},
                {"said": 1, "came": 0.8, "text": ours, "paint": colour("mine")},
            ],
        }

    best_mean = float(np.mean(exact * (1 - exact)))
    _best = write.number(best_mean, 3)
    _headline = words(f"The best possible mean score: {_best}", f"Лучшая возможная средняя оценка: {_best}")
    picture = Picture(calibration(), points, chances=False, headline=_headline)
    lesson.preview(picture, experiment)
    return best_mean, picture


@app.cell
def _(best_mean, exact, lesson, words, write):
    # Derive
    _sure = write.number(np.mean(np.minimum(exact, 1 - exact)), 3)
    derivation = Derivation(
        [
            (
                words(
                    "You say q. Brier's rule charges you the squared distance from what happened, 1 or 0.",
                    "Вы называете q. Штраф по Брайеру — квадрат расстояния до того, что случилось: до 1 или до 0.",
                ),
                rf"(1 - q)^2 \quad \text{{{words('or', 'или')}}} \quad q^2",
            ),
            (
                words(
                    "If the true chance is p, this is your charge on average.",
                    "Если настоящая вероятность равна p, в среднем штраф таков.",
                ),
                r"p\,(1 - q)^2 + (1 - p)\,q^2",
            ),
            (
                words(
                    "Multiply out and regroup. One part is your error, and the other is luck, which nobody escapes.",
                    "Раскроем скобки и сгруппируем. Одна часть — ваша ошибка, другая — случай, от которого не уйти.",
                ),
                r"(q - p)^2 + p\,(1 - p)",
            ),
            (
                words(
                    "So it pays to say just what you believe: q = p. Over our eight rounds that scores, on average:",
                    "Значит, выгодно называть то, во что веришь: q = p. В наших восьми раундах это в среднем даёт:",
                ),
                rf"\frac{{1}}{{8}} \sum p\,(1 - p) \approx \mathbf{{{write.tex(best_mean, 3)}}}",
            ),
        ],
        mistake=(
            1,
            words(
                "“It is likely, so I say 100%.” A sure forecast that fails costs a whole 1. Rounding each exact "
                f"chance to 0% or 100% would score {_sure} on average.",
                "«Это вероятно, так что скажу 100%». Несбывшийся уверенный прогноз стоит целую единицу. Если "
                f"округлять точные шансы до 0% или 100%, в среднем выйдет {_sure}.",
            ),
        ),
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell
def _(lesson, words, write):
    # Decide
    _view = position(tops=[80, 71, 2, 39], hand=[29, 33, 38, 45, 72, 75, 91, 92], unseen=[6, 13, 16, 35, 61, 77])
    _turns = {words("Draw two", "Взять две"): "38d 91a", words("Draw three", "Взять три"): "38d 91a 92a"}
    _short, _long = map(read_turn, _turns.values())
    _losing = [draw for draw in combinations(_view.unseen, 2) if not win_chance(_view, _short, draw)]
    _needed = words(" or ", " или ").join(map(str, sorted(set(_view.unseen).difference(*_losing))))
    _chances = [win_chance(_view, turn) for turn in (_short, _long)]
    _two, _three, _fails = (write.percent(chance, 0) for chance in (*_chances, 1 - max(_chances)))
    decision = Decision(
        _view,
        words(
            f"Either turn wins just if it draws {_needed} from the 6 cards of the deck. Forecast both, then choose.",
            f"Любой из ходов выигрывает, только если из 6 карт колоды придёт {_needed}. Оцените оба и выберите.",
        ),
        turns=_turns,
        better=_chances.index(max(_chances)),
        why=words(
            f"The exact forecasts are {_two} and {_three}. The better turn still loses {_fails} of the time: judge a "
            "choice by its chances, not by one result.",
            f"Точные прогнозы — {_two} и {_three}. Лучший ход всё же проигрывает в {_fails} случаев: судите о выборе "
            "по шансам, а не по исходу.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell
def _(brier, lesson, words, write):
    # On paper
    _p = Fraction(7, 10)
    sheet = Sheet(
        [
            (
                words("What does always saying 50% score?", "Какую оценку получит тот, кто всегда говорит 50%?"),
                write.number(brier([0.5, 0.5], [0, 1]), 2),
            ),
            (
                words(
                    "The true chance is 70%. What do you score on average by saying 70%, and by saying 100%?",
                    "Настоящая вероятность — 70%. Какова средняя оценка, если говорить 70%? А если 100%?",
                ),
                "; ".join(write.number(_p * (1 - q) ** 2 + (1 - _p) * q**2, 2) for q in (_p, 1)),
            ),
            (
                words(
                    "You said 80% ten times, and it came five times. What should you change?",
                    "Вы десять раз сказали 80%, а сбылось пять. Что стоит изменить?",
                ),
                words(
                    "Probably be less sure, though ten forecasts are few.",
                    "Видимо, быть осторожнее, хотя десять прогнозов — это мало.",
                ),
            ),
        ],
        notes=[
            words(
                "A forecaster is calibrated if what they call 70% comes 70% of the time: their points lie on the "
                "diagonal. The class's points rest on only eight events, however many pupils there are, so luck moves "
                "them far. A pupil may well beat the exact odds in one game. Play another with the slider.",
                "Прогнозы откалиброваны, если названное «70%» сбывается в 70% случаев: точки лежат на диагонали. За "
                "точками класса всего восемь событий, сколько бы ни было учеников, поэтому случай сильно их "
                "сдвигает. В одной партии ученик вполне может обойти точные шансы. Выберите ползунком другую.",
            )
        ],
    )
    lesson.preview(sheet)
    return (sheet,)


@app.cell
def _(decision, derivation, experiment, lesson, picture, questions, sheet):
    lesson.show(questions, experiment, picture, derivation, decision, sheet)


@app.cell
def _(lesson):
    lesson.about(
        """
        One event cannot prove a forecast of 70% right or wrong, but many can. **Brier's rule** scores them so that
        honesty pays, and a **calibration** chart shows whether your "70%" means 70%.

        Watch the deck dwindle: the fewer cards are unseen, the more each one matters.
        """,
        """
        Одно событие не докажет, верен ли прогноз «70%», а много событий — докажут. **Правило Брайера** оценивает их
        так, что честность выгодна, а график **калибровки** показывает, значат ли ваши «70%» 70%.

        Следите, как тает колода: чем меньше невышедших карт, тем важнее каждая.
        """,
    )


if __name__ == "__main__":
    app.run()
