"""Text in a CSV cell, which a spreadsheet must not take for a formula."""

LEADS = ("=", "+", "-", "@", "\t", "\r", "'")


def as_text(text: str) -> str:
    return f"'{text}" if text.lstrip(" ").startswith(LEADS) else text


def from_text(cell: str) -> str:
    return cell.removeprefix("'")
