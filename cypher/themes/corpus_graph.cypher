// The corpus graph: the edges between the words in $lemmas, merged over documents.
// O is the sum over documents of ln(1 + an edge's weight), s a word's sum of O, and S the sum of s.
// An edge weighs (O - E) / sqrt(s s'), where E = s s' / S is what chance would give, so words are
// not joined for being frequent. Each word keeps its $neighbours heaviest edges with O > 1.5 E.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], lemmas: ['acid', 'citric', 'element', 'heating', 'kettle', 'water'], neighbours: 8}
UNWIND $documents AS id
MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word)
WITH word, word.lemma AS source WHERE source IN $lemmas
CALL (word) {
  WITH word WHERE $kinds = ['PROXIMITY']
  MATCH (word)-[edge:PROXIMITY]->(other)
  WITH edge, other.lemma AS target WHERE target IN $lemmas
  RETURN target, edge.weight AS w, edge.count AS count
  UNION ALL
  WITH word WHERE $kinds <> ['PROXIMITY']
  MATCH (word)-[edge:PROXIMITY|DEPENDENCY|CONSTITUENCY]->(other)
  WHERE type(edge) IN $kinds AND other.lemma IN $lemmas
  RETURN other.lemma AS target, sum(edge.weight) AS w, sum(edge.count) AS count
}
WITH source, target, sum(log(1 + w)) AS o, sum(count) AS count, count(*) AS documents
WITH collect({source: source, target: target, o: o, count: count, documents: documents}) AS edges,
  2 * sum(o) AS total
UNWIND edges AS edge
UNWIND [edge.source, edge.target] AS lemma
WITH total, lemma, sum(edge.o) AS s, collect(edge) AS edges
UNWIND edges AS edge
WITH total, edge.source AS source, edge.target AS target, edge.o AS o, edge.count AS count,
  edge.documents AS documents, min(s) * max(s) AS product
WHERE o > 1.5 * product / total
WITH {source: source, target: target, count: count, documents: documents,
  weight: round((o - product / total) / sqrt(product), 9)} AS edge
ORDER BY edge.weight DESC, edge.source, edge.target
UNWIND [edge.source, edge.target] AS lemma
WITH lemma, collect(edge)[..$neighbours] AS kept
UNWIND kept AS edge
RETURN DISTINCT edge.source AS source, edge.target AS target, edge.weight AS weight,
  edge.count AS count, edge.documents AS documents
ORDER BY source, target
