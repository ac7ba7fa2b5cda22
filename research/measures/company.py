"""Whether the chance for a table of weaker players comes true."""

from typing import Final

import numpy as np

from research.measures.calibration import margin
from research.measures.study import Study, table
from research.training.company import mixed_game
from thegame.coach.forecasts import table_chance

DEALS: Final = 3000
_BANDS = (0, 0.1, 0.3, 0.6, 1)


def _forecasts(seed: int) -> list[tuple[float, float, bool]]:
    bots, forecasts, won = mixed_game(seed)
    return [(round(table_chance(view, best, bots), 4), round(best, 4), won) for view, best in forecasts]


def run(study: Study) -> str:
    deals = study.size(DEALS)
    found = [[game, *row] for game, rows in enumerate(study.gather("company", _forecasts, deals)) for row in rows]
    games, chance, best, won = np.array(found, np.float64).reshape(-1, 4).T
    bands = np.digitize(chance, _BANDS[1:-1])
    return table(
        [f"Mixed tables ({deals:,} deals)", "With best play", "At this table", "Won"],
        (
            [
                f"{len(set(games[inside])):,} games",
                f"{best[inside].mean():.1%}",
                f"{chance[inside].mean():.1%}",
                f"{won[inside].mean():.1%} ± {100 * margin((won - chance)[inside], games[inside].astype(int)):.1f}",
            ]
            for inside in (bands == band for band in np.unique(bands))
        ),
    )
