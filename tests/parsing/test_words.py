"""One word is one node, and punctuation hides none. The texts are model-written."""

import re
from collections import Counter
from random import Random

import pytest

from gowdb.graphs.document import build
from gowdb.parsing.lemmas import lemma
from gowdb.recipe import Recipe


@pytest.fixture
def counts(english):
    def of(text):
        words = build(english.parse([text])[0], Recipe()).words
        return Counter(dict(zip(words["lemma"], words["count"].tolist(), strict=True)))

    return of


@pytest.mark.parametrize(
    "pair",
    """
    taxes:tax lenses:lens ashes:ash species:species ships:ship maintained:maintain
    clustering:cluster Cancelled:cancel warnings:warn training:training news:news data:data
    worst:worst better:better number:number feed:feed routing:route texted:text check-ins:check-in
    well-known:well-known wales:wales DELAYS:delay 1990s:1990s Americans:american
    criteria:criterion
    """.split(),  # noqa: SIM905
)
def test_a_spelling_has_one_lemma_however_it_is_tagged(english, pair):
    seen, expected = pair.split(":")
    tags = [("NOUN", "NN"), ("NOUN", "NNS"), ("VERB", "VBG"), ("VERB", "VBD"), ("ADJ", "JJ")]
    assert {lemma(seen, *tag, "dep", {"delay"}) for tag in tags} == {expected}


def test_a_homograph_is_two_words_with_two_labels(english):
    [sentences] = english.parse(["They are building a wall beside the old building."])
    words = build(sentences, Recipe()).words
    assert words["lemma"] == words["text"] == ["build", "building", "old", "wall"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Trams stop here.", "tram"),
        ("Trams & ferries stop here.", "tram ferry"),
        ("We teach Expert Systems and build systems.", "system system"),
        ("My flight was Cancelled today, and hers was cancelled too.", "cancel cancel"),
        ("Reuters said that Wales beat the United States.", "reuters wales united states"),
        ("Steve Jobs cut jobs. Jobs said nothing.", "jobs jobs job"),
        ("@USAirways lost it. Thanks@usairways! Ask .@USAirways.", "@usairways " * 3),
        ("The firm cut R&D. R&D is costly, like 5G.", "r&d r&d 5g"),
        ("She takes vitamin D. Vitamin D helps John F. Kennedy.", "d d f."),
        ("Amazon.com runs C++, Node.js and C++/Java.", "amazon.com c++ c++ node.js java"),
        ("A stroke¹ covers 5 km² of CO₂.² The stroke.12 Yes.", "stroke stroke km² co₂"),
        ("The battery\u200bdied of a bat\u200dtery fault.", "battery battery"),
    ],
)
def test_counts(counts, text, expected):
    wanted, found = Counter(expected.split()), counts(text)
    assert {word: found[word] for word in wanted} == wanted


def test_no_mark_hides_a_word(english):
    marks = [
        *'.,;:!?()[]{}"“”…|~^=+<>/—–―−†™#¹²%$*·',
        "--",
        "...",
        "[1]",
        ".[2][3]",
        ".³",
        " -",
        "- ",
    ]
    marks += ["🫠", "❤️", "👍🏿", "!!", "\u00a0", "\u200b", "\u2060", "\ufffd", "?!", ").", ":)"]
    words = ["battery", "flood", "coffee", "Window", "heavy"]
    random = Random(0)
    texts = [
        " ".join(
            random.choice(words) + random.choice(marks) + random.choice(["", *words])
            for _ in range(3)
        )
        for _ in range(400)
    ]
    for text, sentences in zip(texts, english.parse(texts), strict=True):
        forms = [form for s in sentences for form in s.forms if re.search("[a-z]", form)]
        assert forms == re.findall("[A-Za-z]+", text), text


def test_a_citation_stays_with_its_sentence(english):
    [sentences] = english.parse(["The mill closed.[1][2] Nobody knows why.³ It stands."])
    assert [s.text for s in sentences] == [
        "The mill closed.[1][2]",
        "Nobody knows why.³",
        "It stands.",
    ]


def test_a_document_is_read_alike_in_any_company(english):
    texts = ["Trams stop here.", "We thank Mr Trams.", "The trams stop. Clustering helps."]
    assert english.parse(texts) == [english.parse([text])[0] for text in texts]


def test_a_plural_is_kept_before_a_hyphenated_verb(english):
    [sentences] = english.parse(["The airline passengers check-in online bags early."])
    assert any("passengers" in text for text in build(sentences, Recipe()).phrases["text"])


def test_a_hyphen_before_a_word_that_ends_no_compound_is_a_dash(counts):
    found = counts("The pump-and its valve-was a drop-in part for the rank-and-file members.")
    assert {"pump", "valve", "drop-in", "rank-and-file"} <= set(found)


def test_a_magnitude_is_no_word_and_a_clipped_plural_is_its_singular(counts):
    found = counts("The club paid £5m and 2.5m euros. We waited 2 hrs and then 1 hr.")
    assert (found["m"], found["hr"]) == (0, 2)
