"""Cut raw text into paragraphs of one line each, undoing line wrapping and hyphenation."""

import re
from collections.abc import Container, Iterator

from gowdb.parsing.lines import unwrapped
from gowdb.text.spelling import SUPERSCRIPTS, normalize

LONGEST = 10_000
"""Characters. A longer paragraph is parsed in pieces, which bounds the parser's memory."""

_LINE_END = re.compile(r"\r\n?|[\v\u2028]")
_BREAK = re.compile(r"\n\s*\n|[\f\u2029]|\n[ \t]*(?=(?:[-*•◦▪]|\d{1,2}[.)])[ \t]+\S)")
_HYPHEN_AT_LINE_END = re.compile(r"\b([^\W\d_]+)-[ \t]*\n[ \t]*([^\W\d_]+)")
_ZERO_WIDTH = "\u200b\u2060\ufeff"
_ZERO_WIDTH_SPACE = re.compile(rf"\b([^\W\d_]+)[{_ZERO_WIDTH}]+(?=([^\W\d_]+))")
_CITED_SENTENCE = re.compile(
    rf"[.!?](?<![A-Z]\.)(?<! al\.)[\"”]?"
    rf"(?:(?:\[[^\[\]]{{1,20}}\])++|[{SUPERSCRIPTS}][{SUPERSCRIPTS},]*+)(?= ?[A-Z])"
)
"""The end of a sentence that has a citation mark after its stop, which the parser would miss."""
_WORDS = re.compile(r"\w+(?:-\w+)*")
_LAST_SENTENCE_END = re.compile(r".*(?:[^\W\dA-Z]{3}[.!?][\"”')]? (?=[A-Z\"“])|[。！？])")
_LAST_SPACE = re.compile(r".* |[^ ]* ?")


def paragraphs(text: str, dictionary: Container[str], connectives: Container[str]) -> Iterator[str]:
    """The paragraphs and list items of a text, with single spaces between their words."""
    if any(space in text for space in _ZERO_WIDTH):
        text = _reveal_spaces(text, dictionary)
    text = _LINE_END.sub("\n", normalize(text))
    if re.search(r"-[ \t]*\n", text):
        text = _dehyphenate(text, dictionary)
    for block in _BREAK.split(text):
        for lines in unwrapped(block.split("\n"), connectives):
            paragraph = " ".join(" ".join(lines).split())
            for part in _CITED_SENTENCE.sub("\\g<0>\n", paragraph).split("\n"):
                yield from _split_long(part.strip())


def _reveal_spaces(text: str, dictionary: Container[str]) -> str:
    """Make a zero-width space a real one where it stands between two words."""

    def mend(match: re.Match[str]) -> str:
        left, right = match[1].lower(), match[2].lower()
        are_two_words = (
            left in dictionary and right in dictionary and left + right not in dictionary
        )
        return match[1] + " " if are_two_words else match[1]

    return _ZERO_WIDTH_SPACE.sub(mend, text)


def _dehyphenate(text: str, dictionary: Container[str]) -> str:
    """Mend `har-⏎bour` but keep the hyphen of `well-⏎known`, as the text spells them elsewhere."""
    used = set(_WORDS.findall(text.lower()))

    def mend(match: re.Match[str]) -> str:
        left, right = match[1].lower(), match[2].lower()
        if f"{left}-{right}" in used or (match[2][0].isupper() and not match[1].isupper()):
            hyphenated = True
        elif left + right in used or left + right in dictionary:
            hyphenated = False
        else:
            hyphenated = all(len(half) > 3 and half in dictionary for half in (left, right))
        return f"{match[1]}-{match[2]}" if hyphenated else match[1] + match[2]

    return _HYPHEN_AT_LINE_END.sub(mend, text)


def _split_long(paragraph: str) -> Iterator[str]:
    """Pieces of at most LONGEST characters, cut after a sentence if possible, else at a space."""
    start = 0
    while len(paragraph) - start > LONGEST:
        end = start + LONGEST
        cut = _LAST_SENTENCE_END.match(paragraph, start, end)
        cut = cut or _LAST_SPACE.match(paragraph, start, end)
        assert cut is not None
        yield paragraph[start : cut.end()].rstrip()
        start = cut.end() + 1 if paragraph.startswith(" ", cut.end()) else cut.end()
    if start < len(paragraph):
        yield paragraph[start:]
