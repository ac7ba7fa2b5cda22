"""Everything that a board shows at one moment, and the JSON from which the browser draws it.

Every rule is applied, and every word chosen, on this side.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from thegame.coach.facts import PlayKind, play_facts
from thegame.engine.rules import CARDS, PILES, START_TOPS, Pile, Play, Strength, Turn
from thegame.engine.view import View
from thegame.language import Translator
from thegame.language.names import options_words
from thegame.language.partners import seat_name
from thegame.ui.board.blocks import Block, Button, Tone, encoded
from thegame.ui.drawing import Drawing
from thegame.ui.drawing.situation import Compared, Situation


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
    layout: Literal["usual", "large", "wide-panel", "entering"] = "usual"
    """`large` is for a projector. While `entering`, the panel takes the input, and on a phone comes before the felt."""
    charted: bool = False
    """The pictures that the notebook has given to the table are drawn under the hand."""
    over: bool = False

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
        return Situation(
            self.view, self.selected, self.hinted, self.compared, self.tracker, tuple(self.names), self.over
        )


Json: TypeAlias = dict[str, Any]


def frame(say: Translator, scene: Scene, pictures: Mapping[str, Drawing] | None = None) -> Json:
    """All that the browser learns about a scene, but for its pictures' designs and rows."""
    pictures = pictures or {}
    on_felt = bool(scene.error and scene.view and not (scene.sheet or scene.layout == "entering"))
    below = {"panel": scene.panel and say("Coach"), "chances": "chances" in pictures and say("Chances")}
    below |= {"bar": scene.bar and say("Menu")}
    return {
        "language": say.language,
        "revision": scene.revision,
        "tick": scene.tick,
        "pulse": scene.pulse,
        "tab": scene.tab,
        "layout": scene.layout,
        "table": None if scene.view is None else _table(say, scene, scene.view),
        "title": scene.title,
        "message": scene.error if on_felt else scene.message,
        "tone": "bad" if on_felt else scene.tone,
        "error": "" if on_felt else scene.error,
        "gist": scene.gist,
        "story": scene.story,
        "actions": encoded([*_turn_buttons(say, scene), *scene.actions]),
        "shortcuts": {part: label for part, label in below.items() if label} if scene.bar else None,
        "pictures": {name: [each.title, each.note, each.caption] for name, each in pictures.items()},
        "bar": encoded(scene.bar),
        "notice": encoded(scene.notice),
        "panel": encoded(scene.panel),
        "sheet": encoded(scene.sheet),
        "words": {
            "table": say("Card table"),
            "piles": say("Piles"),
            "hand": say("Hand"),
            "panel": say("Beside the table"),
            "close": say("Close"),
            "cardFirst": say("Choose a card first, then a pile."),
            "offline": say("The connection is lost. Your moves are kept, and play goes on when it is back."),
            "reload": say("Reload"),
        },
    }


def _strength_name(say: Translator, strength: Strength) -> str:
    return say("Careful") if strength is Strength.CAREFUL else say("Keep off")


def _request_label(say: Translator, strength: Strength, pile: Pile) -> str:
    return say("{request}: pile {pile}", request=_strength_name(say, strength), pile=pile)


def _turn_buttons(say: Translator, scene: Scene) -> list[Button]:
    if scene.view is None or not (scene.playable or scene.waiting):
        return []
    view = scene.view
    end, may_end = say("End turn"), scene.playable and scene.may_end and not view.owed
    if scene.playable and view.owed:
        end = say("End turn {played}/{minimum}", played=view.played, minimum=view.played + view.owed)
    return [
        Button(say("Undo"), "undo", enabled=scene.may_undo_draw or (scene.playable and bool(scene.laid)), key="U"),
        Button(end, "end-turn", primary=may_end and not view.due, enabled=may_end, key="E"),
    ]


def _table(say: Translator, scene: Scene, view: View) -> Json:
    deck = say.plural("{n} card in the deck", "{n} cards in the deck", view.deck_size)
    news = ""
    if scene.laid:
        card, pile = scene.laid[-1]
        news = say("{name}: {card} on {pile}.", name=_name(say, scene, view, view.mover), card=card, pile=pile)
    return {
        "playable": scene.playable,
        "deck": {"size": view.deck_size, "name": say("Deck"), "label": deck},
        "seats": [_seat(say, scene, view, seat) for seat in view.rules.seats] if view.partners else [],
        "left": say.plural("{n} card left", "{n} cards left", view.cards_left),
        "badge": scene.badge,
        "options": {"fire": view.rules.fire, "text": options_words(say, view.rules)},
        "piles": [_pile(say, scene, view, pile) for pile in PILES],
        "hand": [] if scene.covered else _hand(say, scene, view),
        "faceDown": len(view.hand) if scene.covered and not scene.watching else 0,
        "onCover": encoded(scene.on_cover),
        "news": news,
        "asked": " ".join(
            f"{_name(say, scene, view, seat)}: {_request_label(say, strength, pile)}."
            for seat, strength, pile in view.requests
        ),
    }


def _name(say: Translator, scene: Scene, view: View, seat: int) -> str:
    return say("You") if seat == view.seat and not scene.names else seat_name(say, seat, scene.names)


def _seat(say: Translator, scene: Scene, view: View, seat: int) -> Json:
    size, name = view.hand_sizes[seat - 1], _name(say, scene, view, seat)
    holds = say.plural("{n} card", "{n} cards", size)
    return {
        "name": name,
        "size": size,
        "holds": say("{cards}, to move", cards=holds) if seat == view.mover else holds,
        "moves": seat == view.mover,
        "away": say("away") if seat in scene.away else "",
        "cards": list(scene.open_hands.get(seat, ())) if seat != view.seat or scene.watching else [],
    }


