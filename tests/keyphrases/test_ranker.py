"""Keyphrases through the parser and the server."""

from collections import defaultdict

import numpy as np
import pandas as pd
import pytest

from benchmarks import ranker
from gowdb.analysis.methods import METHODS

HARD = {
    "hyphens": "Her drop-in clinic is for walk-in patients.",
    "lemmas": "The backup data are missing. Social media spread the data.",
    "variants": "This invoice replaces that invoice. Our invoices list it.",
    "apart": "We repaired the roof of the stable. Horses returned.",
    "one word": "Refund",
    "no word": "It is what it is.",
    "machine": "See https://example.org/a/b or write to help@example.org about the router.",
}
RICH = {
    "short": "The Bank of England set the interest rate. "
    "A number of lenders expect deindustrialisation. The main reason is trade.",
    "long": "The consumer price index (CPI) rose. "
    + "The interest rate stayed where it was for a month. " * 30
    + "A monthly interest rate forecast worried the lenders.",
}
GOLD = {
    "jeans.txt": {"jeans", "denim patch", "visible mending"},
    "kettle.txt": {"electric kettle", "limescale", "heating element", "citric acid"},
    "laptop.txt": {"laptop", "cooling fan", "thermal paste", "lithium battery"},
    "puncture.txt": {"rear tyre", "thorn", "inner tube", "rim tape"},
    "radio.txt": {"kitchen radio", "volume control", "swollen capacitors", "circuit board"},
    "sewing-machine.txt": {"sewing machine", "bobbin case", "bent needle", "thread tension"},
    "tent.txt": {"tent", "seam", "rotten fabric"},
    "toaster.txt": {"toaster", "lever", "burnt crumbs", "small electromagnet"},
}
"""Model-labelled keyphrases of some example documents."""


@pytest.fixture(scope="module")
def hard(new_corpus):
    return new_corpus(HARD)


def listed(corpus, doc, **options):
    table = corpus.keyphrases(doc=doc, top=0, **options)
    return dict(zip(table["phrase"], table["count"], strict=True))


def stored(db, corpus):
    """The properties of every phrase, with its document's id."""
    table = db.query(
        "MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DOCUMENT]->(d)-[:HAS_PHRASE]->(p) "
        "RETURN p {.*, document: d.id} AS phrase",
        corpus=corpus.name,
    )
    return table["phrase"].tolist()


def test_hard_inputs(hard):
    assert set(listed(hard, "hyphens")) == {"drop-in clinic", "walk-in patients"}
    assert listed(hard, "lemmas") == {"backup data": 1, "social media": 1, "data": 2}
    assert listed(hard, "variants") == {"invoice": 3}
    assert set(listed(hard, "apart")) == {"roof", "stable", "horses"}
    assert listed(hard, "no word") == {}
    assert listed(hard, "machine") == {"router": 1}


@pytest.mark.parametrize("method", [None, *METHODS])
def test_one_word_has_a_finite_score(hard, method):
    (row,) = hard.keyphrases(doc="one word", method=method).itertuples()
    assert row.phrase.lower() == "refund"
    assert 0 <= row.score < 100


def test_offsets_reproduce_phrases_and_starts_equal_counts(db, demo):
    table = db.query(
        "MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DOCUMENT]->()-[:HAS_PHRASE]->(p) "
        "MATCH (p)<-[starts:STARTS]-(first)<-[:HAS_TOKEN]-(s) "
        "MATCH (s)-[:HAS_TOKEN]->(last) "
        "WHERE last.index = first.index + starts.length - 1 "
        "WITH p, collect(substring(s.text, first.start, "
        "  last.start + size(last.text) - first.start)) AS written "
        "RETURN p.text AS text, p.count AS uses, written",
        corpus=demo.name,
    )
    assert len(table) == len(stored(db, demo)) > 100
    for row in table.itertuples():
        assert len(row.written) == row.uses
        assert row.text.lower() in map(str.lower, row.written)


def test_the_default_score_is_the_model_that_the_benchmark_fits(db, new_corpus):
    corpus = new_corpus(RICH)
    phrases = pd.DataFrame(stored(db, corpus)).assign(n=len(RICH))
    phrases["df"] = phrases.groupby("lemma")["document"].transform("size")
    features, constants = ranker.features(phrases), pd.Series(ranker.shipped_constants())
    assert set(constants.index) == set(ranker.FEATURES)
    assert features.drop(columns="similarity").any().all()  # so every factor is put to the test
    assert phrases["first"].max() > 300

    expected = phrases.assign(score=np.exp(features @ constants)).set_index(["document", "lemma"])
    found = corpus.keyphrases(top=0).set_index(["document", "lemma"])
    assert found["score"].to_dict() == pytest.approx(expected["score"].to_dict(), abs=1e-8)


def test_the_ranker_finds_what_the_examples_are_about(demo):
    """A guard against a wrong sign or a lost factor. It is no measure of quality."""
    best = demo.keyphrases(doc=list(GOLD), top=5)
    found = sum(row.phrase.lower() in GOLD[row.document] for row in best.itertuples())
    assert found >= 24  # of 30; phrases in alphabetical order find 10


@pytest.mark.parametrize("method", ["twidf", "pagerank", "closeness"])
def test_a_method_scores_a_phrase_by_its_words(db, demo, method):
    words = defaultdict(dict)
    for row in demo.keywords(method=method, top=0).itertuples():
        words[row.document][row.lemma] = row.score
    table = demo.keyphrases(method=method, top=0)
    assert len(table) == len(stored(db, demo))
    for row in table.itertuples():
        scores = [words[row.document][w] for w in row.lemma.split() if w not in ("of", "the")]
        assert row.score == pytest.approx(sum(scores) / (len(scores) + 1), abs=1e-8)


def test_boudins_candidates_with_one_stem_count_once(new_corpus, tmp_path):
    (tmp_path / "a.pre").write_text(
        "linear/jj systems/nns need/vb control/nn\na/dt linear/jj system/nn\n"
    )
    table = new_corpus(tmp_path, preset="boudin2013").keyphrases(method="degree")
    assert table["phrase"].tolist() == ["linear systems", "control"]
    assert table["score"].tolist() == pytest.approx([(3 / 3 + 2 / 3) / 3, 2 / 3 / 2])


def test_a_corpus_of_one_document_is_led_by_its_subject(new_corpus):
    text = (
        "The heat pump stopped on Monday. An engineer found ice on the outdoor unit. "
        "Since the repair, the heat pump has run well."
    )
    assert new_corpus({"only": text}).keyphrases()["phrase"][0] == "heat pump"
