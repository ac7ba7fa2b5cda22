"""The six demos, in the order of their numbers."""

from typing import Final

from thegame.classroom.demo import Demo
from thegame.classroom.demos.jump import OpeningJump
from thegame.classroom.demos.pairs import Pairs
from thegame.classroom.demos.partners import Partners
from thegame.classroom.demos.request import PartnersRequest
from thegame.classroom.demos.trust import Trust
from thegame.classroom.demos.waiting import Waiting

DEMOS: Final[dict[int, type[Demo]]] = {
    demo.NUMBER: demo for demo in (Pairs, Waiting, Partners, OpeningJump, PartnersRequest, Trust)
}

__all__ = ["DEMOS", "OpeningJump", "Pairs", "Partners", "PartnersRequest", "Trust", "Waiting"]
