"""The rows of the charts that answer "which turn?". Their designs are in the notebooks."""

from collections.abc import Mapping
from typing import Final

from thegame.charts.drawing import Row
from thegame.coach import NextTurn
from thegame.engine.view import View
from thegame.language import Translator

_LANE: Final = 6.2
"""The height of one turn's lane, in piles: four of them, and a line of text."""
_MOST_LABELS: Final = 5


def room_rows(say: Translator, view: View, rooms: Mapping[str, Mapping[int, int]]) -> tuple[dict[str, list[Row]], str]:
    """A lane for each named `coach.room`, with what has changed since `view`; and the same in words."""
    bars: list[Row] = []
    titles: list[Row] = []
    for lane, (name, piles) in enumerate(reversed(list(rooms.items()))):
        floor = lane * _LANE
        for card, now in piles.items():
            before = len(view.fits(card))
            place = {"x": card - 0.42, "x2": card + 0.42}
            place_of = {**place, "tip": say("{card}: piles that take it, {count}", card=card, count=now)}
            kept = "held" if card in view.hand else "unseen"
            low, high = sorted((before, now))
            if low:
                bars.append({**place_of, "y": floor, "y2": floor + low, "kind": kept})
            if high > low or not high:
                change = "won" if now > before else "lost"
                bars.append({**place_of, "y": floor + low, "y2": floor + (high or 0.4), "kind": change})
        titles.append({"x": 1.5, "y": floor + _LANE - 0.2, "words": _title(say, name, view, piles)})
    steps: list[Row] = [{"y": lane * _LANE + step} for lane in range(len(rooms)) for step in (1, 2, 3)]
    return {"bars": bars, "steps": steps, "titles": titles}, " ".join(str(title["words"]) for title in reversed(titles))


def _title(say: Translator, name: str, view: View, piles: Mapping[int, int]) -> str:
    lost = sum(count < len(view.fits(card)) for card, count in piles.items())
    counts = list(piles.values())
    figures = [
        lost and say.plural("{n} loses a pile", "{n} lose a pile", lost),
        counts.count(1) and say.plural("{n} has one pile", "{n} have one pile", counts.count(1)),
        counts.count(0) and say.plural("{n} has none", "{n} have none", counts.count(0)),
    ]
    said = ", ".join(figure for figure in figures if isinstance(figure, str))
    return f"{name}: {said or say('every card has two piles or more')}"


def next_turn_rows(say: Translator, prices: Mapping[str, NextTurn | None]) -> tuple[list[Row] | None, str]:
    """A bar for each named `coach.next_turn` in each band that any of them reaches; None if there is none."""
    bands = [say("wins room"), say("free"), "1–2", "3–5", "6–10", say("over 10"), say("stuck")]
    chances = {name: (*found.chances, found.stuck) for name, found in prices.items() if found}
    exact = all(found.exact for found in prices.values() if found)
    rows: list[Row] = [
        {"band": band, "order": order, "turn": name, "rank": rank, "chance": float(each[order])}
        | {"label": ("" if exact else "≈ ") + say.percent(float(each[order]))}
        for order, band in enumerate(bands)
        if any(each[order] for each in chances.values())
        for rank, (name, each) in enumerate(reversed(chances.items()))
    ]
    return rows or None, " ".join(f"{row['turn']}, {row['band']}: {row['label']}." for row in rows)


def risk_rows(say: Translator, risks: Mapping[str, Mapping[int, float]]) -> tuple[list[Row], str]:
    """A bar for each card and named `coach.cards_at_risk`. The most endangered cards are labelled."""
    worst = {card: max(each.get(card, 0) for each in risks.values()) for each in risks.values() for card in each}
    labelled: list[int] = []
    for card in sorted(worst, key=lambda card: -worst[card]):
        if worst[card] and len(labelled) < _MOST_LABELS and all(abs(card - other) > 5 for other in labelled):
            labelled.append(card)
    rows: list[Row] = []
    for rank, (name, chances) in enumerate(reversed(list(risks.items()))):
        width = 0.9 / len(risks)
        for card, chance in chances.items():
            left, highest = card - 0.45 + rank * width, card in labelled and chance == worst[card]
            if highest:
                labelled.remove(card)
            tip = f"{name}, {card}: ≈ {say.percent(chance)}"
            rows.append(
                {"x": left, "x2": left + width, "chance": chance, "turn": name, "rank": rank, "tip": tip}
                | {"label": str(card) * highest}
            )
    return rows, " ".join(f"{row['tip']}." for row in rows if row["label"]) or say("No estimate yet.")
