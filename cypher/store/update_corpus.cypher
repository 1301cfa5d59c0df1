// Set some properties of a corpus. A change that makes it unreadable begins a new revision.
MATCH (corpus:Corpus {gowdb_key: $corpus})
SET corpus += $properties,
    corpus.revision = corpus.revision +
      CASE WHEN $properties.state <> 'ready' OR $properties.gowdb_retyping THEN 1 ELSE 0 END
