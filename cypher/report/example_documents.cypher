// Where to look for examples: for each subject, the $most documents that have it most often among
// the first $among found. A subject is a word, a phrase, or a proximity edge with its lemmas in order.
// :param {corpus: 'demo', documents: ['kettle.txt'], subjects: [{kind: 'word', lemma: 'kettle'}, {kind: 'proximity', lemma: 'acid', other_lemma: 'citric'}], most: 3, among: 50}
UNWIND $subjects AS subject
RETURN subject, COLLECT {
  CALL (subject) {
    WITH subject WHERE subject.kind <> 'phrase'
    MATCH (:Lemma {gowdb_key: $corpus + '/' + subject.lemma})<-[:INSTANCE_OF]-(node) RETURN node
    UNION ALL
    WITH subject WHERE subject.kind = 'phrase'
    MATCH (:Term {gowdb_key: $corpus + '/' + subject.lemma})<-[:INSTANCE_OF]-(node) RETURN node
  }
  MATCH (node)<-[:HAS_WORD|HAS_PHRASE]-(document:Document) WHERE document.id IN $documents
  WITH document.id AS id, CASE WHEN subject.other_lemma IS NULL THEN node.count ELSE
    head([(node)-[edge:PROXIMITY]->(other) WHERE other.lemma = subject.other_lemma | edge.weight]) END AS weight
  WHERE weight IS NOT NULL
  WITH id, weight LIMIT $among
  RETURN id ORDER BY weight DESC, id LIMIT $most
} AS documents
