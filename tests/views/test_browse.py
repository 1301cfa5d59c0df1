from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from urllib.parse import parse_qs, urlsplit
from urllib.request import urlopen

import pytest

import gowdb
from gowdb import server
from gowdb.analysis.methods import METHODS
from gowdb.views.browser import queries


@pytest.fixture
def own_server(address, demo, monkeypatch):
    """The tests' server, reached as if it were the user's own."""
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)
    return address.uri


def test_browse_prints_a_link_and_how_to_sign_in(cli, demo, home, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.platform", "linux")
    result = cli("browse", "--corpus", "demo")
    address = server.status(home).address
    assert result.stdout.startswith(address.browser)
    assert "gowdb server status --password" in result.stderr
    assert "No web browser was opened" in result.stderr
    assert address.password not in result.output


def test_the_public_files_are_the_same_for_every_corpus(demo, awkward, home):
    def served(corpus, doc):
        corpus.browse(doc=doc)
        return {path.name: path.read_bytes() for path in server.public_folder(home).iterdir()}

    files = served(demo, "kettle.txt")
    assert files == served(awkward, "$a & <b>$")
    assert not any(word in text for text in files.values() for word in (b"kettle", b"demo"))
    with urlopen(f"{server.status(home).address.browser}gowdb/guide.html") as response:
        assert response.read() == files["guide.html"]


@pytest.fixture
def ask_guide(db):
    """Runs a query of the guide, by name, as Browser has it."""
    every = [*queries.choosing(), *chain.from_iterable(queries.chapters().values())]
    cypher = {query.name: queries.about_the_chosen(query) for query in every}
    return lambda name, edit=str: db.query(edit(cypher[name]), write=name == "choose")


@pytest.mark.private_server
def test_the_guide_is_about_what_was_last_browsed(ask_guide, demo, awkward):
    def chosen():
        return ask_guide("chosen").iloc[0].to_dict()

    awkward.browse()
    assert chosen()["corpus"] == awkward.name
    demo.browse(doc="kettle.txt", sentence=2)
    assert chosen().items() >= {"corpus": "demo", "sentence": 2}.items()
    assert chosen()["documents"] == ["kettle.txt", "blender.txt"]
    demo.browse(word="batteries")
    before = chosen()
    assert (before["documents"][0], before["word"]) == ("blender.txt", "battery")
    assert ask_guide("choose")["result"][0].startswith("Nothing changed")
    assert chosen() == before
    ask_guide("choose", lambda cypher: cypher.replace("FIRST ID", "tent.txt"))
    assert (chosen()["documents"][0], chosen()["word"]) == ("tent.txt", "battery")


@pytest.mark.private_server
def test_rankings_that_run_at_once_have_a_projection_each(ask_guide, demo):
    demo.browse(doc="kettle.txt")
    names = ["pagerank", "closeness", "betweenness"] * 3
    with ThreadPoolExecutor(len(names)) as executor:
        for name, rows in zip(names, executor.map(ask_guide, names), strict=True):
            assert list(rows["word"]) == list(demo.keywords(doc="kettle.txt", method=name)["word"])


@pytest.mark.private_server
def test_a_corpus_without_trees_gets_a_reason_in_place_of_unjoined_words(ask_guide, new_corpus):
    corpus = new_corpus(["Otters eat fresh fish."], constituency="none")
    corpus.browse()
    [row] = ask_guide("constituency_graph").to_dict("records")
    assert row["word"] is None and "loaded without trees" in row["note"]
    with pytest.raises(gowdb.GowdbError, match="no constituency trees"):
        corpus.browse(word="otter", graph="constituency")


@pytest.mark.private_server
@pytest.mark.parametrize("graph", ["proximity", "dependency", "constituency"])
def test_a_picture_holds_the_best_words_and_few_edges(db, demo, graph):
    link = demo.browse(doc="kettle.txt", graph=graph, top=12).link
    [query] = parse_qs(urlsplit(link).query)["arg"]
    rows = db.query(query).drop(columns="note")
    whole = demo.graph("kettle.txt", graph)
    best = sorted(whole, key=lambda w: (-round(whole.degree(w, "weight"), 9), w))[:12]
    assert {word["lemma"] for word in [*rows["word"], *rows["other"].dropna()]} == set(best)
    assert 6 <= len(rows.dropna()) <= 24
    for word, edge, other, _ in rows.dropna().to_numpy():
        assert whole[word["lemma"]][other["lemma"]]["weight"] == edge["weight"]


@pytest.mark.private_server
def test_two_documents_and_a_word(db, demo):
    rows = db.query(demo.browse(doc=["kettle.txt", "coffee-machine.txt"]).query)
    shared = {nodes[2]["text"] for nodes in rows["nodes"] if len(nodes) == 3}
    assert len(shared) == 4 and "citric" in shared
    assert shared <= set(demo.graph("kettle.txt")) & set(demo.graph("coffee-machine.txt"))
    rows = db.query(demo.browse(word="Replaced").query)
    assert {path[1]["lemma"] for path in rows["path"]} == {"replace"}


@pytest.mark.parametrize(
    ("graph", "top", "documents"), [("dependency", 9, 3), ("proximity", 20, 6)]
)
def test_a_words_picture_follows_the_graph_and_top(db, demo, tmp_path, graph, top, documents):
    query = demo.browse(word="owner", graph=graph, top=top, folder=tmp_path).query
    kinds = "UNWIND neighbours AS near RETURN path, type(relationships(near)[0]) AS kind"
    rows = db.query(f"CALL () {{ {query} }} {kinds}")
    assert set(rows["kind"]) == {graph.upper()}
    assert len({path[0]["id"] for path in rows["path"]}) == documents


def test_another_server_gets_files_that_run_as_they_are(cli, db, demo, own_server, tmp_path):
    folder = tmp_path / "files"
    for _ in range(2):
        result = cli(
            "browse", "--uri", own_server, "--corpus", "demo", "--doc", "tent.txt", "-o", folder
        )
    assert "style.grass" in result.stderr
    assert 'caption: "{lemma}"' in (folder / "style.grass").read_text()
    assert len(list(folder.glob("*.cypher"))) == sum(map(len, queries.chapters().values())) + 1
    for path in folder.glob("*.cypher"):
        rows = db.query(path)
        assert 0 < len(rows) <= 100
        if path.stem in METHODS:
            expected = demo.keywords(doc="tent.txt", method=path.stem)
            assert rows["text"].tolist() == expected["word"].tolist()
            assert rows["score"].tolist() == pytest.approx(expected["score"].tolist())
    assert db.query("CALL gds.graph.list()").empty


def test_the_queries_run_on_a_corpus_of_one_word(db, new_corpus, tmp_path):
    new_corpus({"one": "Otters."}).browse(folder=tmp_path)
    empty = {path.stem for path in tmp_path.glob("*.cypher") if db.query(path).empty}
    assert empty == {"model"}  # which needs two words


def test_a_folder_of_other_files_is_left_alone(demo, tmp_path):
    (tmp_path / "style.grass").write_text("mine")
    with pytest.raises(gowdb.GowdbError, match="holds other files"):
        demo.browse(folder=tmp_path)
    assert (tmp_path / "style.grass").read_text() == "mine"


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--doc", "kettle"], 1, "Did you mean 'kettle.txt'"),
        (["--doc", "kettle.txt", "--sentence", 99], 1, "no sentence 99"),
        (["--doc", "kettle.txt", "--top", 301], 2, "up to 300 words"),
        (["--sentence", 1], 2, "Give one --doc"),
        (["--word", "the"], 1, "not one word of the graphs"),
    ],
)
def test_what_cannot_be_drawn_is_explained(cli, demo, options, status, message):
    assert message in cli("browse", "--corpus", "demo", *options, status=status).stderr
