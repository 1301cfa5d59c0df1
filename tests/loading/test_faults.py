"""Real processes, killed or starved in the middle of their work."""

import json
import os
import signal
import sys
import time
from random import Random

import psutil
import pytest

import gowdb
from gowdb import GowdbError, server
from gowdb.errors import interruption_first
from tests.conftest import EXAMPLES
from tests.stored import node_count

pytestmark = [
    pytest.mark.processes,
    pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and limits"),
]

SENTENCES = [
    sentence + "."
    for path in sorted(EXAMPLES.glob("repairs/*"))
    for sentence in path.read_text().split("\n\n")[1].strip(".\n").split(". ")
]
SUMMARY = """
MATCH (:Corpus {gowdb_key: $name})-[held]->(d)
RETURN d.id AS id, type(held) AS held, d.gowdb_graph AS graph,
  COUNT { (d)-[:HAS_SENTENCE]->()-[:HAS_TOKEN]->() } AS tokens,
  COUNT { (d)-[:HAS_WORD|HAS_PHRASE]->()-->() } AS links, COUNT { (d)-->() } AS parts
ORDER BY id
"""
SHARED = "MATCH (n:Lemma|Term|Form) WHERE n.gowdb_key STARTS WITH $name + '/' RETURN count(n) AS n"


def write(path, count, seed=0, prefix="d", sentences=8):
    random = Random(seed)
    texts = (" ".join(random.choices(SENTENCES, k=sentences)) for _ in range(count))
    rows = ({"id": f"{prefix}{i:04}", "text": text} for i, text in enumerate(texts))
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def state(db, corpus):
    """A row for each document and draft, and the corpus's own totals."""
    rows = set(map(tuple, db.query(SUMMARY, {"name": corpus.name}).to_numpy().tolist()))
    totals = db.corpora().set_index("corpus").loc[corpus.name]
    return rows, db.query(SHARED, {"name": corpus.name})["n"][0], totals.to_dict()


def documents(db, corpus):
    return {row for row in state(db, corpus)[0] if row[1] == "HAS_DOCUMENT"}


def wait_for(condition, process):
    deadline = time.monotonic() + 180
    while not condition():
        assert process.poll() is None, process.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.02)


def stored(db, corpus, name):
    found = db.query(
        "MATCH (c:Corpus {gowdb_key: $n}) RETURN c[$p] AS v", {"n": corpus.name, "p": name}
    )
    return found["v"][0] if len(found) else 0


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write(tmp_path_factory.mktemp("faults") / "a.jsonl", 500)


@pytest.fixture(scope="module")
def clean(db, new_corpus, source):
    return state(db, new_corpus(source))


def kill_loader(loader):
    loader.kill()


def press_ctrl_c(loader):
    os.killpg(loader.pid, signal.SIGINT)


def kill_worker(loader):
    workers = [
        p for p in psutil.Process(loader.pid).children() if "LokyProcess" in str(p.cmdline())
    ]
    workers[0].kill()


@pytest.mark.parametrize(
    ("fault", "message"),
    [(kill_loader, ""), (press_ctrl_c, "Interrupted"), (kill_worker, "A parsing process died")],
)
def test_an_interrupted_load_is_whole_and_can_be_finished(
    db, new_corpus, spawn, source, clean, fault, message
):
    corpus = new_corpus()
    loader = spawn(
        "ingest", source, "--corpus", corpus.name, "--workers", 1, start_new_session=True
    )
    wait_for(lambda: stored(db, corpus, "documents"), loader)
    children = psutil.Process(loader.pid).children()
    fault(loader)
    _, errors = loader.communicate(timeout=60)  # the pipes close only when the workers have gone
    assert loader.returncode != 0
    assert message in errors
    assert "Traceback" not in errors
    assert all(p.status() == "zombie" for p in psutil.wait_procs(children, timeout=3)[1])

    assert documents(db, corpus) < clean[0]
    corpus.ingest(source)
    assert state(db, corpus) == clean


@pytest.fixture(scope="module")
def doomed(tmp_path_factory):
    """A server of its own, and its folder."""
    home = tmp_path_factory.mktemp("doomed")
    with gowdb.connect(home=home) as database:
        yield database, home
    server.stop(home)


def kill_server(process):
    process.kill()


def fill_disk(process):
    """Make every write of the process fail from now on."""
    process.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))


