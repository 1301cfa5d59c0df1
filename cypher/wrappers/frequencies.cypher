// Keep the partners with $min_count pairs, among $partners unless that is null, and add how often
// each is used in $documents.
WITH lemma, collect([relation, negated, count, documents]) AS rows, max(count) AS most
WHERE most >= $min_count AND ($partners IS NULL OR lemma IN $partners)
CALL (lemma) {
  MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(word)
  WHERE $documents IS NULL OR head([(word)<-[:HAS_WORD]-(document) | document.id]) IN $documents
  RETURN sum(word.count) AS frequency
}
UNWIND [row IN rows WHERE row[2] >= $min_count] AS row
RETURN row[0] AS relation, row[1] AS negated, lemma, row[2] AS count, row[3] AS documents, frequency
