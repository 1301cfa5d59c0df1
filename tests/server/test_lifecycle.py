"""A real server, from its first start to a restored backup. Tests share the slow starts."""

import json
import os
import shutil
import socket
import stat
import subprocess
import sys
import time
from contextlib import closing, nullcontext
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import neo4j
import psutil
import pytest
from click.testing import CliRunner

from gowdb import server
from gowdb.cli.server import server as command
from gowdb.errors import GowdbError
from gowdb.server import jars, ports, processes, settings
from gowdb.store import schema
from gowdb.store.connection import Connection

START = (
    "import logging, gowdb.server as s; logging.basicConfig(level='INFO'); "
    "s.ensure_running(); print(s.status().pid)"
)
pytestmark = [pytest.mark.private_server, pytest.mark.processes]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, locks or sessions")


def ask(address, query, password=None):
    auth = (address.user, password or address.password)
    with neo4j.GraphDatabase.driver(address.uri, auth=auth) as driver, driver.session() as session:
        return session.run(neo4j.Query(query, timeout=600)).value()


@pytest.fixture(scope="module")
def first_start(tmp_path_factory):
    """Two commands start a server at once. The names of its folders are not plain ASCII."""
    folder = tmp_path_factory.mktemp("server")
    home, cache, installed = folder / "hôme 語", folder / "caché 語", jars.install()
    home.mkdir()
    shutil.copytree(installed, cache / installed.name)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GOWDB_HOME", str(home))
        patch.setenv("GOWDB_CACHE", str(cache))
        patch.setenv("GOWDB_HEAP", "512m")
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")  # quicker for a short life
        patch.setenv(jars.MIRROR, "offline")  # any download would fail
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        commands = [subprocess.Popen([sys.executable, "-c", START], **pipes) for _ in range(2)]
        try:  # communicate() would time out if the server held a pipe
            yield home, [each.communicate(timeout=600) for each in commands]
        finally:
            server.stop(home)
            shutil.rmtree(folder)


@pytest.fixture
def home(first_start):
    return first_start[0]


@pytest.fixture
def address(home):
    return server.ensure_running(home)


def test_two_commands_at_once_start_one_server(first_start):
    home, outputs = first_start
    assert [int(out) for out, _ in outputs] == [server.status(home).pid] * 2
    assert sum("gowdb.server.stop()" in err for _, err in outputs) == 1


def test_gds_is_there(address):
    assert ask(address, "RETURN gds.version()")[0].startswith("2.13")


def test_it_listens_on_loopback_only(address, home):
    sockets = psutil.Process(server.status(home).pid).net_connections()
    listening = {
        (each.laddr.ip.removeprefix("::ffff:"), each.laddr.port)
        for each in sockets
        if each.status == psutil.CONN_LISTEN
    }
    assert listening == {("127.0.0.1", urlsplit(a).port) for a in (address.uri, address.browser)}


def test_a_wrong_password_is_refused(address):
    with pytest.raises(neo4j.exceptions.AuthError):
        ask(address, "RETURN 1", password="neo4j")


def test_the_password_is_shown_only_when_asked_for(address, home):
    state, runner = server.status(home), CliRunner()
    shown = runner.invoke(command, ["status"]).output
    assert address.browser in shown
    logs = [log.read_text("utf-8") for log in state.log.parent.iterdir()]
    for text in [repr(state), shown, *psutil.Process(state.pid).cmdline(), *logs]:
        assert address.password not in text
    assert runner.invoke(command, ["status", "--password"]).output == address.password + "\n"


def test_cypher_cannot_read_the_password_file(address, home):
    with pytest.raises(neo4j.exceptions.ClientError, match="Cannot load from URL"):
        ask(address, f"LOAD CSV FROM '{(home / 'password').as_uri()}' AS row RETURN row")


@posix
def test_it_is_private_and_detached(address, home):
    assert stat.S_IMODE(home.stat().st_mode) == 0o700
    assert stat.S_IMODE((home / "password").stat().st_mode) == 0o600
    assert os.getsid(server.status(home).pid) != os.getsid(0)


