import csv
import io
import json
import re
import socket
import subprocess
import sys

import pytest

from gowdb import server
from gowdb.cli.commands import loading
from tests.stored import node_count


@pytest.mark.parametrize("limits", [{"documents": 2}, {"tokens": 8}])
def test_after_a_large_load_the_keyphrases_are_a_samples(
    cli, new_corpus, one_parser, monkeypatch, tmp_path, limits
):
    for name, thing in zip("abc", ["kettle", "bicycle", "toaster"], strict=True):
        (tmp_path / f"{name}.txt").write_text(f"We mended the {thing}.")
    monkeypatch.setattr(loading, "_SAMPLE", loading._SAMPLE | limits)
    result = cli("ingest", tmp_path, "--corpus", new_corpus().name)
    assert "Top keyphrases, from 2 of its 3 documents" in result.stderr
    assert set(re.findall("kettle|bicycle|toaster", result.stdout)) == {"kettle", "toaster"}


def test_ingest_reports_and_names_the_corpus_after_its_folder(cli, cli_rows, tmp_path):
    folder = tmp_path / "field notes"
    folder.mkdir()
    (folder / "good.txt").write_text("The electric kettle leaks.")
    (folder / "broken.pdf").write_text("not a PDF")
    (folder / "photo.jpg").write_bytes(b"\xff\xd8")
    result = cli("ingest", folder, status=3)
    assert "1 added" in result.stderr
    assert "Skipped 1 of unknown type" in result.stderr
    assert re.search(r"Not loaded: \S*broken\.pdf", result.stderr.replace("field notes", ""))
    assert "--corpus 'field notes'" in result.stderr
    assert "electric kettle" in result.stdout
    assert {"corpus": "field notes", "documents": 1}.items() <= next(
        row for row in cli_rows("corpora") if row["corpus"] == "field notes"
    ).items()

    cli("remove", "--corpus", "field notes", input="n\n", status=1)
    assert len(cli_rows("documents", "--corpus", "field notes")) == 1
    cli("remove", "--corpus", "field notes", input="y\n")
    assert "field notes" not in [row["corpus"] for row in cli_rows("corpora")]


def test_every_format_holds_the_same_table(cli, cli_rows, demo):
    command = ("keywords", "--corpus", "demo", "--where", "bench=kitchen", "--top", 2)
    rows = cli_rows(*command)
    assert rows == demo.keywords(where="bench=kitchen", top=2).to_dict("records")
    assert list(rows[0])[:4] == ["document", "rank", "word", "score"]
    assert list(map(json.loads, cli(*command, "--format", "jsonl").stdout.splitlines())) == rows
    for format_, delimiter in (("csv", ","), ("tsv", "\t")):
        text = io.StringIO(cli(*command, "--format", format_).stdout)
        read = list(csv.DictReader(text, delimiter=delimiter))
        assert read == [{name: str(value) for name, value in row.items()} for row in rows]
    assert [line.split()[2] for line in cli(*command).stdout.splitlines()[1:]] == [
        r["word"] for r in rows
    ]


def test_users_text_is_never_a_formula_or_an_escape(cli, cli_rows):
    query = ("query", "RETURN $a AS `=x`, $b AS b, -1 AS n")
    query += ("--param", "a==cmd()", "--param", "b=\x1b[2J\x9b")
    assert cli(*query, "--format", "csv").stdout == "'=x,b,n\n'=cmd(),\\u001b[2J\\u009b,-1\n"
    for format_ in ("table", "json"):
        assert cli(*query, "--format", format_).stdout.replace("\n", "").isprintable()
    assert cli_rows(*query) == [{"=x": "=cmd()", "b": "\x1b[2J\x9b", "n": -1}]


