"""A message names an argument in Python, and an option on the command line."""

import pytest

from gowdb import GowdbError

pytestmark = pytest.mark.usefixtures("one_parser")


def test_a_missing_column(new_corpus, cli, table):
    path, corpus = table("t.csv", "kind|said", "a|One."), new_corpus()
    with pytest.raises(GowdbError, match="holds the text with `text_field`"):
        corpus.ingest(path)
    said = cli("ingest", path, "--corpus", corpus.name, status=2).stderr
    assert "holds the text with --text-field" in said


def test_a_doubtful_type(new_corpus, cli, table):
    path, corpus = table("t.csv", "text|sent on", "One.|01/02/2024"), new_corpus()
    assert "with type={'sent on': 'date:dmy'} or" in repr(corpus.ingest(path, dry_run=True))
    said = cli("ingest", path, "--corpus", corpus.name, "--dry-run").stderr
    assert "with --type 'sent on=date:dmy' or" in said


def test_other_rules(new_corpus, cli, table):
    path, corpus = table("t.csv", "text", "Voles dig."), new_corpus({"a": "Otters swim."})
    with pytest.raises(GowdbError, match=rf"to: db\.corpus\('{corpus.name}'\)\.rebuild\(\)$"):
        corpus.ingest(path, window=2)
    said = cli("ingest", path, "--corpus", corpus.name, "--window", 2, status=1).stderr
    assert f"to: gowdb rebuild --corpus {corpus.name}\n" in said


def test_a_workers_finding_is_worded_for_the_command_line(new_corpus, cli, table):
    french = "Les vieilles pompes ne sont pas réparées, parce que des pièces manquent chez nous."
    said = cli("ingest", table("t.csv", "text", french), "--corpus", new_corpus().name).stderr
    assert "a corpus of their own with --language fr." in said
