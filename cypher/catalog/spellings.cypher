// The spellings that documents show for each word or phrase in $lemmas, the most used first, and
// for a word the forms that it has besides its lemma.
// :param {corpus: 'demo', lemmas: ['kettle']}
UNWIND $lemmas AS lemma
CALL (lemma) {
  MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(use) RETURN use
  UNION ALL
  WITH lemma WHERE lemma CONTAINS ' '
  MATCH (:Term {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(use) RETURN use
}
WITH lemma, use.text AS text, sum(use.count) AS count ORDER BY count DESC, text DESC
WITH lemma, collect(text) AS texts
RETURN lemma, texts, COLLECT {
  MATCH (form:Form {lemma: lemma, corpus: $corpus}) WHERE form.text <> lemma RETURN form.text
} AS forms
