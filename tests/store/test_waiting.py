"""Waiting for a corpus's lock, and Ctrl-C while the server keeps us waiting."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Timer

import pytest

from gowdb.store import schema

posix = pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")


@posix
@pytest.mark.timeout(120)
def test_a_second_process_says_that_it_waits_and_ends_at_ctrl_c(new_corpus, connection, spawn):
    corpus = new_corpus(["The kettle leaks."])
    with schema.exclusive(connection, corpus.name):
        second = spawn("remove", "--yes", "--corpus", corpus.name)
        assert "Waiting for another process" in second.stderr.readline()
        second.send_signal(signal.SIGINT)
        assert "Interrupted" in second.communicate(timeout=30)[1]
    assert len(corpus.documents()) == 1


def test_a_slow_server_or_another_thread_is_not_another_process(
    relay, relayed, caplog, monkeypatch
):
    def take():
        with schema.exclusive(relayed, "slow"):
            pass

    schema.install(relayed)
    caplog.set_level("INFO", "gowdb")
    monkeypatch.setattr(schema, "_NOTICE_SECONDS", 0.05)
    relay.faults = {"CREATE (:GowdbLock": "slow"}
    with ThreadPoolExecutor(1) as thread, schema.exclusive(relayed, "slow"):
        waiting = thread.submit(take)
        time.sleep(0.5)
        assert not waiting.done()
    waiting.result()
    assert b"SHOW TRANSACTIONS" in b"".join(relay.sent)
    assert "Waiting" not in caplog.text


@posix
@pytest.mark.timeout(120)
def test_ctrl_c_in_python_ends_a_long_read_and_leaves_the_connection_usable(connection, ctrl_c):
    Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        connection.rows("UNWIND range(1, 1000000) AS a UNWIND range(1, a) AS b RETURN sum(b % 2)")
    assert connection.rows("RETURN 7 AS n")[0]["n"] == 7


def test_a_failure_after_ctrl_c_in_a_session_is_still_ctrl_c(connection):
    with pytest.raises(KeyboardInterrupt), connection.session():
        try:
            raise KeyboardInterrupt
        finally:
            raise BufferError
