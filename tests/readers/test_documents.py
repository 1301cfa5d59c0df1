"""HTML, Markdown, DOCX and PDF, made here from model-written text."""

import io
from datetime import date

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

ARTICLE = """<h1>The old mill</h1><p>The wheel <b>turn</b>s by the <a href="/weir">weir</a>
&amp; grinds wheat.<!-- draft --></p><ul><li>Rye<li>Spelt</ul><script>track()</script>
<p hidden>Secret</p><table><tr><td>Flour<td>Bran</table>"""
ARTICLE_TEXT = (
    "The old mill\n\nThe wheel turns by the weir & grinds wheat.\n\nRye\n\nSpelt\n\nFlour\n\nBran"
)
LINKS = '<a href="/">Home</a> | <a href="/shop">Shop</a> | <a href="/about">About us</a>'


@pytest.mark.parametrize(
    "page",
    [
        ARTICLE,
        f"<title>Site</title><div>Welcome back</div><main>{ARTICLE}</main><p>Legal notice",
        f"<header><h1>Site</h1></header><nav>{LINKS}</nav>{ARTICLE}<footer>© Site</footer>",
        f'<div class="cookie-banner">We use cookies</div>{ARTICLE}<div id="footer">© Site</div>',
        f"<table><tr><td>{LINKS}</td><td>{ARTICLE}</td></tr></table>",
        f'<body class="sidebar"><div class="menu"><form>{ARTICLE}</form></div></body>',
        f"<html><body></body></html>{ARTICLE}",
        f"<header>{LINKS}" + ARTICLE.replace("</h1>", "</h1></header>"),
        "<div>" * 500 + ARTICLE,
    ],
    ids=["bare", "main", "landmarks", "names", "links", "wrapper", "late", "title", "deep"],
)
def test_a_page_gives_its_content_without_menus(load, page):
    assert load("a.html", page).texts == {"a.html": ARTICLE_TEXT}


def test_a_page_in_the_encoding_that_it_declares(load):
    page = '<meta charset="windows-1251"><p>Мельница</p>'
    for codec in ("cp1251", "utf-8"):
        assert load("a.html", page.encode(codec)).texts == {"a.html": "Мельница"}


def test_a_page_too_deep_to_read_whole_is_reported(load):
    assert load("a.html", "One." + "<div>" * 5000 + "Two.").skipped == [("unreadable", "a.html")]


def test_markdown(load):
    source = (
        "---\ndate: 2024-02-01\ntags: [mills, rivers]\n---\n# The *old* mill\n"
        "It has a [wheel](wheel.md) and a <title> tag.\n\n- Rye\n- Spelt\n\n"
        "```\nx = 1\n```\n\n| a | b |\n|---|---|\n| Flour | Bran |\n"
    )
    [record] = load("a.md", source).records
    assert record.text.split("\n\n") == [
        *("The old mill", "It has a wheel and a <title> tag."),
        *("Rye", "Spelt", "a", "b", "Flour", "Bran"),
    ]
    assert record.metadata == {"date": date(2024, 2, 1), "tags": ["mills", "rivers"]}


def test_text_between_rules_is_not_front_matter(load):
    assert load("a.md", "---\nThe mill\n---\nIt turns.").texts == {"a.md": "The mill\n\nIt turns."}


def test_docx(load):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_heading("The old mill")
    paragraph = document.add_paragraph("The wheel ")
    for change in [
        "<w:del {}><w:r><w:delText>stops</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>turns.</w:t></w:r></w:ins>",
    ]:
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    row = document.add_table(1, 2).rows[0]
    row.cells[0].merge(row.cells[1]).text = "Flour"
    document.add_paragraph("Rye", style="List Bullet")
    note = "<w:footnote><w:p><w:r><w:t>A note.</w:t></w:r></w:p></w:footnote>"
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(buffer := io.BytesIO())
    assert load("a.docx", buffer.getvalue()).texts == {
        "a.docx": "The old mill\n\nThe wheel turns.\n\nFlour\n\nRye\n\nA note."
    }


