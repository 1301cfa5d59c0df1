// Delete a corpus whose documents have gone.
MATCH (corpus:Corpus {gowdb_key: $corpus})
DETACH DELETE corpus
