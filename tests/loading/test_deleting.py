"""Nothing is deleted or overwritten but what was meant."""

import shutil

import numpy as np
import pandas as pd
import pytest

from gowdb import GowdbError, UsageError
from tests.stored import node_count

pytestmark = pytest.mark.usefixtures("one_parser")


@pytest.fixture
def years(tmp_path):
    for name, text in {"2023/a.txt": "Otters swim.", "2024/b.txt": "Herons wade."}.items():
        (path := tmp_path / "d" / name).parent.mkdir(parents=True)
        path.write_text(text)
    (tmp_path / "d/2024/c.txt").write_text("Voles dig.")
    return tmp_path / "d"


def test_an_empty_selection_is_no_documents(db, new_corpus, held):
    corpus = new_corpus({"0": "Otters swim.", "1": "Herons wade.", "2": "Voles dig."})
    nothing = corpus.documents().query("tokens > 99")["document"]
    for empty in ([], (), iter([]), nothing, nothing.to_numpy()):
        assert corpus.remove(doc=empty, where="tokens>0") == 0
    assert corpus.remove(doc=[]) == 0
    with pytest.raises(UsageError, match="No condition"):
        corpus.remove(where=[])
    for ask in (corpus.keywords, corpus.keyphrases, corpus.documents):
        assert ask(doc=[]).empty
    assert corpus.concordance("otters", doc=[]).empty
    assert db.query("RETURN size($documents) AS n", corpus=corpus.name, doc=[])["n"][0] == 0

    assert corpus.remove(doc=(id_ for id_ in ["0"])) == 1
    assert corpus.remove(doc=np.int64(1)) == 1
    assert list(held(corpus)) == ["2"]


def test_prune_acts_only_below_the_paths_given(new_corpus, held, years, tmp_path):
    corpus = new_corpus(years)
    moved = years.rename(tmp_path / "d2")
    assert corpus.ingest(moved / "2024", prune=True).pruned == 0
    assert set(held(corpus)) == {"2023/a.txt", "2024/b.txt", "2024/c.txt"}

    (moved / "2024/c.txt").unlink()
    assert "prune=True removes them: 2024/c.txt" in repr(corpus.ingest(moved / "2024"))
    assert "Pruned: 2024/c.txt" in repr(corpus.ingest(moved / "2024", prune=True))
    assert set(held(corpus)) == {"2023/a.txt", "2024/b.txt"}


def test_prune_needs_a_record_from_each_path(new_corpus, held, years, table):
    corpus = new_corpus(years)
    shutil.rmtree(years)
    years.mkdir()  # as the place of an unplugged disk looks
    assert "Nothing is pruned" in repr(corpus.ingest(years, prune=True))
    assert corpus.ingest([years, table("t.csv", "text", "Owls hoot.")], prune=True).pruned == 0
    assert corpus.ingest(pd.DataFrame({"text": ["Bats fly."]}), prune=True).pruned == 0
    assert len(held(corpus)) == 5


def test_a_metadata_table_is_no_source_to_prune(new_corpus, held, years, table):
    tickets = table("d/tickets.csv", "id|text|team", "1|Kettles leak.|x", "2|Lamps flicker.|y")
    corpus = new_corpus(tickets)
    assert corpus.ingest(years, metadata=tickets, prune=True).pruned == 0
    assert {"1", "2"} < set(held(corpus))


@pytest.mark.parametrize("header", ["id|text", "note|text"])
@pytest.mark.parametrize("gone", ["old", "new"])
def test_a_record_stays_while_any_copy_of_its_file_does(
    new_corpus, held, table, tmp_path, header, gone
):
    corpus = new_corpus()
    for folder in ("old", "new"):
        corpus.ingest(table(f"{folder}/t.csv", header, "1|Kettles leak.", "2|Lamps flicker."))
    (tmp_path / gone / "t.csv").unlink()
    (tmp_path / gone / "note.txt").write_text("Owls hoot.")
    assert corpus.ingest(tmp_path / gone, prune=True).pruned == 0
    assert sorted(held(corpus).values()) == ["Kettles leak.", "Lamps flicker.", "Owls hoot."]


def test_two_folders_of_one_name_do_not_merge_unasked(cli, db, table, held, tmp_path):
    for project, text in (("pa", "Kettles leak."), ("pb", "Lamps flicker.")):
        table(f"{project}/shared name/{project}.csv", "text", text)
    first, second = tmp_path / "pa/shared name", tmp_path / "pb/shared name"
    corpus = db.corpus("shared name")
    cli("ingest", first)
    assert "--corpus 'shared name'" in cli("ingest", second, status=1).stderr
    cli("ingest", (tmp_path / "pa").rename(tmp_path / "moved") / "shared name")
    assert len(held(corpus)) == 1
    cli("ingest", second, "--corpus", "shared name")
    assert corpus.remove() == 2


def test_no_output_overwrites_a_source(cli, new_corpus, table, tmp_path):
    texts = table("ver.csv", "id|text", "1|Old kettles leak.")
    labels = table("g.nodes.csv", "id|team", "1|x")
    page = tmp_path / "page.html"
    page.write_text("<p>Old lamps flicker.</p>")
    corpus = new_corpus([texts, page], metadata=labels)
    before = [path.read_bytes() for path in (texts, labels, page)]
    for command, target in (("export", texts), ("export", tmp_path / "g.csv"), ("report", page)):
        result = cli(command, "--corpus", corpus.name, "-o", target, status=1)
        assert "will not be overwritten" in result.stderr
    assert [path.read_bytes() for path in (texts, labels, page)] == before
    assert not (tmp_path / "g.csv").exists()


def test_a_dry_run_says_what_the_load_then_does(cli, db, new_corpus, years):
    corpus = new_corpus()
    before = node_count(db)
    assert corpus.ingest(years, dry_run=True).added == 3
    assert node_count(db) == before
    with pytest.raises(GowdbError, match="There is no corpus"):
        corpus.documents()

    corpus.ingest(years)
    (years / "2023/a.txt").write_text("Beavers build.")
    (years / "2024/b.txt").rename(years / "2024/e.txt")
    before = node_count(db), corpus.keywords()
    said = cli("ingest", years, "--corpus", corpus.name, "--prune", "--dry-run").stderr
    for line in ("Would add: 2024/e.txt", "Would replace: 2023/a.txt", "Would prune: 2024/b.txt"):
        assert line in said.splitlines()
    assert node_count(db) == before[0]
    assert corpus.keywords().equals(before[1])
    assert (
        corpus.ingest(years, prune=True, dry_run=True).ids == corpus.ingest(years, prune=True).ids
    )
