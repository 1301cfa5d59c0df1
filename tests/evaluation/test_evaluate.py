"""`evaluate` on a real server. The texts and their gold are model-written."""

import json

import pandas as pd
import pytest

from gowdb.evaluation.stems import stemmer
from gowdb.views import curves

ROWS = [
    (
        "pump.txt",
        "The water pump leaks. We replaced the water pump and its seals.",
        "water pumps; seal; invoice",
    ),
    (
        "mice.txt",
        "Mice chewed the cables. A mouse was seen near the batteries.",
        "mice; cable; battery",
    ),
    ("query.txt", "The database rejects queries. The service is down.", "database; query; service"),
    ("blank.txt", "It is so.", "nothing"),
    ("plain.txt", "The kettle boils.", None),
]
GOLD = {id_: keys.split("; ") for id_, _, keys in ROWS if keys}


@pytest.fixture(scope="module")
def corpus(new_corpus):
    return new_corpus(pd.DataFrame(ROWS, columns=["id", "text", "keyphrases"]))


@pytest.fixture
def evaluate(cli, corpus):
    def run(*arguments, status=0):
        result = cli(
            "evaluate", "--corpus", corpus.name, "--format", "json", *arguments, status=status
        )
        return json.loads(result.stdout or "[]"), result.stderr

    return run


@pytest.mark.parametrize("method", [None, "tfidf", "pagerank"])
def test_it_scores_what_keyphrases_shows(corpus, method):
    stem, shown = stemmer("english"), corpus.keyphrases(method=method, top=2)
    f = [
        2
        * len({*map(stem, keys)} & {*shown[shown.document == id_].phrase.map(stem)})
        / (2 + len(keys))
        for id_, keys in GOLD.items()
    ]
    row = corpus.evaluate(method=method, top=2).iloc[0]
    assert row["f"] == pytest.approx(sum(f) / 4)
    assert row["f_low"] < row["f"] < row["f_high"]


def test_a_document_with_no_gold_is_left_out_and_one_with_no_words_is_not(evaluate):
    rows, notices = evaluate("--per-document")
    assert {row["document"] for row in rows} == set(GOLD)
    assert [row["f"] for row in rows if row["document"] == "blank.txt"] == [0]
    assert "no gold: 1 (plain.txt)" in notices


def test_every_source_of_gold_gives_the_same(corpus, tmp_path):
    path = tmp_path / "keys.ref"
    path.write_text("".join(f"{id_[:-4]}\t{';'.join(keys)}\n" for id_, keys in GOLD.items()))
    for source in ("Keyphrases", GOLD, path, str(path)):
        pd.testing.assert_frame_equal(corpus.evaluate(source), corpus.evaluate())


def test_methods_and_graphs_in_one_table(evaluate):
    rows, _ = evaluate(
        *("--method", "default,tfidf", "--method", "degree", "--graph", "proximity,dependency")
    )
    assert [(row["method"], row["graph"]) for row in rows] == [
        ("default", None),
        ("tfidf", None),
        ("degree", "proximity"),
        ("degree", "dependency"),
    ]
    assert [row["p_value"] is None for row in rows] == [True, False, False, False]


@pytest.mark.parametrize(("match", "found"), [("stem", 2), ("lemma", 3), ("exact", 1)])
def test_a_lst_file_scores_words(evaluate, tmp_path, match, found):
    path = tmp_path / "keys.lst"
    path.write_text("mice.txt mice cable batteries\nghost.txt boo\n")
    [row], notices = evaluate("--gold", path, "--match", match, "--top", 0)
    assert (row["method"], row["documents"], row["found"]) == ("twidf", 1, found)
    assert "match no document: 1 (ghost.txt)" in notices


def test_gold_of_documents_not_chosen_is_not_called_unmatched(corpus, caplog):
    assert corpus.evaluate(GOLD, doc="pump.txt")["documents"].tolist() == [1]
    assert "match no document" not in caplog.text


def test_stemmed_gold_is_recognised(evaluate, tmp_path):
    path = tmp_path / "keys.lst"
    path.write_text("query.txt databas queri servic\nmice.txt cabl batteri\n")
    [row], notices = evaluate("--gold", path)
    assert row["recall"] == 1
    assert "Porter stems, the gold being stemmed" in notices
    assert evaluate("--gold", path, "--plain-gold")[0][0]["recall"] < 1


def test_many_repeats_of_a_stem_do_not_crowd_out_a_term(new_corpus, tmp_path):
    path = tmp_path / "a.pre"
    forms = ["connect", "connects", "connection", "connections", "connector"]
    path.write_text("".join(f"{form}/nn ./.\n" * (6 - i) for i, form in enumerate(forms)))
    corpus = new_corpus(path, preset="boudin2013")
    table = corpus.evaluate({"a": ["connector"]}, unit="word", method="tfidf", top=2)
    assert table["precision"].tolist() == [0.5]


def test_curve_and_plot(corpus, evaluate, tmp_path):
    table = corpus.evaluate(method=["default", "degree"], top=4, curve=True)
    assert table["k"].tolist() == [1, 2, 3, 4] * 2
    lines = curves.figure({"$5 or $_": table}).axes[0].lines
    assert [line.get_label() for line in lines] == ["default", "degree"]
    assert lines[1].get_xydata().tolist() == table[["recall", "precision"]][4:].to_numpy().tolist()
    [row], _ = evaluate("--top", 4, "--plot", tmp_path / "curve.png")
    assert (row["f"], row["f_low"]) == pytest.approx(tuple(table.loc[3, ["f", "f_low"]]))
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--gold", "keyphrase"], 2, "Did you mean 'keyphrases'"),
        (["--gold", "keys.csv"], 2, "--metadata"),
        (["--gold", "missing.ref"], 1, "Cannot read missing.ref"),
        (["--doc", "plain.txt"], 1, "None of the chosen documents has gold"),
        (["--method", "magic"], 2, "no method 'magic'"),
        (["--graph", "dependency"], 2, "Add a --method"),
        (["--top", "0", "--curve"], 2, "A curve needs an end"),
        (["--top", "1000000000"], 2, "from 1 to 1,000"),
        (["--plot", "curve.doc"], 2, ".png"),
    ],
)
def test_mistakes_are_explained(evaluate, arguments, status, message):
    assert message in evaluate(*arguments, status=status)[1]


def test_gold_for_another_corpus_is_refused(evaluate, tmp_path):
    path = tmp_path / "keys.ref"
    path.write_text("other\tthing\n")
    assert "No gold id matches a document" in evaluate("--gold", path, status=1)[1]
