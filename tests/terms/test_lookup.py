"""Typed terms find their uses, and only those."""

import pytest

from gowdb.errors import UsageError

TEXTS = {
    "codes": "We wrote C++ and/or Java at six o'clock. The X-200 router shows error E404.",
    "acronyms": "The US told us that IT fixed it.",
    "lives": "Their lives were hard. A life is short. She lives in the house.",
    "will": "They will come. The lawyer read the will.",
    "later": "We will go, and I don't mind. The nation's debt grew. The nation is large.",
    "union": "The state of the Union is strong. Affordable health care reform passed. 😀 Health "
    "care matters, and the backup data are missing. We fixed the roof of the stable.",
}


@pytest.fixture(scope="module")
def corpus(new_corpus):
    return new_corpus(TEXTS, stop_words=["router"])


@pytest.mark.parametrize(
    ("typed", "matches"),
    [
        ("C++", ["C++"]),
        ("and/or", ["and/or"]),
        ("O’Clock", ["o'clock"]),
        ("x-200", ["X-200"]),
        ("US", ["US"]),
        ("IT", ["IT"]),
        ("it", ["it"]),
        ("told us", ["told us"]),
        ("told US", []),
        ("router", ["router"]),
        ("DATA", ["data"]),
        ("life", ["lives", "life"]),
        ("live", ["lives"]),
        ("lives", ["lives", "life", "lives"]),
        ("will", ["will"] * 3),
        ("[will]", ["will"]),
        ("don't", ["don't"]),
        ("nation's", ["nation's"]),
        ("state  of the union", ["state of the Union"]),
        ("health care", ["health care", "Health care"]),
        ("matters, and", ["matters, and"]),
        ("roof stable", []),
        (".*", []),
        ("' OR 1=1 //", []),
    ],
)
def test_a_term_finds_its_uses(corpus, typed, matches):
    assert list(corpus.concordance(typed)["match"]) == matches


def test_a_pronoun_is_not_the_country(corpus):
    assert list(corpus.concordance("us", doc="acronyms")["match"]) == ["us"]


def test_a_line_has_its_sentence_and_context(corpus):
    line = corpus.concordance("lawyer").iloc[0]
    assert list(line) == ["will", 1, "The", "lawyer", "read the will."]
    assert corpus.concordance("lawyer", width=9)["right"][0] == "read the"


def test_lines_sort_by_either_side(corpus):
    assert list(corpus.concordance("will", sort="left")["left"].str[-4:]) == [" the", "They", "We"]
    right = corpus.concordance("will", sort="right", top=2)["right"]
    assert list(right) == [".", "come."]


def test_uses_that_the_graphs_leave_out_are_told_and_can_be_had(new_corpus, caplog):
    corpus = new_corpus({"a": "They will come. The lawyer read the will."})
    with caplog.at_level("INFO", "gowdb"):
        lines = len(corpus.concordance("will"))
    assert lines == corpus.keywords(top=0).set_index("lemma")["count"]["will"] == 1
    assert "--all-uses" in caplog.text
    assert len(corpus.concordance("will", all_uses=True)) == 2


def test_an_unknown_term_suggests_near_ones(corpus, cli):
    for command in ("concordance", "search", "collocates", "sketch"):
        result = cli(command, "lawyr", "--corpus", corpus.name, "--format", "json")
        assert "Did you mean 'lawyer'" in result.stderr
        assert result.stdout.split() == ["[", "]"]


@pytest.mark.parametrize("typed", ["", "  ", "x" * 501])
def test_what_cannot_be_a_term_is_refused(corpus, typed):
    with pytest.raises(UsageError):
        corpus.concordance(typed)


def test_a_shown_word_finds_exactly_its_count(corpus):
    table = corpus.contrast(doc=["will", "lives"], top=0)
    assert "[will]" in set(table["term"])
    for term, count in zip(table["term"], table["count"], strict=True):
        assert len(corpus.concordance(term, doc=["will", "lives"])) == count, term
