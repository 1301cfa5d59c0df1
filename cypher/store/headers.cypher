// The properties of every document.
MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DOCUMENT]->(document:Document)
WHERE document.gowdb_key IS NOT NULL
RETURN properties(document) AS properties
