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
        ("it", ["IT", "it"]),
        ("us", ["US", "us", "We", "We", "We"]),
        ("told us", ["told us"]),
        ("told US", []),
        ("router", ["router"]),
        ("DATA", ["data"]),
        ("life", ["lives", "life"]),
        ("live", ["lives"]),
        ('"lives"', ["lives", "lives"]),
        ("do", ["do"]),
        ("n", []),
        ("not", ["n't"]),
        ("do not", ["don't"]),
        ("nation", ["nation", "nation"]),
        ("health-care", ["health care", "Health care"]),
        ('"health-care"', []),
        ("X 200", ["X-200"]),
        ("😀", ["😀"]),
        ("will", ["will"] * 3),
        ("[will]", ["will"]),
        ("don't", ["don't"]),
        ("nation's", ["nation's"]),
        ("state  of the union", ["state of the Union"]),
        ("health care", ["health care", "Health care"]),
        ("matters, and", ["matters, and"]),
        ("roof stable", []),
        ('".*"', []),
        ("' OR 1=1 //", []),
    ],
)
def test_a_term_finds_its_uses(corpus, typed, matches):
    assert list(corpus.concordance(typed)["match"]) == matches


def test_the_country_is_not_a_form_of_the_pronoun(corpus):
    assert list(corpus.concordance("we", doc="acronyms")["match"]) == ["us"]


def test_a_line_has_its_sentence_and_context(corpus):
    line = corpus.concordance("lawyer").iloc[0]
    assert list(line) == ["will", 1, "The", "lawyer", "read the will."]
    assert corpus.concordance("lawyer", width=9)["right"][0] == "read the"


def test_lines_sort_by_either_side(corpus):
    assert list(corpus.concordance("will", sort="left")["left"].str[-4:]) == [" the", "They", "We"]
    right = corpus.concordance("will", sort="right", top=2)["right"]
    assert list(right) == [".", "come."]


def test_a_word_is_found_also_where_the_graphs_leave_it_out(new_corpus):
    corpus = new_corpus({"a": "They will come. The lawyer read the will."})
    kept = corpus.keywords(top=0).set_index("lemma")["count"]["will"]
    assert len(corpus.concordance("[will]")) == kept == 1
    assert len(corpus.concordance("will")) == 2


@pytest.mark.parametrize(
    "command", ["concordance", "search", "collocates", "sketch", "trend --by id", "explain lives"]
)
def test_every_command_lists_the_forms_that_it_counted(corpus, cli, command):
    result = cli(*command.split(), "life", "--corpus", corpus.name)
    assert "Counted for life: life 1, lives 1." in result.stderr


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
    assert "will" in set(table["term"])
    for lemma, count in zip(table["lemma"], table["count"], strict=True):
        assert len(corpus.concordance(f"[{lemma}]", doc=["will", "lives"])) == count, lemma
