"""`--semantic`, with the real encoder."""

import numpy as np
import pytest

from benchmarks import ranker
from gowdb.errors import GowdbError
from gowdb.parsing import encoder_files, semantic

TEXTS = {
    "ward": "On the second floor, a nurse gave the patients their medicine. "
    "The surgeon left a bicycle at the hospital.",
    "yard": "The mechanic changed the brake pads.",
}


def similarities(db, corpus):
    table = db.query(
        "MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DOCUMENT]->()-[:HAS_PHRASE]->(p) "
        "RETURN p.lemma AS lemma, p.similarity AS similarity",
        corpus=corpus.name,
    )
    return table.set_index("lemma")["similarity"]


@pytest.fixture
def corpus(new_corpus, one_parser):
    return new_corpus(TEXTS, semantic=True)


def test_similarity_is_one_more_factor(db, corpus, new_corpus):
    cosines = similarities(db, corpus)
    assert cosines["hospital"] > cosines["second floor"]
    plain, scored = (c.keyphrases(top=0).set_index("lemma") for c in (new_corpus(TEXTS), corpus))
    ratios = scored["score"] / plain["score"]
    expected = np.exp(ranker.shipped_constants()["similarity"] * cosines)
    assert ratios.to_dict() == pytest.approx(expected.to_dict(), rel=1e-5)


def test_later_loads_and_rebuilds_follow_the_recipe(db, corpus):
    corpus.ingest([{"id": "shop", "text": "The baker sold bread."}], workers=1)
    assert corpus.rebuild().unchanged == 3
    corpus.rebuild(stop_words=["brake"])
    assert {"baker", "pad"} <= set(similarities(db, corpus).dropna().index)


def test_a_missing_encoder_changes_nothing(corpus, monkeypatch):
    def fail():
        raise GowdbError("Could not download the encoder.")

    monkeypatch.setattr(encoder_files, "default_folder", fail)
    for attempt in (lambda: corpus.ingest(["More text."]), lambda: corpus.rebuild(window=2)):
        with pytest.raises(GowdbError, match="Could not download"):
            attempt()
    assert set(corpus.keyphrases()["document"]) == set(TEXTS)


def test_a_plain_corpus_refuses_semantic_documents(new_corpus):
    with pytest.raises(GowdbError, match="loaded without semantic=True"):
        new_corpus(TEXTS).ingest(["More text."], semantic=True)


def test_another_language_is_ranked_without_the_encoder(caplog):
    assert semantic.check("fr") == ""
    assert "only English" in caplog.text
