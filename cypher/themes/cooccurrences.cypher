// The edges between the words in $lemmas, merged over documents. Each row has one word's edges.
// observed = the sum over documents of ln(1 + the edge's weight), plus 1 for each document after the
// first that has both words among its 15 most frequent: short texts have too few edges to go by alone.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], lemmas: ['acid', 'citric', 'element', 'heating', 'kettle', 'water']}
UNWIND $documents AS id
CALL (id) {
  MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word)
  WITH word, word.lemma AS lemma WHERE lemma IN $lemmas
  WITH word, lemma ORDER BY word.count DESC, lemma
  RETURN collect(word) AS words, collect({lemma: lemma, index: word.index})[..15] AS frequent
}
CALL (words, frequent) {
  UNWIND words AS word
  MATCH (word)-[edge:$any($kinds)]->(other)
  WITH word, edge, other.lemma AS target WHERE target IN $lemmas
  RETURN word.lemma AS source, target, sum(edge.weight) AS w, sum(edge.count) AS count
  UNION ALL
  UNWIND frequent AS one
  UNWIND [other IN frequent WHERE one.index < other.index] AS other
  RETURN one.lemma AS source, other.lemma AS target, null AS w, null AS count
}
WITH source, target, sum(log(1 + w)) AS by_edges, sum(count) AS count, count(w) AS documents,
  count(*) - count(w) AS both_frequent
WHERE documents > 0
RETURN source, collect(target) AS target, collect(count) AS count, collect(documents) AS documents,
  collect(by_edges + CASE WHEN both_frequent > 1 THEN both_frequent - 1 ELSE 0 END) AS observed
