"""Numbers for a demo's sentences and formulas, as the reader's schoolbooks write them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import SupportsFloat

from markupsafe import Markup

from thegame.language import Translator
from thegame.ui.classroom.content.experiment import share_words


@dataclass(frozen=True)
class Figures:
    """`number`, `percent`, `exactly`, `share` and `listing` are for sentences, and the others for LaTeX."""

    say: Translator

    def number(self, value: SupportsFloat, digits: int = 0) -> str:
        return self.say.number(float(value), digits)

    def percent(self, chance: SupportsFloat, digits: int = 1) -> str:
        return self.say.percent(float(chance), digits)

    def share(self, hits: int, deals: int) -> str:
        return share_words(self.say, hits, deals)

    def listing(self, items: Iterable[object]) -> str:
        return self.say.listing(items)

    def exactly(self, chance: Fraction) -> str:
        """`19/130 ≈ 14.6%`, or only the percentage if the fraction is unreadable."""
        sign = "=" if _is_round(chance) else "≈"
        return f"{chance} {sign} {self._precise(chance)}" if 1 < chance.denominator < 10_000 else self._precise(chance)

    def tex(self, figure: str | SupportsFloat, digits: int = 0) -> str:
        """A number, or one of the figures above."""
        text = figure if isinstance(figure, str) else self.number(figure, digits)
        return re.sub(r"\s", r"\\,", text.replace(",", "{,}").replace("%", r"\%"))

    def choose(self, n: object, k: object) -> str:
        return f"C_{{{n}}}^{{{k}}}" if self.say.language == "ru" else f"C({n}, {k})"

    def result(self, chance: Fraction) -> str:
        """How a formula ends: the exact fraction while it is short enough to read, then the percentage."""
        sign = "=" if _is_round(chance) else r"\approx"
        percent = rf"{sign} \mathbf{{{self.tex(self._precise(chance))}}}"
        if 1 < chance.denominator < 1_000_000:
            return rf"= \frac{{{self.tex(chance.numerator)}}}{{{self.tex(chance.denominator)}}} {percent}"
        return percent

    def about(self, chance: Fraction) -> str:
        """The same without the fraction, and always to one decimal."""
        sign = "=" if _is_round(chance) else r"\approx"
        return rf"{sign} \mathbf{{{self.tex(self.percent(chance))}}}"

    def _precise(self, chance: Fraction) -> str:
        """A small chance gets a second decimal, so that pupils can multiply it."""
        return self.percent(chance, 2 if 0 < chance < 0.05 else 1)


def mathml(latex: str) -> Markup:
    """For a page that stands alone: browsers draw it with no script and no font of ours."""
    from latex2mathml.converter import convert

    # A comma in a number is no operator, and needs no space after it.
    return Markup(convert(latex.replace("{,}", r"\text{,}")).replace("<math ", '<math displaystyle="true" ', 1))


def _is_round(chance: Fraction) -> bool:
    return (chance * 1000).denominator == 1
