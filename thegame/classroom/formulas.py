"""Formulas as plain HTML, which reads the same on the page and on paper, with no maths font."""

from fractions import Fraction

from markupsafe import Markup

from thegame.language import Translator


def formula(*parts: object) -> Markup:
    """The parts in a row. A line may break between them."""
    return Markup(" ").join(Markup("<span>{}</span>").format(part) for part in parts)


def over(top: object, bottom: object) -> Markup:
    """A built-up fraction; screen readers hear the slash."""
    return Markup('<span class="over"><span>{}</span><span class="slash">/</span><span>{}</span></span>').format(
        top, bottom
    )


def choose(say: Translator, n: object, k: object) -> Markup:
    """A binomial coefficient, as the reader's schoolbooks write it."""
    if say.language == "ru":
        return Markup('C<span class="indices"><span>{}</span><span>{}</span></span>').format(k, n)
    return Markup("C({}, {})").format(n, k)


def falling(top: int, bottom: int, factors: int) -> Markup:
    """The product top/bottom × (top - 1)/(bottom - 1) × …, shortened if it is long."""
    terms = [over(top - taken, bottom - taken) for taken in range(factors)]
    return Markup(" × ").join(terms if factors <= 4 else [*terms[:3], "…", terms[-1]])


def precise_percent(say: Translator, chance: Fraction) -> str:
    """A small chance gets a second decimal, so that pupils can multiply it."""
    return say.percent(float(chance), 2 if 0 < chance < 0.05 else 1)


def result(say: Translator, chance: Fraction) -> Markup:
    """How a formula ends: the exact fraction while it is short enough to read, then the percentage."""
    sign = "=" if (chance * 1000).denominator == 1 else "≈"
    percent = Markup("{} <strong>{}</strong>").format(sign, precise_percent(say, chance))
    if 1 < chance.denominator < 1_000_000:
        return Markup("= {} {}").format(over(say.number(chance.numerator), say.number(chance.denominator)), percent)
    return percent
