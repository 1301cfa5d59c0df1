import json
import os
import time
from random import Random

import pandas as pd
import pytest

from gowdb import GowdbError, UsageError
from gowdb.loading import workers
from gowdb.loading.batch import process
from gowdb.store import chunks, writer
from tests.annotated import DOGS, random_sentence, sentence, write_conllu
from tests.conftest import EXAMPLES
from tests.stored import node_count, snapshot

TEXTS = {
    "a.txt": "Otters swim in the cold river. Herons wade in it.",
    "b.txt": "The river floods the old mill every spring.",
    "c.txt": "Voles dig. The miller repairs the mill wheel.",
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "texts").mkdir()
    for name, text in TEXTS.items():
        (tmp_path / "texts" / name).write_text(text)
    return tmp_path / "texts"


def counts(report):
    return report.added, report.replaced, report.relabelled, report.unchanged, report.pruned


def test_the_worked_sentence_is_stored_as_documented(db, new_corpus, tmp_path):
    corpus = new_corpus(write_conllu(tmp_path / "a.conllu", {"dogs": [sentence(DOGS)]}), window=2)
    start = "MATCH (:Corpus {name: $corpus})-[:HAS_DOCUMENT]->(d:Document {corpus: $corpus}) "

    def rows(cypher):
        return set(map(tuple, db.query(start + cypher, corpus=corpus.name).to_numpy().tolist()))

    assert rows("RETURN d.id, d.tokens") == {("dogs", 6)}
    assert rows(
        "MATCH (d)-[:HAS_SENTENCE]->(s:Sentence {index: 0})-[:HAS_TOKEN]->(t:Token) "
        "MATCH (:Token {text: 'chase'})-[g:GOVERNS]->(t)-[:FORM_OF]->(w:Word)<-[:HAS_WORD]-(d) "
        "MATCH (w)-[:INSTANCE_OF]->(l:Lemma {corpus: $corpus}) "
        "RETURN t.index, t.start, t.text, t.pos, g.relation, w.text, w.count, l.text"
    ) == {
        (0, 0, "Dogs", "NOUN", "nsubj", "dogs", 1, "dog"),
        (2, 11, "cats", "NOUN", "dobj", "cats", 1, "cat"),
    }
    distances = rows(
        "MATCH (d)-[:HAS_WORD]->(a)-[e]->(b:Word) "
        "RETURN left(type(e), 1), a.lemma, b.lemma, e.distance"
    )
    assert {" ".join(map(str, row)) for row in distances} == {
        *("P chase dog 1", "P cat chase 1", "P cat garden 1", "P cat dog 2", "P chase garden 2"),
        *("D chase dog 1", "D cat chase 1", "D chase garden 2"),
        *("C chase dog 3", "C cat chase 2", "C cat garden 4", "C cat dog 3", "C chase garden 4"),
        "C dog garden 5",
    }


def test_loading_again_does_only_what_has_changed(db, new_corpus, folder, tmp_path):
    corpus = new_corpus(folder)
    assert counts(corpus.ingest(folder)) == (0, 0, 0, 3, 0)

    (folder / "a.txt").write_text("Beavers build dams.")
    (folder / "c.txt").unlink()
    (folder / "d.txt").write_text("The mill grinds wheat.")
    assert counts(corpus.ingest(folder)) == (1, 1, 0, 1, 0)
    assert len(corpus.documents()) == 4

    table = tmp_path / "years.csv"
    table.write_text("id,year\na.txt,1990\nzebra.txt,1991\n")
    report = corpus.ingest(folder, metadata=table, prune=True)
    assert counts(report) == (0, 0, 1, 2, 1)
    assert [(skip.kind, skip.name) for skip in report.skipped] == [("unmatched", "zebra.txt")]
    assert snapshot(db, corpus) == snapshot(db, new_corpus(folder, metadata=table))


def test_joined_metadata_outlives_a_load_without_the_table(new_corpus, folder, tmp_path):
    table = tmp_path / "days.csv"
    table.write_text("id,day,source\na.txt,2024-01-13,diary\n")
    corpus = new_corpus(folder, metadata=table)
    assert counts(corpus.ingest(folder)) == (0, 0, 0, 3, 0)
    (folder / "a.txt").write_text("Beavers build dams.")
    assert counts(corpus.ingest(folder)) == (0, 1, 0, 2, 0)
    corpus.rebuild(window=1)
    assert counts(corpus.ingest(folder.rename(tmp_path / "moved"))) == (0, 0, 3, 0, 0)
    row = corpus.documents(where="day=2024").iloc[0]
    assert (row["document"], row["meta_source"], row["folder"]) == ("a.txt", "diary", "moved")

    table.write_text("id,year\na.txt,1990\n")
    corpus.ingest(tmp_path / "moved", metadata=table)
    assert list(corpus.documents()) == ["document", "tokens", "folder", "year"]


def test_an_unchanged_load_starts_no_parser(new_corpus, folder, monkeypatch):
    corpus = new_corpus(folder)
    monkeypatch.setattr("loky.ProcessPoolExecutor", None)
    assert corpus.ingest(folder).unchanged == 3


