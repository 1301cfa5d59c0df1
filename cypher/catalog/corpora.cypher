// The corpora on this server. Other people's Corpus nodes have no gowdb_key.
MATCH (corpus:Corpus) WHERE corpus.gowdb_key IS NOT NULL
RETURN corpus.name AS corpus, corpus.format AS format, corpus.state AS state,
  corpus.documents AS documents, corpus.tokens AS tokens, corpus.revision AS revision,
  corpus.recipe AS recipe, corpus.fields AS fields, corpus.gowdb_retyping IS NOT NULL AS retyping,
  corpus.gowdb_topics AS topics
ORDER BY corpus
