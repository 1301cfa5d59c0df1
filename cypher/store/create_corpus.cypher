// Create an empty corpus, and be its writer.
MERGE (corpus:Corpus {gowdb_key: $corpus})
ON CREATE SET corpus.name = $corpus, corpus.gowdb_writer = $run, corpus += $properties,
  corpus.documents = 0, corpus.tokens = 0, corpus.revision = 0
