// Opens every transaction of a writer: lock the corpus, and give a row only if it is still ours.
// A writer that has lost its connection may have one transaction left on its way to the server.
MATCH (corpus:Corpus {gowdb_key: $corpus})
SET corpus.name = $corpus
WITH corpus WHERE corpus.gowdb_writer = $run
RETURN true AS ours
