import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full", app_title="The Game")

with app.setup:
    from fractions import Fraction
    from math import comb

    import altair as alt
    import marimo as mo

    from thegame import Game, Pile, Rules
    from thegame.charts import Drawing, Situation
    from thegame.coach import small_steps
    from thegame.ui import kit, table
    from thegame.ui.kit import colour, plural


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    # The pictures under the hand

    Play, Review, Any position and the lessons all draw with the functions of this notebook. Change one, look at its
    picture here, and reload the tutor.

    Each picture has a *design*, which is plain Altair and is built once, and a function that fills the design with
    rows after every click. That function gets a `Situation`: what the table shows, and nothing more. Play at this
    table to try them.
    """)
    return


@app.cell
def _():
    visit = kit.open_visit()
    return (visit,)


@app.cell
def _(visit):
    sample = table(Game.deal(Rules(players=2), seed=42), visit.language)
    kit.columns(sample)
    return (sample,)


@app.cell
def _(sample):
    situation = Situation(sample.view, sample.selected)
    return (situation,)


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## What the piles still take

    One line runs from card 1 to card 100. Each pile has a band from its top card over all that it still takes, and
    under the bands lie the hand and the cards still to come. A play is an arrow over the cards that it skips.
    `kit.number_line` finds each mark a place where it hides no other: `x` is in cards, and `y` in pixels.
    """)
    return


@app.function
@kit.design
def ranges_design(margins, height):
    def along(field):
        numbers = alt.Axis(title=None, values=[2, *range(10, 100, 10), 99], domain=False, grid=False, tickSize=3)
        return alt.X(f"{field}:Q", scale=alt.Scale(domain=[1, 100], nice=False), axis=numbers)

    def layer(name, x):
        return alt.Chart(alt.NamedData(name)).encode(along(x), alt.Y("y:Q", scale=None))

    def either(test, yes, no):
        return alt.expr(f"{test} ? '{yes}' : '{no}'")

    direction = either("datum.rises", colour("rise"), colour("fall"))
    bands = layer("piles", "top").mark_rule(strokeWidth=16, opacity=0.17, color=direction).encode(x2="end")
    tag = {"shape": "M-1-.73H1V.73H-1Z", "size": 484, "filled": True, "opacity": 1}
    figure = {"fontWeight": "bold", "dy": 1, "color": colour("surface")}
    tops = layer("piles", "x").encode(tooltip="tip:N")
    tops = tops.mark_point(**tag, color=direction) + tops.mark_text(**figure).encode(text="top:Q")
    tricks = layer("tricks", "card").mark_point(shape="diamond", size=110, opacity=1, strokeWidth=1.5)
    tricks = tricks.encode(
        fill=alt.condition("datum.played", alt.value("transparent"), alt.value(colour("good"))),
        stroke=alt.condition("datum.played", alt.value(colour("unseen")), alt.value(colour("good"))),
        tooltip="tip:N",
    )

    # The hand's cards stand side by side, and a thread ties each to its place. The chosen one's goes through the piles.
    hand = layer("hand", "x")
    chosen = layer("hand", "card").transform_filter("datum.chosen").mark_rule(color=colour("mine"), opacity=0.5)
    chosen = chosen.encode(y2=alt.value(2))
    hand = (
        hand.mark_rule(color=colour("mine")).encode(x2="card", y2=alt.value(height - 15))
        + hand.mark_point(**tag, color=colour("mine"), stroke=colour("focus"), strokeWidth=alt.expr("3 * datum.chosen"))
        + hand.mark_text(**figure).encode(text="card:Q")
    )

    # A card is a stroke, a triangle if only one pile still takes it, and a cross if none does.
    stroke, cross = "M-.35-1.5H.35V1.5H-.35Z", "M-1-1.6L0-.4 1-1.6V-.7L.4 0 1 .7V1.6L0 .4-1 1.6V.7L-.4 0-1-.7Z"
    paints = [colour("bad"), colour("warn"), colour("unseen")]
    cards = layer("cards", "card").mark_point(
        filled=True,
        opacity=1,
        size=alt.expr("width < 450 ? 26 : 60"),
        shape=alt.expr(f"['{cross}', 'M0-1.5L1 1.5H-1Z', '{stroke}'][min(datum.piles, 2)]"),
        color=alt.expr(f"datum.mine ? '{colour('mine')}' : {paints}[min(datum.piles, 2)]"),
    )
    small = alt.expr("width < 450 ? 18 : 34")
    skipped = layer("skipped", "card").mark_point(shape=stroke, size=small, filled=True, opacity=1, color=colour("bad"))

    # The player's own plays are dashed and have square numbers. The coach's are solid, and have round ones.
    ink = either("datum.own", colour("mine"), colour("ink"))
    arrows = layer("steps", "start").mark_rule(
        strokeWidth=2, color=ink, strokeDash=alt.expr("datum.own ? [5, 2] : [1, 0]")
    )
    head = either("datum.card > datum.start", "M0 0L-2-1.2V1.2Z", "M0 0L2-1.2V1.2Z")
    heads = layer("steps", "card").mark_point(shape=head, size=60, filled=True, opacity=1, color=ink)
    heads = heads.transform_filter("datum.head")
    numbers = layer("numbers", "x")
    numbers = numbers.mark_point(
        shape=either("datum.own", "square", "circle"), size=190, filled=True, opacity=1, color=ink
    ) + numbers.mark_text(**figure, fontSize=11).encode(text="number:Q")

    tones = {tone: colour(tone) for tone in ("muted", "ink", "mine", "rise", "fall", "good", "warn", "bad")}
    labels = layer("labels", "x").mark_text(
        align=alt.expr("datum.align"),
        dy=1,
        color=alt.expr(f"{tones}[datum.tone]"),
        fontWeight=either("datum.tone == 'muted'", "normal", "bold"),
    )
    piles = bands + chosen + tricks + skipped + arrows.encode(x2="card") + heads + tops
    return (piles + hand + cards.encode(tooltip="card:Q") + numbers + labels.encode(text="text:N")).properties(
        width="container",
        height=height + 36,
        padding={"left": margins[0], "right": margins[1], "top": 2, "bottom": 34},
        autosize={"type": "none", "contains": "padding"},
    )


