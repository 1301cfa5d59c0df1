"""Find a PDF's paragraphs, running heads and page numbers from the positions of its lines."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from gowdb.readers.superscripts import LOWER, RAISE

_ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
_PAGE_NUMBER = re.compile(
    rf"[-–—\[(|\s]*(?:page|p\.)?\s*(?:\d{{1,3}}|{_ROMAN})\s*(?:(?:/|of|sur)\s*\d+)?[-–—\])|\s]*",
    re.IGNORECASE,
)
_ITEM = re.compile(r"[•◦▪●■‣\x7f\uf0b7\uf0a7]\s*|(?:[-*]|\(?\d{1,2}[.)]|\(?[a-z]\))\s+(?=[A-Z])")
_ENDS_SENTENCE = re.compile(r"[.!?:…][\"'”’»)\s]*$")
_MARGIN = 0.15
"""The share of a page's height, at its top and at its foot, in which running heads can stand."""
_RIM = 0.07
"""The part of that where no body text stands."""
_MARGIN_LINES = 4


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    text: str
    left: float
    right: float
    baseline: float
    """In points from the top of the page."""
    size: float
    depth: float
    """The baseline as a share of the page's height."""

    def is_raised_beside(self, other: "Line") -> bool:
        return self.size < 0.9 * other.size and self.baseline < other.baseline - 0.15 * other.size


def merge_fragments(pieces: Iterable[Line]) -> list[Line]:
    """The lines of a page. PDFium gives many in pieces, cut where a superscript starts or ends."""
    lines: list[Line] = []
    for piece in pieces:
        last = lines[-1] if lines else piece
        main = max(last, piece, key=lambda line: line.size)
        gap, step = (
            (piece.left - last.right) / (main.size or 1),
            abs(piece.baseline - last.baseline),
        )
        if lines and -1 < gap < 1 and step < 0.7 * main.size:
            both = (last, piece)
            texts = (RAISE + p.text + LOWER if p.is_raised_beside(main) else p.text for p in both)
            text = (" " if gap > 0.15 else "").join(texts)
            lines[-1] = replace(main, text=text, left=last.left, right=piece.right)
        else:
            lines.append(piece)
    return lines


def _body_size(pages: list[list[Line]]) -> float:
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page:
            sizes[round(line.size, 1)] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def _leading(pages: list[list[Line]]) -> float:
    """The usual step between the lines of a paragraph, as a multiple of their size."""
    steps = Counter(
        round((below.baseline - above.baseline) / above.size, 1)
        for page in pages
        for above, below in pairwise(page)
        if 0 < 0.7 * above.size < below.baseline - above.baseline < 2.6 * above.size
        and below.text[0].islower()
    )
    return max(steps, key=lambda step: (steps[step], -step), default=1.2)


def _at_the_edges(page: list[Line], leading: float, gap: float) -> list[Line]:
    """The lines near the top and the foot that stand `gap` lines or more from the body."""
    found: list[Line] = []
    for edge in (0, 1):  # the depths of the page's top and bottom
        inwards = sorted(page, key=lambda line: line.baseline, reverse=bool(edge))
        count = 0
        for at, line in enumerate(inwards[:_MARGIN_LINES]):
            distance = abs(line.depth - edge)
            if distance > _MARGIN * (2 if _PAGE_NUMBER.fullmatch(line.text) else 1):
                break
            step = (
                abs(inwards[at + 1].baseline - line.baseline) if at + 1 < len(inwards) else math.inf
            )
            if distance < _RIM or step > gap * leading * line.size:
                count = at + 1
        found += inwards[:count]
    return found


def _recurring(edges: list[list[Line]], least: float) -> Iterator[Line]:
    """The lines that stand at one height, figures aside, on at least so many pages."""
    keys = {
        line: (
            re.sub(rf"\d+|\b{_ROMAN}\b", "", line.text.casefold()).strip(),
            round(line.baseline / 4),
        )
        for page in edges
        for line in page
    }
    pages = Counter(key for page in edges for key in {keys[line] for line in page})
    for line, (words, height) in keys.items():
        if sum(pages[words, height + near] for near in (-1, 0, 1)) >= least:
            yield line


def without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop page numbers and running heads. The nearer the body, the more often one must recur."""
    leading, body_size = _leading(pages), _body_size(pages)

    def may_go(line: Line) -> bool:
        is_heading = line.size > 1.15 * body_size
        is_prose = line.size >= body_size - 0.1 and line.text.endswith(".")
        return min(line.depth, 1 - line.depth) < _RIM or not (is_heading or is_prose)

    near, far = (
        [list(filter(may_go, _at_the_edges(page, leading, gap))) for page in pages]
        for gap in (1.3, 2.1)
    )
    dropped = {*_recurring(near, max(3, len(pages) / 3)), *_recurring(far, 2)}
    dropped |= {line for page in near for line in page if _PAGE_NUMBER.fullmatch(line.text)}
    return [[line for line in page if line not in dropped] for page in pages]


def to_paragraphs(pages: list[list[Line]]) -> str:
    """The lines, with a blank line between paragraphs. One may run on to the next page."""
    leading = _leading(pages)
    lines = [line for page in pages for line in page]
    firsts = {page[0] for page in pages if page}
    pieces = []
    for at, line in enumerate(lines):
        if at:
            widest = max(near.right - near.left for near in lines[max(at - 4, 0) : at + 3])
            is_new = _starts_paragraph(lines[at - 1], line, leading, widest, line in firsts)
            pieces.append("\n\n" if is_new else "\n")
        pieces.append(line.text)
    return "".join(pieces)


def _starts_paragraph(
    above: Line, below: Line, leading: float, widest: float, new_page: bool
) -> bool:
    size = max(above.size, below.size)
    ended = _ENDS_SENTENCE.search(above.text[-10:])
    if _ITEM.match(below.text):
        return True
    if below.text[0].islower() and not ended and abs(above.size - below.size) < 0.25 * size:
        return False
    step = below.baseline - above.baseline
    same_column = not new_page and step > -size
    if abs(above.size - below.size) > 0.15 * size or (same_column and step > 1.25 * leading * size):
        return True
    if ended and (not same_column or below.left - above.left > 0.7 * size):
        return True
    # A line that stops short, with room to spare for the next word, ends a paragraph or heading.
    word = (below.right - below.left) * len(below.text.split()[0]) / len(below.text)
    return above.right - above.left + word < (0.9 if ended else 0.7) * widest
