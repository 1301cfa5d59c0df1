"""One real Neo4j for the whole run, started in a temporary folder."""

import inspect
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner

import gowdb
from gowdb import server
from gowdb.cli import main
from gowdb.server import jars, processes, settings

EXAMPLES = Path(__file__).parents[1] / "examples"
_numbers = count()


def pytest_addoption(parser):
    help_ = "run a current Neo4j in a temporary folder, and reach it through GOWDB_URI"
    parser.addoption("--current-neo4j", action="store_true", help=help_)


def pytest_itemcollected(item):
    """A test that asks for the private server's folder is about the private server."""
    if "home" in inspect.signature(item.function).parameters:
        item.add_marker("private_server")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory, pytestconfig):
    """No test can reach a server that the environment names."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("NEO4J_") or name in ("GOWDB_URI", "GOWDB_CORPUS"):
                patch.delenv(name)
        patch.setenv("GOWDB_HOME", str(folder))
        patch.setenv("GOWDB_HEAP", "2g")
        current = tmp_path_factory.mktemp("current")
        try:
            if pytestconfig.getoption("current_neo4j"):
                with _current_neo4j():
                    started = server.ensure_running(current)
                patch.setenv("GOWDB_URI", started.uri)
                patch.setenv("NEO4J_PASSWORD", started.password)
            yield folder
        finally:
            server.stop(folder)
            with _current_neo4j():
                server.stop(current)


@contextmanager
def _current_neo4j():
    """Makes `gowdb.server` start and stop a current Neo4j, with Cypher's newest version."""
    pinned, usual = Path(__file__).parent / "server/current_jars.txt", settings.neo4j_settings
    newest = {"db.query.default_language": "CYPHER_25"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jars, "install", partial(jars.install, pinned))
        patch.setattr(processes, "MAIN_CLASS", "org.neo4j.server.Neo4jCommunity")
        patch.setattr(settings, "neo4j_settings", lambda *ports: usual(*ports) | newest)
        yield


@pytest.fixture(scope="session")
def address(home):
    """Where the server of `db` listens."""
    if uri := os.environ.get("GOWDB_URI"):
        return server.Address(uri, "neo4j", os.environ["NEO4J_PASSWORD"])
    return server.ensure_running(home)


@pytest.fixture(scope="session")
def db(home):
    with gowdb.connect(os.environ.get("GOWDB_URI"), home=home) as database:
        yield database


@pytest.fixture(scope="session")
def new_corpus(db, parsing_thread):
    """Gives a corpus with a name of its own, loaded if given what `ingest` takes.

    Starting a worker takes longer than most tests, so only `workers` or `scheduler` starts any.
    """

    def make(inputs=None, **options):
        corpus = db.corpus(f"corpus{next(_numbers)}")
        if isinstance(inputs, dict):
            inputs = [{"id": id_, "text": text} for id_, text in inputs.items()]
        if inputs is not None:
            with pytest.MonkeyPatch.context() as patch:
                if not options.keys() & {"workers", "scheduler"}:
                    _parse_on(parsing_thread, patch)
                assert not corpus.ingest(inputs, **options).failures
        return corpus

    return make


@pytest.fixture(scope="session")
def demo(db):
    """The example corpus, under the name that the example parameters use. Do not change it."""
    corpus = db.corpus("demo")
    corpus.ingest(
        EXAMPLES / "repairs", metadata=EXAMPLES / "repairs.csv", entities=True, vectors=True
    )
    return corpus


@pytest.fixture(scope="session")
def cli(home):
    """Runs a command in this process, checks its exit status, and gives Click's result."""

    def run(*arguments, status=0, input=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(scope="session")
def cli_rows(cli):
    """Runs a command, and gives its table as a list of dictionaries."""
    return lambda *arguments: json.loads(cli(*arguments, "--format", "json").stdout)


@pytest.fixture(scope="session")
def parsing_thread():
    with ThreadPoolExecutor(1) as executor:
        yield executor


@pytest.fixture
def one_parser(parsing_thread, monkeypatch):
    """For tests of many small loads: all parse on one thread, which loads the model once."""
    _parse_on(parsing_thread, monkeypatch)


def _parse_on(thread, patch):
    patch.setattr("gowdb.loading.workers._local", lambda _: nullcontext((thread, 1)))


@pytest.fixture
def ctrl_c():
    """Makes SIGINT interrupt this process and its children. A background job ignores it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def spawn(home, ctrl_c):
    """Starts a command as a process of its own, which does not outlive the test."""
    started = []

    def start(*arguments, **keywords):
        command = [sys.executable, "-m", "gowdb", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, **pipes | keywords))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
