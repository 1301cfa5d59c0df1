// Make this the corpus that Browser's guide starts from. The guide is public, and cannot name it.
MATCH (corpus:Corpus {gowdb_key: $corpus})
SET corpus.gowdb_browsed = timestamp()
