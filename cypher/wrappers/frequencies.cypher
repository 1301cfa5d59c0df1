// Keep the partners with $min_count pairs, among $partners unless that is null, and add how often
// each is used in $documents. That is null for a light verb, which the graphs do not count.
WITH lemma, max(count) AS most, min(kept) AS kept,
  collect({relation: relation, negated: negated, count: count, documents: documents}) AS rows
WHERE most >= $min_count AND ($partners IS NULL OR lemma IN $partners)
CALL (lemma) {
  MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(word)
  WHERE $documents IS NULL OR head([(word)<-[:HAS_WORD]-(document) | document.id]) IN $documents
  RETURN sum(word.count) AS frequency
}
UNWIND [row IN rows WHERE row.count >= $min_count] AS row
RETURN row.relation AS relation, row.negated AS negated, lemma, row.count AS count,
  row.documents AS documents, CASE WHEN kept THEN frequency END AS frequency