def _pile(say: Translator, scene: Scene, view: View, pile: Pile) -> Json:
    top, back = view.tops[pile], pile.backward_card(view.tops[pile])
    direction = say("rising") if pile.rises else say("falling")
    ahead = range(top + 1, CARDS.stop) if pile.rises else range(CARDS.start, top)
    if len(ahead) > 1:
        takes = say("takes {first}–{last}", first=ahead[0], last=ahead[-1])
    else:
        takes = say("takes {card}", card=ahead[0]) if ahead else say("at its end")
    back_gone = back is not None and scene.tracker and back not in view.live
    trick = "" if back is None else say("trick {card}", card=back)
    spoken_trick = say("trick card {card} is gone", card=back) if back_gone else trick
    requests, fire = _requests(say, scene, view, pile), _fire(say, view, pile)
    asked = [f"{request['by']}: {request['text']}" for request in requests]
    label = say("Pile {pile}, {direction}, top card {top}", pile=pile, direction=direction, top=top)
    return {
        "letter": pile.letter,
        "name": pile.name,
        "top": top,
        "rises": pile.rises,
        "untouched": top == START_TOPS[pile],
        "direction": say("goes up") if pile.rises else say("goes down"),
        "fire": fire,
        "takes": takes,
        "back": trick,
        "backGone": back_gone,
        "requests": requests,
        "asks": _asks(say, view, pile) if scene.may_ask else [],
        "laid": [card for card, onto in scene.laid if onto == pile],
        "last": [card for card, onto in scene.last if onto == pile],
        "hinted": [
            {"order": order, "card": card} for order, (card, onto) in enumerate(scene.hinted, 1) if onto == pile
        ],
        "lit": pile in scene.lit_piles,
        "label": "; ".join(filter(None, [label, fire["label"] if fire else "", takes, spoken_trick, *asked])),
    }


def _fire(say: Translator, view: View, pile: Pile) -> Json | None:
    """A burning pile's deadline. After the last turn there is none."""
    if pile not in view.burning:
        return None
    due = pile in view.due
    if view.outcome:
        text = say("Not covered") if pile in view.outcome.burnt else ""
    else:
        text = say("Cover now!") if due else say("Cover next turn")
    return {"due": due, "text": text, "label": ", ".join(filter(None, [say("burning"), text]))}


def _requests(say: Translator, scene: Scene, view: View, pile: Pile) -> list[Json]:
    """One bubble for each strength, the stronger first."""
    bubbles = []
    for strength in (Strength.KEEP_OFF, Strength.CAREFUL):
        if seats := [seat for seat, *wish in view.requests if wish == [strength, pile]]:
            names = ", ".join(_name(say, scene, view, seat) for seat in seats)
            bubbles.append({"strength": strength.value, "text": _strength_name(say, strength), "by": names})
    return bubbles


def _asks(say: Translator, view: View, pile: Pile) -> list[Json]:
    """A pressed button withdraws its request."""
    return [
        {
            "text": _strength_name(say, strength),
            "label": _request_label(say, strength, pile),
            "strength": strength.value,
            "pressed": (stands := (view.seat, strength, pile) in view.requests),
            "value": (Strength.CLEAR if stands else strength).value,
        }
        for strength in (Strength.CAREFUL, Strength.KEEP_OFF)
    ]


def _hand(say: Translator, scene: Scene, view: View) -> list[Json]:
    """Played cards leave gaps until the turn ends, so that the hand does not move under a finger."""
    gaps = [play.card for play in scene.laid] if view.seat == view.mover else []
    return [
        _card(say, scene, view, card) if card in view.hand else {"card": card, "gap": True}
        for card in sorted({*view.hand, *gaps})
    ]


def _card(say: Translator, scene: Scene, view: View, card: int) -> Json:
    hint = next(((order, play.pile) for order, play in enumerate(scene.hinted, 1) if play.card == card), None)
    fresh, lit, unfit = card in scene.fresh, card in scene.lit_cards, not view.fits(card)
    notes = [
        say("Card {card}", card=card),
        say("a fire card") if view.rules.burns(card) else "",
        say("just drawn") if fresh else "",
        say("highlighted") if lit else "",
        say("fits no pile now") if unfit else "",
        say("step {order} of the hint, on {pile}", order=hint[0], pile=hint[1]) if hint else "",
    ]
    return {
        "card": card,
        "label": ", ".join(filter(None, notes)),
        "tag": say("no pile") if unfit else say("new") if fresh else "",
        "unfit": unfit,
        "fiery": view.rules.burns(card),
        "lit": lit,
        "hint": hint and {"order": hint[0], "pile": hint[1].name},
        "previews": [_preview(say, view, Play(card, pile), scene.tracker) for pile in PILES] if scene.playable else [],
    }


def _preview(say: Translator, view: View, play: Play, tracker: bool) -> Json:
    """What the card would do on the pile."""
    card, pile = play
    if not pile.accepts(view.tops[pile], card):
        return {"kind": "misfit", "jump": say("does not fit"), "cost": ""}
    facts = play_facts(view, play)
    count, distance = len(facts.cards), abs(card - facts.top)
    if facts.kind == PlayKind.TRICK:
        cost = say.plural("wins back {n} card", "wins back {n} cards", count)
        return {"kind": "trick", "jump": say("Backward trick!"), "cost": cost if tracker else ""}
    if not tracker:
        return {"kind": "fits", "jump": f"{'+' if pile.rises else '−'}{distance}", "cost": ""}
    cost = say.plural("skips {n} card", "skips {n} cards", count) if count else say("skips nothing")
    name = say("Jump") if facts.kind == PlayKind.JUMP else say("Small step")
    return {"kind": "fits" if count else "free", "jump": name, "cost": cost}