@app.function
def ranges(visit, situation, width):
    line = kit.number_line(visit.say, situation, width)
    earlier = situation.compared and situation.compared.start != situation.view
    return Drawing(
        ranges_design(line.margins, line.height),
        line.rows,
        line.description,
        title=visit.words("What the piles still take", ru="Что ещё принимают стопки"),
        note=visit.words("Before that turn. ", ru="Перед тем ходом. ") * bool(earlier),
    )


@app.cell
def _(situation, visit):
    ranges(visit, situation, width=680)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## What may come

    You cannot see $u$ cards, and you hope for any of $w$ of them. A partner's hand, or your next draw, takes $n$ of
    the $u$. It misses all your cards only if its $n$ come from the other $u - w$:

    $$P(\text{at least one}) = 1 - \binom{u-w}{n} \Big/ \binom{u}{n}$$

    For each pile the picture asks this twice: about the trick card, and about the cards that would be a small step.
    The formula treats every hand as equally likely. A partner's requests tell you more, so the picture says that it
    only counts.
    """)
    return


@app.function
def chance(unseen, wanted, taken):
    return 1 - Fraction(comb(unseen - wanted, taken), comb(unseen, taken))


@app.function
@kit.design
def chances_design(trick, small_step):
    kinds = [trick, small_step]
    plain = {"title": None, "ticks": False, "domain": False, "labelFontWeight": "bold", "labelColor": colour("ink")}
    columns = alt.Axis(**plain, orient="top", values=[0, 1], labelAlign="left", labelExpr=f"{kinds}[datum.value]")
    cells = alt.Chart(alt.NamedData("rows")).encode(
        alt.X("column:Q", scale=alt.Scale(domain=[0, 1.94], nice=False), axis=columns),
        alt.Y("pile:N").scale(domain=list("ABCD"), paddingInner=0.12).axis(**plain, labelPadding=8),
    )
    cells = cells.transform_calculate(end="datum.column + 0.94", filled="datum.column + 0.94 * datum.chance")
    boxes = cells.mark_rect(color=colour("raised"), cornerRadius=4, cursor="pointer")
    boxes = boxes.encode(x2="end:Q", stroke=alt.condition("datum.changed", alt.value(colour("mine")), alt.value(None)))
    bars = cells.mark_rule(color=colour("accent"), strokeWidth=5, yOffset=11, cursor="pointer")
    bars = bars.encode(x2="filled:Q")
    cards = cells.mark_text(align="left", dx=7, dy=-2, fontSize=13, cursor="pointer").encode(text="cards:N")
    figures = cells.mark_text(align="right", dx=-7, dy=-2, fontSize=15, fontWeight="bold", cursor="pointer")
    chart = boxes + bars + cards + figures.encode(x="end:Q", text="label:N")
    return chart.configure_axis(grid=False).properties(
        width="container",
        height=156,
        padding={"left": 20, "top": 19, "right": 0, "bottom": 3},
        autosize={"type": "none", "contains": "padding"},
    )


@app.function
def next_cards(visit, situation, view):
    """How many of the unseen cards come next, and whose they are in words: a partner's hand, or else your own draw."""
    partners = sorted(view.partners, key=lambda seat: seat != view.mover)
    if holding := [seat for seat in partners if view.hand_sizes[seat - 1]]:
        name, n = situation.name(visit.say, holding[0]), view.hand_sizes[holding[0] - 1]
        heading = visit.words(
            f"by counting alone, the chance that {name} holds", ru=f"шанс (по подсчёту), что {name} держит"
        )
        return n, heading, visit.words(f"{name} holds {n}", ru=f"{name} держит {n}")
    n = min(view.to_draw + view.owed, view.deck_size)
    heading = visit.words(
        f"the chance that your next {n}-card draw brings",
        ru=f"шанс при доборе {n} {plural(n, 'карты', 'карт', 'карт')} взять",
    )
    return n, heading, visit.words(f"You draw {n}", ru=f"Вы доберёте {n}")


