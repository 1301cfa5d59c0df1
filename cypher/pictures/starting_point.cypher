// What Browser's guide is about: a corpus, two of its documents, a sentence of the first and a word.
// Each is the one in $choice, or else the one that `gowdb browse` last chose, or else a suitable one.
// :param {choice: {}}
MATCH (c:Corpus) WHERE c.gowdb_key = coalesce($choice.corpus, c.gowdb_key)
WITH c ORDER BY c.documents = 0, coalesce(c.gowdb_browsed, 0) DESC, c.name LIMIT 1
WITH c, COLLECT {
  UNWIND coalesce($choice.documents, c.gowdb_browsed_documents) AS id
  MATCH (d:Document {gowdb_key: c.name + '/' + id}) RETURN d
} AS named
WITH c, (named + COLLECT {
  MATCH (d:Document) WHERE d.gowdb_key STARTS WITH c.name + '/' AND NOT d IN named
  WITH d ORDER BY d.gowdb_key LIMIT 1000
  RETURN d ORDER BY d.gowdb_words < 5, d.gowdb_key LIMIT 2
})[..2] AS two
WITH c, two, two[0] AS d
RETURN {
  corpus: c.name,
  documents: [each IN two | each.id],
  sentence: head(COLLECT {
    MATCH (d)-[:HAS_SENTENCE]->(s)
    RETURN s.index ORDER BY s.index <> coalesce($choice.sentence, c.gowdb_browsed_sentence, -1),
      abs(COUNT { (s)-[:HAS_TOKEN]->() } - 12), s.index LIMIT 1
  }),
  word: coalesce($choice.word, c.gowdb_browsed_word, head(COLLECT {
    MATCH (d)-[:HAS_WORD]->(w)-[:INSTANCE_OF]->(l)
    RETURN w.lemma ORDER BY COUNT { (l)<-[:INSTANCE_OF]-() } < 3, w.pos <> 'NOUN', w.count DESC, w.lemma LIMIT 1
  }))
} AS chosen