@pytest.mark.private_server
@pytest.mark.parametrize("fault", [kill_server, fill_disk])
def test_a_server_that_fails_in_mid_load_loses_nothing(
    doomed, spawn, source, clean, fault, monkeypatch
):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")  # quicker for a short life
    db, home = doomed
    corpus = db.corpus(fault.__name__)
    db.corpora()
    environment = os.environ | {"GOWDB_HOME": str(home)}
    loader = spawn("ingest", source, "--corpus", corpus.name, env=environment)
    wait_for(lambda: stored(db, corpus, "documents"), loader)
    process = psutil.Process(server.status(home).pid)
    fault(process)
    _, errors = loader.communicate(timeout=120)
    assert loader.returncode == 1
    assert "the command again" in errors
    assert "Traceback" not in errors

    if fault is fill_disk:  # make room
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
    server.stop(home)
    assert set() < documents(db, corpus) < clean[0]
    corpus.ingest(source)
    assert state(db, corpus) == clean


def test_the_old_version_of_a_book_stays_until_the_new_one_is_whole(
    db, new_corpus, spawn, tmp_path
):
    path = write(tmp_path / "book.jsonl", 1)
    corpus = new_corpus(path)
    old, keywords = documents(db, corpus), corpus.keywords()
    write(path, 1, sentences=3_000)
    loader = spawn("ingest", path, "--corpus", corpus.name)
    begun = "MATCH (d:Draft {corpus: $corpus})-[:HAS_SENTENCE]->() RETURN 1 LIMIT 1"
    wait_for(lambda: len(db.query(begun, corpus=corpus.name)), loader)
    loader.kill()
    assert documents(db, corpus) == old
    assert corpus.keywords().equals(keywords)
    assert corpus.ingest(path).replaced == 1
    assert state(db, corpus) == state(db, new_corpus(path))


def test_two_loaders_at_once(db, new_corpus, spawn, source, clean, tmp_path):
    corpus, other = new_corpus(), write(tmp_path / "b.jsonl", 500, seed=1, prefix="e", sentences=2)
    loaders = [spawn("ingest", path, "--corpus", corpus.name) for path in (source, other)]
    for loader in loaders:
        _, errors = loader.communicate(timeout=300)
        assert loader.returncode == 0, errors
    assert len(corpus.documents()) == 1000
    corpus.remove(where=f"source={other}")
    assert state(db, corpus) == clean


def test_readers_see_only_whole_versions_while_documents_are_replaced(new_corpus, spawn, tmp_path):
    def versions(corpus):
        table = corpus.keywords(method="degree", graph="all", top=0)
        return {
            (id_, str(t[["lemma", "score"]].to_numpy().tolist()))
            for id_, t in table.groupby("document")
        }

    path = write(tmp_path / "a.jsonl", 200)
    corpus = new_corpus(path)
    old, seen = versions(corpus), []
    loader = spawn("ingest", write(path, 200, seed=1), "--corpus", corpus.name)
    while loader.poll() is None:
        seen.append(versions(corpus))
    assert loader.returncode == 0
    new = versions(corpus)
    assert not old & new
    assert seen
    assert all(len(answer) == 200 and answer <= old | new for answer in seen)


def test_an_interrupted_rebuild_or_remove_shows_nothing_until_it_is_finished(
    db, new_corpus, spawn, source
):
    expected = state(db, new_corpus(source, window=1))
    before = node_count(db)
    corpus = new_corpus(source)

    def interrupt(*command):
        revision = stored(db, corpus, "revision")
        process = spawn(*command, "--corpus", corpus.name)
        wait_for(lambda: stored(db, corpus, "revision") > revision + 1, process)
        process.kill()
        with pytest.raises(GowdbError, match=rf"finish it with: db.corpus\(.*\).{command[0]}"):
            corpus.keywords()

    interrupt("rebuild", "--window", 1)
    with pytest.raises(GowdbError, match=r"\.rebuild\(\)"):
        corpus.ingest(["Foxes hunt."])
    assert corpus.rebuild().unchanged > 0
    assert state(db, corpus) == expected

    interrupt("remove", "--yes")
    corpus.remove()
    assert node_count(db) == before


@pytest.mark.parametrize(
    ("first", "raised"), [(KeyboardInterrupt, KeyboardInterrupt), (ValueError, BufferError)]
)
def test_a_failure_while_tidying_up_does_not_hide_ctrl_c(first, raised):
    with pytest.raises(raised), interruption_first():
        try:
            raise first
        finally:
            raise BufferError
