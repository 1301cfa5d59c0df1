// The source and digests of every document, and its metadata if some came from a table.
MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DOCUMENT]->(document:Document)
WHERE document.gowdb_key IS NOT NULL
RETURN CASE WHEN document.gowdb_joined IS NULL
  THEN document {.id, .source, .gowdb_text, .gowdb_metadata} ELSE properties(document) END
