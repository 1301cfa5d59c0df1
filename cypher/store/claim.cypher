// Become the writer of a corpus, so that the fence stops any earlier one.
MATCH (corpus:Corpus {gowdb_key: $corpus})
SET corpus.gowdb_writer = $run