@app.function
def chances(visit, situation, _width):
    if not situation.counted or not situation.view.unseen or situation.view.outcome or situation.over:
        return None
    words, chosen = visit.words, situation.chosen
    view = situation.view.play(chosen) if chosen else situation.view
    n, heading, takes = next_cards(visit, situation, view)
    u = len(view.unseen)

    def cell(about, cards):
        wanted = sorted(card for card in cards if card in view.unseen)
        w, listed = len(wanted), ", ".join(map(str, wanted))
        if not wanted:
            listed = (
                words(f"{cards[0]} is gone", ru=f"{cards[0]} сыграна")
                if cards
                else words("there is none", ru="такой нет")
            )
            if held := ", ".join(str(card) for card in sorted(cards) if card in view.hand):
                listed = words(f"you hold {held}", ru=f"{held} у вас")
            return {"cards": listed, "chance": 0, "label": "", "tip": f"{about}: {listed}."}
        p = chance(u, w, n)
        label = visit.say.percent(p)
        tip = words(
            f"{about}: {listed}. That is {w} of the {u} {plural(u, 'card', 'cards')} still to come."
            f" {takes} of the {u}, so the chance{' of at least one' * (w > 1)} is {label}.",
            ru=f"{about}: {listed}. Карт, которые ещё не вышли, — {u}, нужных среди них {w}."
            f" {takes} из {u}, поэтому шанс{' хотя бы на одну' * (w > 1)} — {label}.",
        )
        return {"cards": listed, "chance": float(p), "label": label, "tip": tip}

    rows = []
    for pile in Pile:
        back = pile.backward_card(view.tops[pile])
        trick = cell(words(f"Trick card on {pile}", ru=f"Карта отката на {pile}"), [back] if back else [])
        step = cell(words(f"Small step on {pile}", ru=f"Маленький шаг на {pile}"), small_steps(view, pile))
        if changed := bool(chosen and chosen.pile == pile):
            trick["cards"] = words(f"after {chosen.card}: ", ru=f"после {chosen.card}: ") + trick["cards"]
        for column, row in enumerate([trick, step]):
            rows.append({"pile": pile.name, "column": column, "key": f"{pile}{column}", "changed": changed, **row})

    if chosen:
        heading = (
            words(f"after {chosen.card} on {chosen.pile}, ", ru=f"после {chosen.card} на {chosen.pile} ") + heading
        )
    elif situation.hinted:
        heading = words("right now, ", ru="сейчас ") + heading
    caption = words(
        "A small step skips at most 2 cards. Played cards do not count.",
        ru="Маленький шаг — через 2 несыгранные карты или меньше.",
    )
    if view.partners and view.rules.requests:
        caption = words(
            "A small step skips at most 2 cards. Requests are not counted here.",
            ru="Маленький шаг — через 2 карты или меньше. Просьбы здесь не учтены.",
        )
    return Drawing(
        chances_design(words("the trick card", ru="карту отката"), words("a small step", ru="маленький шаг")),
        {"rows": rows},
        " ".join(row["tip"] for row in rows),
        title=words("What may come", ru="Что может прийти"),
        note=f"{heading[0].upper()}{heading[1:]}:",
        caption=caption + words(" Tap a chance to see why.", ru=" Нажмите на шанс, чтобы увидеть расчёт."),
    )


