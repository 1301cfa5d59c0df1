"""The stored vectors, and `similar` and `search` by meaning, against the encoder run directly."""

import logging
import shutil

import numpy as np
import onnxruntime
import pytest
from scipy.stats import zscore
from tokenizers import Tokenizer

from gowdb import GowdbError
from gowdb.parsing import encoder, encoder_files
from tests.stored import node_count, snapshot
from tests.topics.conftest import FEW, TICKETS, groups

FRENCH = [
    "Le colis est arrivé en retard et le livreur a perdu le colis.",
    "Le livreur a laissé mon colis chez un voisin.",
    "Mon colis est en retard, selon le livreur.",
    "Le serveur refuse mon compte et mon identifiant.",
    "Mon identifiant ne permet plus de retrouver mon compte.",
    "Le compte est bloqué par le serveur.",
]


@pytest.fixture(scope="module")
def encode():
    files = encoder_files.find()
    session = onnxruntime.InferenceSession(files.weights)
    tokenizer = Tokenizer.from_file(str(files.tokenizer))
    tokenizer.no_padding()

    def run(text):
        ids = np.array([tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean = session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    return run


@pytest.fixture(scope="module")
def vectors(encode):
    return {id_: encode(text) for id_, text in TICKETS[["id", "text"]].to_numpy()}


@pytest.fixture
def offline(monkeypatch):
    def fail():
        raise GowdbError("Could not download the encoder.")

    monkeypatch.setattr(encoder_files, "default_folder", fail)


def scores(table):
    return dict(table[["document", "score"]].to_numpy())


def test_similar_by_meaning_is_the_cosine_and_still_gives_the_words(tickets, vectors):
    [this] = TICKETS["id"][TICKETS["text"].str.startswith("I reset my password")]
    table = tickets.similar(this, method="semantic", top=0)
    expected = {id_: vectors[this] @ vector for id_, vector in vectors.items() if id_ != this}
    assert scores(table) == pytest.approx(expected, abs=1e-4)
    assert table["score"].is_monotonic_decreasing
    by_words = tickets.similar(this, top=0).set_index("document")[["words", "edges"]]
    reasons = table.set_index("document")[["words", "edges"]]
    assert reasons.loc[by_words.index].equals(by_words)
    assert not reasons.drop(by_words.index)["words"].any()
    among = tickets.similar(this, method="semantic", where="desk=size", top=3)
    sizes = TICKETS["id"][TICKETS["desk"] == "size"]
    assert among["document"].tolist() == sorted(sizes, key=expected.get, reverse=True)[:3]


@pytest.mark.parametrize("question", ["cracked glass", "sign-in trouble"])
@pytest.mark.parametrize("channel", [None, "chat"])
def test_hybrid_search_adds_two_standard_scores(tickets, vectors, encode, question, channel):
    where = channel and f"channel={channel}"
    ids = (TICKETS[TICKETS["channel"] == channel] if channel else TICKETS)["id"].tolist()
    bm25 = scores(tickets.search(question, where=where, top=0))
    expected = zscore([float(vectors[id_] @ encode(question)) for id_ in ids])
    expected += zscore([bm25.get(id_, 0) for id_ in ids]) if bm25 else 0
    table = tickets.search(question, method="hybrid", where=where, top=0)
    assert scores(table) == pytest.approx(dict(zip(ids, expected, strict=True)), abs=1e-3)
    assert table["rank"].tolist() == list(range(1, len(ids) + 1))
    texts = TICKETS.set_index("id")["text"]
    assert all(row.text in texts[row.document] for row in table.itertuples())


def test_a_long_document_is_more_than_its_opening_and_addresses_say_nothing(encode):
    model = encoder.load(encoder_files.find())
    opening = "Thank you for writing to us, and we hope that you are well. " * 30
    long = model.document(opening + "The volcano erupted and lava covered the valley. " * 400)
    assert long @ encode("volcanic eruption") > 2 * (long @ encode("thanks for your letter"))
    tagged = model.document("@BigAirline my bag is lost https://t.example/abc a@b.example")
    assert tagged == pytest.approx(encode("my bag is lost"), abs=1e-6)


def test_vectors_follow_loads_and_leave_nothing_behind(db, new_corpus):
    before, rows = node_count(db), FEW[["id", "text"]][:4]
    corpus = new_corpus(rows[:2].assign(text=["Otters swim.", "Owls fly."]), window=2)
    corpus.similar(rows["id"].iloc[0], method="semantic")
    corpus.ingest(rows, replace=True)
    corpus.rebuild(window=4)
    fresh = new_corpus(rows, vectors=True)
    assert snapshot(db, corpus) == snapshot(db, fresh)
    assert len(db.query("topics/vectors", corpus=corpus.name)) == 4
    corpus.remove()
    fresh.remove()
    assert node_count(db) == before


def test_another_encoder_replaces_every_vector_and_is_kept(db, few, tmp_path, caplog):
    def vectors():
        return db.query("topics/vectors", corpus=few.name)["vector"].tolist()

    caplog.set_level(logging.INFO, "gowdb")
    few.topics()
    usual, files = vectors(), encoder_files.find()
    with pytest.raises(GowdbError, match="no encoder"):
        few.topics(encoder=tmp_path / "missing")
    with pytest.raises(GowdbError, match="not an ONNX encoder"):
        few.topics(encoder=tmp_path)
    shutil.copy(files.tokenizer, tmp_path)
    (tmp_path / "model.onnx").write_text("no model")
    with pytest.raises(GowdbError, match="Cannot use"):
        few.topics(encoder=tmp_path)
    assert vectors() == usual

    shutil.copy(files.weights, tmp_path / "model.onnx")
    (tmp_path / "1_Pooling").mkdir()
    (tmp_path / "1_Pooling/config.json").write_text('{"pooling_mode_cls_token": true}')
    few.topics(encoder=tmp_path, where="desk=size")
    assert "give way" in caplog.text
    [best] = few.search(FEW["text"].iloc[0], method="hybrid", top=1)["document"]
    assert best == FEW["id"].iloc[0]
    assert not any(new == old for new, old in zip(vectors(), usual, strict=True))
    few.topics(encoder="default")
    assert vectors() == usual


def test_without_an_encoder_the_words_serve_with_a_notice(few, offline, caplog):
    this = FEW["id"].iloc[0]
    for by_meaning, by_words in [
        (few.topics, lambda: few.topics(encoder="none")),
        (lambda: few.similar(this, method="semantic"), lambda: few.similar(this)),
        (lambda: few.search("parcel", method="hybrid"), lambda: few.search("parcel")),
    ]:
        expected = by_words()
        caplog.clear()
        assert by_meaning().equals(expected)
        assert caplog.text.count("by their graphs-of-words alone") == 1


def test_stored_vectors_need_no_encoder(tickets, offline, caplog):
    assert len(tickets.topics()) and len(tickets.similar("t01", method="semantic"))
    assert not caplog.text


def test_another_language_goes_by_its_words(new_corpus, caplog):
    corpus = new_corpus(dict(zip("abcdef", FRENCH, strict=True)), language="fr")
    assert groups(corpus.topics(show="documents")) == {frozenset("abc"), frozenset("def")}
    assert "reads only English" in caplog.text
