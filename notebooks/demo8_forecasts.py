import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    # In `marimo edit`, press Run all (the ▶ at the bottom right) to see the headings, the figures and the screen.
    from fractions import Fraction
    from functools import partial
    from itertools import combinations
    from math import comb

    import marimo as mo
    import numpy as np

    from thegame import Game, Rules
    from thegame.bots import load_bot
    from thegame.engine.notation import read_turn
    from thegame.odds.endings import win_chance
    from thegame.ui.kit import note, open_visit, plural
    from thegame.ui.kit.classroom import (
        CardRow,
        Decision,
        Derivation,
        Experiment,
        Lesson,
        Question,
        Sheet,
        forecast_picture,
        position,
    )


@app.cell(hide_code=True)
def _():
    visit = open_visit()
    return (visit,)


@app.cell(hide_code=True)
def _(visit):
    words = visit.words
    lesson = Lesson(
        visit,
        __file__,
        title=words("How good are your forecasts?", "Насколько хороши ваши прогнозы?"),
        topic=words("Scoring forecasts", "Как оценивать прогнозы"),
    )
    write = lesson.figures
    lesson.heading
    return lesson, words, write


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        The class forecasts eight draws of a real game. This notebook scores the forecasts by Brier's rule, under which
        it pays to say just what you believe.
        """,
    )


@app.cell
def _(lesson, words):
    deal_slider = mo.ui.slider(**lesson.setting("deal", range(1, 7), 1, words("Game", "Партия")))
    lesson.sliders(deal=deal_slider)
    return (deal_slider,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The rounds

        A bot plays a solo game, on a deal that it nearly finishes. We stop it eight times, just before it draws. The
        gold cards are those that would move a pile by at most the round's `reach`.
        """,
    )


@app.cell
def _(deal_slider):
    _game, stops = Game.deal(Rules(players=1), [43, 3, 12, 42, 5, 54][deal_slider.value - 1]), []
    while not _game.outcome and _game.view().deck_size > 3:
        _turn = load_bot("planner").plan(_game.view())
        _waiting, _game = _game.view().after(_turn), _game.play_turn(_turn)
        if _game.view().deck_size:
            stops.append((_waiting, sorted(set(_waiting.unseen) - set(_game.view().unseen))))
    return (stops,)


@app.cell
def _(stops):
    rounds = []
    for _at, _reach in zip(np.linspace(len(stops) / 4, len(stops) - 1, 8), [5, 15, 3, 20, 10, 25, 5, 10], strict=True):
        _view, _drawn = stops[round(_at)]
        _gold = [card for card in _view.unseen if any(p.jump(_view.tops[p], card) <= _reach for p in _view.fits(card))]
        rounds.append((_view.unseen, _gold, _drawn))
    return (rounds,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The formulas

        A round's exact chance is 1 minus the share of draws with no gold card. A forecast's penalty is its miss, in
        percentage points, squared and divided by 100. That is 100 times Brier's score.
        """,
    )


@app.function
def chance_of_gold(deck, gold, draws):
    return 1 - Fraction(comb(deck - gold, draws), comb(deck, draws))


@app.function
def penalty(forecasts, came):
    misses = 100 * (np.asarray(forecasts, dtype=float) - came)
    return float(np.mean(misses**2 / 100))


@app.cell
def _(rounds, visit):
    exact = np.array([float(chance_of_gold(len(deck), len(gold), len(drawn))) for deck, gold, drawn in rounds])
    happened = np.array([bool(set(gold) & set(drawn)) for _, gold, drawn in rounds])
    best = float(np.mean([p * penalty(p, 1) + (1 - p) * penalty(p, 0) for p in exact]))
    note(visit, f"The exact chances get {penalty(exact, happened):.1f} in this game, and **{best:.1f}** on average.")
    return best, exact, happened


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The simulation

        The computer takes a round at random and shuffles its deck again. The chart sorts the forecasts into low,
        middling and high ones, and sets each group beside how often gold came in it.
        """,
    )


