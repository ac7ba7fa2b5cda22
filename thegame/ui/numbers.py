"""Numbers as they come from an address or a field."""


def whole_number(text: str, most_digits: int = 9) -> int | None:
    """None for anything but plain digits."""
    digits = text.strip()
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) <= most_digits else None
