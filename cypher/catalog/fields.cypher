// The names of the properties that the documents of a corpus have.
// :param {corpus: 'demo'}
MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DOCUMENT]->(document)
UNWIND keys(document) AS field
WITH field, count(*) AS documents
WHERE NOT field STARTS WITH 'gowdb_' OR field STARTS WITH 'gowdb_stray_'
RETURN field, documents ORDER BY field
