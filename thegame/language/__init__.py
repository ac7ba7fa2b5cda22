"""Words come last: catalogues, and the sentences for typed reasons and errors."""

from thegame.language.translator import LANGUAGES, Translator, translator

__all__ = ["LANGUAGES", "Translator", "translator"]
