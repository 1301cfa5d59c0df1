"""Entities are recognised once, for the documents asked about, and kept in step with loads."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy

from gowdb import GowdbError
from gowdb.analysis.entity_layer import require
from gowdb.analysis.reader import Reader
from gowdb.parsing import entities, models
from gowdb.store.writer import Writer, open_writer
from tests.entities.conftest import ROWS
from tests.stored import node_count, snapshot

CONLLU = "".join(
    f"{i}\t{form}\t{form}\tX\t_\t_\t{int(i > 1)}\t{'dep' if i > 1 else 'root'}\t_\t_\n"
    for i, form in enumerate(["We", "flew", "to", "France", "."], 1)
)


class Interrupted(Exception):
    pass


@pytest.fixture
def recognised(monkeypatch):
    """The ids of the documents that are given entities, in order."""
    ids, put = [], Writer.put_layer

    def noting(writer, layer, source, rows):
        put(writer, layer, source, rows)
        ids.extend(row["id"] for row in rows)

    monkeypatch.setattr(Writer, "put_layer", noting)
    return ids


@pytest.fixture(scope="module")
def complete(db, new_corpus):
    return snapshot(db, new_corpus(ROWS, entities=True))


def test_only_what_is_asked_about_until_the_whole_corpus_is(new_corpus, recognised):
    corpus = new_corpus(ROWS[:2])
    corpus.entities(doc="b")
    corpus.ingest(ROWS[:3])
    assert recognised == ["b"]
    corpus.entities(where="year>1")
    corpus.entities()
    assert recognised == ["b", "a", "c"]
    corpus.ingest(ROWS)
    corpus.entities()
    assert recognised == ["b", "a", "c", "d"]


def test_a_load_of_unchanged_documents_can_ask_for_them(db, new_corpus, recognised, complete):
    corpus = new_corpus(ROWS)
    corpus.ingest(ROWS, entities=True, dry_run=True)
    assert recognised == []
    assert corpus.ingest(ROWS, entities=True).unchanged == 4
    assert snapshot(db, corpus) == complete


def test_interrupted_work_goes_on_where_it_stopped(
    db, new_corpus, recognised, complete, monkeypatch
):
    corpus, step = new_corpus(ROWS), Writer._step

    def failing(writer, transaction, name, **parameters):
        if name == "update" and len(recognised) == 2:
            raise Interrupted
        return step(writer, transaction, name, **parameters)

    with monkeypatch.context() as patch:
        patch.setattr("gowdb.loading.workers._BATCH", 1)
        patch.setattr(Writer, "_step", failing)
        with pytest.raises(Interrupted):
            corpus.entities()
    named = "MATCH (d:Document {corpus: $name})-->(:Entity) RETURN DISTINCT d.id AS id ORDER BY id"
    assert db.query(named, {"name": corpus.name})["id"].tolist() == ["a", "b"]
    corpus.entities()
    assert recognised == list("abcd")
    assert snapshot(db, corpus) == complete


def test_several_askers_do_the_work_once(new_corpus, recognised):
    corpus = new_corpus(ROWS)
    with ThreadPoolExecutor(3) as threads:
        first, *others = threads.map(lambda _: corpus.entities(), range(3))
    assert all(first.equals(other) for other in others)
    assert recognised == list("abcd")


def test_a_writer_that_is_held_is_used_and_stored_entities_need_none(new_corpus, recognised):
    corpus = new_corpus(ROWS[:1])
    connection = corpus._connect()
    with open_writer(connection, corpus.name) as writer:
        require(Reader(connection, corpus.name, writer=writer), ["a"])
        assert len(corpus.entities())
    assert recognised == ["a"]


def test_replacing_rebuilding_and_removing_leave_nothing_behind(db, new_corpus, complete):
    before = node_count(db)
    other = [ROWS[0] | {"text": "Peru borders Chile."}, {"id": "e", "text": "Kenya votes."}]
    corpus = new_corpus(other, entities=True, window=2)
    assert corpus.ingest(ROWS, replace=True).replaced == 1
    corpus.remove(doc="e")
    corpus.rebuild(window=4)
    assert snapshot(db, corpus) == complete
    corpus.remove()
    assert node_count(db) == before


def test_the_entities_of_two_sources_are_never_mixed(new_corpus, recognised, monkeypatch):
    corpus = new_corpus(ROWS[:2])
    first = corpus.entities(doc="a")
    monkeypatch.setattr(entities, "RULES", entities.RULES + 1)
    corpus.entities()
    assert recognised == ["a", "a", "b"]
    assert corpus.entities(doc="a").equals(first)


def test_a_rebuild_does_not_need_the_model(new_corpus, monkeypatch, caplog):
    def missing(*_):
        raise GowdbError("The model has gone.")

    corpus = new_corpus(ROWS[:1], entities=True)
    expected = corpus.entities()
    with monkeypatch.context() as patch:
        patch.setattr(models, "locate", missing)
        assert corpus.entities(type="person")["count"].sum() == 4
        corpus.rebuild(window=2)
    assert "The model has gone." in caplog.text
    assert corpus.entities().equals(expected)


def test_a_model_with_no_recogniser_fails_before_the_load(db, new_corpus, tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    corpus = new_corpus()
    with pytest.raises(GowdbError, match="no entity recogniser"):
        corpus.ingest(ROWS, model=str(tmp_path), entities=True)
    assert corpus.name not in set(db.corpora()["corpus"])


def test_annotated_text_needs_a_language(new_corpus, tmp_path):
    (file := tmp_path / "trip.conllu").write_text(CONLLU + "\n")
    assert new_corpus(file, language="en").entities()["entity"].tolist() == ["France"]
    with pytest.raises(GowdbError, match=r"not known.*language"):
        new_corpus(file, language="und").entities()


def test_a_corpus_of_format_1_has_none_until_it_is_asked(db, recognised):
    before = node_count(db)
    db.query(Path(__file__).parents[1] / "format1/store.cypher", write=True)
    corpus = db.corpus("format1")
    try:
        corpus.documents()
        assert recognised == []
        assert list(corpus.entities()) == ["entity", "type", "count", "documents"]
        assert recognised == ["a", "b"]
    finally:
        corpus.remove()
    assert node_count(db) == before
