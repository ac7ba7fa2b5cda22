"""The one palette of pages and charts. Rising is blue and falling orange, which colour-blind eyes tell apart."""

from typing import Final, Literal, TypeAlias

Theme: TypeAlias = Literal["light", "dark"]

_LIGHT_AND_DARK: Final = {
    "bg": ("#f3efe6", "#0f1518"),
    "surface": ("#fcfaf5", "#172025"),
    "raised": ("#e9e3d5", "#222e35"),
    "ink": ("#1d2629", "#e9e6dc"),
    "muted": ("#535f63", "#a3b0b3"),
    "line": ("#cfc8b8", "#36454d"),
    "accent": ("#1b5c57", "#7fd0c3"),
    "on-accent": ("#ffffff", "#0b1f1d"),
    "felt": ("#1f4a48", "#163332"),
    "felt-edge": ("#112c2d", "#0a191b"),
    "on-felt": ("#f1eee2", "#e9e6dc"),
    "card": ("#fffdf6", "#ece7d8"),
    "card-ink": ("#1d2629", "#1d2629"),
    "rise": ("#0b62a4", "#6db9f0"),
    "fall": ("#a84a00", "#f2a65a"),
    "rise-ink": ("#0b62a4", "#0a5a97"),
    "fall-ink": ("#a84a00", "#9a4300"),
    "mine": ("#5f3596", "#cdb2f7"),
    "unseen": ("#8b9794", "#6d7f85"),
    "gone": ("#e4ded0", "#222d33"),
    "good": ("#146b4a", "#6fd3a5"),
    "warn": ("#7d5a00", "#ecc95c"),
    "bad": ("#b0233f", "#ff8fa0"),
    "focus": ("#b87400", "#ffd166"),
}

PALETTES: Final[dict[Theme, dict[str, str]]] = {
    "light": {name: light for name, (light, _) in _LIGHT_AND_DARK.items()},
    "dark": {name: dark for name, (_, dark) in _LIGHT_AND_DARK.items()},
}


def colour(name: str) -> str:
    """A colour that follows the page's theme: its CSS variable."""
    if name not in _LIGHT_AND_DARK:
        raise KeyError(f"The palette has no colour {name!r}")
    return f"var(--tg-{name})"


def css_variables(theme: Theme) -> str:
    """The declarations that give every `colour` its value."""
    return "".join(f"--tg-{name}:{value};" for name, value in PALETTES[theme].items())
