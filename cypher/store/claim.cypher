// Become the writer of a corpus, creating it if need be, and set some of its properties.
MERGE (corpus:Corpus {gowdb_key: $corpus})
ON CREATE SET corpus.name = $corpus, corpus.documents = 0, corpus.tokens = 0, corpus.revision = 0
SET corpus.gowdb_writer = $run, corpus += $properties,
    corpus.revision = corpus.revision +
      CASE WHEN $properties.state <> 'ready' OR $properties.gowdb_retyping THEN 1 ELSE 0 END
