"""Words as HTML. Every string is escaped unless it is already `Markup`."""

from collections.abc import Iterable

from markupsafe import Markup, escape


def tag(selector: str, *children: object, **attributes: object) -> Markup:
    """`tag("p.quiet", text, data_x=1)`. A child may be an iterable of children.

    A child that is empty, false or zero, and an attribute that is None, are left out.
    """
    name, *classes = selector.split(".")
    named = {"class": " ".join(filter(None, classes)) or None, **attributes}
    written = Markup().join(
        Markup(' {}="{}"').format(key.replace("_", "-"), str(value).lower() if isinstance(value, bool) else value)
        for key, value in named.items()
        if value is not None
    )
    if name == "input":
        return Markup("<input{}>").format(written)
    return Markup("<{0}{1}>{2}</{0}>").format(name, written, _joined(children))


def _joined(content: object) -> Markup:
    if isinstance(content, Iterable) and not isinstance(content, str):
        return Markup().join(map(_joined, content))
    return escape(content or "")
