"""Loading through a real Dask scheduler and worker processes, on loopback."""

import os
import signal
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


def test_a_bad_address_is_named(new_corpus):
    with pytest.raises(GowdbError, match="No Dask scheduler answers"):
        new_corpus(TEXTS, scheduler="nonsense://127.0.0.1")
