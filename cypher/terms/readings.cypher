// The lemmas that each spelling in $spellings can stand for, found by index.
// `weight` is the number of documents that have that reading, `kept` of those whose graphs have
// the lemma, and `left_out` of those whose graphs leave out some use of it.
// :param {corpus: 'demo', spellings: ['kettles', 'the']}
UNWIND $spellings AS spelling
CALL (spelling) {
  MATCH (lemma:Lemma {gowdb_key: $corpus + '/' + spelling})
  RETURN lemma.text AS lemma, COUNT { (lemma)<-[:INSTANCE_OF]-() } AS documents
  UNION ALL
  MATCH (form:Form {gowdb_key: $corpus + '/' + spelling})
  RETURN form.lemma AS lemma, COUNT { (form)<-[:HAS_FORM]-() } AS documents
}
WITH spelling, lemma, max(documents) AS weight WHERE weight > 0
CALL (lemma) {
  MATCH (found:Lemma {gowdb_key: $corpus + '/' + lemma})
  RETURN sum(COUNT { (found)<-[:INSTANCE_OF]-() }) AS kept
}
CALL (lemma) {
  MATCH (form:Form {lemma: lemma, corpus: $corpus})
  WITH form.text AS text, COUNT { (form)<-[:HAS_FORM]-() } AS documents WHERE documents > 0
  RETURN collect(text) AS forms, sum(CASE text WHEN lemma THEN documents ELSE 0 END) AS left_out
}
RETURN spelling, lemma, weight, kept, left_out, forms ORDER BY spelling, weight DESC, lemma
