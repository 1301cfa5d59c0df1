"""The write alone, beside batched UNWIND and MERGE of the same graph on the same server."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from gowdb import Database, server
from gowdb.loading.batch import Job, process
from gowdb.recipe import Recipe
from gowdb.store.connection import Connection
from gowdb.store.headers import Header, Origin
from gowdb.store.writer import open_writer
from timing.bench import Bench, Row, seconds

BATCH = 5_000
GRAPH = """
CALL () {
  MATCH (:Corpus {gowdb_key: $name})-[:HAS_DOCUMENT]->()
    -[:HAS_SENTENCE|HAS_TOKEN|HAS_WORD|HAS_PHRASE*0..2]->(n) RETURN n
  UNION MATCH (n:Lemma|Term|Form) WHERE n.gowdb_key STARTS WITH $name + '/' RETURN n
}
RETURN labels(n)[0], elementId(n), properties(n),
  [(n)-[r]->(m) | [type(r), labels(m)[0], elementId(m), properties(r)]]
"""


def run(bench: Bench) -> Iterator[Row]:
    connection = Connection(server.ensure_running(), private=True)
    for name, texts in (
        ("warm-up", bench.short[1::24]),
        ("short", bench.short[::8]),
        ("long", bench.long[::40]),
    ):
        jobs = [Job(Header(t["id"], Origin(""), ""), t["text"]) for t in texts]
        built = process(Recipe(), jobs).built
        corpus = bench.empty(f"write-{name}")
        with open_writer(connection, corpus.name) as writer:
            writer.create(Recipe(), {})
            ours = seconds(lambda: writer.put(built))  # noqa: B023
        textbook = merge(bench.db, connection, corpus.name)
        if name != "warm-up":
            tokens = sum(document.graph.length for document in built)
            yield Row(f"write {name} documents, {tokens:,} tokens", ours, textbook, 2.5)
    connection.close()


def merge(db: Database, connection: Connection, corpus: str) -> float:
    """The time to write a copy of a corpus by key, under labels of its own."""
    nodes: dict[str, list[Any]] = defaultdict(list)
    links: dict[tuple[str, str, str], list[Any]] = defaultdict(list)
    numbers: dict[str, int] = {}
    for label, id_, properties, outgoing in db.query(GRAPH, {"name": corpus}).to_numpy():
        key = f"{corpus}{numbers.setdefault(id_, len(numbers))}"
        nodes[label].append([key, properties])
        for kind, other_label, other, values in outgoing:
            other_key = f"{corpus}{numbers.setdefault(other, len(numbers))}"
            links[label, kind, other_label].append([key, other_key, values])
    work = {
        f"MERGE (n:Copied{label} {{key: row[0]}}) SET n += row[1]": rows
        for label, rows in nodes.items()
    } | {
        f"MATCH (a:Copied{a} {{key: row[0]}}) MATCH (b:Copied{b} {{key: row[1]}}) "
        f"MERGE (a)-[r:{kind}]->(b) SET r += row[2]": rows
        for (a, kind, b), rows in links.items()
    }
    with connection.session(write=True) as session:
        for label in nodes:
            unique = (
                f"CREATE CONSTRAINT IF NOT EXISTS FOR (n:Copied{label}) REQUIRE n.key IS UNIQUE"
            )
            session.run(unique).consume()

        def write() -> None:
            for statement, rows in work.items():
                for start in range(0, len(rows), BATCH):
                    batch = rows[start : start + BATCH]
                    session.run(f"UNWIND $rows AS row {statement}", rows=batch).consume()

        return seconds(write)
