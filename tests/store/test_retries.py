"""Passing failures are retried, and no work is done twice."""

import pytest

from gowdb import GowdbError
from gowdb.store import catalog, statements
from gowdb.store.writer import mark_browsed, open_writer
from tests.stored import snapshot

NOT_A_LEADER = ("Neo.ClientError.Cluster.NotALeader", "No write operations are allowed here.")
DEADLOCK = ("Neo.TransientError.Transaction.DeadlockDetected", "Deadlock.")
OLD = {"a": "The old kettle leaks.", "b": "The lamp flickers."}
NEW = [{"id": "a", "text": "We sealed the kettle with rubber."}, {"id": "b", "text": OLD["b"]}]


def opening(name):
    return statements.load(f"store/{name}")[:40]


def test_a_load_outlives_a_new_leader_a_deadlock_and_a_broken_connection(
    db, new_corpus, relay, relayed_db, one_parser
):
    corpus, undisturbed = new_corpus(OLD), new_corpus(OLD)
    undisturbed.ingest(NEW)
    relay.faults = {
        opening("sweep_words"): DEADLOCK,
        opening("add_chunks"): "cut",
        opening("publish"): NOT_A_LEADER,
    }
    assert relayed_db.corpus(corpus.name).ingest(NEW).replaced == 1
    assert not relay.faults
    assert snapshot(db, corpus) == snapshot(db, undisturbed)


def test_a_write_whose_commit_may_have_succeeded_is_not_repeated(new_corpus, relay, relayed):
    corpus = new_corpus(OLD)
    relay.faults = {opening("rename"): "lose the commit's answer"}
    with (
        pytest.raises(GowdbError, match="run the command again"),
        open_writer(relayed, corpus.name) as writer,
    ):
        writer.rename({"a": "b", "b": "a"})
    assert b"".join(relay.sent).count(opening("rename").encode()) == 1
    with open_writer(relayed, corpus.name):  # waits for the commit
        assert corpus.concordance("kettle")["document"].tolist() == ["b"]


def test_a_read_is_retried_and_waits_for_what_was_written(new_corpus, relay, relayed):
    mark_browsed(relayed, new_corpus(OLD).name, {})
    relay.sent.clear()
    relay.faults = {"RETURN 7": "cut"}
    assert relayed.rows("RETURN 7 AS n")[0]["n"] == 7
    assert not relay.faults
    assert b"bookmarks" in b"".join(relay.sent)


def test_a_writer_that_lost_its_lock_goes_on_until_another_takes_over(
    new_corpus, relay, relayed, connection
):
    name = new_corpus(OLD).name
    with open_writer(relayed, name) as first:
        relay.cut_all()
        first.remove(["a"])
        with open_writer(connection, name):
            pass
        for change in (lambda: first.remove(["b"]), first.remove_corpus):
            with pytest.raises(GowdbError, match="took over"):
                change()
    stored = catalog.get(connection, name)
    assert (stored.documents, stored.state) == (1, "ready")


def test_what_was_browsed_is_recorded(new_corpus, connection):
    name = new_corpus(OLD).name
    mark_browsed(connection, name, {"documents": ["a"], "word": "kettle"})
    mark_browsed(connection, name, {"word": None})
    [[found]] = connection.rows("MATCH (c:Corpus {name: $name}) RETURN c", {"name": name})
    assert found["gowdb_browsed"] > 0
    assert (found["gowdb_browsed_documents"], found["gowdb_browsed_word"]) == (["a"], None)
