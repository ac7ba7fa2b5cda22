"""A small picture for each demo's tile. They are ornaments, and show no data."""

from typing import Final

from markupsafe import Markup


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
    1: _card(4, 22, -10) + _card(14, 50, 9),
    2: _bars(10, 19, 27, 34, 40, 45),
    3: _bars(26, 46, 34, 16, 7, 3),
    4: _bars(48, 35, 25, 17, 11, 7),
    5: _dots(*[1] * 3, *[0.55] * 5, *[0.2] * 12),
    6: _intervals(20, 13, 29, 39, 17, 25),
}


def emblem(demo: int) -> Markup:
    return Markup('<svg class="emblem" viewBox="0 0 72 72" aria-hidden="true">{}</svg>').format(Markup(_PICTURES[demo]))
