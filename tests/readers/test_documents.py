"""HTML, Markdown, DOCX and PDF, made here from model-written text."""

import io
from datetime import date

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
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

from gowdb.errors import UsageError
from tests.readers.packages import strict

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


PROSE = [f"On day {day} " + "the river rose past the weir, " * 5 for day in "ABCDEF"]
STORY = "".join(f"<p>{paragraph}again.</p>" for paragraph in PROSE)


def test_a_news_page_gives_its_article_and_what_it_declares(load):
    page = f"""<head><title>The flood - Gazette</title><meta name="author" content="Ann Lee">
    <meta property="article:published_time" content="2021-03-04T10:00:00Z"></head>
    <div>{LINKS}</div><div id="consent-popup"><p>We use cookies.</p></div>
    <header><h1>The flood</h1></header><div class="post"><h2>The flood</h2>{STORY}
    <figure><figcaption>The weir in May</figcaption></figure><div class="promo">View photos</div>
    <ul><li>Rye</ul><table><tr class="header"><th>Flour<tr><td><a href="/b">Bran</a></table></div>
    <div id="comments"><p>Leave a reply.</p></div><p>© 2024 Gazette</p>"""
    result = load("a.html", page)
    [record] = result.records
    story = [paragraph + "again." for paragraph in PROSE]
    assert record.text.split("\n\n") == ["The flood", *story, "Rye", "Flour", "Bran"]
    assert record.metadata == {"title": "The flood", "author": "Ann Lee", "date": date(2021, 3, 4)}
    assert "surrounds the article" in result.notices[0][0]


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (
            '<div id="onetrust-consent-sdk"><p>We use cookies to show you adverts.</p></div>'
            '<article><h1>Pool</h1><p>It shuts.</p></article><div id="comments"><p>Reply.</div>',
            "Pool\n\nIt shuts.",
        ),
        (
            "<header><h1>Pool</h1><p>Swimmers protest.</header><main><p>It shuts.</main>",
            "Pool\n\nSwimmers protest.\n\nIt shuts.",
        ),
        ('<ul><li><a href="/a">How the mill was built</a></ul>', "How the mill was built"),
        ('<p>Ask first.<div id="consent">They signed.</div>', "Ask first.\n\nThey signed."),
    ],
    ids=["banners", "headline", "links", "no banner"],
)
def test_a_short_page(load, page, text):
    assert load("a.html", page).texts == {"a.html": text}


def test_no_date_is_made_up(load):
    page = f"""<meta name="copyright" content="2019 Gazette">{STORY}
    <p class="date">Founded on 28 February 1998.<footer>© 2020 Gazette</footer>"""
    assert load("a.html", page).metadata == {"a.html": {}}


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


def test_docx_leaves_out_what_a_reader_does_not_see(load):
    document = docx.Document()
    style = document.styles.add_style("toc 1", WD_STYLE_TYPE.PARAGRAPH)
    style.style_id = "Verzeichnis1"
    document.add_paragraph("Die Mühle\t3", style)
    paragraph = document.add_paragraph("The wheel ")
    paragraph.add_run("secretly ").font.hidden = True
    deleted_break = f"<w:pPr {nsdecls('w')}><w:rPr><w:del/></w:rPr></w:pPr>"
    paragraph._p.insert(0, parse_xml(deleted_break))
    paragraph = document.add_paragraph("turns in ")
    for part in [
        "<w:sdt {}><w:sdtPr><w:showingPlcHdr/></w:sdtPr>"
        "<w:sdtContent><w:r><w:t>Click here.</w:t></w:r></w:sdtContent></w:sdt>",
        "<w:r {}><w:ruby><w:rt><w:r><w:t>とうきょう</w:t></w:r></w:rt>"
        "<w:rubyBase><w:r><w:t>東京</w:t></w:r></w:rubyBase></w:ruby></w:r>",
    ]:
        paragraph._p.append(parse_xml(part.format(nsdecls("w"))))
    document.save(buffer := io.BytesIO())
    for content in (buffer.getvalue(), strict(buffer.getvalue())):
        assert load("a.docx", content).texts == {"a.docx": "The wheel turns in 東京"}


def test_a_part_of_a_docx_in_another_format_is_reported(load):
    document = docx.Document()
    document.add_paragraph("One.")._p.addnext(parse_xml(f"<w:altChunk {nsdecls('w')}/>"))
    document.save(buffer := io.BytesIO())
    result = load("a.docx", buffer.getvalue())
    assert (result.texts, result.skipped) == ({"a.docx": "One."}, [("unreadable", "a.docx")])


def test_an_encoding_cannot_apply_to_docx(load):
    docx.Document().save(buffer := io.BytesIO())
    with pytest.raises(UsageError, match="`encoding` cannot apply"):
        load("a.docx", buffer.getvalue(), encoding="cp1252")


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
