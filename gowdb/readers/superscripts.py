"""Superscripts: tell citation and footnote marks from exponents, ordinals and abbreviations."""

import re

RAISE, LOWER = "\ufdd0", "\ufdd1"
"""What a reader puts around raised text. Unicode sets these two aside for such internal use."""

_RAISED = re.compile(f"{RAISE}([^{RAISE}{LOWER}]*){LOWER}")
_FIGURES = re.compile(r"[\d\s,;.*∗†‡§¶#()–−-]*\d[\d\s,;*∗†‡§¶#()–−-]*|[\s,*∗†‡§¶#]+|(\[.*\]\W*)+")
_LETTERS = re.compile(r"\(?([a-z]|[ivx]+|\d+)([,–-]\s?([a-z]|\d+))*\)?")
_EXPONENT = re.compile(r"[-−–]?\d+")
_BASE = re.compile(r"(?:(?<![\w'’])(?:10|\d|[a-zRα-ω])|(?<![^\W\d])(?:[cdkmnµμ]?m|ft|yd|kg|mol))\Z")
_WORD_END = re.compile(r"(?:[^\W\d]{2}[^\W\dIVXLC]|[.,;:!?)\]\"”’»])\Z")
_SUPERSCRIPTS = str.maketrans("0123456789-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")


def without_note_marks(text: str) -> str:
    """Drop the raised marks of notes and citations. m², 19th, Mme and Ca2+ are kept."""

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

    if RAISE not in text:
        return text
    merged = _outermost(text).replace(LOWER + RAISE, "").replace(f"{LOWER},{RAISE}", ",")
    return _RAISED.sub(lowered, merged).replace(RAISE, "")


def _outermost(text: str) -> str:
    """Merge superscripts inside superscripts, such as links to notes, with the one around them."""
    pieces, depth = [], 0
    for piece in re.split(f"([{RAISE}{LOWER}])", text):
        if (piece != RAISE or depth == 0) and (piece != LOWER or depth == 1):
            pieces.append(piece)
        if piece == RAISE:
            depth += 1
        elif piece == LOWER and depth:
            depth -= 1
    return "".join(pieces)
