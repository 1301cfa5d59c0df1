"""`search` for a whole question, held to BM25 worked out from the texts. They are model-written."""

from math import log

import pytest

TEXTS = {
    "a": "Heat bends the wing",
    "b": "The heated wing and the heating of the tail are similar",
    "c": "The similarity of a wheat field to a theatre is what we doubt",
    "d": "A high-speed study",
}


@pytest.fixture(scope="module")
def notes(new_corpus):
    return new_corpus(TEXTS)


def counts(table):
    return dict(zip(table["document"], table["count"], strict=True))


def test_a_questions_words_find_their_stems_and_function_words_nothing(notes):
    assert counts(notes.search("What is the similarity of heated tails?")) == {
        "a": 1,
        "b": 4,
        "c": 1,
    }
    assert counts(notes.search("which studies are low-speed?")) == {"d": 2}


def test_clitics_are_no_part_of_a_questions_words(notes):
    assert counts(notes.search("Shouldn’t the wing's tail bend?")) == {"a": 2, "b": 2}


def test_a_french_question(new_corpus):
    texts = {"a": "Le chauffage de cette école est cher.", "b": "Le maire de la ville parle."}
    corpus = new_corpus(texts, language="fr")
    assert counts(corpus.search("Pourquoi les chauffages de l'école ?")) == {"a": 2}


def test_a_term_of_its_own_is_read_as_in_every_command(notes):
    assert counts(notes.search("similarity")) == {"c": 1}
    assert counts(notes.search("heated wing")) == {"b": 1}


def test_the_score_is_bm25(notes):
    lengths = notes.documents().set_index("document")["tokens"]

    def bm25(document, tf, df):
        norm = 1.2 * (0.25 + 0.75 * lengths[document] / lengths.mean())
        return log(5 / df) * 2.2 * tf / (norm + tf)

    scores = notes.search("does a tail heat up?").set_index("document")["score"].to_dict()
    assert scores == pytest.approx({"a": bm25("a", 1, 2), "b": bm25("b", 2, 2) + bm25("b", 1, 1)})


@pytest.mark.parametrize("question", ["what is it for?", "?? !!", "wing (", "x-200 c++ 3.5"])
def test_a_question_of_nothing_much_gets_a_table(notes, question):
    assert "score" in notes.search(question)


def test_a_question_mark_is_not_taken_for_a_wildcard(notes, cli):
    result = cli("search", "does a tail heat up?", "--corpus", notes.name)
    assert "wildcard" not in result.stderr
    assert "Counted for heat: " in result.stderr
