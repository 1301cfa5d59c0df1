// Make drafts Documents, and tie them to the nodes that the whole corpus shares.
// A form is [text, lemma, the places in $drafts of those that use it].
UNWIND $drafts AS id
MATCH (draft:Draft) WHERE elementId(draft) = id
WITH collect(draft) AS drafts, sum(draft.tokens) AS tokens
CALL (drafts) {
  UNWIND drafts AS draft
  MATCH (draft)-[:HAS_WORD]->(word)
  WITH word.lemma AS text, collect(word) AS words
  MERGE (lemma:Lemma {gowdb_key: $corpus + '/' + text})
  ON CREATE SET lemma.corpus = $corpus, lemma.text = text
  FOREACH (word IN words | CREATE (word)-[:INSTANCE_OF]->(lemma))
}
CALL (drafts) {
  UNWIND drafts AS draft
  MATCH (draft)-[:HAS_PHRASE]->(phrase)
  WITH phrase.lemma AS text, collect(phrase) AS phrases
  MERGE (term:Term {gowdb_key: $corpus + '/' + text})
  ON CREATE SET term.corpus = $corpus, term.text = text
  FOREACH (phrase IN phrases | CREATE (phrase)-[:INSTANCE_OF]->(term))
}
CALL (drafts) {
  UNWIND $forms AS row
  MERGE (form:Form {gowdb_key: $corpus + '/' + row[0], lemma: row[1]})
  ON CREATE SET form.corpus = $corpus, form.text = row[0]
  FOREACH (draft IN [i IN row[2] | drafts[i]] | CREATE (draft)-[:HAS_FORM]->(form))
}
MATCH (corpus:Corpus {gowdb_key: $corpus})
SET corpus.documents = corpus.documents + size(drafts), corpus.tokens = corpus.tokens + tokens
WITH corpus, drafts
UNWIND drafts AS draft
MATCH (draft)<-[held:HAS_DRAFT]-()
DELETE held
CREATE (corpus)-[:HAS_DOCUMENT]->(draft)
REMOVE draft:Draft
SET draft:Document
