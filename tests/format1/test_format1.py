"""A store in format 1, made from its description and not by the writer, gives known answers."""

import math
from datetime import date
from pathlib import Path

import pytest

from gowdb import GowdbError
from tests.stored import node_count


@pytest.fixture
def corpus(db):
    before = node_count(db)
    db.query(Path(__file__).with_name("store.cypher"), write=True)
    yield db.corpus("format1")
    db.corpus("format1").remove()
    assert node_count(db) == before


def test_it_answers(corpus):
    assert corpus.documents()[["document", "tokens", "day"]].to_numpy().tolist() == [
        ["a", 8, date(2024, 1, 13)],
        ["b", 5, date(2025, 2, 1)],
    ]
    assert (corpus.recipe.rules.window, corpus.recipe.rules.stop_words) == (2, ("wheat",))

    # old, mill and grind stand in a row, so mill has two edges of weight 1, and the others 1.5.
    degrees = corpus.keywords(where="day>=2025", method="degree")
    assert degrees[["lemma", "score"]].to_numpy().tolist() == [
        ["mill", 1.0],
        ["grind", 0.75],
        ["old", 0.75],
    ]
    norm = 0.25 + 0.75 * 5 / 6.5
    assert corpus.keywords(doc="b")["score"][0] == pytest.approx(2 * math.log(3) / norm)
    assert corpus.keywords(doc="b", method="betweenness", graph="dependency")["score"][0] == 1

    assert corpus.keyphrases(where="tags=x")["phrase"].str.contains("old kettle").any()
    assert corpus.concordance("Kettles")["match"].tolist() == ["kettle", "kettles"]
    assert corpus.concordance("wheat")["left"].tolist() == ["The old mill grinds"]
    assert corpus.similar("a")["document"].tolist() == ["b"]


def test_it_can_be_added_to_and_rebuilt(cli, corpus):
    rows = [
        {"id": "b", "text": "The old mill grinds wheat.", "day": date(2025, 2, 1)},
        {"id": "c", "text": "The kettle boils."},
    ]
    assert corpus.ingest(rows[:1]).unchanged == 1
    with pytest.raises(GowdbError, match=r"format1.\)\.rebuild\(reparse=True\)"):
        corpus.ingest(rows)
    assert len(corpus.documents()) == 2
    cli("rebuild", "--reparse", "--corpus", "format1")
    report = corpus.ingest(rows)
    assert (report.unchanged, report.added) == (1, 1)
    corpus.rebuild(stop_words=[])
    assert "wheat" in corpus.graph("b")
    assert corpus.keywords(overall=True).set_index("lemma")["count"]["kettle"] == 3
