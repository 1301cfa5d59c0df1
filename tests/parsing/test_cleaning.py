"""Text is parsed as a reader would see it. The texts are model-written."""

import textwrap
import time

import pytest

from gowdb.graphs.document import build
from gowdb.parsing import boilerplate
from gowdb.parsing.cleaning import clean
from gowdb.parsing.paragraphs import paragraphs
from gowdb.recipe import PRESETS, Recipe

CONNECTIVES = {"a", "and", "of", "the"}


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("R&amp;D &lt;3 &amp;amp; caf&eacute; &#8217;", "R&D <3 & café ’"),
        (
            "<p>The <b>plot</b> twists.</p>One<br/>Two<br>more",
            "\n\nThe plot twists.\n\nOne\n\nTwo\nmore",
        ),
        ('<a href="/x?a=1">CO<inf>2</inf></a> stroke<sup>1</sup>', "CO2 stroke 1"),
        ("<style>p {color: red}</style>Hi<!-- note -->", "Hi"),
        ("See [the map](https://example.org/a_(b)) and **fares**.", "See the map and fares."),
        ("The cafÃ© isnâ€™t cheap.", "The café isn’t cheap."),
    ],
)
def test_a_cell_is_cleaned(written, seen):
    assert clean(written, in_cell=True) == (seen, False)


@pytest.mark.parametrize(
    "text",
    ["a < b > c", "a<b and c>d", "<3", "List<String>", "AT&T; x&copy=1", "2**3 or 4**5", "f[i](x)"],
)
def test_what_only_looks_like_markup_stays(text):
    assert clean(text, in_cell=True) == (text, False)


def test_a_file_keeps_its_tags_but_not_its_mojibake():
    assert clean("Type <br> in the cafÃ©.", in_cell=False) == ("Type <br> in the café.", False)


def test_the_load_names_broken_characters_and_other_scripts(new_corpus):
    texts = {
        "half": "A broken \ud83d emoji.",
        "chinese": "打印机无法连接网络。请更新打印机驱动。",
        "short": "你好世界",
        "part": "The printer is in the hall, and it is out of order. 打印机无法连接到网络。",
        "greek": "The α and β rays pass through the wall.",
    }
    report = new_corpus().ingest([{"id": id_, "text": text} for id_, text in texts.items()])
    assert report.other_languages == {"chinese": "zh", "short": "zh"}
    assert {notice.name: notice.message for notice in report.notices} == {
        "half": "A broken character was dropped",
        "part": "Some text is in a script that the model cannot read",
    }


@pytest.mark.parametrize(
    "lines",
    [
        ["Friendly staff", "Parking is expensive", "Clean rooms"],
        ["friendly staff", "slow wifi", "pool closed"],
        ["Great stay", "We liked the pool and would come again."],
        ["ANNA: so we tried it again and again for the whole of that afternoon and", "BEN: why"],
    ],
)
def test_short_lines_and_turns_are_apart(lines):
    assert list(paragraphs("\n".join(lines), set(), CONNECTIVES)) == lines


@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize("width", range(30, 100, 3))
def test_wrapped_prose_is_joined(width, case):
    text = case(
        "Last spring Anna Berg met Tom Reed in Leeds, where the Aire Valley Water Board had "
        "opened a pumping station that Parliament paid for. It served Bradford until March, "
        "when Yorkshire Water closed it."
    )
    assert list(paragraphs(textwrap.fill(text, width), set(), CONNECTIVES)) == [text]


@pytest.mark.parametrize("preset", ["default", "boudin2013"])
@pytest.mark.parametrize(
    "text",
    [
        "The moss. © 2019 Acme Press Ltd. All rights reserved.",
        "© 2020, The Author(s).The moss.",
        "© 2019 Acme B.V.Moss.",
        "The moss. (C) 2002 Acme Science. Published by Reed & Sons, Ltd. on behalf of Bog Society.",
        "[No abstract available]\n\nThe moss.[citation needed]",
        "[deleted]\n\nThe moss. (Applause.)",
    ],
)
def test_boilerplate_makes_no_words_but_keeps_its_forms(english, text, preset):
    [sentences] = english.parse([text])
    graph = build(sentences, Recipe(rules=PRESETS[preset]))
    assert graph.words["lemma"] == ["moss"]
    written = {form.lower() for s in sentences for form in s.forms if form.isalpha()}
    assert written - {"moss"} == {form for form, _ in graph.forms} & written


@pytest.mark.parametrize(
    "text",
    [
        "Copyright law changed in 1976.",
        "The © sign is old.",
        "We took (a) soil and (c) 2000 samples.",
        "Copyright 1976 changed what authors own.",
        "Not all rights reserved to the states are used.",
    ],
)
def test_prose_about_copyright_is_prose(text):
    assert list(boilerplate.split_copyright(text)) == [(text, False)]


@pytest.mark.parametrize(
    "piece", ["<a b ", "[x](/", "&amp;", "** ", "© 2020 A. ", "[1]", "<!--", "a."]
)
def test_repeated_marks_take_no_long_time(piece):
    started = time.process_time()
    text, _ = clean(piece * 20_000, in_cell=True)
    for paragraph in paragraphs(text, set(), CONNECTIVES):
        list(boilerplate.split_copyright(paragraph))
    assert time.process_time() - started < 3
