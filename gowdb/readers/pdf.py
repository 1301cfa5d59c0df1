"""The running text of a PDF, as paragraphs, without running heads and page numbers.

pdfminer.six is slower, and its paragraphs break at every column and page, and not at every indent.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from dataclasses import replace
from typing import IO, Any

import pypdfium2
import pypdfium2.raw as pdfium

from gowdb.readers import limits
from gowdb.readers.entry import Entry, NoText, TooLarge, Unreadable
from gowdb.readers.pdf_layout import Line, merge_fragments, to_paragraphs, without_margins
from gowdb.readers.superscripts import LOWER, RAISE, without_note_marks

# PDFium puts U+FFFE in place of a hyphen and the line break after it.
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_MAY_BE_RAISED = re.compile(
    r"[\d*∗†‡§¶]|(?<=\d)[,+\])–−-]|[\[(–−-](?=\d)|(?<=[^\W\d]{3}|..[.,])[a-h](?![\w'’])"
)
_LISTED = 10


def entries(stream: IO[bytes]) -> Iterator[Entry | NoText]:
    try:
        document = pypdfium2.PdfDocument(stream.read())
    except pypdfium2.PdfiumError as error:
        if error.err_code == pdfium.FPDF_ERR_PASSWORD:
            raise Unreadable("it needs a password") from error
        raise
    with closing(document):
        pages, pictured = _pages(document)
    pages = without_margins(pages)
    scans = [number for number in pictured if not pages[number - 1]]
    if scans and not any(pages):
        raise Unreadable("it is a scan with no text; run it through OCR first")
    yield Entry(without_note_marks(to_paragraphs(pages)))
    if scans:
        listed = ", ".join(map(str, scans[:_LISTED]))
        if len(scans) > _LISTED:
            listed += ", ..."
        yield NoText(f"these pages are pictures with no text, and need OCR if scanned: {listed}")


def _pages(document: Any) -> tuple[list[list[Line]], list[int]]:
    """The lines of each page, and the numbers of the pages that have a picture."""
    if len(document) > limits.PDF_PAGES:
        raise TooLarge("it", limits.PDF_PAGES, "pages")
    pages, pictured, size = [], [], 0
    for index in range(len(document)):
        with closing(document[index]) as page, closing(_upright_text(page)) as text:
            size += text.count_chars()
            if size > limits.DOCUMENT_CHARACTERS:
                raise TooLarge("its text", limits.DOCUMENT_CHARACTERS, "characters")
            pages.append(merge_fragments(_lines(page, text)))
            if any(page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE])):
                pictured.append(index + 1)
    return pages, pictured


def _upright_text(page: Any) -> Any:
    """Turn a page whose text is sideways: PDFium finds lines only across the page as displayed."""
    text = page.get_textpage()
    turns: Counter[int] = Counter()
    for index in range(0, text.count_chars(), 1 + text.count_chars() // 20):
        matrix = pdfium.FS_MATRIX()
        if not pdfium.FPDFText_IsGenerated(text, index):
            pdfium.FPDFText_GetMatrix(text, index, matrix)
            turns[round(math.degrees(math.atan2(matrix.b, matrix.a)) / 90) % 4 * 90] += 1
    if turns and ((turn := turns.most_common(1)[0][0]) - page.get_rotation()) % 180:
        text.close()
        page.set_rotation(turn)
        return page.get_textpage()
    return text


def _lines(page: Any, text: Any) -> Iterator[Line]:
    left, bottom, right, top = page.get_bbox()
    turn = page.get_rotation()
    page_height = (right - left if turn % 180 else top - bottom) or 1

    def shown(x: float, y: float) -> tuple[float, float]:
        """A point as displayed, from the top left corner of the page."""
        return {
            0: (x - left, top - y),
            90: (y - bottom, x - left),
            180: (right - x, y - bottom),
            270: (top - y, right - x),
        }[turn]

    def character(at: int) -> Line:
        """Where one character stands, and its size in points."""
        index = pdfium.FPDFText_GetCharIndexFromTextIndex(text, at)
        index = index if index >= 0 else text.count_chars() - 1
        x, y, matrix, box = c_double(), c_double(), pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        pdfium.FPDFText_GetCharOrigin(text, index, x, y)
        pdfium.FPDFText_GetMatrix(text, index, matrix)
        pdfium.FPDFText_GetLooseCharBox(text, index, box)
        size = abs(pdfium.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
        start, baseline = shown(x.value, y.value)
        end = max(shown(box.left, box.top)[0], shown(box.right, box.bottom)[0])
        return Line("", start, end, baseline, size, baseline / page_height)

    content = text.get_text_range(errors="replace")
    # PDFium counts in UTF-16, so the places of characters are found in a copy that does too.
    units = re.sub("[\U00010000-\U0010ffff]", "??", content)
    for match, place in zip(_LINE.finditer(content), _LINE.finditer(units), strict=True):
        first, last = place.start(), place.start() + len(place[0].rstrip()) - 1
        samples = [character(first + (last - first) * n // 4) for n in range(5)]
        usual = sorted(samples, key=lambda sample: sample.size)[3]  # no drop cap or mark
        letters = list(re.sub("[\ufffe\x02]", "-", match[0].rstrip()))
        candidates = zip(*map(_MAY_BE_RAISED.finditer, (match[0], place[0])), strict=False)
        for mark, unit in candidates:
            if character(first + unit.start()).is_raised_beside(usual):
                letters[mark.start()] = RAISE + mark[0] + LOWER
        yield replace(usual, text="".join(letters), left=samples[0].left, right=samples[-1].right)
