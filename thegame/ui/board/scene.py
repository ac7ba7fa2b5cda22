"""Everything that a board shows at one moment."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from thegame.charts.situation import Compared, Situation
from thegame.engine.rules import Pile, Turn
from thegame.engine.view import View
from thegame.ui.board.blocks import Block, Tone


@dataclass(frozen=True)
class Scene:
    """One seat's view, the marks on it, and the blocks around it. With no view there are only the blocks."""

    view: View | None
    playable: bool = False
    may_ask: bool = False
    may_undo_draw: bool = False
    may_end: bool = True
    """False where the page will not let the turn end, although the rules would."""
    waiting: bool = False
    """Undo and End turn stay in their places although the hand cannot be played now."""
    covered: bool = False
    """The hand lies face down, and its cards are not sent."""
    on_cover: Sequence[Block] = ()
    """What turns the hand up. It lies on the cards, where a second tap on End turn cannot land."""
    watching: bool = False
    """The viewer has no seat, and so no hand."""
    tracker: bool = True
    """Whether the table remembers the played cards for the player."""
    large: bool = False
    entering: bool = False
    """The panel takes the input, so it is wider, and on a phone it comes before the felt."""
    wide: bool = False
    """The panel has much to say, so a large screen gives it more room."""
    charted: bool = False
    """The pictures that the notebook has given to the table are drawn under the hand."""

    laid: Turn = ()
    """The mover's cards so far in this turn."""
    last: Turn = ()
    """The cards of earlier turns that are still worth a mark."""
    hinted: Turn = ()
    """Numbered on the cards, and drawn as arrows on the number line."""
    selected: int | None = None
    compared: Compared | None = None
    """A verdict's turns, which the number line draws in place of a hint."""
    lit_cards: Collection[int] = ()
    lit_piles: Collection[Pile] = ()
    fresh: Collection[int] = ()
    names: Sequence[str] = ()
    away: Collection[int] = ()
    open_hands: Mapping[int, Sequence[int]] = field(default_factory=dict)

    title: str = ""
    """The page's name, for screen readers."""
    tab: str = ""
    """The title of the browser's tab, if not the page's."""
    error: str = ""
    """Shown where the eye is: in the sheet, else in place of the message, else above the panel."""
    badge: str = ""
    """A word on what kind of game this is, such as practice."""
    message: str = ""
    tone: Tone = "plain"
    gist: str = ""
    """The panel in a sentence: screen readers hear it, and a phone shows it on the table."""
    story: str | None = None
    """Words from the panel that a phone shows on the table. Unless it is None, the hand shrinks to make room."""
    actions: Sequence[Block] = ()
    bar: Sequence[Block] = ()
    notice: Sequence[Block] = ()
    """Above the table on every screen, and scrolled to when it appears."""
    panel: Sequence[Block] = ()
    sheet: Sequence[Block] = ()

    tick: int | None = None
    """Milliseconds after which the browser sends a `tick`, unless another event or table comes first."""
    pulse: int | None = None
    """Milliseconds between the ticks by which an idle page shows that it is awake."""
    revision: int = 0

    @property
    def situation(self) -> Situation | None:
        """What the pictures may show. A covered hand has none."""
        if self.view is None or self.covered or self.watching or not self.charted:
            return None
        return Situation(self.view, self.selected, self.hinted, self.compared, self.tracker, tuple(self.names))
