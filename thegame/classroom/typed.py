"""Numbers as a class types them: `40`, `40%`, `12,5`, `1/3`."""

import re
from typing import Final

from thegame.classroom.demo import Scale
from thegame.engine.errors import GameError, phrase

MOST_GUESSES: Final = 200
MOST_HANDS: Final = 1000
LONGEST_ENTRY: Final = 5000

_NUMBER: Final = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{0,9})?|[.,][0-9]{1,9})(?:/([1-9][0-9]{0,5}))?")
_HANDS: Final = re.compile(r"(.+)[xх×*]([0-9]{1,3})")


def read_guess(text: str, scale: Scale) -> float:
    """One guess, in the answer's own unit: on a scale of percent, `40`, `2/5` and `0.4` are all 0.4."""
    found = _NUMBER.fullmatch(re.sub(r"\s*/\s*", "/", _bounded(text)).strip().removesuffix("%").strip())
    if not found:
        raise GameError(phrase("“{text}” is not a number. Type one from 0 to {top}."), text=text[:20], top=scale.top)
    number = float(found[1].replace(",", "."))
    is_share = found[2] or (scale.unit == "%" and number < 1 and "%" not in text)
    value = number / int(found[2] or 1) * scale.factor if is_share else number
    if value > scale.top:
        raise GameError(phrase("{text} is too much. Type a number from 0 to {top}."), text=text[:20], top=scale.top)
    return round(value, scale.digits) / scale.factor


def read_guesses(text: str, scale: Scale, *, decimal_comma: bool = False) -> tuple[float, ...]:
    """`12,5` and `0,75` are one guess each. `10,25` is two, unless the language or the scale makes it a decimal."""
    spaced = re.sub(r"\s*([/xх×*])\s*", r"\1", re.sub(r"\s*%", "% ", _bounded(text)))
    words = [word.strip(",") for word in re.split(r"[\s;]+", spaced)]
    decimals = LONGEST_ENTRY if decimal_comma else scale.digits
    decimal = re.compile(rf"([^,]*,[^,]{{0,{decimals}}}|0,[0-9]+)%?([xх×*][0-9]+)?")
    numbers = [part for word in words for part in ([word] if decimal.fullmatch(word) else word.split(","))]
    guesses = tuple(guess for number in numbers if number for guess in _repeated(number, scale))
    if len(guesses) > MOST_GUESSES:
        raise GameError(phrase("There is room for {most} guesses."), most=MOST_GUESSES)
    return guesses


def _repeated(word: str, scale: Scale) -> list[float]:
    """`30x8` is a show of eight hands for 30."""
    hands = _HANDS.fullmatch(word)
    return [read_guess(hands[1], scale)] * int(hands[2]) if hands else [read_guess(word, scale)]


def read_count(text: str, allowed: range = range(MOST_HANDS + 1)) -> int:
    """A whole number; an empty field is 0."""
    word = _bounded(text).strip() or "0"
    if not re.fullmatch(r"[0-9]{1,6}", word) or int(word) not in allowed:
        raise GameError(
            phrase("“{text}” is not a whole number from {low} to {high}."),
            text=word[:20],
            low=allowed[0],
            high=allowed[-1],
        )
    return int(word)


def read_results(text: str, allowed: range) -> tuple[int, ...]:
    """How often each allowed number comes in a list."""
    results = [read_count(word, allowed) for word in re.split(r"[\s;,]+", _bounded(text)) if word]
    if len(results) > MOST_HANDS:
        raise GameError(phrase("There is room for {most} results."), most=MOST_HANDS)
    return tuple(map(results.count, allowed))


def _bounded(text: str) -> str:
    if len(text) > LONGEST_ENTRY:
        raise GameError(phrase("An entry can have {most} characters at most."), most=LONGEST_ENTRY)
    return text