def test_one_id_never_silently_replaces_another(new_corpus, folder, tmp_path):
    corpus = new_corpus(folder)
    rows = [("a.txt", "The foxes hunt."), ("x", "The owls hoot."), ("x", "Bats fly.")]
    other = tmp_path / "other.jsonl"
    other.write_text("".join(json.dumps({"id": i, "text": t}) + "\n" for i, t in rows))

    first, second = sorted(corpus.ingest(other).failures, key=lambda skip: skip.name)
    assert (first.name, second.name) == ("a.txt", "x")
    assert "replace=True" in first.reason
    assert "otter" in corpus.graph("a.txt")
    assert "owl" in corpus.graph("x")

    assert corpus.ingest(other, replace=True).replaced == 1
    assert "fox" in corpus.graph("a.txt")


def test_prune_spares_what_could_not_be_read(new_corpus, folder):
    corpus = new_corpus(folder)
    (folder / "a.txt").write_bytes(bytes(range(256)) * 4)
    report = corpus.ingest(folder, prune=True)
    assert (len(report.failures), report.pruned) == (1, 0)
    assert "otter" in corpus.graph("a.txt")


def test_empty_records_and_other_languages_are_reported(new_corpus):
    texts = [
        "",
        " \n\t",
        None,
        "\u200b",
        "The kettle leaks.",
        "Le chat dort dans le jardin de la maison.",
    ]
    corpus = new_corpus()
    report = corpus.ingest(pd.DataFrame({"id": list("abcdef"), "text": texts}))
    assert corpus.documents()["document"].tolist() == ["e", "f"]
    assert [(skip.kind, skip.name) for skip in report.skipped] == [("empty", i) for i in "abcd"]
    assert not report.failures
    assert "f. Load them into a corpus of their own with language='fr'" in repr(report)


def test_french_end_to_end(new_corpus):
    text = "Les chevaux du village tirent la charrette. Le cheval blanc aime l’herbe du village."
    corpus = new_corpus({"a": text}, language="fr")
    counted = dict(corpus.keywords(top=0)[["lemma", "count"]].to_numpy())
    assert (counted["cheval"], counted["village"], counted["herbe"]) == (2, 2, 1)
    assert corpus.graph("a", "dependency").has_edge("cheval", "blanc")
    assert corpus.graph("a", "constituency").has_edge("blanc", "herbe")
    assert corpus.ingest(["Les chevaux dorment."]).added == 1
    assert corpus.recipe.parser.model == "fr_core_news_sm"


def test_a_load_that_contradicts_the_recipe_is_refused(db, new_corpus, folder):
    corpus = new_corpus(folder, window=2)
    before = node_count(db)
    with pytest.raises(GowdbError, match=r"(?s)differs .* in window.*\.rebuild\(\)"):
        corpus.ingest(["Foxes hunt."], window=3)
    with pytest.raises(GowdbError, match=r"(?s)differs in constituency.*\.remove\(\)"):
        corpus.ingest(["Foxes hunt."], constituency="none")
    for window in (0, -1):
        with pytest.raises(UsageError, match="window must be"):
            new_corpus(folder, window=window)
    with pytest.raises(GowdbError, match="spacy download de_dep_news_trf"):
        new_corpus(folder, model="de_dep_news_trf")
    assert node_count(db) == before


def test_any_order_and_number_of_workers_give_the_same_graph(db, new_corpus, monkeypatch, tmp_path):
    def process_once_both_have_work(recipe, jobs):
        (tmp_path / str(os.getpid())).touch()
        deadline = time.monotonic() + 120
        while len(list(tmp_path.iterdir())) < 2 and time.monotonic() < deadline:
            time.sleep(0.05)
        return process(recipe, jobs)

    texts = {path.name: path.read_text() * 4 for path in sorted(EXAMPLES.glob("repairs/*"))}
    in_one_batch = new_corpus(texts, workers=1)
    monkeypatch.setattr(workers, "_BATCH", 3_000)
    monkeypatch.setattr(workers, "process", process_once_both_have_work)
    backwards = new_corpus(dict(reversed(texts.items())), workers=2)
    assert len(list(tmp_path.iterdir())) == 2
    assert snapshot(db, backwards) == snapshot(db, in_one_batch)


def test_a_document_written_in_stages_equals_one_written_at_once(
    db, new_corpus, tmp_path, monkeypatch
):
    random = Random(1)
    sentences = [random_sentence(random, [f"w{i}" for i in range(30)]) for _ in range(40)]
    path = write_conllu(tmp_path / "book.conllu", {"book": sentences})
    at_once = new_corpus(path)
    for name in ("TOKENS", "_ROWS", "_EDGES"):
        monkeypatch.setattr(chunks, name, 25)
    staged = []
    original = writer.Writer._put_long
    monkeypatch.setattr(writer.Writer, "_put_long", lambda *a: staged.append(1) or original(*a))
    assert snapshot(db, new_corpus(path)) == snapshot(db, at_once)
    assert staged


def test_a_book_longer_than_spacy_takes(new_corpus):
    corpus = new_corpus({"book": "The mill ground the wheat. " * 40_000})
    assert corpus.documents()["tokens"].tolist() == [200_000]
    assert corpus.graph("book").nodes["mill"]["count"] == 40_000


def test_text_ids_and_field_names_stay_text(db, new_corpus):
    nasty = "x'}) DETACH DELETE n //`\\u0027 $corpus"
    corpus = new_corpus(
        [{"id": nasty, "text": nasty + " " + "k" * 10_000, "a`b'c": nasty, "source": "mine"}]
    )
    [row] = corpus.documents(doc=nasty, where=f"a`b'c={nasty}").to_dict("records")
    assert (row["document"], row["a`b'c"], row["meta_source"]) == (nasty, nasty, "mine")