def test_query_takes_a_file_or_a_name_and_writes_only_when_told(cli, cli_rows, db, demo, tmp_path):
    (tmp_path / "n.cypher").write_text("\ufeffRETURN size($documents) + $more AS n;\r\n", "utf-8")
    chosen = ("--corpus", "demo", "--where", "bench=kitchen")
    assert cli_rows("query", tmp_path / "n.cypher", *chosen, "--param", "more=1") == [{"n": 7}]
    by_name = [row["score"] for row in cli_rows("query", "bm25", *chosen)]
    assert by_name == [row["score"] for row in cli_rows("keywords", "--method", "bm25", *chosen)]

    before = node_count(db)
    assert "--write" in cli("query", "CREATE (:Note)", status=1).stderr
    assert node_count(db) == before
    cli("query", "CREATE (:Note)", "--write")
    assert node_count(db) == before + 1


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("ingest no-such-folder", 2, "no-such-folder"),
        ("keywords --corpus demmo", 1, "Did you mean 'demo'"),
        ("keywords --corpus demo --doc nope", 1, "has no document 'nope'"),
        ("keywords --corpus demo --method best", 2, "'best' is not one of"),
        (
            "keywords --corpus demo --method pagerank --weight distance",
            2,
            "cannot weigh by distance",
        ),
        ("keywords --corpus demo --top -1", 2, "--top"),
        ("keywords", 2, "Name a corpus with --corpus"),
        ("rebuild --corpus demo --pos NOUNS", 2, "Choose parts of speech"),
        ("remove", 2, "Name the corpus"),
        ("query tfidff", 2, "Did you mean"),
        ("corpora --uri http://localhost:1", 2, "not a Neo4j address"),
    ],
)
def test_mistakes_get_a_line_or_two(cli, db, demo, new_corpus, command, status, message):
    if len(db.corpora()) < 2:
        new_corpus(["The kettle leaks."])
    result = cli(*command.split(), status=status)
    assert message in result.stderr
    assert len(result.stderr.splitlines()) <= 2
    assert not result.stdout


def test_no_server_and_a_wrong_password(cli, demo, home, monkeypatch):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{reserved.getsockname()[1]}"
        assert "No Neo4j server answers" in cli("corpora", "--uri", uri, status=1).stderr
        monkeypatch.setenv("NEO4J_URI", uri)
        monkeypatch.setenv("NEO4J_PASSWORD", "wrong")
        assert "demo" in cli("corpora").stdout
    assert (
        "NEO4J_PASSWORD"
        in cli("corpora", "--uri", server.status(home).address.uri, status=1).stderr
    )


def test_a_store_from_a_newer_version_is_left_alone(cli, db, new_corpus):
    corpus = new_corpus(["The kettle leaks."])
    change = "MATCH (c:Corpus {name: $name}) SET c.format = $format"
    db.query(change, {"name": corpus.name, "format": 99}, write=True)
    before = node_count(db)
    for command in (["keywords"], ["rebuild"], ["remove", "--yes"], ["ingest", "-"]):
        result = cli(*command, "--corpus", corpus.name, input="Foxes hunt.", status=1)
        assert "Upgrade gowdb" in result.stderr
    assert node_count(db) == before
    assert "needs a newer gowdb" in cli("corpora").stdout


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("--help", {"neo4j", "pandas", "numpy"}),
        ("keywords --corpus demo", {"spacy", "networkx", "matplotlib"}),
    ],
)
def test_commands_import_only_what_they_use(demo, command, unwanted):
    arguments = [sys.executable, "-X", "importtime", "-m", "gowdb", *command.split()]
    trace = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in trace.splitlines()}
    assert "click" in imported
    assert not imported & unwanted


@pytest.mark.processes
def test_someone_elses_server_without_gds(cli, cli_rows, tmp_path, monkeypatch):
    address = server.ensure_running(tmp_path / "plain", gds=False)
    try:
        monkeypatch.setenv("GOWDB_URI", address.uri)
        monkeypatch.setenv("NEO4J_PASSWORD", address.password)
        cli("ingest", "-", "--corpus", "notes", input="The old kettle leaks. The kettle is cold.")
        for method in ("degree", "eigenvector", "tfidf", "bm25", "twidf"):
            assert cli_rows("keywords", "--method", method)[0]["word"] == "kettle"
        for command in ("keywords --method pagerank", "themes"):
            assert "Graph Data Science plugin" in cli(*command.split(), status=1).stderr
        assert "Themes are left out" in cli("report", "-o", tmp_path / "a.html").stderr
        page = (tmp_path / "a.html").read_text("utf-8")
        assert 'id="keyphrases"' in page and "old kettle" in page and 'id="themes"' not in page
    finally:
        server.stop(tmp_path / "plain")