def test_browser_and_files_written_later_are_served(address, home):
    fetch = build_opener(ProxyHandler({})).open
    with fetch(address.browser) as page:
        assert b"Neo4j Browser" in page.read()
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    for pause, text in ((0, b"first"), (1.1, b"the second")):
        time.sleep(pause)  # Neo4j looks at a file again after a second
        (server.public_folder(home) / "page.html").write_bytes(text)
        with fetch(address.browser + "gowdb/page.html") as page:
            assert page.read() == text


def test_finding_it_running_imports_nothing_heavy(address):
    code = "import sys, gowdb.server as s; s.ensure_running(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"neo4j", "requests", "rattler", "jgo", "filelock", "spacy"} & set(modules)


def test_it_recovers_from_a_kill_and_from_losing_a_race_for_its_port(address, home, monkeypatch):
    ask(address, "CREATE (:Survivor)")
    killed = psutil.Process(server.status(home).pid)
    killed.kill()
    while server.status(home).running:
        time.sleep(0.01)
    claimed = ports.claimed
    with socket.create_server(("127.0.0.1", 0)) as rival:
        taken = rival.getsockname()[1]
        lost = [nullcontext([taken, urlsplit(address.browser).port])]
        monkeypatch.setattr(ports, "claimed", lambda *p: lost.pop() if lost else claimed(*p))
        again = server.ensure_running(home)
    assert not lost
    assert urlsplit(again.uri).port != taken
    assert ask(again, "MATCH (n:Survivor) RETURN count(n)") == [1]


def test_a_copy_of_the_folder_leaves_the_original_server_alone(address, home, tmp_path):
    shutil.copy(home / "server.json", tmp_path)
    assert server.status(tmp_path).pid is None
    assert not server.stop(tmp_path)
    assert server.status(home).running


@pytest.fixture(scope="module")
def restored(first_start, tmp_path_factory):
    """A backup, restored in another folder on a server with no GDS and a transaction timeout."""
    home, folder = first_start[0], tmp_path_factory.mktemp("backup") / "restored"
    ask(server.ensure_running(home), "CREATE (:Saved)")
    (home / "server.json").unlink()  # stopping does not need the record
    assert server.stop(home)
    assert not server.stop(home)
    shutil.copytree(home / "data", folder / "data")
    shutil.copy(home / "password", folder)
    usual = settings.neo4j_settings
    hasty = {"db.transaction.timeout": "2s", "db.transaction.monitor.check.interval": "100ms"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(settings, "neo4j_settings", lambda *ports: usual(*ports) | hasty)
        server.ensure_running(folder, gds=False)
    yield folder
    for place in (folder, *folder.parent.iterdir()):
        server.stop(place)


def test_a_backup_restores_elsewhere_even_without_gds(restored):
    plain = server.status(restored).address
    assert ask(plain, "MATCH (n:Saved) RETURN count(n)") == [1]
    assert ask(plain, "SHOW PROCEDURES YIELD name WHERE name STARTS WITH 'gds' RETURN name") == []


def test_the_servers_transaction_timeout_does_not_free_a_corpus(restored):
    plain = server.status(restored).address
    running = "SHOW TRANSACTIONS YIELD metaData, status WHERE status = 'Running' RETURN metaData"
    with (
        closing(Connection(plain, private=False)) as connection,
        schema.exclusive(connection, "notes"),
        pytest.raises(GowdbError, match="timeout"),
        connection.session() as session,
    ):
        control = session.begin_transaction({"control": 1})
        while {"control": 1} in ask(plain, running):
            time.sleep(0.1)
        assert any("gowdb_lock" in metadata for metadata in ask(plain, running))
        control.run("RETURN 1").consume()


@posix
def test_a_moved_server_is_found_and_a_lost_password_is_reset_despite_a_kill(restored, monkeypatch):
    """One story, since each restart is slow."""
    old, moved = server.status(restored), restored.rename(restored.with_name("moved"))
    monkeypatch.setenv("GOWDB_HOME", str(moved))
    ask(old.address, "CREATE (:Saved)")
    assert "folder was moved" in CliRunner().invoke(command, ["status"]).output
    (moved / "password").unlink()
    with pytest.raises(GowdbError, match=r"gowdb.server.reset_password\(\)"):
        server.ensure_running()
    assert server.status().pid is None
    assert not processes.was_moved(old.pid)
    assert not restored.exists()

    with subprocess.Popen([sys.executable, "-m", "gowdb", "server", "reset-password"]) as reset:
        while not (server.status().pid and (moved / "data/databases/system/neostore").exists()):
            assert reset.poll() is None
            time.sleep(0.01)
        reset.kill()
        psutil.Process(server.status().pid).kill()
    assert "auth_enabled=true" in (moved / "conf/neo4j.conf").read_text()
    new = server.ensure_running()
    assert ask(new, "MATCH (n:Saved) RETURN count(n)") == [2]
    for password in (old.address.password, "neo4j"):
        with pytest.raises(neo4j.exceptions.AuthError):
            ask(new, "RETURN 1", password)
    assert not (moved / "data/resetting").exists()
    assert server.stop()


@pytest.mark.parametrize("files", [[], ["data/databases/neo4j/neostore", "conf/neo4j.conf"]])
def test_only_gowdbs_own_server_has_its_password_reset(tmp_path, files):
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    with pytest.raises(GowdbError, match="holds no server of gowdb's"):
        server.reset_password(tmp_path)
    assert not (tmp_path / "password").exists()


@posix
def test_a_locked_store_is_named(home):
    import fcntl

    server.stop(home)
    with (home / "data/databases/store_lock").open("a") as lock:
        fcntl.lockf(lock, fcntl.LOCK_EX)
        with pytest.raises(GowdbError, match="locked by another process"):
            server.ensure_running(home)


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("GOWDB_HEAP", "99999999g", "memory does not fit"),
        ("GOWDB_HEAP", "lots", "GOWDB_HEAP is 'lots'"),
        ("JAVA_TOOL_OPTIONS", "-XX:+NoSuchOption", "Java does not run"),
    ],
)
def test_a_failed_start_names_its_cause(home, monkeypatch, variable, value, cause):
    server.stop(home)
    monkeypatch.setenv(variable, value)
    with pytest.raises(GowdbError, match=cause):
        server.ensure_running(home)
    assert server.status(home).pid is None
    assert (home / "data/databases/neo4j").exists()


