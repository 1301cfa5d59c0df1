"""Copyright lines and placeholders, which can be searched for but are left out of the graphs."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from gowdb.text.model import Sentence
from gowdb.text.spelling import BOILERPLATE

_YEARS = r"(?:19|20)\d\d(?: ?[-–,] ?(?:19|20)\d\d)*"
_COMPANY = r"(?:Ltd|Inc|LLC|GmbH|AG|B\. ?V|S\. ?A|SAS|plc|IEEE|ACM)(?![a-z])"
_NAME = r"(?:Author\(s\)|author\(s\)|[A-ZÀ-Þ]\.|[A-ZÀ-Þ][\w'’/-]*+|\([A-Z]+\)|" + _YEARS + ")"
_LINKING = (
    r"(?:&|and|authors?|behalf|by|de|der|et al|exclusive|for|its|licen[cs]e|licensors|of|on|part"
    r"|the|to|trading as|under)\b"
)
_COPYRIGHT_OWNER = (
    rf"(?:(?:{_NAME}|{_LINKING}|&|(?:Ltd|Inc|Co)\.(?=,| and| on behalf))[,;]? ){{0,30}}?"
    rf"(?:{_COMPANY}\.?+(?!,| and| on behalf)|"
    rf"(?:{_NAME}|{_LINKING})(?:\.(?!,| and| on behalf)|$|(?= All rights)))"
)
"""Capitalised words up to a full stop or a company's suffix, so that no prose is taken."""
_OPENING = r"(?:^|(?<=[.!?)] )|(?<=[.!?]))"
_RESERVED = r"(?i:all rights reserved)\b\.?"
_COPYRIGHT = re.compile(
    rf"(?:(?:(?:Crown )?(?:Copyright|COPYRIGHT):? )?[©Ⓒⓒ] ?"
    rf"|{_OPENING}(?:(?:Crown )?Copyright:? (?:\([cC]\) )?|\([cC]\) ?)(?={_YEARS}))"
    rf"(?:{_YEARS}[,.]? ?(?=[A-Z]|by |the )|{_YEARS}\.?$|(?=[A-Z]))(?:{_COPYRIGHT_OWNER}|$)"
    rf"(?: ?(?:(?:Published by|Licensee) {_COPYRIGHT_OWNER}|{_RESERVED}"
    r"|This (?:is an open[- ]access article|article is an open[- ]access)(?:[^.]|\.(?! |$))*\.?))*"
    rf"|{_OPENING}{_RESERVED}(?= [A-Z]|$)"
)
_HINTS = ("©", "Ⓒ", "ⓒ", "(c)", "copyright", "rights reserved")

_ABSENT = (
    r"no (?:abstract|description|text|content|title)(?: is)?(?: available| provided| found)?"
    r"|(?:abstract|description) (?:not available|unavailable)|deleted(?: by user)?"
    r"|removed(?: by \w+)?|(?:image|video|audio|media|sticker) omitted"
)
_PLACEHOLDER = re.compile(
    rf"^(?:[\[(<](?:{_ABSENT}|blank|empty|none|null)[\])>]|#?n/a|nan|null"
    r"|no abstract(?: is)?(?: available)?|abstract (?:not available|unavailable)"
    r"|this message was deleted)\.?$"
    rf"|\[(?:{_ABSENT}|(?:citation|clarification) needed|edit|sic|redacted|music|[a-z]|note \d+)\]"
    r"|[\[(](?:applause|laughter|laughs|crosstalk|inaudible|unintelligible)[ \d:.]*[\])]"
    r"|(?<=[a-z])\(e?s\)",
    re.IGNORECASE,
)
_LONGEST_BARE_PLACEHOLDER = 30


def split_copyright(paragraph: str) -> Iterator[tuple[str, bool]]:
    """The pieces of a paragraph, and whether each is a copyright line."""
    start = 0
    lower = paragraph.lower()
    if any(hint in lower for hint in _HINTS):
        for line in _COPYRIGHT.finditer(paragraph):
            if before := paragraph[start : line.start()].strip():
                yield before, False
            yield line[0].strip(), True
            start = line.end()
    if rest := paragraph[start:].strip():
        yield rest, False


def mark(sentences: list[Sentence], paragraph: str, is_copyright: bool) -> None:
    """Tag the tokens of a paragraph's boilerplate, so that no recipe keeps them."""
    if is_copyright:
        spans = [(0, len(paragraph))]
    elif len(paragraph) <= _LONGEST_BARE_PLACEHOLDER or "[" in paragraph or "(" in paragraph:
        spans = [found.span() for found in _PLACEHOLDER.finditer(paragraph)]
    else:
        spans = []
    if not spans:
        return
    offset = 0
    for sentence in sentences:
        offset = paragraph.index(sentence.text, offset)
        for start, end in spans:
            first = bisect_left(sentence.starts, start - offset)
            for i in range(first, bisect_left(sentence.starts, end - offset)):
                sentence.tags[i] = BOILERPLATE
                if sentence.pos[i] != "PUNCT":
                    sentence.pos[i] = "X"
        offset += len(sentence.text)
