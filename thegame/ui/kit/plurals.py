"""Counting in a notebook's own sentences."""

from babel import Locale

_RUSSIAN = Locale("ru").plural_form


def plural(n: float, *forms: str) -> str:
    """The word that follows `n`: of two English forms (card, cards), or three Russian ones (карта, карты, карт)."""
    if len(forms) == 2:
        return forms[n != 1]
    if len(forms) != 3:
        raise ValueError(f"plural takes two English forms or three Russian ones, not {len(forms)}")
    return forms[{"one": 0, "many": 2}.get(_RUSSIAN(n), 1)]