@app.cell
def _(rounds):
    def deal(rng, deals):
        """A row holds the round's index, then the cards drawn, then zeros."""
        which, rows = rng.integers(len(rounds), size=deals), np.zeros((deals, 9), dtype=int)
        for index, (deck, _, drawn) in enumerate(rounds):
            decks = rng.permuted(np.tile(deck, (np.sum(which == index), 1)), axis=1)
            rows[which == index, 1 : 1 + len(drawn)] = decks[:, : len(drawn)]
        rows[:, 0] = which
        return rows

    def replayed(rows):
        """For each deal, its round and whether a gold card came."""
        is_gold = np.array([np.isin(np.arange(100), gold) for _, gold, _ in rounds])
        return np.column_stack([rows[:, 0], is_gold[rows[:, :1], rows[:, 1:]].any(axis=1)])

    return deal, replayed


@app.function
def flattened(guesses_by_round):
    """Every forecast, and the round that it was about."""
    about = np.array([index for index, guesses in guesses_by_round for _ in guesses], dtype=int)
    return np.array([guess for _, guesses in guesses_by_round for guess in guesses]), about


@app.cell
def _(best, exact, experiment, happened, lesson, visit, words, write):
    def guessed(now):
        """The class's middle guess in each round, and what really happened."""
        played = [index for index, guesses in now.rounds.items() if guesses]
        return [np.median(now.rounds[index]) for index in played], happened[played]

    def simulated(now):
        return exact[now.outcomes[:, 0]], now.outcomes[:, 1]

    _headline = words("The lowest mean penalty in the long run: ", "Наименьший средний штраф при долгой игре: ")
    picture = forecast_picture(visit.say, guessed, simulated, headline=_headline + write.number(best, 1))
    lesson.preview(picture, experiment)
    return (picture,)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The screen

        This is what the class sees.
        """,
    )


@app.cell
def _(decision, derivation, experiment, lesson, picture, questions, sheet):
    lesson.show(questions, experiment, picture, derivation, decision, sheet)


@app.cell(hide_code=True)
def _(visit):
    note(
        visit,
        """
        ## The words

        The cells below put these figures into English and Russian, for the screen and for paper. Open one to change a
        sentence.
        """,
    )


@app.cell(hide_code=True)
def _(exact, happened, lesson, rounds, words, write):
    def outcome(index, guesses):
        came, drawn = happened[index], write.listing(rounds[index][2])
        said = np.median(guesses[-1]) if guesses and guesses[-1] else exact[index]
        miss = write.number(100 * abs(came - said))
        cost = f"{miss} × {miss} {words('÷', ':')} 100 ≈ {write.number(int(miss) ** 2 / 100)}".replace(" ", "\u00a0")
        news = (
            words(
                f"Yes, gold came: it drew {drawn}. That counts as 100%.",
                f"Да, золотая есть: пришли {drawn}. Исход — 100%.",
            )
            if came
            else words(f"No gold: it drew {drawn}. That counts as 0%.", f"Золотой нет: пришли {drawn}. Исход — 0%.")
        ) + words(
            f" A guess of {write.percent(said, 0)} is {miss} away, for a penalty of {cost}.",
            f" Прогноз {write.percent(said, 0)} ошибся на {miss}, штраф равен {cost}.",
        )
        forecasts, about = flattened(list(enumerate(guesses)))
        if not len(forecasts):
            return news
        yours, theirs = (write.number(penalty(each, happened[about]), 1) for each in (forecasts, exact[about]))
        return news + words(
            f" The mean penalty of all your guesses so far is {yours}. Saying the exact chances would get {theirs}.",
            f" Средний штраф всех ваших прогнозов пока {yours}, а у точных вероятностей был бы {theirs}.",
        )

    _rule = words(
        " Misses cost you: if you say 30% and gold comes, you are 70 short of 100%, for a penalty of 70 × 70 ÷ 100 = "
        "49.",
        " За ошибку — штраф: если вы сказали 30%, а она пришла, до 100% не хватило 70, и штраф равен 70 × 70 : 100 = "
        "49.",
    )
    questions = [
        Question(
            words(
                f"A computer player draws {len(drawn)} of these cards at random. What is the chance, in percent, that "
                f"at least one is gold?",
                f"Компьютер наугад берёт {len(drawn)} из этих карт. Какова вероятность в процентах, что хотя бы одна — "
                f"золотая?",
            )
            + (_rule if index == 0 else ""),
            exact[index],
            table=[
                CardRow(
                    words(
                        f"The deck: {len(deck)} cards, {len(gold)} of them gold because they suit the player",
                        f"Карт в колоде: {len(deck)}. Золотых, то есть удобных игроку: {len(gold)}",
                    ),
                    deck,
                    gold,
                )
            ],
            outcome=partial(outcome, index),
            on_paper=words(
                "In each round, give the chance in percent that at least one gold card comes. What happens counts as "
                "100 if one comes, and as 0 if none does. For your penalty, square the difference and divide by 100.",
                "В каждом раунде запишите вероятность в процентах, что придёт хотя бы одна золотая карта. Исход равен "
                "100, если она пришла, и 0, если нет. Штраф — это квадрат разности, делённый на 100.",
            ),
        )
        for index, (deck, gold, drawn) in enumerate(rounds)
    ]
    lesson.preview(questions[0])
    return (questions,)


@app.cell(hide_code=True)
def _(deal, exact, lesson, replayed, rounds, words, write):
    def show(row):
        chance, gold = write.percent(exact[row[0]]), rounds[row[0]][1]
        verdict = words(
            f"Round {row[0] + 1}, drawn again. The exact chance of gold was {chance}.",
            f"Раунд {row[0] + 1} заново. Точная вероятность золотой была {chance}.",
        )
        return [card for card in row[1:] if card], gold, verdict

    def summary(outcomes):
        score, n = write.number(penalty(exact[outcomes[:, 0]], outcomes[:, 1]), 1), write.number(len(outcomes))
        return words(
            f"exact chances get a mean penalty of {score} ({n} {plural(len(outcomes), 'round', 'rounds')})",
            f"средний штраф точных прогнозов {score} (раундов: {n})",
        )

    experiment = Experiment(
        deal,
        replayed,
        groups=[words("Came", "Пришла"), words("Did not come", "Не пришла")],
        group=lambda outcomes: outcomes[:, 1] == 1,
        show=show,
        summary=summary,
    )
    lesson.preview(experiment)
    return (experiment,)


@app.cell(hide_code=True)
def _(best, exact, lesson, words, write):
    def over_ten_rounds(said):
        """The mean penalty for saying this, when gold comes in 7 rounds of 10."""
        hit, miss = write.tex(penalty(said, 1)), write.tex(penalty(said, 0))
        return rf"\frac{{7 \times {hit} + 3 \times {miss}}}{{10}} = {write.tex(penalty(said, np.arange(10) < 7))}"

    _sure = write.number(np.mean([p * penalty(round(p), 1) + (1 - p) * penalty(round(p), 0) for p in exact]), 1)
    derivation = Derivation(
        [
            (
                words(
                    "Suppose that gold comes in 7 rounds of 10, and you say 70%. Seven times you miss by 30 and pay 9. "
                    "Three times you miss by 70 and pay 49. Your mean penalty is:",
                    "Пусть золотая приходит в 7 раундах из 10, а вы говорите 70%. Семь раз ошибка 30 и штраф 9, три "
                    "раза ошибка 70 и штраф 49. Средний штраф равен:",
                ),
                over_ten_rounds(0.7),
            ),
            (
                words(
                    "Now be too sure, and say 100%. Seven times you pay nothing, but three times you pay 100.",
                    "Теперь будем самоуверенны и скажем 100%. Семь раз штрафа нет, зато три раза он равен 100.",
                ),
                over_ten_rounds(1),
            ),
            (
                words(
                    "Now be too careful, and say 50%. You always miss by 50 and pay 25. That is also worse than saying "
                    "70%.",
                    "Теперь перестрахуемся и скажем 50%. Ошибка всегда 50, а штраф 25. Это тоже хуже, чем говорить "
                    "70%.",
                ),
                over_ten_rounds(0.5),
            ),
            (
                words(
                    "It pays to say the true chance. If our eight rounds were played many times, the exact chances "
                    "would get this mean penalty.",
                    "Выгоднее всего называть настоящую вероятность. Если много раз сыграть наши восемь раундов, её "
                    "средний штраф будет таким.",
                ),
                rf"\mathbf{{{write.tex(best, 1)}}}",
            ),
        ],
        mistake=(
            1,
            words(
                f"“It is likely, so I say 100%.” A sure forecast that fails costs a full 100. Saying only 0% or 100% "
                f"in our rounds would get a mean penalty of {_sure}.",
                f"«Это вероятно, так что скажу 100%». Но несбывшийся уверенный прогноз стоит целых 100. Если в наших "
                f"раундах говорить только 0% или 100%, средний штраф будет {_sure}.",
            ),
        ),
    )
    lesson.preview(derivation)
    return (derivation,)


@app.cell(hide_code=True)
def _(lesson, words, write):
    _view = position(tops=[80, 71, 2, 39], hand=[29, 33, 38, 45, 72, 75, 91, 92], unseen=[6, 13, 16, 35, 61, 77])
    _turns = {words("Draw two", "Взять две"): "38d 91a", words("Draw three", "Взять три"): "38d 91a 92a"}
    _short = read_turn("38d 91a")
    _losing = [draw for draw in combinations(_view.unseen, 2) if not win_chance(_view, _short, draw)]
    _gold = sorted(set(_view.unseen).difference(*_losing))
    _needed, _deck = words(" or ", " или ").join(map(str, _gold)), write.listing(_view.unseen)
    _chances = [chance_of_gold(_view.deck_size, len(_gold), draws) for draws in (2, 3)]
    _two, _three, _fails = (write.percent(chance, 0) for chance in (*_chances, 1 - max(_chances)))
    decision = Decision(
        _view,
        words(
            f"The deck holds {_deck}. You draw as many cards as you play, and win the game only if you draw {_needed}. "
            f"Forecast each turn's chance, then choose.",
            f"В колоде {_deck}. Сколько карт сыграете, столько и возьмёте. Для победы нужна {_needed}. Оцените шансы "
            f"обоих ходов и выберите.",
        ),
        turns=_turns,
        better=_chances.index(max(_chances)),
        why=words(
            f"The exact chances are {_two} and {_three}. The better turn still loses {_fails} of the time, so judge a "
            f"choice by its chances and not by one result.",
            f"Точные вероятности — {_two} и {_three}. Лучший ход всё же проигрывает в {_fails} случаев, поэтому судите "
            f"о выборе по шансам, а не по одному исходу.",
        ),
    )
    lesson.preview(decision)
    return (decision,)


@app.cell(hide_code=True)
def _(lesson, words, write):
    _seven_of_ten = np.arange(10) < 7
    sheet = Sheet(
        [
            (
                words(
                    "What is your mean penalty if you always say 50%?", "Каков средний штраф, если всегда говорить 50%?"
                ),
                write.number(penalty(0.5, _seven_of_ten)),
            ),
            (
                words(
                    "Gold comes in 7 rounds of 10. What is your mean penalty if you say 70%, and if you say 100%?",
                    "Золотая приходит в 7 раундах из 10. Каков средний штраф, если говорить 70%? А если 100%?",
                ),
                "; ".join(write.number(penalty(said, _seven_of_ten)) for said in (0.7, 1)),
            ),
            (
                words(
                    "You said 80% ten times, and gold came five times. What should you change?",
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
                "The penalty is 100 times Brier's score. If the true chance is p and you say q, that score averages (q "
                "− p)² + p(1 − p), which is least at q = p.",
                "Штраф — это оценка Брайера, умноженная на 100. Если настоящая вероятность p, а названа q, оценка в "
                "среднем равна (q − p)² + p(1 − p) и наименьшая при q = p.",
            ),
            words(
                "The class's bars on the chart rest on only eight events, however many pupils there are, so luck "
                "moves them far. A pupil may well beat the exact chances in one game. Play another with the slider.",
                "За полосами класса на графике всего восемь событий, сколько бы ни было учеников, и случай сильно "
                "их сдвигает. В одной партии ученик вполне может обойти точные прогнозы. Выберите ползунком другую.",
            ),
        ],
    )
    lesson.preview(sheet)
    return (sheet,)


@app.cell(hide_code=True)
def _(lesson):
    lesson.about(
        """
        One event cannot prove a forecast of 70% right or wrong, but many can. Weather forecasters are scored with this
        same penalty, because under it the honest forecast does best.
        """,
        """
        Одно событие не покажет, верен ли прогноз «70%», а много событий — покажут. Таким же штрафом оценивают прогнозы
        погоды: при нём выгоднее всего говорить честно.
        """,
    )


if __name__ == "__main__":
    app.run()
