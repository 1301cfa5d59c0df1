// Make drafts Documents, and tie them to the nodes that the whole corpus shares.
// Only those need MERGE. The fence has locked the corpus, so the merges cannot deadlock.
// $forms has the columns `text`, `lemma` and `drafts`: the places in $drafts of a form's users.
UNWIND range(0, size($drafts) - 1) AS i
WITH i, $drafts[i] AS id
MATCH (draft:Draft) WHERE elementId(draft) = id
WITH draft ORDER BY i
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
  UNWIND range(0, size($forms.text) - 1) AS i
  WITH $forms.text[i] AS text, $forms.lemma[i] AS lemma, $forms.drafts[i] AS places
  MERGE (form:Form {gowdb_key: $corpus + '/' + text, lemma: lemma})
  ON CREATE SET form.corpus = $corpus, form.text = text
  FOREACH (draft IN [place IN places | drafts[place]] | CREATE (draft)-[:HAS_FORM]->(form))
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
