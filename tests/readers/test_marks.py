"""Superscripts, in every format that has them."""

import io
import re

import docx
import pytest
from reportlab.platypus import Paragraph, SimpleDocTemplate

from tests.readers.packages import epub, opendocument

CASES = {
    "It causes stroke^1^ and asthma^2,3^.": "It causes stroke and asthma.",
    "Diet affects stroke.^12-14^ So does dust^[4]^ or smoke^a^.": (
        "Diet affects stroke. So does dust or smoke."
    ),
    "In 2019^7^ the UK^*^ acted.": "In 2019 the UK acted.",
    "On the 19^th^ day CO~2~ and H~2~O met Ca^2+^.": "On the 19th day CO2 and H2O met Ca2+.",
    "It took 5 m^2^ or 10^-3^ of it.": "It took 5 m² or 10⁻³ of it.",
}


def spelt(source, raised, lowered):
    source = re.sub(r"\^(.*?)\^", lambda match: raised % match[1], source)
    return re.sub("~(.*?)~", lambda match: lowered % match[1], source)


def as_html(source):
    return spelt(source, "<sup>%s</sup>", "<sub>%s</sub>")


def as_docx(source):
    document = docx.Document()
    paragraph = document.add_paragraph()
    for piece in re.split(r"(\^.*?\^|~.*?~)", source):
        font = paragraph.add_run(piece.strip("^~")).font
        if piece.startswith("^"):
            font.superscript = True
        elif piece.startswith("~"):
            font.subscript = True
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def as_pdf(source):
    SimpleDocTemplate(buffer := io.BytesIO()).build([Paragraph(as_html(source))])
    return buffer.getvalue()


def as_odt(source):
    style = '<style:style style:name="up"><style:text-properties style:text-position="super 58%"/>'
    text = spelt(source, '<text:span text:style-name="up">%s</text:span>', "%s")
    return opendocument(f"<text:p>{text}</text:p>", style + "</style:style>")


WRITERS = {
    "html": as_html,
    "md": lambda source: as_html(source).replace("*", r"\*"),
    "docx": as_docx,
    "pdf": as_pdf,
    "odt": as_odt,
    "epub": lambda source: epub(
        spelt(source, '<span class="up">%s</span>', "%s"), styles=".up { vertical-align: super }"
    ),
    "rtf": lambda source: r"{\rtf1 " + spelt(source, r"{\super %s}", r"{\sub %s}") + "}",
    "xml": lambda source: "<p>" + spelt(source, '<hi rend="sup">%s</hi>', "%s") + "</p>",
}


@pytest.mark.parametrize("kind", WRITERS)
def test_marks_go_and_other_superscripts_stay(load, kind):
    for source, text in CASES.items():
        assert load(f"a.{kind}", WRITERS[kind](source)).texts == {f"a.{kind}": text}


def test_links_to_notes_and_abbreviations(load):
    page = (
        'Stroke<a href="#n1">1</a>, asthma<sup><a href="#r2">2</a>,<a href="#r3">3</a></sup>and '
        'Lycra<sup>TM</sup> in figure <a href="#f">4</a>: M<sup>me</sup>, XIX<sup>e</sup>.'
    )
    text = "Stroke, asthma and Lycra TM in figure 4: Mme, XIXe."
    assert load("a.html", page).texts == {"a.html": text}
