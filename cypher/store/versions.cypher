// The source and digests of every document.
MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DOCUMENT]->(document:Document)
WHERE document.gowdb_key IS NOT NULL
RETURN document.id, document.source, document.gowdb_text, document.gowdb_metadata
