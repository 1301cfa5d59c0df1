from urllib.parse import parse_qs, urlsplit
from urllib.request import urlopen

import pytest

import gowdb
from gowdb import server
from gowdb.analysis.methods import METHODS
from gowdb.store import statements
from gowdb.views.browser import queries


@pytest.fixture
def own_server(home, demo, monkeypatch):
    """The tests' server, reached as if it were the user's own."""
    address = server.status(home).address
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


def test_the_guide_starts_from_the_corpus_last_browsed(db, demo, awkward):
    for corpus in (awkward, demo):
        corpus.browse()
        bound = {"corpus": "null"}
        statement = statements.inline(statements.load("pictures/starting_point"), bound)
        assert db.query(statement)["corpus"].tolist() == [corpus.name]


@pytest.mark.parametrize("graph", ["proximity", "dependency", "constituency"])
def test_a_picture_holds_the_best_words_and_few_edges(db, demo, graph):
    link = demo.browse(doc="kettle.txt", graph=graph, top=12).link
    [query] = parse_qs(urlsplit(link).query)["arg"]
    rows = db.query(query)
    whole = demo.graph("kettle.txt", graph)
    best = sorted(whole, key=lambda w: (-round(whole.degree(w, "weight"), 9), w))[:12]
    assert {word["lemma"] for word in [*rows["word"], *rows["other"].dropna()]} == set(best)
    assert 6 <= len(rows.dropna()) <= 24
    for word, edge, other, _ in rows.dropna().to_numpy():
        assert whole[word["lemma"]][other["lemma"]]["weight"] == edge["weight"]


def test_two_documents_and_a_word(db, demo):
    rows = db.query(demo.browse(doc=["kettle.txt", "coffee-machine.txt"]).query)
    shared = {nodes[2]["text"] for nodes in rows["nodes"] if len(nodes) == 3}
    assert len(shared) == 4 and "citric" in shared
    assert shared <= set(demo.graph("kettle.txt")) & set(demo.graph("coffee-machine.txt"))
    rows = db.query(demo.browse(word="Replaced").query)
    assert {path[1]["lemma"] for path in rows["path"]} == {"replace"}


def test_another_server_gets_files_that_run_as_they_are(cli, db, demo, own_server, tmp_path):
    folder = tmp_path / "files"
    for _ in range(2):
        result = cli("browse", "--uri", own_server, "--corpus", "demo", "-o", folder)
    assert "style.grass" in result.stderr
    assert 'caption: "{lemma}"' in (folder / "style.grass").read_text()
    assert len(list(folder.glob("*.cypher"))) == sum(map(len, queries.chapters().values()))
    for path in folder.glob("*.cypher"):
        rows = db.query(path)
        assert 0 < len(rows) <= 100
        if path.stem in METHODS:
            expected = demo.keywords(doc="blender.txt", method=path.stem)
            assert rows["text"].tolist() == expected["word"].tolist()
            assert rows["score"].tolist() == pytest.approx(expected["score"].tolist())
    assert db.query("CALL gds.graph.list()").empty


def test_the_queries_run_on_a_corpus_of_one_word(db, new_corpus, tmp_path):
    new_corpus({"one": "Otters."}).browse(folder=tmp_path)
    empty = {path.stem for path in tmp_path.glob("*.cypher") if db.query(path).empty}
    assert empty == {"model", "closeness", "betweenness", "pagerank"}  # these need an edge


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
