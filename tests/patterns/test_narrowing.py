"""`--containing`, `--exclude`, `--pos`, `--field`, `collocates --by` and `show`."""

import inspect

import pytest

import gowdb
from gowdb.cli import main
from gowdb.errors import UsageError
from tests.conftest import EXAMPLES


def test_containing_works_wherever_where_does():
    for command in [*main.commands.values(), *main.commands["plot"].commands.values()]:
        names = {option.name for option in command.params}
        assert ("where" in names) == ("containing" in names), command.name
    for cls in (gowdb.Corpus, gowdb.Database):
        for name, method in inspect.getmembers(cls, inspect.isfunction):
            names = inspect.signature(method).parameters
            assert ("where" in names) == ("containing" in names), name


def test_containing_chooses_what_a_plain_search_does(demo, db, cli_rows):
    texts = {path.name: path.read_text().lower() for path in EXAMPLES.glob("repairs/*")}
    expected = sorted(name for name, text in texts.items() if "cable" in text and "owner" in text)
    assert 0 < len(expected) < 5
    options = ("--containing", "cabl*", "--containing", "owner", "--corpus", "demo")
    assert [row["document"] for row in cli_rows("documents", *options)] == expected
    assert cli_rows("query", "RETURN $documents AS ids", *options) == [{"ids": expected}]
    for ask in (demo.keywords, demo.contrast, demo.frequencies, demo.triples, demo.themes):
        assert ask(containing=["cabl*", "owner"]).equals(ask(doc=expected))
    assert set(demo.similar("kettle.txt", containing=["cabl*", "owner"])["document"]) <= set(
        expected
    )


def test_remove_takes_only_the_documents_that_contain_a_term(new_corpus):
    corpus = new_corpus({"a": "Buy cheap pills.", "b": "The pump leaks."})
    with pytest.raises(UsageError):
        corpus.remove(containing=[])
    assert corpus.remove(containing="zebra") == 0
    assert corpus.remove(containing="cheap NOUN") == 1
    assert list(corpus.documents()["document"]) == ["b"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("keywords", {"doc": "kettle.txt"}),
        ("keywords", {"overall": True}),
        ("keyphrases", {"by": "bench"}),
        ("contrast", {"where": "bench=kitchen"}),
        ("contrast", {"where": "bench=kitchen", "unit": "edge"}),
        ("collocates", {"term": "water"}),
    ],
)
def test_exclude_takes_rows_away_and_changes_no_other(demo, name, options):
    whole = getattr(demo, name)(top=0, **options).drop(columns="rank", errors="ignore")
    expected = whole[~whole["lemma"].str.contains(r"(?:^| )(?:kettle|element|citric acid)(?: |$)")]
    assert len(expected) < len(whole)
    table = getattr(demo, name)(top=0, exclude=["Kettles, elem*", "citric acid"], **options)
    assert table[list(whole)].to_numpy().tolist() == expected.to_numpy().tolist()


def test_exclude_leaves_a_full_list_and_reaches_themes(demo):
    best = demo.keywords(doc="kettle.txt", top=4)["lemma"].tolist()
    table = demo.keywords(doc="kettle.txt", top=3, exclude=best[0])
    assert (list(table["rank"]), list(table["lemma"])) == ([1, 2, 3], best[1:])
    assert "battery" in set(demo.themes(show="words", top=0)["lemma"])
    assert "battery" not in set(demo.themes(show="words", top=0, exclude="batteries")["lemma"])


def test_keywords_of_one_part_of_speech_keep_their_figures(demo, monkeypatch):
    nodes = demo.graph("kettle.txt").nodes
    verbs = demo.keywords(doc="kettle.txt", pos="verb", top=0)
    assert set(verbs["lemma"]) == {lemma for lemma in nodes if nodes[lemma]["pos"] == "VERB"}
    overall = demo.keywords(overall=True, pos="ADJ", top=5)
    whole = demo.keywords(overall=True, top=0).set_index("lemma").loc[overall["lemma"]]
    assert (
        overall[["score", "count"]].to_numpy().tolist()
        == whole[["score", "count"]].to_numpy().tolist()
    )
    assert "new" in set(overall["lemma"])
    monkeypatch.setattr("gowdb.analysis.ranking._GROUP_BATCH", 200)
    assert list(demo.keywords(overall=True, pos="ADJ", top=5)["lemma"]) == list(overall["lemma"])
    with pytest.raises(UsageError, match="no ADV has a score"):
        demo.keywords(pos="ADV")


@pytest.mark.parametrize("pos", ["VERB", "ADV"])
def test_a_contrast_by_part_of_speech_counts_those_tokens(demo, pos):
    table = demo.contrast(where="bench=kitchen", pos=pos, top=4)
    assert len(table) == 4
    for row in table.itertuples():
        lines = demo.concordance(f'[lemma="{row.lemma}" & pos="{pos}"]', field="bench")
        ours = (lines["bench"] == "kitchen").sum()
        assert (row.count, row.other_count) == (ours, len(lines) - ours)


def test_collocates_by_group_are_those_of_each_group(demo):
    table = demo.collocates("owner", by="outcome", top=3)
    assert table["outcome"].nunique() > 1
    for outcome, rows in table.groupby("outcome"):
        alone = demo.collocates("owner", where=f"outcome={outcome}", top=3)
        assert rows.to_numpy()[:, 1:].tolist() == alone.to_numpy().tolist()


@pytest.mark.parametrize(
    "command",
    [
        "concordance cable",
        "search cable",
        "similar kettle.txt",
        "keywords --top 1",
        "keyphrases --top 1",
        "triples --lines",
        "themes --show sentences",
        "evaluate --gold outcome --per-document",
    ],
)
def test_a_field_is_shown_beside_its_document(demo, cli_rows, command):
    stored = {row["document"]: row for row in cli_rows("documents", "--corpus", "demo")}
    rows = cli_rows(*command.split(), "--field", "Bench,date", "--corpus", "demo")
    names = list(rows[0])
    assert names[names.index("document") + 1 :][:2] == ["bench", "date"]
    for row in rows:
        assert [row["bench"], row["date"]] == [
            stored[row["document"]][n] for n in ("bench", "date")
        ]


def test_a_field_needs_a_document_and_hides_no_column(demo, new_corpus):
    with pytest.raises(UsageError, match="a document in each row"):
        demo.keywords(overall=True, field="bench")
    corpus = new_corpus([{"id": "a", "text": "Otters swim.", "left": "yes", "sentence": "life"}])
    line = corpus.concordance("swim", field="left").iloc[0]
    assert (line["meta_left"], line["left"]) == ("yes", "Otters")
    assert corpus.concordance("zebra", field="left").empty
    assert corpus.show("a")[["sentence", "meta_sentence"]].to_numpy().tolist() == [[0, "life"]]


def test_show_prints_the_text_and_its_metadata(demo, cli):
    written = (EXAMPLES / "repairs/kettle.txt").read_text().split()
    assert " ".join(demo.show("kettle.txt")["text"]).split() == written
    about, _, text = cli("show", "kettle.txt", "--corpus", "demo").stdout.partition("\n\n")
    assert "bench:    kitchen" in about.splitlines()
    assert [word for line in text.splitlines() for word in line.split()[1:]] == written
    assert (
        "Did you mean 'kettle.txt'" in cli("show", "ketle.txt", "--corpus", "demo", status=1).stderr
    )
