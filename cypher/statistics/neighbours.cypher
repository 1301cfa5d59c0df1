// The words that edges of $kinds join to a word with the lemmas $own, and the pairs that they count.
// :param {corpus: 'demo', documents: ['kettle.txt'], own: ['kettle'], kinds: ['PROXIMITY']}
UNWIND $own AS lemma
MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
WHERE $documents IS NULL OR document.id IN $documents
CALL (word) {
  WITH word WHERE 'PROXIMITY' IN $kinds MATCH (word)-[edge:PROXIMITY]-(other) RETURN edge, other
  UNION ALL
  WITH word WHERE 'DEPENDENCY' IN $kinds MATCH (word)-[edge:DEPENDENCY]-(other) RETURN edge, other
  UNION ALL
  WITH word WHERE 'CONSTITUENCY' IN $kinds MATCH (word)-[edge:CONSTITUENCY]-(other) RETURN edge, other
}
WITH other.lemma AS lemma, sum(edge.count) AS count, count(DISTINCT document) AS documents
WHERE NOT lemma IN $own
RETURN null AS relation, false AS negated, lemma, count, documents, true AS kept
