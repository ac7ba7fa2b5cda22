"""The browser's storage as a value. Tabs share the real one, so a text is replaced only if it is what we last saw."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

Trouble: TypeAlias = Literal["", "blocked", "full"]


class Order(NamedTuple):
    """Replace `was` by `text`. None stands for no text at all."""

    key: str
    was: str | None
    text: str | None


@dataclass(frozen=True)
class Report:
    """What the browser holds: under every watched key if `whole`, else under some. It did not carry out `refused`."""

    texts: Mapping[str, str | None] = field(default_factory=dict)
    refused: tuple[Order, ...] = ()
    trouble: Trouble = ""
    whole: bool = False

    @classmethod
    def read(cls, message: Mapping[str, Any]) -> "Report":
        """Whatever is of the wrong kind counts as missing."""
        texts, refused, trouble = map(message.get, ("texts", "refused", "trouble"))
        orders = []
        for order in refused if isinstance(refused, list) else ():
            match order:
                case [str(key), str() | None as was, str() | None as text]:
                    orders.append(Order(key, was, text))
        held = texts.items() if isinstance(texts, dict) else ()
        return cls(
            {key: text for key, text in held if isinstance(text, str | None)},
            tuple(orders),
            trouble if trouble in ("blocked", "full") else "",
            message.get("whole") is True,
        )


@dataclass(frozen=True)
class Storage:
    """The watched texts by key. In `trouble` they last only as long as the page."""

    texts: Mapping[str, str] = field(default_factory=dict, repr=False)
    loaded: bool = False
    trouble: Trouble = ""

    def changed(self, changes: Mapping[str, str | None]) -> "Storage":
        """None removes a key."""
        return replace(self, texts={key: text for key, text in {**self.texts, **changes}.items() if text is not None})

    def told(self, report: Report) -> "Storage":
        return replace(self.changed(report.texts), loaded=self.loaded or report.whole, trouble=report.trouble)

    def orders_since(self, before: "Storage") -> list[Order]:
        """Removals come last: the browser skips them if a text that takes their place could not be written."""
        keys = () if self.texts is before.texts else {**self.texts, **before.texts}
        orders = (Order(key, before.texts.get(key), self.texts.get(key)) for key in keys)
        return [order for order in orders if order.was != order.text]
