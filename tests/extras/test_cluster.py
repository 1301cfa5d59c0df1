"""Loading through a real Dask scheduler and worker processes, on loopback."""

import gc
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

from gowdb import GowdbError
from gowdb.loading import workers
from tests.conftest import EXAMPLES
from tests.stored import snapshot

TEXTS = {path.name: path.read_text() for path in sorted(EXAMPLES.glob("repairs/*"))}
ROWS = [{"id": id_, "text": text} for id_, text in TEXTS.items()]


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as started, Client(started) as client:
        yield client


@pytest.fixture(scope="module")
def local(db, new_corpus):
    return snapshot(db, new_corpus(TEXTS))


def test_a_cluster_encodes_as_this_machine_does(db, new_corpus, cluster):
    corpus = new_corpus(TEXTS, vectors=True, scheduler=cluster.scheduler.address)
    assert snapshot(db, corpus) == snapshot(db, new_corpus(TEXTS, vectors=True))
    assert len(db.query("topics/vectors", corpus=corpus.name)) == len(TEXTS)


@pytest.mark.parametrize("kill", [False, True])
def test_a_cluster_stores_what_a_local_load_does(db, new_corpus, cluster, local, monkeypatch, kill):
    monkeypatch.setattr(workers, "_BATCH", 500)
    corpus = new_corpus()
    pids = cluster.run(os.getpid)
    with ThreadPoolExecutor(1) as background:
        load = background.submit(corpus.ingest, ROWS, scheduler=cluster.scheduler.address)
        while kill and not (busy := [w for w, tasks in cluster.processing().items() if tasks]):
            assert not load.done(), load.result()
            time.sleep(0.001)
        if kill:
            os.kill(pids[busy[0]], signal.SIGKILL)
        assert load.result().added == len(ROWS)
    assert snapshot(db, corpus) == local


@pytest.mark.parametrize("address", ["nonsense://127.0.0.1", "tcp://127.0.0.1:port", "127.0.0.1"])
def test_a_bad_address_is_named_and_leaves_no_client_open(new_corpus, address):
    with pytest.raises(GowdbError, match="No Dask scheduler answers"):
        new_corpus(TEXTS, scheduler=address)
    assert "connecting" not in {each.status for each in gc.get_objects() if type(each) is Client}


@pytest.fixture
def idle_scheduler(tmp_path):
    """A scheduler with no workers, in a process of its own. Gives that and its address."""
    file = tmp_path / "scheduler.json"
    options = ["--host", "127.0.0.1", "--port", "0", "--dashboard-address", "127.0.0.1:0"]
    command = [sys.executable, "-m", "distributed.cli.dask_scheduler", *options]
    with subprocess.Popen(
        [*command, "--scheduler-file", file], stderr=subprocess.DEVNULL
    ) as process:
        try:
            with Client(scheduler_file=file, set_as_default=False) as client:
                address = client.scheduler.address
            yield process, address
        finally:
            process.kill()


def test_a_cluster_with_no_workers_is_not_waited_for_in_silence(
    db, new_corpus, idle_scheduler, monkeypatch, caplog
):
    monkeypatch.setattr("gowdb.loading.cluster._NO_WORKERS_SECONDS", 1)
    corpus = new_corpus()
    with pytest.raises(GowdbError, match="still has no workers"):
        corpus.ingest(ROWS, scheduler=idle_scheduler[1])
    assert "has no workers. Waiting 1 s" in caplog.text
    assert corpus.ingest(ROWS[:1]).added == 1  # the corpus is not left locked


def test_losing_the_scheduler_gives_no_traceback(new_corpus, idle_scheduler, spawn):
    scheduler, address = idle_scheduler
    options = ["--corpus", new_corpus().name, "--scheduler", address]
    load = spawn("ingest", EXAMPLES / "repairs", *options)
    assert any("has no workers" in line for line in load.stderr)
    scheduler.kill()
    said = load.stderr.read()
    assert load.wait() == 1
    assert f"Lost the Dask scheduler at {address}" in said
    assert "Traceback" not in said


def test_a_batch_that_kills_every_worker_is_explained(new_corpus, cluster, monkeypatch):
    monkeypatch.setattr(workers, "process", lambda recipe, jobs: os._exit(1))
    with pytest.raises(GowdbError, match="workers died each time"):
        new_corpus(TEXTS, scheduler=cluster.scheduler.address)
