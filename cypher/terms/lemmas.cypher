// The lemmas that each of $spellings has in the corpus, and the spellings that each of $lemmas has.
// `documents` have that spelling with that lemma; where the two are the same, they have the lemma in
// any form. `kept` documents have the lemma in their graphs, and `left_out` leave out an occurrence of it.
// :param {corpus: 'demo', spellings: ['kettles', 'the'], lemmas: ['boil']}
CALL () {
  UNWIND $spellings + $lemmas AS spelling
  MATCH (word:Lemma {gowdb_key: $corpus + '/' + spelling})
  RETURN toLower(spelling) AS spelling, spelling AS lemma, COUNT { (word)<-[:INSTANCE_OF]-() } AS documents
  UNION ALL
  UNWIND $spellings AS spelling
  MATCH (form:Form {gowdb_key: $corpus + '/' + spelling})
  RETURN spelling, form.lemma AS lemma, COUNT { (form)<-[:HAS_FORM]-() } AS documents
  UNION ALL
  UNWIND $lemmas AS lemma
  MATCH (form:Form {lemma: lemma, corpus: $corpus})
  RETURN form.text AS spelling, lemma, COUNT { (form)<-[:HAS_FORM]-() } AS documents
}
WITH spelling, lemma, max(documents) AS documents WHERE documents > 0
CALL (lemma) {
  MATCH (word:Lemma {gowdb_key: $corpus + '/' + lemma})
  RETURN sum(COUNT { (word)<-[:INSTANCE_OF]-() }) AS kept
}
CALL (lemma) {
  MATCH (form:Form {gowdb_key: $corpus + '/' + toLower(lemma)}) WHERE form.lemma = lemma
  RETURN sum(COUNT { (form)<-[:HAS_FORM]-() }) AS left_out
}
RETURN spelling, lemma, documents, kept, left_out ORDER BY spelling, lemma
