// What Browser's guide starts from: a corpus, two of its documents, a sentence and a word.
// It is the corpus named, or else the one last opened by `gowdb browse`.
// :param {corpus: 'demo'}
MATCH (c:Corpus) WHERE c.gowdb_key = coalesce($corpus, c.gowdb_key)
WITH c ORDER BY c.documents = 0, coalesce(c.gowdb_browsed, 0) DESC, c.name LIMIT 1
WITH c.name AS corpus, COLLECT {
  MATCH (d:Document) WHERE d.gowdb_key STARTS WITH c.name + '/'
  WITH d ORDER BY d.gowdb_key LIMIT 1000
  RETURN d ORDER BY d.gowdb_words < 5, d.gowdb_key LIMIT 2
} AS two
WITH corpus, two, two[0] AS d
RETURN corpus, [one IN two | one.id] AS documents,
  COLLECT {
    MATCH (d)-[:HAS_SENTENCE]->(s)
    RETURN s.index ORDER BY abs(COUNT { (s)-[:HAS_TOKEN]->() } - 12), s.index LIMIT 1
  }[0] AS sentence,
  COLLECT {
    MATCH (d)-[:HAS_WORD]->(w)-[:INSTANCE_OF]->(l)
    RETURN w.lemma
    ORDER BY COUNT { (l)<-[:INSTANCE_OF]-() } < 3, w.pos <> 'NOUN', w.count DESC, w.lemma LIMIT 1
  }[0] AS word
