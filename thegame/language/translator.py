"""One visitor's language. English sentences are the keys; `<language>/*.po` translate them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from typing import Final

from babel import negotiate_locale
from babel.lists import format_list
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from thegame.engine.errors import GameError

LANGUAGES: Final = {"en": "English", "ru": "Русский"}

# A decimal takes the form that follows 2: "1.5 cards", "1,5 карты".
_LIKE_A_DECIMAL: Final = 2


@dataclass(frozen=True)
class Translator:
    """Call it with a whole English sentence and its facts. Name it `say`: the catalogue test looks for that."""

    language: str
    catalogue: NullTranslations

    def __call__(self, english: str, /, **facts: object) -> str:
        return self.catalogue.gettext(english).format(**facts)

    def plural(self, one: str, many: str, n: float, /, *, digits: int = 0, **facts: object) -> str:
        """The form that suits `n`, which fills `{n}` with that many decimal digits."""
        form = self.catalogue.ngettext(one, many, _LIKE_A_DECIMAL if digits else abs(round(n)))
        return form.format(n=self.number(n, digits), **facts)

    def number(self, value: float, digits: int = 0) -> str:
        # Adding zero turns a rounded -0.0 into 0.0.
        return _written(round(value, digits) + 0, digits, self.language)

    def percent(self, chance: float, digits: int = 0) -> str:
        """A chance from 0 to 1. Rounding never makes the unlikely look impossible, or the likely certain."""
        unit = 10.0**-digits
        points = float(chance) * 100
        if 0 < points <= unit / 2:
            return f"<{self.number(unit, digits)}%"
        if 100 - unit / 2 <= points < 100:
            return f">{self.number(100 - unit, digits)}%"
        return f"{self.number(points, digits)}%"

    def listing(self, items: Iterable[object]) -> str:
        """`12, 14 and 15`."""
        return format_list([str(item) for item in items], locale="en_GB" if self.language == "en" else self.language)

    def error(self, error: GameError) -> str:
        """The cause, and the line if there is one."""
        say = self
        facts = {name: say.error(fact) if isinstance(fact, GameError) else fact for name, fact in error.facts.items()}
        cause = say(error.template, **facts)
        return cause if error.line is None else say("Line {line}: {cause}", line=error.line, cause=cause)


@lru_cache(maxsize=4096)
def _written(value: float, digits: int, language: str) -> str:
    """Babel is slow, and every move writes the same few numbers."""
    return format_decimal(value, "#,##0" + ("." + "0" * digits) * bool(digits), language)


def translator(language: str | None = None) -> Translator:
    """The translator for a language code; English for any other."""
    return _load(language if language is not None and language in LANGUAGES else "en")


@cache
def _load(language: str) -> Translator:
    if language == "en":
        return Translator(language, NullTranslations())
    merged = Catalog(locale=language, fuzzy=False)
    for part in sorted((files(__package__) / language).iterdir(), key=lambda file: file.name):
        if part.name.endswith(".po"):
            for message in read_po(BytesIO(part.read_bytes()), locale=language, charset="utf-8"):
                if message.id:
                    merged[message.id] = message
    compiled = BytesIO()
    write_mo(compiled, merged)
    compiled.seek(0)
    return Translator(language, GNUTranslations(compiled))


def language_of(accepted: str) -> str:
    """Ours that an Accept-Language header prefers."""
    preferred = [choice.split(";")[0].strip() for choice in accepted.split(",")]
    return (negotiate_locale(preferred, list(LANGUAGES), sep="-", aliases={}) or "en").lower()
