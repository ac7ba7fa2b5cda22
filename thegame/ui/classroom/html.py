"""Small pieces of the classroom's HTML."""

from collections.abc import Collection, Iterable, Sequence
from typing import Final, NamedTuple

from markupsafe import Markup

from thegame.language import Translator
from thegame.language.markup import tag

FORWARD_KEYS: Final = "ArrowRight ArrowDown PageDown"
BACK_KEYS: Final = "ArrowLeft ArrowUp PageUp"


def button(
    label: object, action: str, value: object = None, *, css: str = "", enabled: bool = True, **more: object
) -> Markup:
    return tag(
        f"button.tg-button.{css}",
        label,
        type="button",
        data_action=action,
        data_value=value,
        aria_disabled=not enabled,
        **more,
    )


def link(label: str, href: str, css: str = "", **more: object) -> Markup:
    return tag(f"a.tg-button.{css}", label, href=href, **more)


def form(say: Translator, action: str, fields: Iterable[tuple[str, str]], css: str = "") -> Markup:
    """Labelled fields, which are sent together whenever one of them changes."""
    inputs = (
        tag("label", tag("span", label), tag("input.tg-field", value=text, name=index, autocomplete="off"))
        for index, (label, text) in enumerate(fields)
    )
    return tag(f"form.{css}", *inputs, tag("button.tg-button", say("Save")), data_action=action, data_eager=True)


def dialog(say: Translator, title: str, *children: object) -> Markup:
    close = button("×", "dismiss", css="close", aria_label=say("Close"))
    return tag("dialog", close, tag("h2", title), *children, aria_label=title)


def alert(message: str) -> Markup:
    return tag("p.tg-notice.error", message, role="alert") if message else Markup()


def cards(numbers: Sequence[int], lit: Collection[int] = ()) -> Markup:
    """Cards on the felt. Those that matter are raised and ringed."""
    faces = (tag("li.lit" if number in lit else "li", str(number)) for number in numbers)
    return tag("ul.cards.many" if len(numbers) > 12 else "ul.cards", *faces)


class Choice(NamedTuple):
    label: object
    votes: int
    chosen: bool = False
    verdict: str = ""
    right: bool = False


def choices(say: Translator, options: Sequence[Choice]) -> Markup:
    """Options to vote on, each filled by its share of the votes."""
    total = sum(option.votes for option in options)
    buttons = (
        tag(
            "button.choice.right" if option.right else "button.choice",
            tag("b", "✓ " if option.right else "", option.label),
            total and tag("span.votes", say.plural("{n} vote", "{n} votes", option.votes)),
            option.verdict and tag("span.verdict", option.verdict),
            type="button",
            data_action="choose",
            data_value=index,
            aria_pressed=option.chosen,
            style=f"--share:{option.votes / max(total, 1):.0%}",
        )
        for index, option in enumerate(options)
    )
    return tag("div.choices", *buttons)
