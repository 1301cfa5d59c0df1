// The documents that have each value of a field. A list counts under each of its items.
// :param {corpus: 'demo', documents: ['kettle.txt'], field: 'tokens'}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
UNWIND document[$field] AS value
WITH value, collect(DISTINCT id) AS documents
RETURN value, documents ORDER BY value
