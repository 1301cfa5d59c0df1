"""ODT, RTF, EPUB, XML and subtitles, made here from model-written text."""

from tests.readers.packages import epub, opendocument


def test_odt(load):
    body = """<office:text><text:tracked-changes><text:p>Cut.</text:p></text:tracked-changes>
    <text:table-of-content><text:p>The mill 1</text:p></text:table-of-content>
    <text:h>The mill</text:h><text:p>The<text:s/>wheel<text:note><text:note-citation>1
    </text:note-citation><text:note-body><text:p>A note.</text:p></text:note-body></text:note>
    <office:annotation><text:p>Check.</text:p></office:annotation>turns.</text:p></office:text>"""
    assert load("a.odt", opendocument(body)).texts == {
        "a.odt": "The mill\n\nThe wheel turns.\n\nA note."
    }


def test_rtf(load):
    source = (
        r"{\rtf1\ansi\ansicpg1252{\header Running head}The caf\'e9 {\v secretly }opens"
        r"{\super\chftn{\*\footnote{\i A note.}}}.\par "
        r'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt{\ul Menu}}} '
        r"\u-10179?\u-8704?\par Flour\cell Bran\cell\row}"
    )
    assert load("a.rtf", source).texts == {
        "a.rtf": "The café opens.\n\nMenu 😀\n\nFlour\n\nBran\n\nA note."
    }


def test_epub(load):
    book = epub("<h1>One</h1><p>The caf&eacute; opens.</p>", "<p>It shuts.</p>")
    [record] = load("a.epub", book).records
    assert record.text == "One\n\nThe café opens.\n\nIt shuts."
    assert record.metadata == {"title": "Mills", "author": "Ann Lee"}


def tei(title, body):
    return f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>{title}</title>
    </titleStmt></teiHeader><text><front><p>Preface</p></front><body>{body}</body></text></TEI>"""


def test_tei(load):
    body = """<div><head>May</head><p><hi>The</hi> bar<lb break="no"/>
    ley<note>A note.</note> <del>grew</del><choice><sic>faild</sic><corr>failed</corr></choice>.</p>
    <lg><l>Rye</l><l>Spelt</l></lg></div>"""
    [record] = load("a.xml", tei("Letter", body)).records
    assert record.text == "May\n\nThe barley failed.\n\nRye\nSpelt\n\nA note."
    assert (record.id, record.metadata) == ("a.xml", {"title": "Letter"})


def test_a_tei_corpus_has_a_document_for_each_work(load):
    corpus = f"<teiCorpus>{tei('A', '<p>One.</p>')}{tei('B', '<p>Two.</p>')}</teiCorpus>"
    assert load("a.xml", corpus).texts == {"a.xml:1": "One.", "a.xml:2": "Two."}


def test_other_xml_in_the_encoding_that_it_declares(load):
    source = """<?xml version="1.0" encoding="KOI8-R"?><!DOCTYPE memo [<!ENTITY m "Мельница">]>
    <memo><to>Ann</to><said>&m; <b>turn</b>s.</said></memo>"""
    result = load("a.xml", source.encode("koi8-r"))
    assert result.texts == {"a.xml": "Ann\n\nМельница turns."}
    assert "No <body>" in result.notices[-1][0]


def test_a_sentence_runs_on_across_subtitles(load):
    cues = (
        "1\n00:00:01,000 --> 00:00:03,000\n{\\an8}We repaired\nthe water\n\n"
        "2\n00:00:03,000 --> 00:00:05,000\n<i>pump.</i>\n- No.\n- No.\n"
    )
    assert load("a.srt", cues).texts == {"a.srt": "We repaired the water pump.\n\nNo.\n\nNo."}


def test_webvtt_parts_speakers(load):
    cues = (
        "WEBVTT\n\nNOTE draft\n\nc-1\n00:01.000 --> 00:03.000\n<v Ann Lee>Rye &amp; spelt</v>\n\n"
        "c-2\n00:03.000 --> 00:05.000\n<v Bob>Flour\n"
    )
    assert load("a.vtt", cues).texts == {"a.vtt": "Rye & spelt\n\nFlour"}


def test_scrolling_captions_count_each_line_once(load):
    cues = (
        "WEBVTT\n\n00:01.000 --> 00:02.000\n \nwe<00:00:01.500><c> mended</c>\n\n"
        "00:02.000 --> 00:02.010\nwe mended\n \n\n"
        "00:02.010 --> 00:04.000\nwe mended\nthe<00:00:03.000><c> pump</c>\n"
    )
    assert load("a.vtt", cues).texts == {"a.vtt": "we mended the pump"}
