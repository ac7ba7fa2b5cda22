"""A small picture for each demo's tile. They are ornaments, and show no data."""

from typing import Final
from urllib.parse import quote


def _bars(*heights: int) -> str:
    return "".join(
        f'<rect x="{8 + 10 * at}" y="{62 - height}" width="7" height="{height}" rx="1"/>'
        for at, height in enumerate(heights)
    )


def _card(number: int, x: int, angle: int) -> str:
    face = '<rect class="face" x="-14" y="-20" width="28" height="40" rx="4"/>'
    return f'<g transform="translate({x} 37) rotate({angle})">{face}<text y="6">{number}</text></g>'


def _dots(*opacities: float) -> str:
    return "".join(
        f'<circle cx="{12 + 12 * (at % 5)}" cy="{18 + 12 * (at // 5)}" r="4" opacity="{opacity}"/>'
        for at, opacity in enumerate(opacities)
    )


def _intervals(*tops: int) -> str:
    lines = (f'<rect x="{10 + 10 * at}" y="{top}" width="3" height="28" rx="1.5"/>' for at, top in enumerate(tops))
    return "".join(lines) + '<rect x="4" y="35" width="64" height="1.5"/>'


_PICTURES: Final = {
    "demo1_pairs": _card(4, 22, -10) + _card(14, 50, 9),
    "demo2_waiting": _bars(10, 19, 27, 34, 40, 45),
    "demo3_partners": _bars(26, 46, 34, 16, 7, 3),
    "demo4_jump": _bars(48, 35, 25, 17, 11, 7),
    "demo5_request": _dots(*[1] * 3, *[0.55] * 5, *[0.2] * 12),
    "demo6_trust": _intervals(20, 13, 29, 39, 17, 25),
    "demo7_bold": _bars(0, 50, 0, 10, 22, 30),
    "demo8_forecasts": _dots(0.2, 0.2, 0.2, 0.2, 1, 0.2, 0.2, 1, 1, 0.2, 0.2, 1, 0.2, 0.2, 0.2, 1, 0.2, 0.2, 0.2, 0.2),
}
_STYLE: Final = "<style>.face{fill:#fffdf6}text{fill:#1d2629;font:700 17px serif;text-anchor:middle}</style>"


def emblem(notebook: str, number: int) -> str:
    """An image's address. A teacher's own demo gets a card with its number."""
    picture = _PICTURES.get(notebook) or _card(number, 36, -6)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 72 72" fill="#ffd976">{_STYLE}{picture}</svg>'
    return f"data:image/svg+xml,{quote(svg)}"