@app.cell
def _(situation, visit):
    chances(visit, situation, 680)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## Where are the cards that I pick?

    The same formula, for any cards and for every place where they may lie. Once partners have played or asked, some
    deals are likelier than others. `clues` then holds such deals, and the chances become estimates.
    """)
    return


@app.function
@kit.design
def bars_design():
    in_order = alt.EncodingSortField("order", op="min")
    names = alt.Axis(title=None, ticks=False, domain=False, labelLimit=0, labelColor=colour("ink"), labelPadding=8)
    rows = alt.Chart(alt.NamedData("rows")).encode(alt.Y("name:N", sort=in_order, axis=names), tooltip="tip:N")
    rows = rows.encode(alt.X("chance:Q", scale=alt.Scale(domain=[0, 1.15]), axis=None))
    figures = rows.mark_text(align="left", dx=6, fontWeight="bold").encode(text="label:N")
    return (rows.mark_bar(cornerRadiusEnd=3) + figures).properties(width="container", height=alt.Step(22))


@app.function
def bars(visit, named_chances):
    """A bar for each chance. A fraction is exact, and any other number an estimate."""
    rows = []
    for name, p in named_chances.items():
        label = figure = visit.say.percent(p)
        if not isinstance(p, Fraction):
            label = figure = label if label[0] in "<>" else f"≈{label}"
        elif 1 < p.denominator < 10**6:
            figure = f"{visit.say.percent(p, 1)} ({p})"
        rows.append({"name": name, "order": len(rows), "chance": float(p), "label": label, "tip": f"{name}: {figure}."})
    return Drawing(bars_design(), {"rows": rows}, " ".join(row["tip"] for row in rows))


@app.function
def whereabouts(visit, view, cards, draws, clues=None, names=()):
    words, unseen, wanted = visit.words, len(view.unseen), len(set(cards) & set(view.unseen))
    if draws < 0:
        raise ValueError(f"draws must be 0 or more, not {draws}")
    draws = min(draws, view.deck_size)
    guess = clues and clues.whereabouts(cards, draws)

    def place(size, estimate):
        return float(estimate) if guess else chance(unseen, wanted, size)

    places = {}
    if view.partners:
        places[words("With a partner", ru="У напарника")] = place(unseen - view.deck_size, guess and guess.partners)
    for seat in view.partners if len(view.partners) > 1 else ():
        name = Situation(view, names=names).name(visit.say, seat)
        places[name] = place(view.hand_sizes[seat - 1], guess and guess.seats[seat])
    places[words("In the deck", ru="В колоде")] = place(view.deck_size, guess and guess.deck)
    if draws:
        name = words(
            "In your next draw" if draws == 1 else f"In your next {draws} draws",
            ru=f"При доборе {draws} {plural(draws, 'карты', 'карт', 'карт')}",
        )
        places[name] = place(draws, guess and guess.drawn)
    return bars(visit, places)


@app.cell
def _(situation, visit):
    whereabouts(visit, situation.view, cards=[2, 3, 4], draws=4)
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## What do the partners hold?

    By Bayes' rule, a turn multiplies a card's odds by $P(\text{turn} \mid \text{held}) / P(\text{turn} \mid \text{not
    held})$: whoever held a small step would rarely have jumped. `kit.read_partners` works that out, and gives None
    until there is a clue. Play a turn at the table above to get one.
    """)
    return


@app.function
@kit.design
def holders_design():
    cards = alt.Chart(alt.NamedData("rows"))
    numbers = alt.Axis(title=None, values=[2, *range(10, 100, 10), 99], grid=False)
    columns = cards.mark_bar(width=alt.expr("width / 125")).encode(
        alt.X("card:Q", scale=alt.Scale(domain=[0, 101], nice=False), axis=numbers),
        alt.Y("chance:Q", axis=alt.Axis(title=None, format="%", tickCount=3)),
        opacity=alt.when("datum.chance > datum.flat").then(alt.value(1)).otherwise(alt.value(0.45)),
        tooltip="tip:N",
    )
    without_clues = cards.mark_rule(color=colour("ink"), strokeDash=[4, 3]).encode(y="max(flat):Q")
    return (columns + without_clues).properties(width="container", height=110)


@app.function
def holders(visit, clues, names=()):
    """The chart, and the weightiest clues in words."""
    rows, reasons = kit.holder_rows(visit.say, clues, names)
    return Drawing(holders_design(), {"rows": rows}, " ".join(reasons)), reasons


