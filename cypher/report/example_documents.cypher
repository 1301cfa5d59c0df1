// Where to look for examples: for each subject, the $most documents that use it most among the
// first $among found. A subject is a word, a phrase, or the two ends of a proximity edge in order.
// :param {corpus: 'demo', documents: ['kettle.txt'], subjects: [['kettle'], ['acid', 'citric']], most: 3, among: 50}
UNWIND $subjects AS lemmas
RETURN lemmas, COLLECT {
  CALL (lemmas) {
    MATCH (:Lemma {gowdb_key: $corpus + '/' + lemmas[0]})<-[:INSTANCE_OF]-(use) RETURN use
    UNION ALL
    WITH lemmas WHERE size(lemmas) = 1
    MATCH (:Term {gowdb_key: $corpus + '/' + lemmas[0]})<-[:INSTANCE_OF]-(use) RETURN use
  }
  MATCH (use)<-[:HAS_WORD|HAS_PHRASE]-(document:Document) WHERE document.id IN $documents
  WITH document, CASE size(lemmas) WHEN 1 THEN use.count ELSE
    head([(use)-[edge:PROXIMITY]->(other) WHERE other.lemma = lemmas[1] | edge.weight]) END AS weight
  WHERE weight IS NOT NULL
  WITH document, weight LIMIT $among
  WITH document.id AS id, max(weight) AS weight
  RETURN id ORDER BY weight DESC, id LIMIT $most
} AS documents
