// Record what computes a layer. A change outdates what documents have, and so begins a revision.
MATCH (corpus:Corpus {gowdb_key: $corpus})
WITH corpus, corpus[$property] <> $properties[$property] AS changes
SET corpus += $properties, corpus.revision = corpus.revision + CASE WHEN changes THEN 1 ELSE 0 END
