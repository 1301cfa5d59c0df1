// Turn Documents back into drafts: untie them from the nodes that the corpus shares, and delete
// those that nothing else uses. Ids that name no document are passed over.
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
WITH collect(document) AS documents, sum(document.tokens) AS tokens
CALL (documents, tokens) {
  WITH documents, tokens WHERE documents <> []
  MATCH (corpus:Corpus {gowdb_key: $corpus})
  SET corpus.documents = corpus.documents - size(documents), corpus.tokens = corpus.tokens - tokens,
      corpus.revision = corpus.revision + 1
  WITH corpus, documents
  UNWIND documents AS document
  MATCH (document)<-[held:HAS_DOCUMENT]-(holder) WHERE holder.gowdb_key = $corpus
  DELETE held
  CREATE (corpus)-[:HAS_DRAFT]->(document)
  REMOVE document:Document
  SET document:Draft
}
CALL (documents) {
  UNWIND documents AS document
  CALL (document) {
    MATCH (document)-[:HAS_WORD|HAS_PHRASE]->()-[tie:INSTANCE_OF]->(shared) RETURN tie, shared
    UNION ALL
    MATCH (document)-[tie:HAS_FORM]->(shared) RETURN tie, shared
  }
  WITH shared, collect(tie) AS ties
  WHERE shared.gowdb_key IS NOT NULL
  WITH shared, ties, size(ties) = COUNT { (shared)<-[:INSTANCE_OF|HAS_FORM]-() } AS unused
  FOREACH (tie IN ties | DELETE tie)
  WITH shared WHERE unused
  DETACH DELETE shared
}
RETURN size(documents) AS documents
