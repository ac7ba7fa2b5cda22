"""How a demo's parts look under their cells in `marimo edit`: like a worksheet with its answers filled in."""

import marimo as mo

from thegame.classroom.demo import Decision, Derivation, Question, Sheet
from thegame.classroom.experiment import Experiment
from thegame.language import Translator


def preview(say: Translator, part: object) -> mo.Html | None:
    match part:
        case Question():
            return mo.md(f"### {say('Predict')}\n\n{part.whole} **{part.scale.write(say, part.answer)}**")
        case Experiment():
            shown, outcomes = part.shown(part.cards(0, 1)), part.outcomes(0, min(1000, part.most))
            cards = " ".join(f"**{card}**" if card in shown.lit else str(card) for card in shown.cards)
            result = say("Simulation: {result}", result=part.summarise(say, outcomes))
            return mo.md(f"### {say('Simulate')}\n\n{part.by_hand}\n\n{cards}. {shown.verdict}\n\n{result}")
        case Derivation():
            lines = "\n\n".join(f"{text}\n\n$${latex}$$" for text, latex in part.lines)
            return mo.md(f"### {say('Derive')}\n\n{lines}\n\n{part.mistake[1] if part.mistake else ''}")
        case Decision():
            turns = "\n".join(f"- {name}: `{turn}`" for name, turn in part.turns.items())
            verdict = f"{part.question}\n\n{turns}\n\n**{part.names[part.better]}.** {part.why}"
            return mo.vstack([mo.md(f"### {say('Decide')}"), part.view, mo.md(verdict)])
        case Sheet():
            exercises = [*part.exercises, *filter(None, [part.exit])]
            listed = "\n".join(f"1. {question} **{answer}**" for question, answer in exercises)
            return mo.md("\n\n".join([f"### {say('Worksheet')}", listed, *part.notes]))
    return None
