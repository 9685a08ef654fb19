"""Numbers as a reader wants them."""


def number(value: float, digits: int = 3) -> str:
    """To `digits` significant figures, but never dropping digits before the point."""
    text = f"{value:,.0f}" if 10**digits <= abs(value) + 0.5 < 1e12 else f"{value + 0.0:.{digits}g}"
    return "−" + text[1:] if text.startswith("-") else text


def percent(share: float) -> str:
    """To one decimal place. Only a perfect score reads as 100%."""
    return f"{min(100 * share, 99.9):.1f}%" if share < 1 else "100%"


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"
