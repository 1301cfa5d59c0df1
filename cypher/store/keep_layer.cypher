// Record that loads are to add a layer to their documents.
MATCH (corpus:Corpus {gowdb_key: $corpus})
SET corpus += $properties