def test_a_kill_while_the_store_is_first_made(home, tmp_path):
    environment = os.environ | {"GOWDB_HOME": str(tmp_path)}
    try:
        with subprocess.Popen([sys.executable, "-c", START], env=environment) as first:
            while not (tmp_path / "data/databases/system/neostore").exists():
                assert first.poll() is None
                time.sleep(0.01)
            psutil.Process(server.status(tmp_path).pid).kill()
        assert ask(server.ensure_running(tmp_path), "RETURN 1") == [1]
    finally:
        server.stop(tmp_path)


def test_a_stale_record_never_gets_another_process_killed(tmp_path):
    waiting = [sys.executable, "-c", "import sys; sys.stdin.read()", f"--home-dir={tmp_path}"]
    with subprocess.Popen(waiting, stdin=subprocess.PIPE) as other:
        record = {"pid": other.pid, "bolt_port": 1, "http_port": 2, "ready": True}
        (tmp_path / "server.json").write_text(json.dumps(record))
        assert not server.status(tmp_path).running
        assert not server.stop(tmp_path)
        assert other.poll() is None


def test_a_folder_with_other_data_is_left_alone(tmp_path):
    (tmp_path / "data").mkdir()
    mode = tmp_path.stat().st_mode
    with pytest.raises(GowdbError, match="Set GOWDB_HOME to a new folder"):
        server.ensure_running(tmp_path)
    assert not (tmp_path / "conf").exists()
    assert tmp_path.stat().st_mode == mode


def test_a_home_that_is_a_file(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(GowdbError, match="GOWDB_HOME"):
        server.ensure_running(tmp_path / "file")


def test_status_and_stop_create_nothing(tmp_path):
    assert not server.status(tmp_path / "none").running
    assert not server.stop(tmp_path / "none")
    assert list(tmp_path.iterdir()) == []
