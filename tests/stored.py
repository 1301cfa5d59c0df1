"""Everything stored for a corpus, in a form that two corpora can be compared by."""

from collections import Counter

_OWNED = """
MATCH (c:Corpus {gowdb_key: $name})-[:HAS_DOCUMENT|HAS_DRAFT]->(d)
CALL (d) {
  RETURN d AS n
  UNION MATCH (d)-[:HAS_SENTENCE|HAS_WORD|HAS_PHRASE|HAS_ENTITY|HAS_VECTOR]->(n) RETURN n
  UNION MATCH (d)-[:HAS_SENTENCE]->()-[:HAS_TOKEN]->(n) RETURN n
}
RETURN d.id AS document, labels(n) AS labels, properties(n) AS properties,
  [(n)-[r]->(m) | [type(r), properties(r), m.index, m.text]] AS links
"""
_SHARED = """
MATCH (n:Lemma|Term|Form) WHERE n.gowdb_key STARTS WITH $name + '/'
RETURN labels(n) AS labels, n.text AS text, n.lemma AS lemma, COUNT { (n)--() } AS uses
"""


def snapshot(db, corpus):
    """Every node with its properties and relationships, less what names the corpus or a file."""
    found = Counter()
    for document, labels, properties, links in db.query(_OWNED, {"name": corpus.name}).to_numpy():
        for name in ("corpus", "gowdb_key", "source"):
            properties.pop(name, None)
        links = sorted(str([kind, sorted(values.items()), *end]) for kind, values, *end in links)
        found[str([document, labels, sorted(properties.items()), links])] += 1
    found.update(map(str, db.query(_SHARED, {"name": corpus.name}).fillna("").to_numpy().tolist()))
    totals = db.corpora().set_index("corpus").loc[corpus.name]
    found[str(totals.to_dict())] += 1
    return found


def node_count(db):
    return db.query("MATCH (n) RETURN count(n) AS n")["n"][0]