@app.cell
def _(situation, visit):
    _clues = kit.read_partners(situation.view)
    holders(visit, _clues)[0] if _clues else None
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## Which cards are at risk?

    The expert plays 200 games on from here, and we count how often each card is left at the end. A share of a few
    percent is mostly luck, so only the cards that are left in one game out of ten or more are shown.
    """)
    return


@app.function
def at_risk(visit, risks):
    """`risks` has each card's chance of being left, for one or two turns by name. None if all are small."""
    worst = sorted({(max(each.get(card, 0) for each in risks.values()), card) for card in set().union(*risks.values())})
    cards = sorted(card for p, card in worst[-6:] if p >= 0.1)
    named = {
        f"{card} · {turn}" if len(risks) > 1 else str(card): each[card]
        for card in cards
        for turn, each in risks.items()
        if card in each
    }
    return bars(visit, named) if named else None


@app.cell
def _(visit):
    at_risk(visit, {"An example": {48: 0.02, 51: 0.31, 52: 0.24}})
    return


@app.cell(hide_code=True)
def _():
    mo.md(r"""
    ## More questions

    The last three charts stand under the table, behind one switch. A page makes the controls in one cell, and calls
    `answers` in another, which marimo runs again whenever a control or the table changes.
    """)
    return


@app.function
def questions(visit):
    """The controls, the grid on which to pick cards, and a place for each of the three charts."""
    modes = {
        visit.words("none", ru="ничего"): None,
        visit.words("turns and requests", ru="ходы и просьбы"): "requests",
        visit.words("silence too", ru="и молчание тоже"): "silence",
    }
    draws = mo.ui.slider(1, 20, value=4, show_value=True, label=visit.words("Your draws", ru="Ваш добор"))
    clues = mo.ui.dropdown(modes, next(iter(modes)), label=visit.words("Clues", ru="Что учитывать"))
    return mo.ui.dictionary({"draws": draws, "clues": clues}), kit.CardPicker(visit), [kit.Chart() for _ in range(3)]


@app.function
def answers(visit, table, controls, picker, places):
    situation = table.situation
    view = situation.view if situation and situation.counted and situation.view.unseen else None
    picked, mode, prose = picker.among(view), controls.value["clues"], visit.prose
    if view is None:
        for place in places:
            place.draw(None)
        return kit.columns(prose("*There is nothing to ask now.*", ru="*Сейчас спрашивать не о чем.*"))

    clues = kit.read_partners(view, silence=mode == "silence")
    where = picked and whereabouts(visit, view, picked, controls.value["draws"], mode and clues, situation.names)
    method = prose("*Pick some cards to see their chances.*", ru="*Выберите карты, и появятся их шансы.*")
    if picked and mode and clues:
        method = prose(
            "*The chance of at least one. An estimate, if partners play sensibly and ask as our bots do.*",
            ru="*Шанс хотя бы на одну. Это оценка: она верна, если напарники играют разумно и просят, как наши боты.*",
        )
    elif picked:
        method = prose(
            "*The exact chance of at least one, if the cards still to come lie at random.*",
            ru="*Точный шанс хотя бы на одну, если карты, которые ещё не вышли, лежат случайно.*",
        )

    held, reasons = holders(visit, clues, situation.names) if clues else (None, [])
    about_held = prose(
        "### What do the partners hold?\n*Each bar is the chance that a partner holds that card, judged by their turns"
        " and requests. The dashed line is the chance without these clues.*",
        ru="### Что на руках у напарников?\n*Столбик — шанс, что карта у напарника, если судить по ходам и просьбам."
        " Пунктир — шанс без их учёта.*",
    )
    risky = at_risk(visit, table.risks)
    about_risks = prose(
        "### Which cards are at risk?\n*The chance that a card is never played, from 200 games by the expert.*",
        ru="### Какие карты под угрозой?\n*Шанс, что карту так и не сыграют, по 200 партиям эксперта.*",
    )
    left = [
        prose("### Where are the cards that I pick?", ru="### Где карты, которые я выберу?"),
        places[0].draw(where or None),
        method,
        controls["draws"],
        controls["clues"] if view.partners else None,
        *([about_held, places[1].draw(held), kit.bullets(reasons)] if held else [None] * 3),
        *([about_risks, places[2].draw(risky)] if risky else [None] * 2),
    ]
    return kit.columns(left, picker, side=True)


if __name__ == "__main__":
    app.run()
