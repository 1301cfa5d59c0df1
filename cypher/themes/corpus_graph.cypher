// The corpus graph: the edges between the words in $lemmas, merged over documents.
// O = the sum over documents of ln(1 + the edge's weight), plus 1 for each document after the first
// that has both words among its 15 most used: short texts have too few edges to go by alone.
// An edge weighs (O - E) / sqrt(s s'), where s is a word's sum of O, S the sum of s, and
// E = s s' / S what chance would give. So words are not joined for being frequent.
// Each word keeps its $neighbours heaviest edges with O > 1.5 E.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], lemmas: ['acid', 'citric', 'element', 'heating', 'kettle', 'water'], neighbours: 8}
UNWIND $documents AS id
CALL (id) {
  MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word)
  WITH word, word.lemma AS lemma WHERE lemma IN $lemmas
  WITH word, lemma ORDER BY word.count DESC, lemma
  RETURN collect(word) AS words, collect(word.index)[..15] AS places, collect(lemma)[..15] AS leading
}
CALL (words, places, leading) {
  WITH words WHERE $kinds = ['PROXIMITY']
  UNWIND words AS word
  WITH word, word.lemma AS source
  MATCH (word)-[edge:PROXIMITY]->(other)
  WITH source, edge, other.lemma AS target WHERE target IN $lemmas
  RETURN source, target, edge.weight AS w, edge.count AS count
  UNION ALL
  WITH words WHERE $kinds <> ['PROXIMITY']
  UNWIND words AS word
  MATCH (word)-[edge:PROXIMITY|DEPENDENCY|CONSTITUENCY]->(other)
  WHERE type(edge) IN $kinds AND other.lemma IN $lemmas
  RETURN word.lemma AS source, other.lemma AS target, sum(edge.weight) AS w, sum(edge.count) AS count
  UNION ALL
  UNWIND range(0, size(places) - 1) AS i
  UNWIND [j IN range(0, size(places) - 1) WHERE places[i] < places[j]] AS j
  RETURN leading[i] AS source, leading[j] AS target, null AS w, null AS count
}
WITH source, target, sum(log(1 + w)) AS o, sum(count) AS count, count(w) AS documents,
  count(*) - count(w) AS together
WHERE documents > 0
WITH source, target, count, documents, o + CASE WHEN together > 1 THEN together - 1 ELSE 0 END AS o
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
