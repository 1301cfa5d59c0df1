import pytest

from gowdb import GowdbError
from tests.conftest import EXAMPLES
from tests.stored import node_count, snapshot

TEXTS = {path.name: path.read_text() for path in sorted(EXAMPLES.glob("repairs/[k-s]*"))}


def test_rebuilding_gives_what_a_fresh_load_would(db, new_corpus, tmp_path, monkeypatch):
    (tmp_path / "stop.txt").write_text("\ufeff# mine\r\nOwners\r\n\r\nsafety test\r\n", "utf-8")
    (tmp_path / "lemmas.csv").write_text("acid;vinegar\nlimescale\tchalk\n")
    rules = {
        "window": 2,
        "pos": "noun,adj",
        "stop_words": tmp_path / "stop.txt",
        "lemmas": tmp_path / "lemmas.csv",
    }
    corpus = new_corpus(TEXTS)
    original = snapshot(db, corpus)
    assert corpus.rebuild(**rules).replaced == len(TEXTS)
    assert snapshot(db, corpus) == snapshot(db, new_corpus(TEXTS, **rules)) != original
    assert {"chalk", "vinegar"} <= set(corpus.graph("kettle.txt"))
    assert not {"owner", "safety", "soak"} & set(corpus.keywords(top=0)["lemma"])
    assert len(corpus.concordance("owner", top=0)) == sum(t.count("owner") for t in TEXTS.values())

    corpus.rebuild(window=4, pos="ADJ,NOUN,PROPN,VERB", stop_words=[], lemmas={})
    assert snapshot(db, corpus) == original
    assert corpus.rebuild(stop_words=["kettle"]).replaced == 1

    corpus.rebuild(preset="boudin2013", stop_words=[])
    assert snapshot(db, corpus) == snapshot(db, new_corpus(TEXTS, preset="boudin2013"))


def test_removing_documents_leaves_what_a_load_without_them_would(db, new_corpus):
    corpus = new_corpus(TEXTS)
    assert corpus.remove(doc=["kettle.txt", "radio.txt"]) == 2
    rest = {id_: text for id_, text in TEXTS.items() if id_ not in ("kettle.txt", "radio.txt")}
    assert snapshot(db, corpus) == snapshot(db, new_corpus(rest))
    assert corpus.remove(doc=[]) == 0
    assert len(corpus.documents()) == len(rest)


def test_other_peoples_nodes_survive_everything(db, new_corpus):
    corpus = new_corpus()
    before = node_count(db)
    db.query(
        "CREATE (:Corpus:Theirs {name: $name})-[:HAS_DOCUMENT]->"
        "(d:Document:Theirs {corpus: $name, id: 'a'})-[:HAS_WORD]->(:Word:Theirs {lemma: 'kettle'})"
        "-[:INSTANCE_OF]->(:Lemma:Theirs {corpus: $name, text: 'kettle'}), "
        "(:Draft:Theirs {corpus: $name}), (:Term:Theirs {corpus: $name, text: 'kettle'})",
        {"name": corpus.name},
        write=True,
    )
    theirs = "MATCH (n:Theirs) RETURN labels(n), properties(n), COUNT { (n)--() }"
    untouched = db.query(theirs)

    corpus.ingest([{"id": "a", "text": "The kettle leaks."}])
    assert corpus.documents()["document"].tolist() == ["a"]
    assert corpus.ingest([{"id": "a", "text": "The kettle boils."}], replace=True).replaced == 1
    corpus.rebuild(stop_words=["boil"])
    assert db.query(theirs).equals(untouched)
    assert corpus.remove() == 1

    assert db.query(theirs).equals(untouched)
    assert node_count(db) == before + 6
    with pytest.raises(GowdbError, match="There is no corpus"):
        corpus.keywords()
    db.query("MATCH (n:Theirs) DETACH DELETE n", write=True)
