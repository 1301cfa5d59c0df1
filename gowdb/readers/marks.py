"""Superscripts: tell citation and footnote marks from exponents, ordinals and abbreviations."""

import re

UP, DOWN = "\ufdd0", "\ufdd1"
"""What a reader puts around raised text. Unicode sets these two aside for such internal use."""

_RAISED = re.compile(f"{UP}([^{UP}{DOWN}]*){DOWN}")
_FIGURES = re.compile(r"[\d\s,;.*∗†‡§¶#()–−-]*\d[\d\s,;*∗†‡§¶#()–−-]*|[\s,*∗†‡§¶#]+|(\[.*\]\W*)+")
_LETTERS = re.compile(r"\(?([a-z]|[ivx]+|\d+)([,–-]\s?([a-z]|\d+))*\)?")
_EXPONENT = re.compile(r"[-−–]?\d+")
_BASE = re.compile(r"(?:(?<![\w'’])(?:10|\d|[a-zRα-ω])|(?<![^\W\d])(?:[cdkmnµμ]?m|ft|yd|kg|mol))\Z")
_WORD_END = re.compile(r"(?:[^\W\d]{2}[^\W\dIVXLC]|[.,;:!?)\]\"”’»])\Z")
_SUPERSCRIPTS = str.maketrans("0123456789-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")


def without_marks(text: str) -> str:
    """Drop the marks that cling to a word. m², 19th, Mme and Ca2+ stay whole."""

    def lowered(match: re.Match[str]) -> str:
        raised = match[1].strip()
        before = match.string[max(match.start() - 5, 0) : match.start()]
        after = match.string[match.end() : match.end() + 1]
        gap = " " if after.isalnum() or match[1][-1:].isspace() else ""
        if not raised:
            return match[1]
        if not before[-1:].strip():
            return raised + gap
        if _EXPONENT.fullmatch(raised) and _BASE.search(before):
            return raised.translate(_SUPERSCRIPTS) + gap
        if _FIGURES.fullmatch(raised):
            return gap
        if _WORD_END.search(before):
            return gap if _LETTERS.fullmatch(raised) else f" {raised}{gap}"
        return match[1]

    if UP not in text:
        return text
    joined = _outermost(text).replace(DOWN + UP, "").replace(f"{DOWN},{UP}", ",")
    return _RAISED.sub(lowered, joined).replace(UP, "")


def _outermost(text: str) -> str:
    """Merge superscripts inside superscripts, such as links to notes, with the one around them."""
    pieces, depth = [], 0
    for piece in re.split(f"([{UP}{DOWN}])", text):
        if (piece != UP or depth == 0) and (piece != DOWN or depth == 1):
            pieces.append(piece)
        depth = max(depth + (piece == UP) - (piece == DOWN), 0)
    return "".join(pieces)
