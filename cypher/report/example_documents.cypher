// Where to look for examples: for each subject, a word or a phrase, the $most documents that have it
// most often among the first $among found.
// :param {corpus: 'demo', documents: ['kettle.txt'], subjects: [{kind: 'word', lemma: 'kettle'}], most: 3, among: 50}
UNWIND $subjects AS subject
RETURN subject, COLLECT {
  CALL (subject) {
    WITH subject WHERE subject.kind = 'word'
    MATCH (:Lemma {gowdb_key: $corpus + '/' + subject.lemma})<-[:INSTANCE_OF]-(node) RETURN node
    UNION ALL
    WITH subject WHERE subject.kind = 'phrase'
    MATCH (:Term {gowdb_key: $corpus + '/' + subject.lemma})<-[:INSTANCE_OF]-(node) RETURN node
  }
  MATCH (node)<-[:HAS_WORD|HAS_PHRASE]-(document:Document) WHERE document.id IN $documents
  WITH document.id AS id, node.count AS count LIMIT $among
  RETURN id ORDER BY count DESC, id LIMIT $most
} AS documents
