// The spelling that the corpus uses most for each word or phrase in $lemmas.
// :param {corpus: 'demo', lemmas: ['kettle']}
UNWIND $lemmas AS lemma
CALL (lemma) {
  MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(use) RETURN use
  UNION ALL
  WITH lemma WHERE lemma CONTAINS ' '
  MATCH (:Term {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(use) RETURN use
}
WITH lemma, use.text AS text, sum(use.count) AS count ORDER BY count DESC, text DESC
RETURN lemma, collect(text)[0] AS text
