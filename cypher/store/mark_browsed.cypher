// Record what Browser's guide starts from. The guide is public, so it cannot name a corpus itself.
MATCH (corpus:Corpus {gowdb_key: $corpus})
SET corpus.gowdb_browsed = timestamp(), corpus += $properties
