// Lock the corpus, and give a row only if we are still its writer. It opens each transaction,
// because a writer can lose the corpus's lock with its connection and go on sending transactions.
MATCH (corpus:Corpus {gowdb_key: $corpus})
SET corpus.name = $corpus
WITH corpus WHERE corpus.gowdb_writer = $run
RETURN true AS ours
