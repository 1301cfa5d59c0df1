// The spellings that documents show for each word or phrase in $lemmas, the most frequent first, and
// for a word the forms that it has besides its lemma.
// :param {corpus: 'demo', lemmas: ['kettle']}
UNWIND $lemmas AS lemma
CALL (lemma) {
  MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(instance) RETURN instance
  UNION ALL
  WITH lemma WHERE lemma CONTAINS ' '
  MATCH (:Term {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(instance) RETURN instance
}
WITH lemma, instance.text AS text, sum(instance.count) AS count ORDER BY count DESC, text DESC
WITH lemma, collect(text) AS texts
RETURN lemma, texts, COLLECT {
  MATCH (form:Form {lemma: lemma, corpus: $corpus}) WHERE form.text <> lemma RETURN form.text
} AS forms
