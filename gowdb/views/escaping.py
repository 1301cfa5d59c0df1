"""Users' text made harmless for a terminal or a spreadsheet."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"\s*[=+@-]|\t")


def visible(text: str) -> str:
    """Text with its control characters, other than tab and newline, written as JSON escapes."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def spreadsheet_text(text: str) -> str:
    """Text that a spreadsheet will not run: what looks like a formula gets an apostrophe."""
    return ("'" if _FORMULA.match(text) else "") + visible(text)
