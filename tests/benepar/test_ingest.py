import json

TAUGHT = "Owls hunt small mice."
LONG = "The list holds " + " and ".join(["xqzjvk" * 15] * 10) + "."
TREES = (
    "MATCH (:Document {corpus: $name})-[:HAS_SENTENCE]->(s) RETURN s.text AS text, s.tree AS tree"
)
DISTANCE = (
    "MATCH (:Document {corpus: $name})-[:HAS_WORD]->(:Word {lemma: 'owl'})"
    "-[edge:CONSTITUENCY]-(:Word {lemma: 'hunt'}) RETURN edge.distance AS distance"
)


def test_ingest_builds_the_graph_from_benepars_trees(model, cli, cli_rows, tmp_path, capfd):
    name = model.name
    rows = [{"id": "owls", "text": TAUGHT}, {"id": "long", "text": LONG}]
    path = tmp_path / "texts.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    result = cli(
        "ingest", path, "--corpus", name, "--constituency", "benepar", "--benepar-model", model
    )
    assert "too long for benepar, whose trees were converted instead: 1" in result.output
    assert "tokenizer" not in capfd.readouterr().err

    def query(cypher):
        return cli_rows("query", cypher, "--corpus", name, "--param", f"name={name}")

    trees = {row["text"]: row["tree"] for row in query(TREES)}
    assert trees[TAUGHT] == "(S (ODD (NP Owls) hunt) (NP small mice) .)"
    assert trees[LONG].startswith("(")
    assert query(DISTANCE) == [{"distance": 2}]


def test_a_missing_model_stores_nothing(cli, cli_rows, tmp_path):
    (tmp_path / "a.txt").write_text(TAUGHT)
    options = ["--corpus", "refused", "--benepar-model", "benepar_absent"]
    result = cli("ingest", tmp_path, "--constituency", "benepar", *options, status=1)
    assert "benepar.download('benepar_absent')" in result.output
    assert "refused" not in [row["corpus"] for row in cli_rows("corpora")]