def flowing_pdf(paragraphs, columns, indented):
    def margins(canvas, document):
        canvas.setFont("Helvetica", 9)
        canvas.drawString(72, 800, "River Survey" if document.page % 2 else "County Council")
        canvas.drawString(280, 40, f"Page {document.page} of 9")

    styles = getSampleStyleSheet()
    body = styles["BodyText"].clone("body", firstLineIndent=18 * indented)
    body.spaceBefore = 0 if indented else 6
    width = 450 / columns
    frames = [Frame(72 + width * n, 72, width, 700) for n in range(columns)]
    template = PageTemplate(frames=frames, onPage=margins)
    story = [Paragraph(p, body if p.endswith(".") else styles["Heading2"]) for p in paragraphs]
    BaseDocTemplate(buffer := io.BytesIO(), pageTemplates=[template]).build(story)
    return buffer.getvalue()


@pytest.mark.parametrize("indented", [False, True])
@pytest.mark.parametrize("columns", [1, 2])
def test_a_pdf_gives_its_paragraphs_without_running_heads(load, columns, indented):
    clause = "the river rose past the weir and the miller opened the sluice, "
    paragraphs = []
    for n in range(1, 46):
        paragraphs += [f"Chapter {n}"] * (n % 5 == 1) + [f"On day {n} {clause * (3 + n % 9)}again."]
    [text] = load("a.pdf", flowing_pdf(paragraphs, columns, indented)).texts.values()
    assert [" ".join(paragraph.split()) for paragraph in text.split("\n\n")] == paragraphs


def drawn_pdf(*pages, **options):
    """Each page is a list of (height, text); a text of None is a picture."""
    canvas = Canvas(buffer := io.BytesIO(), **options)
    for page in pages:
        for height, text in page:
            if text is None:
                canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 50, height, 500, 700)
            else:
                canvas.drawString(72, height, text)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def test_a_pdf_keeps_hyphenated_line_ends_and_body_lines_that_recur(load):
    body = [(760, "The har-"), (746, "bour office opens."), (732, "It keeps 12"), (718, "books.")]
    pages = [[(800, "Harbour Report"), *body, (40, f"- {n} -")] for n in (1, 2)]
    [text] = load("a.pdf", drawn_pdf(*pages)).texts.values()
    assert text.count("har-\nbour office opens.") == 2
    assert text.split() == " ".join(line for _, line in body * 2).split()


def test_a_running_head_close_to_the_body(load):
    bodies = ["The wheel turns.", "The river rises.", "The sluice opens."]
    pages = [[(770, "Mill Report"), (746, body)] for body in bodies]
    assert load("a.pdf", drawn_pdf(*pages)).texts == {"a.pdf": "\n\n".join(bodies)}


@pytest.mark.parametrize(("text_turn", "page_turn"), [(0, 90), (90, 90), (90, 0), (270, 270)])
def test_a_turned_page(load, text_turn, page_turn):
    canvas = Canvas(buffer := io.BytesIO(), pagesize=(600, 600))
    canvas.setPageRotation(page_turn)
    canvas.translate(300, 300)
    canvas.rotate(text_turn)
    for height, line in [(0, "The river rose and the"), (-14, "miller woke."), (-280, "7")]:
        canvas.drawString(0, height, line)
    canvas.save()
    assert load("a.pdf", buffer.getvalue()).texts == {
        "a.pdf": "The river rose and the\nmiller woke."
    }


def test_a_scan_is_reported(load):
    result = load("a.pdf", drawn_pdf([(60, None), (30, "1")], [(60, None), (30, "2")]))
    assert result.skipped == [("unreadable", "a.pdf")]
    assert "OCR" in result.reasons


def test_scanned_pages_among_others_are_named(load):
    result = load("a.pdf", drawn_pdf([(700, "The mill turns.")], [(60, None)]))
    assert result.texts == {"a.pdf": "The mill turns."}
    assert result.reasons.endswith("OCR if scanned: 2")


def test_a_locked_pdf_is_reported(load):
    assert "password" in load("a.pdf", drawn_pdf([(700, "One.")], encrypt="sesame")).reasons
