"""The running text of a PDF, as paragraphs, less running heads and page numbers."""

import re
from collections.abc import Iterator
from contextlib import closing
from typing import IO, Any

import pypdfium2
import pypdfium2.raw as pdfium

from gowdb import limits
from gowdb.readers.entry import Aside, Entry, TooLarge, Unreadable
from gowdb.readers.pdf_layout import Line, joined, without_margins

# PDFium puts U+FFFE in place of a hyphen and the line break after it.
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_LISTED = 10


def entries(stream: IO[bytes]) -> Iterator[Entry | Aside]:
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
    yield Entry(joined(pages))
    if scans:
        listed = ", ".join(map(str, scans[:_LISTED])) + ", ..." * (len(scans) > _LISTED)
        yield Aside(f"these pages are pictures with no text, and need OCR if scanned: {listed}")


def _pages(document: Any) -> tuple[list[list[Line]], list[int]]:
    """The lines of each page, and the numbers of the pages that have something drawn on them."""
    if len(document) > limits.PDF_PAGES:
        raise TooLarge("it", limits.PDF_PAGES, "pages")
    pages, pictured, size = [], [], 0
    for index in range(len(document)):
        with closing(document[index]) as page, closing(page.get_textpage()) as text:
            if (size := size + text.count_chars()) > limits.DOCUMENT_CHARACTERS:
                raise TooLarge("its text", limits.DOCUMENT_CHARACTERS, "characters")
            pages.append(list(_lines(page, text)))
            if any(page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE])):
                pictured.append(index + 1)
    return pages, pictured


def _lines(page: Any, text: Any) -> Iterator[Line]:
    left, bottom, right, top = page.get_bbox()
    turn = page.get_rotation()
    page_height = (right - left if turn % 180 else top - bottom) or 1

    def box(at: int) -> tuple[float, float, float, float]:
        """Left, right, foot and height of a character as displayed, from the top left corner."""
        index = pdfium.FPDFText_GetCharIndexFromTextIndex(text, at)
        index = index if index >= 0 else text.count_chars() - 1
        x0, y0, x1, y1 = text.get_charbox(index, loose=True)
        return {
            0: (x0 - left, x1 - left, top - y0, y1 - y0),
            90: (y0 - bottom, y1 - bottom, x1 - left, x1 - x0),
            180: (right - x1, right - x0, y1 - bottom, y1 - y0),
            270: (top - y1, top - y0, right - x0, x1 - x0),
        }[turn]

    content = text.get_text_range(errors="replace")
    # PDFium counts in UTF-16, so the places of characters are found in a copy that does too.
    units = re.sub("[\U00010000-\U0010ffff]", "??", content)
    for match, place in zip(_LINE.finditer(content), _LINE.finditer(units), strict=True):
        first, last = place.start(), place.start() + len(place[0].rstrip()) - 1
        boxes = [box(at) for at in (first, (first + last) // 2, last)]
        _, _, foot, size = sorted(boxes, key=lambda b: b[3])[1]
        words = re.sub("[\ufffe\x02]", "-", match[0].rstrip())
        yield Line(words, boxes[0][0], boxes[2][1], foot, size, foot / page_height)
