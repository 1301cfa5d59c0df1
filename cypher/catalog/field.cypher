// The types of value that a metadata field has, with some values of each, and whether $typed is one.
// :param {corpus: 'demo', field: 'tokens', typed: 'Smith, John'}
MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DOCUMENT]->(document)
UNWIND document[$field] AS value
WITH DISTINCT value ORDER BY value
RETURN split(valueType(value), ' NOT NULL')[0] AS type, count(*) AS values,
  min(value) AS least, max(value) AS greatest, collect(value)[..50] AS examples,
  $typed IN collect(value) AS has_typed
